package bytescan

import (
	"slices"
	"strings"
)

// Index is [strings.Index] for a short pattern. It is faster if the pattern's first byte is frequent in text.
func Index(text, pattern string) int {
	offset := 0
	for ; hasAVX2 && pattern != "" && len(text)-offset >= len(pattern)+blockBytes; offset++ {
		if offset = findCandidateAVX2(text, offset, pattern); strings.HasPrefix(text[offset:], pattern) {
			return offset
		}
		if offset == len(text) {
			return -1
		}
	}
	if distance := strings.Index(text[offset:], pattern); distance >= 0 {
		return offset + distance
	}
	return -1
}

// Contains is [strings.Contains] for a short pattern.
func Contains(text, pattern string) bool { return Index(text, pattern) >= 0 }

// ContainsOneOf reports whether text contains at least one of patterns.
func ContainsOneOf(text string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Contains(text, pattern) })
}

// Count is [strings.Count] for a short pattern, which must not be empty.
func Count(text, pattern string) (count int) {
	for offset := Index(text, pattern); offset >= 0; offset = Index(text, pattern) {
		count, text = count+1, text[offset+len(pattern):]
	}
	return count
}
