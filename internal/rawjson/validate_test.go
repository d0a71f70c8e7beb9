package rawjson

import (
	"encoding/json/jsontext"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var lenientOptions = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

func isValidForStandardDecoder(text string) bool {
	return jsontext.Value(text).IsValid(lenientOptions...)
}

func TestIsValidMatchesStandardDecoderAfterEachEdit(t *testing.T) {
	const document = ` {"a": [0, -10.5e+3, 2E1, true, false, null, {}, [ ]], "a" : "\u00e9\ud83d\/\b\f\n\"\\é",` +
		` "a name of more than three words": "and a value that is longer than one window of the kernels\r\t\u0000"}`
	for offset := range len(document) {
		before, after := document[:offset], document[offset+1:]
		variants := []string{before, before + after, after}
		for _, replacement := range []byte("\"\\{}[],: 0-.eu\x1f\xff") {
			variants = append(variants, before+string([]byte{replacement})+after)
		}
		for _, text := range variants {
			require.Equal(t, isValidForStandardDecoder(text), Value(text).IsValid(), "%q", text)
		}
	}
}

func TestIsValidHasDepthLimitOfStandardDecoder(t *testing.T) {
	for _, depth := range []int{maxDepth, maxDepth + 1} {
		text := strings.Repeat("[", depth) + strings.Repeat("]", depth)
		assert.Equal(t, isValidForStandardDecoder(text), Value(text).IsValid(), depth)
	}
}

// FuzzTextMatchesStandardLibrary compares IsValid, Quote and Text with package jsontext.
func FuzzTextMatchesStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		`{"a":[-1.5e3,true,null]}`, `é\ud83d\ude00\/\ud83d`, "\x00\x1f\x7f\xff\ufffd\u2028<\n\"",
		`\'`, `a\n"b`, "\\n\xff", strings.Repeat(`a line with \"quotes\"\n`, 4),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		require.Equal(t, isValidForStandardDecoder(text), Value(text).IsValid())

		expected, _ := jsontext.AppendQuote(nil, text)
		require.Equal(t, Value(expected), Quote(text))

		quoted := `"` + text + `"`
		switch expected, _ = jsontext.AppendUnquote(nil, quoted); {
		case !strings.Contains(text, `\`):
			expected = []byte(text)
		case !isValidForStandardDecoder(quoted):
			expected = []byte(quoted)
		}
		require.Equal(t, string(expected), Value(quoted).Text())
	})
}
