package runrecord

import (
	"bytes"
	"encoding/json/jsontext"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// maxPayloadDepth keeps every line within jq's nesting limit.
const maxPayloadDepth = 120

// ParsePayload returns text as compact JSON if it is valid JSON, and otherwise as a JSON string.
func ParsePayload(text string) jsontext.Value {
	if value, err := jsontext.AppendFormat(make([]byte, 0, len(text)), text, LenientOptions); err == nil &&
		!exceedsMaxDepth(value) {
		return value
	}
	return QuotePayload(text)
}

// exceedsMaxDepth requires valid JSON.
func exceedsMaxDepth(value []byte) bool {
	if bytes.Count(value, []byte("{"))+bytes.Count(value, []byte("[")) <= maxPayloadDepth {
		return false
	}
	text, depth := string(rawjson.WrapBuffer(value)), 0
	for i := 0; i < len(text) && depth <= maxPayloadDepth; i++ {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			i = bytescan.FindStringEnd(text, i+1)
		}
	}
	return depth > maxPayloadDepth
}

// QuotePayload returns text as a JSON string.
func QuotePayload(text string) jsontext.Value {
	value, _ := jsontext.AppendQuote(nil, text) // Invalid UTF-8, the only error, has been replaced.
	return value
}

// FormatPayload returns a string payload unquoted, and any other payload as JSON text.
func FormatPayload(value jsontext.Value) string {
	if value.Kind() == '"' {
		return rawjson.Value(value).Text()
	}
	return string(value)
}
