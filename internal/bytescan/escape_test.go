package bytescan

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAppendEscapedMatchesPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		for _, special := range []string{"\"\\\n\r\t\b\f/\x7f", "\"\"\\\\\n\n\x00\x80"} {
			text := generateText(random, special)
			expected, expectedRead := appendEscapedPortable([]byte{0}, text)
			// The kernel must leave the byte after the capacity unchanged.
			capacity := 1 + random.IntN(2*len(text)+1)
			buffer := make([]byte, capacity+1)
			actual, read := AppendEscaped(buffer[:1:capacity], text)
			require.Equal(t, expectedRead, read, "%q", text)
			require.Equal(t, expected, actual, "%q", text)
			require.Zero(t, buffer[capacity], "%q", text)
		}
	}
}
