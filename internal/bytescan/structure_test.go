package bytescan

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func requireStructureKernelsMatchPortable(t *testing.T, text string, start int) {
	t.Helper()
	require.Equal(t, skipValidStringPortable(text, start), SkipValidString(text, start), "%q", text)
	if start = strings.IndexAny(text, "{["); start >= 0 {
		require.Equal(t, findClosingBracketPortable(text, start), FindClosingBracket(text, start), "%q", text)
	}
}

func TestStructureKernelsMatchPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Replacements make the escapes valid often enough for the kernels to cross windows.
	replacer := strings.NewReplacer("Q", `\"`, "B", `\\`, "N", `\n`, "S", `"]\\\"}\\"`)
	for range 5000 {
		for _, special := range []string{`{{[[]}"S`, `{[]}"\`, "QBN\x7f\x80 ", "QQBBNN\\\"\x1f"} {
			text := replacer.Replace(generateText(random, special))
			requireStructureKernelsMatchPortable(t, text, random.IntN(len(text)+2))
		}
	}
}

func FuzzStructureKernelsMatchPortable(f *testing.F) {
	f.Add(`{"a text that is longer than one window": ["with \"escapes\\", {"and": "brackets]}\u00e9"}]} `, uint8(3))
	f.Fuzz(func(t *testing.T, text string, start uint8) {
		requireStructureKernelsMatchPortable(t, text, int(start))
	})
}

func TestPortableStructureFunctions(t *testing.T) {
	assert.Equal(t, 10, findClosingBracketPortable(` [{},"\"]"]]`, 1))
	assert.Equal(t, 3, findClosingBracketPortable(`[[]`, 0))
	assert.Equal(t, 6, skipValidStringPortable(`"\"\\a"`, 1))
	assert.Equal(t, 4, skipValidStringPortable(`"\n\u00e9"`, 1))
}
