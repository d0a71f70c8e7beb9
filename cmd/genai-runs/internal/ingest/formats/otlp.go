package formats

import (
	"bytes"
	"encoding/hex"
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// currentNames maps the member names of Tempo and of OTLP before v0.15 to the current ones.
var currentNames = map[string]string{
	"batches":                       "resourceSpans",
	"instrumentationLibrarySpans":   "scopeSpans",
	"instrumentation_library_spans": "scopeSpans",
	"instrumentationLibraryLogs":    "scopeLogs",
	"instrumentationLibrary":        "scope",
	"instrumentation_library":       "scope",
}

// idSizes holds the size in bytes of each member that is an ID.
var idSizes = map[string]int{
	"traceId": 16, "trace_id": 16, "spanId": 8, "span_id": 8, "parentSpanId": 8, "parent_span_id": 8,
}

// decodeOTLP decodes an object with any of the three signals. It rewrites the text only if the standard form fails.
func decodeOTLP(document *Document, value rawjson.Value) error {
	err := unmarshalSignals(document, []byte(value))
	if err == nil && (document.Traces.SpanCount()+document.Logs.LogRecordCount() > 0 || document.HasMetrics) {
		return nil
	}
	rewritten, err := rewriteOTLP(value)
	if err == nil {
		err = unmarshalSignals(document, rewritten)
	}
	if err != nil {
		// The text after the cause quotes the input.
		cause, _, _ := strings.Cut(err.Error(), ", error found in")
		return errors.New(cause)
	}
	return nil
}

func unmarshalSignals(document *Document, text []byte) (err error) {
	for name := range rawjson.Value(text).Members() {
		switch name {
		case "resourceSpans", "resource_spans":
			document.Traces, err = new(ptrace.JSONUnmarshaler).UnmarshalTraces(text)
		case "resourceLogs", "resource_logs":
			document.Logs, err = new(plog.JSONUnmarshaler).UnmarshalLogs(text)
		case "resourceMetrics", "resource_metrics":
			document.HasMetrics = true
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// rewriteOTLP applies currentNames, and converts IDs to hexadecimal. Attribute keys are values in OTLP, so every member
// name belongs to the schema.
func rewriteOTLP(value rawjson.Value) ([]byte, error) {
	output := bytes.NewBuffer(make([]byte, 0, len(value)))
	decoder := jsontext.NewDecoder(strings.NewReader(string(value)), runrecord.LenientOptions)
	encoder := jsontext.NewEncoder(output, runrecord.LenientOptions)
	for idSize := 0; ; {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return output.Bytes(), nil
		} else if err != nil {
			return nil, err
		}
		kind, length := decoder.StackIndex(decoder.StackDepth())
		if isName := kind == '{' && length%2 == 1 && token.Kind() == '"'; isName {
			name := token.String()
			if idSize = idSizes[name]; currentNames[name] != "" {
				token = jsontext.String(currentNames[name])
			}
		} else if idSize > 0 && token.Kind() == '"' {
			id := make([]byte, idSize)
			if err := parseID(id, token.String()); err != nil {
				return nil, err
			}
			token, idSize = jsontext.String(hex.EncodeToString(id)), 0
		}
		if err := encoder.WriteToken(token); err != nil {
			return nil, err
		}
	}
}
