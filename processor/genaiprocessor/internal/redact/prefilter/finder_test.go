package prefilter

import (
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

var chunk bytescan.Chunk

func TestTextIsPaddedWithNewlines(t *testing.T) {
	notLetter := lex.Letters.Invert()
	word := NewCaseInsensitivePattern("clé", notLetter).Prepend(notLetter)
	actual := NewFinder([]Pattern{word}).AppendHits(nil, "CLÉ clés clé", &chunk)
	assert.Equal(t, []Hit{{0, -1}, {0, 10}}, actual)
}

func TestHitsEqualThoseOfNaiveSearch(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 0))
	generateText := func(length int) string {
		var text strings.Builder
		for range length {
			text.WriteByte("abAB1q \xc3"[source.IntN(8)])
		}
		return text.String()
	}
	for range 100 {
		text := generateText(source.IntN(1 << source.IntN(12)))
		var patterns []Pattern
		var expected []Hit
		for index := range 1 + source.Int32N(100) {
			literal := generateText(1 + source.IntN(12))
			patterns = append(patterns, NewLiteralPattern(literal))
			for start := range len(text) {
				if strings.HasPrefix(text[start:], literal) {
					expected = append(expected, Hit{index, int32(start)})
				}
			}
		}
		actual := NewFinder(patterns).AppendHits(nil, text, &chunk)
		require.True(t, slices.IsSortedFunc(actual, func(a, b Hit) int { return int(a.Start - b.Start) }))
		compareHits := func(a, b Hit) int { return int(a.Pattern-b.Pattern)<<32 + int(a.Start-b.Start) }
		slices.SortFunc(actual, compareHits)
		require.Equal(t, expected, actual)
	}
}

// FuzzRequiredPatterns checks that every match of an expression contains a required pattern, and only its alphabet.
func FuzzRequiredPatterns(f *testing.F) {
	for _, expression := range []string{`EMP-\d{6}`, `(?i)(ab|c+)k{2,3}x?`, `\bq[^a]+é$`, `(a{2,}b)+c`,
		`(?:x|yz?)\d+-\w`} {
		f.Add(expression, "EMP-123456 cckKk aaabaabc y12-z q é")
	}
	f.Fuzz(func(t *testing.T, expression, text string) {
		tree, err := syntax.Parse(expression, syntax.Perl)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		patterns := FindRequiredPatterns(tree)
		for _, match := range regexp.MustCompile(expression).FindAllString(text, -1) {
			require.True(t, ComputeAlphabet(tree).ContainsAll(match))
			if patterns != nil {
				require.NotEmpty(t, NewFinder(patterns).AppendHits(nil, match, &chunk))
			}
		}
	})
}
