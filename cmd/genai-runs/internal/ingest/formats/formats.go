// Package formats decodes the JSON formats in which traces and logs are saved.
//
// Only OTLP has a decoder in the Collector's core. Contrib's Jaeger translator starts from Jaeger's protobuf model,
// not from the JSON that its UI exports, so the other formats are translated here.
package formats

import (
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// Document is the telemetry in one JSON value.
type Document struct {
	// Format is the format's name, for messages.
	Format     string
	Traces     ptrace.Traces
	Logs       plog.Logs
	HasMetrics bool
	// IsSingleItem is true for a format that has one span or log record per value, not a batch.
	IsSingleItem bool
}

// Decode decodes value. It returns nil if value is in none of the formats. Errors do not quote value, which has not
// been redacted.
func Decode(value rawjson.Value) (*Document, error) {
	var hasSpans, hasContext, hasSeverity bool
	for name, member := range value.Members() {
		switch name {
		case "resourceSpans", "resource_spans", "batches", "resourceLogs", "resource_logs", "resourceMetrics",
			"resource_metrics":
			if member.IsArray() {
				return decodeDocument("OTLP", value, decodeOTLP)
			}
		case "trace", "result":
			// Tempo's API v2 and Jaeger's API v3 wrap an OTLP request.
			if value.Get("tool") == "" && member.Get("resourceSpans").IsArray() {
				return decodeDocument("OTLP", member, decodeOTLP)
			}
		case "data":
			if member.IsArray() && member.Get("0").Get("traceID") != "" {
				return decodeDocument("Jaeger JSON", member, decodeJaegerTraces)
			}
		case "spans":
			hasSpans = member.IsArray() && member.Get("0").Get("operationName") != ""
		case "context":
			hasContext = member.Get("span_id") != "" && value.Get("start_time") != ""
		case "severity_number":
			hasSeverity = value.Get("body") != "" && value.Get("resource").IsObject()
		}
	}
	switch {
	case hasSpans:
		return decodeDocument("Jaeger JSON", "["+value+"]", decodeJaegerTraces)
	case hasContext:
		return decodeDocument("Python console output", value, decodePythonSpan)
	case hasSeverity:
		return decodeDocument("Python console output", value, decodePythonLogRecord)
	}
	return nil, nil
}

func decodeDocument(
	format string, value rawjson.Value, decode func(*Document, rawjson.Value) error,
) (*Document, error) {
	document := &Document{Format: format, Traces: ptrace.NewTraces(), Logs: plog.NewLogs()}
	return document, decode(document, value)
}

var errInvalidID = errors.New("a trace or span ID is neither hexadecimal nor base64")

// parseID fills id from text, which is base64, or hexadecimal with an optional 0x prefix and without leading zeros.
func parseID(id []byte, text string) error {
	if decoded, err := base64.StdEncoding.DecodeString(text); err == nil && len(decoded) == len(id) {
		copy(id, decoded)
		return nil
	}
	digits := strings.TrimPrefix(text, "0x")
	if padding := hex.EncodedLen(len(id)) - len(digits); padding >= 0 {
		if _, err := hex.Decode(id, []byte(strings.Repeat("0", padding)+digits)); err == nil {
			return nil
		}
	}
	return errInvalidID
}

func setSpanIDs(span ptrace.Span, traceText, spanText, parentText string) error {
	var (
		traceID          pcommon.TraceID
		spanID, parentID pcommon.SpanID
	)
	if parseID(traceID[:], traceText) != nil || parseID(spanID[:], spanText) != nil ||
		parseID(parentID[:], parentText) != nil {
		return errInvalidID
	}
	span.SetTraceID(traceID)
	span.SetSpanID(spanID)
	span.SetParentSpanID(parentID)
	return nil
}

// setValue converts JSON to an attribute value. A number is an integer unless it has a fraction or an exponent.
func setValue(target pcommon.Value, value rawjson.Value) {
	switch {
	case value.IsObject():
		setAttributes(target.SetEmptyMap(), value)
	case value.IsArray():
		elements := target.SetEmptySlice()
		for element := range value.Elements() {
			setValue(elements.AppendEmpty(), element)
		}
	case value.IsString():
		target.SetStr(value.Text())
	case value == "true" || value == "false":
		target.SetBool(value == "true")
	default:
		if integer, err := strconv.ParseInt(string(value), 10, 64); err == nil {
			target.SetInt(integer)
		} else if number, err := strconv.ParseFloat(string(value), 64); err == nil {
			target.SetDouble(number)
		}
	}
}

func setAttributes(target pcommon.Map, object rawjson.Value) {
	for name, value := range object.Members() {
		setValue(target.PutEmpty(name), value)
	}
}

func parseSpanKind(name string) ptrace.SpanKind {
	for kind := ptrace.SpanKindInternal; kind <= ptrace.SpanKindConsumer; kind++ {
		if strings.EqualFold(kind.String(), name) {
			return kind
		}
	}
	return ptrace.SpanKindUnspecified
}

var statusCodes = map[string]ptrace.StatusCode{"OK": ptrace.StatusCodeOk, "ERROR": ptrace.StatusCodeError}
