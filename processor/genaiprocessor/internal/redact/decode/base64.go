package decode

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// minBase64Bytes is the shortest run that is decoded. It encodes 18 bytes, enough for a label and a value.
const minBase64Bytes = bytescan.Base64RunBytes

var base64Digits = (*lex.ByteSet)(&bytescan.Base64Digits)

// FindBase64 returns the first run of base64 digits from offset on, with the lines that continue it.
// The range is empty if there is none.
func FindBase64(source string, offset int) lex.Range {
	const minWrappedLineBytes = 40
	start := bytescan.FindBase64Run(source, offset)
	end := lex.Skip(source, start, base64Digits)
	for lineStart := start; end-lineStart >= minWrappedLineBytes && (end-lineStart)%4 == 0; {
		lineStart = lex.SkipAny(source, end, "\n", "\r\n")
		nextStart := lex.Skip(source, lineStart, lex.Blanks)
		nextEnd := lex.Skip(source, nextStart, base64Digits)
		if lineStart == end || nextEnd == nextStart || !lex.IsOneOf(lex.ByteAt(source, nextEnd), "\r\n=") {
			break
		}
		lineStart, end = nextStart, nextEnd
	}
	return lex.Range{Start: start, End: end}
}

// DecodeBase64 decodes a range that FindBase64 returned. It returns false unless the data is printable text.
func (v *View) DecodeBase64(source string, r lex.Range) bool {
	const groupBytes = 4
	// The base64 of text has both cases, unlike a hash or a number.
	if head := lex.SliceAfter(source, r.Start, minBase64Bytes); lex.Uppercase.Count(head) < 2 ||
		lex.Lowercase.Count(head) == 0 {
		return false
	}
	v.Reset(r.Start)
	for offset := r.Start; offset < r.End-1; {
		end := lex.SkipAtMost(source[:r.End], offset, base64Digits, groupBytes)
		var group [3]byte
		length, _ := base64.RawStdEncoding.Decode(group[:], []byte(source[offset:end]))
		for _, b := range group[:length] {
			isInvalidStart := offset == r.Start &&
				(!utf8.RuneStart(group[0]) || group[0] < utf8.RuneSelf && !utf8.RuneStart(group[1]))
			if b < ' ' && !lex.Whitespace[b] || isInvalidStart {
				return false
			}
		}
		v.Substitute(source, offset, end, string(group[:length]))
		if offset = lex.Skip(source[:r.End], end, lex.Whitespace); offset > end {
			v.Substitute(source, end, offset, "")
		}
	}
	// The last character can be incomplete, if the data was truncated.
	return utf8.ValidString(strings.TrimRightFunc(v.GetText(), func(r rune) bool { return r == utf8.RuneError }))
}
