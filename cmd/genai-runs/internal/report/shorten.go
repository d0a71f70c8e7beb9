package report

import (
	"bytes"
	"encoding/json/jsontext"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	minPayloadBytes = 256
	minStringBytes  = 32
	// base64SampleBytes is the length of the suffix by which a string is recognized as inline media.
	base64SampleBytes = 512
	base64Alphabet    = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
)

// computeSizeLimit returns the largest limit, of at least minPayloadBytes, with which sizes sum to maxTotal or less.
func computeSizeLimit(sizes []int, maxTotal int) int {
	slices.Sort(sizes)
	remaining := maxTotal
	for i, size := range sizes {
		if share := remaining / (len(sizes) - i); size > share {
			return max(share, minPayloadBytes)
		}
		remaining -= size
	}
	return maxTotal
}

// shortenJSON reduces value to about maxBytes. It keeps the structure if truncating long strings is enough.
func shortenJSON(value jsontext.Value, maxBytes int) jsontext.Value {
	source := rawjson.Value(value)
	for maxStringBytes := maxBytes * 3 / 4; maxStringBytes >= minStringBytes; maxStringBytes /= 4 {
		if shortened := appendShortened(nil, source, maxStringBytes); len(shortened) <= maxBytes {
			return shortened
		}
	}
	return runrecord.QuotePayload(truncateString(source.Text(), maxBytes/2))
}

func appendShortened(output []byte, value rawjson.Value, maxStringBytes int) []byte {
	switch {
	case len(value) <= maxStringBytes || !value.IsString() && !value.IsArray() && !value.IsObject():
		return append(output, value...)
	case value.IsString():
		return rawjson.AppendQuote(output, truncateString(value.Text(), maxStringBytes))
	}
	output = append(output, value[0])
	for name, member := range value.Members() {
		output = append(appendShortened(append(rawjson.AppendQuote(output, name), ':'), member, maxStringBytes), ',')
	}
	for element := range value.Elements() {
		output = append(appendShortened(output, element, maxStringBytes), ',')
	}
	return append(bytes.TrimSuffix(output, []byte(",")), value[len(value)-1])
}

// truncateString appends the processor's truncation marker. It keeps little of base64, which is useless in part.
func truncateString(text string, maxBytes int) string {
	kept, size := marker.CutTruncated(text)
	if len(kept) <= maxBytes {
		return text
	}
	if len(kept) > base64SampleBytes && strings.Trim(kept[len(kept)-base64SampleBytes:], base64Alphabet) == "" {
		maxBytes = minStringBytes
	}
	return strings.ToValidUTF8(kept[:maxBytes], "") + marker.FormatTruncated(size)
}
