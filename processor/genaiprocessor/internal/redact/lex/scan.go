package lex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
)

// Range is the byte range [Start, End) of a text.
type Range struct{ Start, End int }

// Slice returns the range's part of text.
func (r Range) Slice(text string) string { return text[r.Start:r.End] }

// IsEmpty reports whether the range has no bytes.
func (r Range) IsEmpty() bool { return r.Start >= r.End }

// Trim removes the bytes of set from both ends of the range.
func (r Range) Trim(text string, set *ByteSet) Range {
	r.Start = Skip(text[:r.End], r.Start, set)
	r.End = max(r.Start, SkipBack(text, r.End, set, r.End-r.Start))
	return r
}

// ByteAt returns text[i], or a newline if i is out of range.
func ByteAt(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return '\n'
}

// Skip returns the offset of the first byte from i on that is not in set.
func Skip(text string, i int, set *ByteSet) int {
	for uint(i) < uint(len(text)) && set[text[i]] {
		i++
	}
	return i
}

// SkipAtMost is Skip over at most limit bytes.
func SkipAtMost(text string, i int, set *ByteSet, limit int) int {
	return Skip(text[:max(0, min(len(text), i+limit))], i, set)
}

// SkipBack returns the start of the run of at most limit bytes of set that ends at i.
func SkipBack(text string, i int, set *ByteSet, limit int) int {
	for start := max(0, i-limit); i > start && i <= len(text) && set[text[i-1]]; {
		i--
	}
	return i
}

// SliceAfter returns at most limit bytes that start at i.
func SliceAfter(text string, i, limit int) string {
	if uint(i) >= uint(len(text)) {
		return ""
	}
	return text[i:min(i+limit, len(text))]
}

// SliceBefore returns at most limit bytes that end at i.
func SliceBefore(text string, i, limit int) string {
	i = min(max(0, i), len(text))
	return text[max(0, i-limit):i]
}

// HasPrefixAt reports whether prefix occurs at offset i.
func HasPrefixAt(text string, i int, prefix string) bool {
	return SliceAfter(text, i, len(prefix)) == prefix
}

// HasPrefixFoldAt is HasPrefixAt, ignoring case.
func HasPrefixFoldAt(text string, i int, prefix string) bool {
	return strings.EqualFold(SliceAfter(text, i, len(prefix)), prefix)
}

// SkipAny advances over the first of prefixes that occurs at i.
func SkipAny(text string, i int, prefixes ...string) int {
	first := ByteAt(text, i)
	for _, prefix := range prefixes {
		if first == prefix[0] && HasPrefixAt(text, i, prefix) {
			return i + len(prefix)
		}
	}
	return i
}

// IndexFrom returns the offset of the first b from i on, or len(text).
func IndexFrom(text string, i int, b byte) int {
	if distance := strings.IndexByte(text[min(i, len(text)):], b); distance >= 0 {
		return i + distance
	}
	return len(text)
}

// IsOneOf reports whether b is one of the bytes of members.
func IsOneOf(b byte, members string) bool {
	// members is short, so a loop is faster than a call of strings.IndexByte.
	for i := range len(members) {
		if members[i] == b {
			return true
		}
	}
	return false
}

// StartsWord reports whether no ASCII letter or digit precedes i.
func StartsWord(text string, i int) bool { return !Alphanumerics[ByteAt(text, i-1)] }

// FindLine returns the line that contains offset i, without its line ending.
func FindLine(text string, i int) Range {
	i = min(i, len(text))
	return newLine(text, LastIndexByte(text[:i], '\n')+1, IndexFrom(text, i, '\n'))
}

// NextLine returns the line after line. It returns false at the end of text.
func NextLine(text string, line Range) (Range, bool) {
	start := IndexFrom(text, line.End, '\n') + 1
	if start >= len(text) {
		return Range{len(text), len(text)}, false
	}
	return newLine(text, start, IndexFrom(text, start, '\n')), true
}

// PreviousLine returns the line before line. It returns false at the start of text.
func PreviousLine(text string, line Range) (Range, bool) {
	if line.Start == 0 {
		return Range{}, false
	}
	return FindLine(text, line.Start-1), true
}

func newLine(text string, start, end int) Range {
	if end > start && text[end-1] == '\r' {
		end--
	}
	return Range{start, end}
}

// FindClosingQuote returns the offset of the unescaped quote that closes the one at open, or len(text).
func FindClosingQuote(text string, open int) int {
	return bytescan.FindUnescaped(text, open+1, text[open])
}

// IsEscaped reports whether an odd number of backslashes precedes offset i.
func IsEscaped(text string, i int) bool {
	count := 0
	for ByteAt(text, i-1-count) == '\\' {
		count++
	}
	return count%2 == 1
}

// FirstWideRune is the first code point of the scripts and punctuation that need no space beside a value.
const FirstWideRune = 0x800

// IsWide reports whether the character at i is at least FirstWideRune.
func IsWide(text string, i int) bool { return ByteAt(text, i) >= 0xe0 }

// HasUnspacedScript reports whether text has a character of a script that does not separate its words.
func HasUnspacedScript(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= FirstWideRune && !unicode.Is(unicode.Latin, r) })
}

// SkipWord is SkipAtMost that also advances over Latin, Greek and Cyrillic letters.
func SkipWord(text string, i int, set *ByteSet, limit int) int {
	for end := i + limit; ; {
		if i = SkipAtMost(text, i, set, end-i); ByteAt(text, i) < utf8.RuneSelf {
			return i
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if i >= end || !isSpacedLetter(r) {
			return i
		}
		i += size
	}
}

// SkipWordBack is SkipWord toward the start of text.
func SkipWordBack(text string, i int, set *ByteSet, limit int) int {
	for start := i - limit; ; {
		if i = SkipBack(text, i, set, i-start); ByteAt(text, i-1) < utf8.RuneSelf {
			return i
		}
		r, size := utf8.DecodeLastRuneInString(text[:i])
		if i <= start || !isSpacedLetter(r) {
			return i
		}
		i -= size
	}
}

func isSpacedLetter(r rune) bool {
	const firstVietnamese, lastVietnamese = 0x1e00, 0x1eff
	return r >= 'À' && r < FirstWideRune || r >= firstVietnamese && r <= lastVietnamese
}

// LastIndexByte is strings.LastIndexByte, which reads one byte at a time, for distances that are often long.
func LastIndexByte(text string, b byte) int {
	const blockBytes = 64
	for len(text) > blockBytes && strings.IndexByte(text[len(text)-blockBytes:], b) < 0 {
		text = text[:len(text)-blockBytes]
	}
	return strings.LastIndexByte(text, b)
}
