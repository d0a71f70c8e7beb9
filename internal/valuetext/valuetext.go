// Package valuetext formats attribute values as text, without copying maps and slices to Go values first.
package valuetext

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// maxDepth bounds the recursion. Deeper values are left to [pcommon.Value.AsString].
const maxDepth = 64

// Format returns the same text as [pcommon.Value.AsString], in which a map or a slice is JSON with sorted keys.
func Format(value pcommon.Value) string {
	if value.Type() != pcommon.ValueTypeMap && value.Type() != pcommon.ValueTypeSlice {
		return value.AsString()
	}
	e := encoder{output: make([]byte, 0, estimateSize(value, 0))}
	e.writeValue(value, 0)
	text := string(rawjson.WrapBuffer(e.output))
	// AsString escapes the line and paragraph separators.
	if e.isUnsupported || bytescan.ContainsOneOf(text, "\u2028", "\u2029") {
		return value.AsString()
	}
	return text
}

// estimateSize returns the usual limit of the length of value as JSON.
func estimateSize(value pcommon.Value, depth int) int {
	size := len(value.Str())*9/8 + len("false,")
	switch {
	case depth > maxDepth:
	case value.Type() == pcommon.ValueTypeMap:
		for key, member := range value.Map().All() {
			size += len(key) + len(`"":`) + estimateSize(member, depth+1)
		}
	case value.Type() == pcommon.ValueTypeSlice:
		for _, element := range value.Slice().All() {
			size += estimateSize(element, depth+1)
		}
	}
	return size
}

type encoder struct {
	output []byte
	// isUnsupported is true if output may differ from the result of AsString.
	isUnsupported bool
}

func (e *encoder) writeValue(value pcommon.Value, depth int) {
	if e.isUnsupported = e.isUnsupported || depth > maxDepth; e.isUnsupported {
		return
	}
	switch value.Type() {
	case pcommon.ValueTypeStr:
		e.writeString(value.Str())
	case pcommon.ValueTypeEmpty:
		e.output = append(e.output, "null"...)
	case pcommon.ValueTypeBool:
		e.output = strconv.AppendBool(e.output, value.Bool())
	case pcommon.ValueTypeInt:
		e.output = strconv.AppendInt(e.output, value.Int(), 10)
	case pcommon.ValueTypeDouble:
		e.output = append(e.output, value.AsString()...)
		e.isUnsupported = math.IsNaN(value.Double()) || math.IsInf(value.Double(), 0)
	case pcommon.ValueTypeMap:
		e.writeMap(value.Map(), depth)
	case pcommon.ValueTypeSlice:
		e.output = append(e.output, '[')
		for i, element := range value.Slice().All() {
			if i > 0 {
				e.output = append(e.output, ',')
			}
			e.writeValue(element, depth+1)
		}
		e.output = append(e.output, ']')
	default:
		e.isUnsupported = true
	}
}

func (e *encoder) writeMap(attributes pcommon.Map, depth int) {
	type member struct {
		key   string
		value pcommon.Value
	}
	members := make([]member, 0, 8)
	for key, value := range attributes.All() {
		members = append(members, member{key, value})
	}
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	e.output = append(e.output, '{')
	for i, m := range members {
		if i > 0 {
			e.output, e.isUnsupported = append(e.output, ','), e.isUnsupported || m.key == members[i-1].key
		}
		e.writeString(m.key)
		e.output = append(e.output, ':')
		e.writeValue(m.value, depth+1)
	}
	e.output = append(e.output, '}')
}

func (e *encoder) writeString(text string) {
	e.output, e.isUnsupported = rawjson.AppendQuote(e.output, text), e.isUnsupported || !utf8.ValidString(text)
}
