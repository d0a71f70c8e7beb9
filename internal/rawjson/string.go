package rawjson

import (
	"encoding/json/jsontext"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
)

func viewAsBytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// WrapBuffer returns buffer as a Value without copying it. buffer must not be modified while the Value is in use.
func WrapBuffer(buffer []byte) Value {
	return Value(unsafe.String(unsafe.SliceData(buffer), len(buffer)))
}

// Quote returns text as a JSON string.
func Quote(text string) Value {
	return WrapBuffer(AppendQuote(make([]byte, 0, len(text)+len(text)/8+2), text))
}

// AppendQuote appends text as a JSON string. Invalid UTF-8 becomes U+FFFD.
func AppendQuote(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for text != "" {
		var size int
		if text[0] >= utf8.RuneSelf {
			var character rune
			character, size = utf8.DecodeRuneInString(text)
			dst = utf8.AppendRune(dst, character)
		} else if dst, size = bytescan.AppendEscaped(dst, text); size == 0 {
			dst, size = fmt.Appendf(dst, `\u%04x`, text[0]), 1
		}
		text = text[size:]
	}
	return append(dst, '"')
}

// Text returns a string's content, "" for null, and any other value as it is written.
func (v Value) Text() string {
	if v == "null" {
		return ""
	}
	if !v.IsString() {
		return string(v)
	}
	content := string(v[1 : len(v)-1])
	if strings.IndexByte(content, '\\') < 0 {
		return content
	}
	decoded := make([]byte, len(content))
	if bytescan.SkipValidString(string(v), 1) == len(v)-1 && utf8.ValidString(content) {
		size, _ := bytescan.UnescapeShort(decoded, content)
		return string(WrapBuffer(decoded[:size]))
	}
	decoded, err := jsontext.AppendUnquote(decoded[:0], viewAsBytes(string(v)))
	if err != nil && !v.IsValid() {
		return string(v)
	}
	return string(WrapBuffer(decoded))
}
