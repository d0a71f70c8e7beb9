// Package lex has the byte classes and scanning primitives that the redaction packages share.
package lex

import "iter"

// ByteSet is a set of bytes.
type ByteSet [256]bool

// ParseByteSet builds a set from bytes and ranges, such as "a-z_". A dash that comes last is a literal.
func ParseByteSet(specification string) *ByteSet {
	var set ByteSet
	for i := 0; i < len(specification); i++ {
		low, high := specification[i], specification[i]
		if i+2 < len(specification) && specification[i+1] == '-' {
			high = specification[i+2]
			i += 2
		}
		set.AddRange(low, high)
	}
	return &set
}

// Common byte classes.
var (
	AnyByte       = ParseByteSet("\x00-\xff")
	Digits        = ParseByteSet("0-9")
	Lowercase     = ParseByteSet("a-z")
	Uppercase     = ParseByteSet("A-Z")
	Letters       = ParseByteSet("a-zA-Z")
	HexDigits     = ParseByteSet("0-9a-fA-F")
	Alphanumerics = ParseByteSet("a-zA-Z0-9")
	WordBytes     = ParseByteSet("a-zA-Z0-9_")
	URLSafe       = ParseByteSet("a-zA-Z0-9_-")
	DottedName    = ParseByteSet("a-zA-Z0-9_.-")
	Base64        = ParseByteSet("a-zA-Z0-9+/=")
	AnyBase64     = ParseByteSet("a-zA-Z0-9+/=_-")
	Blanks        = ParseByteSet(" \t")
	Whitespace    = ParseByteSet(" \t\r\n")
	Quotes        = ParseByteSet("\"'`")
	// LineEnds includes NUL, which separates the entries of `env -0` and /proc/PID/environ.
	LineEnds = ParseByteSet("\r\n\x00")
	// WordBoundary omits the control characters that the prefilter cannot distinguish from digits.
	WordBoundary = ParseByteSet("\x00-\x0f\x1a-/:-@[-`{-\xff")
)

// AddRange adds the bytes from low to high, inclusive.
func (s *ByteSet) AddRange(low, high byte) {
	for b := int(low); b <= int(high); b++ {
		s[b] = true
	}
}

// Invert returns the set of all other bytes.
func (s *ByteSet) Invert() *ByteSet {
	var inverse ByteSet
	for b, isMember := range s {
		inverse[b] = !isMember
	}
	return &inverse
}

// Union returns the bytes of either set. other may be nil.
func (s *ByteSet) Union(other *ByteSet) *ByteSet {
	union := *s
	for b := 0; other != nil && b < len(other); b++ {
		union[b] = union[b] || other[b]
	}
	return &union
}

// All yields the members in ascending order.
func (s *ByteSet) All() iter.Seq[byte] {
	return func(yield func(byte) bool) {
		for b, isMember := range s {
			if isMember && !yield(byte(b)) {
				return
			}
		}
	}
}

// ContainsAll reports whether every byte of text is in the set.
func (s *ByteSet) ContainsAll(text string) bool { return Skip(text, 0, s) == len(text) }

// Count returns the number of bytes of text that are in the set.
func (s *ByteSet) Count(text string) int {
	count := 0
	for i := range len(text) {
		if s[text[i]] {
			count++
		}
	}
	return count
}

// CountMembers returns the number of bytes in the set.
func (s *ByteSet) CountMembers() (count int) {
	for range s.All() {
		count++
	}
	return count
}
