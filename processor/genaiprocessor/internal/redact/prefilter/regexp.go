package prefilter

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// ComputeAlphabet returns every byte that an expression can match.
func ComputeAlphabet(tree *syntax.Regexp) *lex.ByteSet {
	set := new(lex.ByteSet)
	addRange := func(low, high rune) {
		if low < utf8.RuneSelf {
			set.AddRange(byte(low), byte(min(high, unicode.MaxASCII)))
		}
		if high >= utf8.RuneSelf {
			set.AddRange(utf8.RuneSelf, 0xff)
		}
	}
	switch tree.Op {
	case syntax.OpLiteral:
		for _, r := range tree.Rune {
			addRange(r, r)
			isFolded := tree.Flags&syntax.FoldCase != 0
			for other := unicode.SimpleFold(r); isFolded && other != r; other = unicode.SimpleFold(other) {
				addRange(other, other)
			}
		}
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(tree.Rune, 2) {
			addRange(bounds[0], bounds[1])
		}
	case syntax.OpAnyChar:
		addRange(0, unicode.MaxRune)
	case syntax.OpAnyCharNotNL:
		addRange(0, '\n'-1)
		addRange('\n'+1, unicode.MaxRune)
	default:
		for _, sub := range tree.Sub {
			set = set.Union(ComputeAlphabet(sub))
		}
	}
	return set
}

// maxPatterns bounds how many patterns one expression's alternatives multiply into.
const maxPatterns = 16

// FindRequiredPatterns returns the rarest set of patterns such that every match contains one of them.
// It returns nil if there are none.
func FindRequiredPatterns(tree *syntax.Regexp) []Pattern {
	var best []Pattern
	consider := func(patterns []Pattern) {
		if patterns != nil && !slices.ContainsFunc(patterns, func(p Pattern) bool { return len(p) == 0 }) &&
			(best == nil || sumFrequencies(patterns) < sumFrequencies(best)) {
			best = patterns
		}
	}
	switch tree.Op {
	case syntax.OpConcat:
		run := []Pattern{nil}
		for _, sub := range tree.Sub {
			prefixes, isComplete := findPrefixPatterns(sub)
			if len(run)*len(prefixes) > maxPatterns {
				consider(run)
				run = []Pattern{nil}
			}
			if run = concatenatePatterns(run, prefixes); !isComplete {
				consider(run)
				consider(FindRequiredPatterns(sub))
				run = []Pattern{nil}
				if sub.Op == syntax.OpRepeat || sub.Op == syntax.OpPlus {
					if _, isComplete := findPrefixPatterns(sub.Sub[0]); isComplete {
						run = prefixes // The last repetitions are adjacent to what follows.
					}
				}
			}
		}
		consider(run)
	case syntax.OpAlternate:
		var all []Pattern
		for _, sub := range tree.Sub {
			patterns := FindRequiredPatterns(sub)
			if patterns == nil {
				return nil
			}
			all = append(all, patterns...)
		}
		consider(all)
	default:
		prefixes, _ := findPrefixPatterns(tree)
		consider(prefixes)
		if tree.Op == syntax.OpCapture || tree.Op == syntax.OpPlus || tree.Op == syntax.OpRepeat && tree.Min > 0 {
			consider(FindRequiredPatterns(tree.Sub[0]))
		}
	}
	return best
}

// findPrefixPatterns returns the patterns that a match can begin with, and whether they cover the entire match.
func findPrefixPatterns(tree *syntax.Regexp) (prefixes []Pattern, isComplete bool) {
	const maxRepeats = 8
	prefixes, isComplete = []Pattern{nil}, true
	extend := func(sub *syntax.Regexp) {
		next, all := findPrefixPatterns(sub)
		fits := len(prefixes)*len(next) <= maxPatterns
		if isComplete = all && fits; fits {
			prefixes = concatenatePatterns(prefixes, next)
		}
	}
	switch tree.Op {
	case syntax.OpLiteral:
		if tree.Flags&syntax.FoldCase != 0 {
			return newFoldedLiteral(tree.Rune)
		}
		return []Pattern{NewLiteralPattern(string(tree.Rune))}, true
	case syntax.OpCharClass:
		set := ComputeAlphabet(tree)
		return []Pattern{{set}}, !set[utf8.RuneSelf]
	case syntax.OpCapture, syntax.OpConcat:
		for i := 0; i < len(tree.Sub) && isComplete; i++ {
			extend(tree.Sub[i])
		}
		return prefixes, isComplete
	case syntax.OpPlus:
		extend(tree.Sub[0])
		return prefixes, false
	case syntax.OpRepeat:
		for i := 0; i < min(tree.Min, maxRepeats) && isComplete; i++ {
			extend(tree.Sub[0])
		}
		return prefixes, isComplete && tree.Min == tree.Max && tree.Min <= maxRepeats
	case syntax.OpAlternate:
		prefixes = nil
		for _, sub := range tree.Sub {
			next, all := findPrefixPatterns(sub)
			prefixes, isComplete = append(prefixes, next...), isComplete && all
		}
		if len(prefixes) <= maxPatterns {
			return prefixes, isComplete
		}
	case syntax.OpEmptyMatch, syntax.OpWordBoundary, syntax.OpNoWordBoundary,
		syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText:
		return prefixes, true
	}
	return []Pattern{nil}, false
}

func concatenatePatterns(heads, tails []Pattern) []Pattern {
	var all []Pattern
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, slices.Concat(head, tail))
		}
	}
	return all
}

func sumFrequencies(patterns []Pattern) float64 {
	sum := 0.0
	for _, pattern := range patterns {
		sum += pattern.estimateFrequency()
	}
	return sum
}

// newFoldedLiteral returns the pattern of a case-insensitive literal, up to the first letter that has a variant of
// another byte length, as k has in the Kelvin sign.
func newFoldedLiteral(literal []rune) (prefixes []Pattern, isComplete bool) {
	for i, r := range literal {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if utf8.RuneLen(other) != utf8.RuneLen(r) {
				return []Pattern{NewCaseInsensitivePattern(string(literal[:i]))}, false
			}
		}
	}
	return []Pattern{NewCaseInsensitivePattern(string(literal))}, true
}
