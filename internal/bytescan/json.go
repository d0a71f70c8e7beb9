package bytescan

import (
	"strings"
	"unicode/utf8"
)

// FindStringEnd returns the offset of the first unescaped double quote from start on, or len(text).
func FindStringEnd(text string, start int) int { return FindUnescaped(text, start, '"') }

// FindUnescaped returns the offset of the first quote from start on that no backslash escapes, or len(text).
func FindUnescaped(text string, start int, quote byte) int {
	if hasAVX2 && len(text) >= blockBytes && start >= 0 {
		return findUnescapedAVX2(text, start, quote)
	}
	return findUnescapedPortable(text, start, quote)
}

func findUnescapedPortable(text string, start int, quote byte) int {
	for offset := start; offset < len(text); offset++ {
		distance := strings.IndexByte(text[offset:], quote)
		if distance < 0 {
			break
		}
		offset += distance
		runStart := offset
		for runStart > start && text[runStart-1] == '\\' {
			runStart--
		}
		if (offset-runStart)%2 == 0 {
			return offset
		}
	}
	return len(text)
}

// SkipPlainJSON returns the offset of the first quote, backslash, control character or non-ASCII byte from start on,
// or len(text).
func SkipPlainJSON(text string, start int) int {
	if hasAVX2 && len(text) >= blockBytes && start >= 0 {
		return skipPlainJSONAVX2(text, start)
	}
	return skipPlainJSONPortable(text, start)
}

func skipPlainJSONPortable(text string, start int) int {
	for offset := start; offset < len(text); offset++ {
		if b := text[offset]; b < ' ' || b >= utf8.RuneSelf || b == '"' || b == '\\' {
			return offset
		}
	}
	return len(text)
}
