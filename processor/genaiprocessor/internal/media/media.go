// Package media finds large inline images, audio and files in text, and replaces them with their size.
//
// It recognizes base64 data URLs, base64 strings, and JavaScript's serialized Uint8Array and Buffer. The text may
// be plain, JSON at any level of escaping, truncated JSON or a Python repr.
package media

import (
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
)

// dataKeys are the object members whose value is media if it is base64 text or an array of bytes.
var dataKeys = []string{"data", "bytes", "base64", "blob", "b64_json", "file_data", "image", "audio"}

// match is a run of one encoding's characters, text[start:end].
type match struct {
	start, end int
	// size is the number of encoded bytes, or 0 if the run is not media.
	size int
	// quote is the string delimiter that the replacement needs. It is empty if the run is inside a string.
	quote string
}

// Omit returns text with each inline media value of more than maxBytes decoded bytes replaced by
// "<omitted: N bytes>". Valid JSON stays valid. If there is no such value, it returns text without allocating.
func Omit(text string, maxBytes int) string {
	return omitMatches(omitMatches(text, maxBytes, findBase64), maxBytes, findByteList)
}

// omitMatches calls find at every maxBytes-th offset. Every encoding is longer than its data, so each value above
// the limit contains such an offset, and most of a text without media is never read.
func omitMatches(text string, maxBytes int, find func(text string, offset int) match) string {
	var output strings.Builder
	copied, stride := 0, max(maxBytes, 1)
	for offset := stride; offset < len(text); offset += stride {
		found := find(text, offset)
		if found.size > maxBytes && found.start >= copied {
			output.WriteString(text[copied:found.start])
			output.WriteString(found.quote + marker.FormatOmitted(found.size) + found.quote)
			copied = found.end
		}
		offset = max(offset, found.end)
	}
	if copied == 0 {
		return text
	}
	output.WriteString(text[copied:])
	return output.String()
}

// expandRun returns the longest range around offset whose bytes all satisfy isMember.
func expandRun(text string, offset int, isMember func(byte) bool) (start, end int) {
	for end = offset; end < len(text) && isMember(text[end]); {
		end++
	}
	for start = offset; start > 0 && isMember(text[start-1]); {
		start--
	}
	return start, end
}

// cutDataKey reports whether text ends with one of dataKeys and a colon, and returns the key's closing quote.
func cutDataKey(text string) (quote string, found bool) {
	text, hasColon := strings.CutSuffix(strings.TrimRight(text, " "), ":")
	key := strings.TrimRight(text, `\"'`)
	return text[len(key):], hasColon && len(key) < len(text) &&
		slices.ContainsFunc(dataKeys, func(name string) bool { return strings.HasSuffix(key, name) })
}
