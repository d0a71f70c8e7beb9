package bytescan

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestIndexAndCountMatchStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := generateText(random, "01")
		for _, pattern := range []string{"0", "01", "0110", "0100101", text[random.IntN(len(text)+1):]} {
			require.Equal(t, strings.Index(text, pattern), Index(text, pattern), "%q in %q", pattern, text)
			if pattern != "" {
				require.Equal(t, strings.Count(text, pattern), Count(text, pattern), "%q in %q", pattern, text)
			}
		}
	}
}
