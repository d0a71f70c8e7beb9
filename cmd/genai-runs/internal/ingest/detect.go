package ingest

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// isTruncatedJSON reports whether text is an incomplete JSON object or array.
func isTruncatedJSON(text string) bool {
	if text[0] != '{' && text[0] != '[' || rawjson.Value(text).IsValid() {
		return false
	}
	return errors.Is(jsontext.NewDecoder(strings.NewReader(text), runrecord.LenientOptions).SkipValue(),
		io.ErrUnexpectedEOF)
}

// isRunRecord reports whether the exporter wrote text. Such a line also matches the call-records dialect, so importing
// it would count its call twice.
func isRunRecord(text string) bool {
	kind := runrecord.Kind(rawjson.Value(text).Get("kind").Text())
	if !kind.IsKnown() {
		return false
	}
	id := rawjson.Value(text).Get("id").Text()
	const spanIDDigits = 16
	return strings.HasPrefix(id, runrecord.LogIDPrefix) || len(id) == spanIDDigits
}
