// Package glob matches the patterns of dialect files. * matches any text, and {} matches and captures any text. All
// other characters, including brackets, are literal.
package glob

import "strings"

// Pattern is a compiled pattern.
type Pattern struct {
	// literals are the substrings between wildcards. There is one more literal than there are wildcards.
	literals []string
	// captureIndex is the index of the literal after {}, or 0.
	captureIndex int
	// minLength and firstByte reject most texts without loading literals. firstByte is 0 if any byte can be first.
	minLength int
	firstByte byte
}

// Compile parses pattern.
func Compile(pattern string) Pattern {
	p := Pattern{literals: strings.Split(strings.Replace(pattern, "{}", "*", 1), "*")}
	if before, _, found := strings.Cut(pattern, "{}"); found {
		p.captureIndex = strings.Count(before, "*") + 1
	}
	for _, literal := range p.literals {
		p.minLength += len(literal)
	}
	if p.literals[0] != "" {
		p.firstByte = p.literals[0][0]
	}
	return p
}

// IsLiteral reports whether the pattern has no wildcard.
func (p *Pattern) IsLiteral() bool { return len(p.literals) == 1 }

// MayStartWith reports whether a matching text can start with firstByte.
func (p *Pattern) MayStartWith(firstByte byte) bool {
	return p.firstByte == 0 || p.firstByte == firstByte
}

// Match reports whether the whole text matches.
func (p *Pattern) Match(text string) bool {
	return len(text) >= p.minLength && (p.firstByte == 0 || p.firstByte == text[0]) && p.matchLiterals(text)
}

func (p *Pattern) matchLiterals(text string) bool {
	_, matched := p.Capture(text)
	return matched
}

// Capture returns the substring of text that {} matches. Wildcards are non-greedy.
func (p *Pattern) Capture(text string) (captured string, matched bool) {
	last := len(p.literals) - 1
	if last == 0 {
		return "", text == p.literals[0]
	}
	if text, matched = strings.CutPrefix(text, p.literals[0]); !matched {
		return "", false
	}
	for i := 1; i <= last; i++ {
		var skipped string
		if i == last {
			skipped, matched = strings.CutSuffix(text, p.literals[i])
		} else {
			skipped, text, matched = strings.Cut(text, p.literals[i])
		}
		if !matched {
			return "", false
		}
		if i == p.captureIndex {
			captured = skipped
		}
	}
	return captured, true
}

// Set matches a text when any of its patterns does.
type Set []Pattern

// CompileSet parses patterns.
func CompileSet(patterns ...string) Set {
	set := make(Set, len(patterns))
	for i, pattern := range patterns {
		set[i] = Compile(pattern)
	}
	return set
}

// Match reports whether any pattern matches the whole text.
func (s Set) Match(text string) bool {
	for i := range s {
		if s[i].Match(text) {
			return true
		}
	}
	return false
}
