package classify

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

const maxWords, maxLabelBytes = 24, 96

// splitLabel holds the lowercase words of the last maxLabelBytes of a label, concatenated.
type splitLabel struct {
	letters [160]byte
	// Word i is letters[bounds[i]:bounds[i+1]].
	bounds [maxWords + 1]uint8
	count  int
}

// load splits label at punctuation, at changes of case and around numbers.
func (w *splitLabel) load(label string) {
	label = strings.TrimPrefix(label, "-D") // A Java property is attached to its flag.
	label = label[max(0, len(label)-maxLabelBytes):]
	size, previous := 0, ' '
	for i, r := range label {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			previous = ' '
			continue
		}
		precedesLowercase := lex.Lowercase[lex.ByteAt(label, i+1)] && label[i+1:] != "s"
		startsCamelWord := unicode.IsUpper(r) && (!unicode.IsUpper(previous) || precedesLowercase)
		if previous == ' ' || startsCamelWord || unicode.IsDigit(r) != unicode.IsDigit(previous) {
			if w.count == maxWords {
				w.count = copy(w.bounds[:], w.bounds[1:]) - 1
			}
			w.count++
		}
		if size+utf8.UTFMax <= len(w.letters) {
			size += utf8.EncodeRune(w.letters[size:], unicode.ToLower(r))
		}
		w.bounds[w.count], previous = uint8(size), r
	}
}

func (w *splitLabel) joinWords(from, to int) []byte { return w.letters[w.bounds[from]:w.bounds[to]] }

// isIn reports whether word i, alone or with the number after it, is in set.
func (w *splitLabel) isIn(i int, set lex.WordSet) bool {
	if i < 0 || i >= w.count {
		return false
	}
	return set[string(w.joinWords(i, i+1))] || i+1 < w.count && w.isNumber(i+1) && set[string(w.joinWords(i, i+2))]
}

func (w *splitLabel) isNumber(i int) bool { return lex.Digits[w.letters[w.bounds[i]]] }

// SplitWords returns the lowercase words of a label.
func SplitWords(label string) []string {
	var split splitLabel
	split.load(label)
	words := make([]string, split.count)
	for i := range words {
		words[i] = string(split.joinWords(i, i+1))
	}
	return words
}

func containsWord(text string, matches func(word []byte) bool) bool {
	var words splitLabel
	words.load(text)
	for i := range words.count {
		if matches(words.joinWords(i, i+1)) {
			return true
		}
	}
	return false
}
