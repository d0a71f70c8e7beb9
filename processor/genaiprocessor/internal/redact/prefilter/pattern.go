package prefilter

import (
	"slices"
	"unicode"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// Pattern matches one byte from each of its sets, in order.
type Pattern []*lex.ByteSet

// singleBytes and foldedBytes are shared between patterns, which keeps confirmation in the CPU's cache.
var singleBytes, foldedBytes = func() (single, folded [256]lex.ByteSet) {
	for b := range single {
		single[b][b], folded[b][b] = true, true
		if lex.Letters[b] {
			folded[b][b^0x20] = true
		}
	}
	return single, folded
}()

// NewLiteralPattern matches exactly text, followed by one byte of each set in following.
func NewLiteralPattern(text string, following ...*lex.ByteSet) Pattern {
	pattern := make(Pattern, len(text))
	for i := range pattern {
		pattern[i] = &singleBytes[text[i]]
	}
	return append(pattern, following...)
}

// NewCaseInsensitivePattern is NewLiteralPattern for text in any mix of cases.
func NewCaseInsensitivePattern(text string, following ...*lex.ByteSet) Pattern {
	var pattern Pattern
	for _, r := range text {
		if r <= unicode.MaxASCII {
			pattern = append(pattern, &foldedBytes[r])
			continue
		}
		letter := NewLiteralPattern(string(r))
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if variant := NewLiteralPattern(string(other)); len(variant) == len(letter) {
				for i := range letter {
					letter[i] = letter[i].Union(variant[i])
				}
			}
		}
		pattern = append(pattern, letter...)
	}
	return append(pattern, following...)
}

// Prepend returns the pattern with one byte of set before it.
func (p Pattern) Prepend(set *lex.ByteSet) Pattern { return slices.Concat(Pattern{set}, p) }

// estimateFrequency returns the approximate probability of a match at a given offset of prose or code.
func (p Pattern) estimateFrequency() float64 {
	product := 1.0
	for _, set := range p {
		product *= estimateSetFrequency(set)
	}
	return product
}

func estimateSetFrequency(set *lex.ByteSet) float64 {
	sum := 0.0
	for b := range set.All() {
		sum += byteFrequencies[b]
	}
	return min(sum, 1)
}

var byteFrequencies = func() (table [256]float64) {
	for b := range table {
		table[b] = 0.001
	}
	for frequency, members := range map[float64]string{
		0.1: " e", 0.05: "taoinsr", 0.02: "lcdhupm,.:\n\"", 0.007: "fgbywvk_-/0123456789",
	} {
		for _, b := range members {
			table[b] = frequency
		}
	}
	return table
}()

func (p Pattern) matches(text string, start int) bool {
	for i, set := range p {
		if !set[lex.ByteAt(text, start+i)] {
			return false
		}
	}
	return true
}
