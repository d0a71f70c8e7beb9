package bytescan

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// generateText returns up to five blocks of letters, mixed with special bytes at a random density.
func generateText(random *rand.Rand, special string) string {
	text, density := make([]byte, random.IntN(5*blockBytes)), random.Float64()*random.Float64()*1.5
	for i := range text {
		if text[i] = byte('a' + random.IntN(26)); random.Float64() < density {
			text[i] = special[random.IntN(len(special))]
		}
	}
	return string(text)
}

func requireKernelsMatchPortable(t *testing.T, text string, start int) {
	t.Helper()
	for _, quote := range []byte(`"'`) {
		require.Equal(t, findUnescapedPortable(text, start, quote), FindUnescaped(text, start, quote), "%q", text)
	}
	require.Equal(t, skipPlainJSONPortable(text, start), SkipPlainJSON(text, start), "%q", text)
	require.Equal(t, findBase64RunPortable(text, start), FindBase64Run(text, start), "%q", text)

	expected, actual := make([]byte, len(text)), make([]byte, len(text))
	expectedWritten, expectedRead := unescapeShortPortable(expected, text)
	written, read := UnescapeShort(actual, text)
	require.Equal(t, expectedRead, read, "%q", text)
	require.Equal(t, expected[:expectedWritten], actual[:written], "%q", text)
}

func TestKernelsMatchPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		for _, special := range []string{
			`\\\\\\\\"`, `\"'nn`, `\\\\"'/nrtfbu`, "\"\\\x00\x1f \x7f\x80\xff", "*+,./09:@AZ[`{\xe1",
		} {
			text := generateText(random, special)
			requireKernelsMatchPortable(t, text, random.IntN(len(text)+2))
		}
	}
}

func FuzzKernelsMatchPortable(f *testing.F) {
	f.Add(`a text that is longer than one block, with \"escapes\\" and more`, uint8(3))
	f.Fuzz(func(t *testing.T, text string, start uint8) { requireKernelsMatchPortable(t, text, int(start)) })
}

func TestPortableFunctions(t *testing.T) {
	assert.Equal(t, 6, findUnescapedPortable(`"a\"\\"b"`, 1, '"'))
	assert.Equal(t, 4, findUnescapedPortable(`"a\"`, 1, '"'))
	assert.Equal(t, 3, skipPlainJSONPortable(`"abé`, 1))
	assert.Equal(t, 6, findBase64RunPortable("short QUJDREVGR0hJSktMTU5PUFFS", 0))

	destination := make([]byte, 16)
	written, read := unescapeShortPortable(destination, `a\n\"b\u00e9`)
	assert.Equal(t, "a\n\"b", string(destination[:written]))
	assert.Equal(t, 6, read)
}
