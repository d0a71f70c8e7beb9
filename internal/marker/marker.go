// Package marker formats and parses the markers that replace redacted, truncated and omitted content.
package marker

import (
	"strconv"
	"strings"
)

const (
	// RedactedOpening starts every placeholder.
	RedactedOpening = "[REDACTED:"
	// MaxRuleBytes is the longest name of a rule.
	MaxRuleBytes = 40
	// HashDigits is the length of a placeholder's keyed hash.
	HashDigits = 12
	// MaxRedactedBytes is the length of the longest placeholder.
	MaxRedactedBytes = len(RedactedOpening) + MaxRuleBytes + len(":") + HashDigits + len("]")

	// TruncatedOpening starts the suffix of a truncated string.
	TruncatedOpening = "... <truncated, "
	truncatedClosing = " bytes total>"
	// OmittedOpening starts the marker that replaces omitted content.
	OmittedOpening = "<omitted: "
	omittedClosing = " bytes>"
	// maxSizeDigits keeps a card or phone number from being parsed as a size.
	maxSizeDigits = 10
	// MaxTruncatedBytes is the length of the longest truncation marker.
	MaxTruncatedBytes = len(TruncatedOpening) + maxSizeDigits + len(truncatedClosing)
)

// FormatRedacted returns a rule's placeholder. The hash may be empty.
func FormatRedacted(rule, hash string) string {
	if hash != "" {
		return RedactedOpening + rule + ":" + hash + "]"
	}
	return RedactedOpening + rule + "]"
}

// ParseRedacted parses the placeholder that text starts with. The length is 0 if there is none.
func ParseRedacted(text string) (rule string, length int) {
	inside, opened := strings.CutPrefix(text[:min(len(text), MaxRedactedBytes)], RedactedOpening)
	if !opened {
		return "", 0
	}
	inside, _, closed := strings.Cut(inside, "]")
	rule, hash, hashed := strings.Cut(inside, ":")
	if !closed || !IsValidRuleName(rule) ||
		hashed && (len(hash) != HashDigits || strings.Trim(hash, "0123456789abcdef") != "") {
		return "", 0
	}
	return rule, len(RedactedOpening) + len(inside) + len("]")
}

// IsValidRuleName reports whether name is valid in a placeholder.
func IsValidRuleName(name string) bool {
	isOther := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_' }
	return name != "" && len(name) <= MaxRuleBytes && !strings.ContainsFunc(name, isOther)
}

// FormatTruncated returns the truncation marker of a value that had size bytes.
func FormatTruncated(size int) string {
	return TruncatedOpening + strconv.Itoa(size) + truncatedClosing
}

// CutTruncated splits a truncated string into the retained prefix and the original size.
// Any other string is returned whole, with its own size.
func CutTruncated(text string) (kept string, size int) {
	if kept, size, ok := cutSize(text, TruncatedOpening, truncatedClosing); ok {
		return kept, size
	}
	return text, len(text)
}

// FormatOmitted returns the marker that replaces content of size bytes.
func FormatOmitted(size int) string { return OmittedOpening + strconv.Itoa(size) + omittedClosing }

// IsOmitted reports whether text is exactly one omission marker.
func IsOmitted(text string) bool {
	before, _, ok := cutSize(text, OmittedOpening, omittedClosing)
	return ok && before == ""
}

func cutSize(text, opening, closing string) (before string, size int, ok bool) {
	if text, ok = strings.CutSuffix(text, closing); !ok {
		return "", 0, false
	}
	rest := strings.TrimRight(text, "0123456789")
	size, err := strconv.Atoi(text[len(rest):])
	before, ok = strings.CutSuffix(rest, opening)
	return before, size, ok && err == nil && len(text)-len(rest) <= maxSizeDigits
}
