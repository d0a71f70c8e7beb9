package redact

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

func TestOversizedSpanIsTruncatedToFit(t *testing.T) {
	const limit = 100_000
	redactor := newTestRedactor(t, func(c *Config) { c.MaxSpanBytes = limit })
	for name, fill := range map[string]func(ptrace.Span){
		"long values": func(span ptrace.Span) {
			span.Attributes().PutStr("content", `[{"text":"`+strings.Repeat("word ", limit)+`"}]`)
			span.Attributes().PutEmptyBytes("raw").FromRaw(make([]byte, limit))
			span.Events().AppendEmpty().Attributes().PutStr("stack", strings.Repeat("line\n", limit))
			span.Status().SetMessage(strings.Repeat("word ", limit))
		},
		"many attributes": func(span ptrace.Span) {
			for i := range 5000 {
				span.Attributes().PutStr(fmt.Sprint("llm.input_messages.", i), "a short message")
			}
		},
		"many events": func(span ptrace.Span) {
			for range 20000 {
				span.Events().AppendEmpty().SetName("chunk")
			}
		},
	} {
		span, batch := ptrace.NewSpan(), redactor.BeginBatch()
		fill(span)
		span.Attributes().PutDouble(attr.Cost, 0.25)
		originalBytes := new(ptrace.ProtoMarshaler).SpanSize(span)
		batch.RedactSpan(span, modelCall)
		assert.Equal(t, int64(1), batch.EndBatch().Oversized, name)

		attributes, size := span.Attributes().AsRaw(), new(ptrace.ProtoMarshaler).SpanSize(span)
		assert.LessOrEqual(t, size, limit, name)
		assert.Greater(t, size, limit/3, name)
		assert.EqualValues(t, originalBytes, attributes[attr.OriginalBytes], name)
		assert.InDelta(t, 0.25, attributes[attr.Cost], 0, name)
		if content, exists := attributes["content"].(string); exists {
			assert.True(t, isValidJSON(content))
		}
	}
}

func TestOversizedLogBodyIsTruncatedToFit(t *testing.T) {
	record := plog.NewLogRecord()
	record.Body().SetStr(strings.Repeat("word ", minSpanBytes))
	batch := newTestRedactor(t, func(c *Config) { c.MaxSpanBytes = minSpanBytes }).BeginBatch()
	batch.RedactLogRecord(record, Subject{})
	batch.EndBatch()
	assert.InDelta(t, minSpanBytes-50, new(plog.ProtoMarshaler).LogRecordSize(record), 50)
}

func TestMaxMediaBytes(t *testing.T) {
	input := rawMap{"input.value": `{"url":"data:image/png;base64,` + strings.Repeat("iVBO", 1000) + `"}`}
	actual, _ := redactAttributes(t, newTestRedactor(t, nil), modelCall, input)
	assert.Equal(t, input, actual)
	actual, _ = redactAttributes(t, newTestRedactor(t, func(c *Config) { c.MaxMediaBytes = 2000 }), modelCall, input)
	assert.Regexp(t, `^\{"url":".*<omitted: 3000 bytes>"\}$`, actual["input.value"])
}

func TestHeadersOnlyIsAllowList(t *testing.T) {
	const text, omitted = "the tenant is late", "<omitted: 18 bytes>"
	redactor := newTestRedactor(t, func(c *Config) {
		c.Capture, c.MetadataKeys = CaptureHeadersOnly, []string{"app.banner", "acme.*"}
	})
	kept := rawMap{
		"db.query.text": "SELECT a FROM b", "user_agent.original": "curl 8 (linux)",
		"url.full":                   "https://example.com/?q=a b",
		"http.request.header.accept": []any{"a, b"}, "gen_ai.agent.name": "Research Agent", "app.tier": "gold",
		"app.rows":   int64(3),
		"app.banner": text, "acme.transcript": text, "exception.type": "ValueError",
	}
	actual, _ := redactAttributes(t, redactor, Subject{}, kept)
	assert.Equal(t, kept, actual)
	for key, value := range map[string]any{
		"transcript": text, "app.note": text, "http.request.body": text, "exception.message": text,
		"app.query":            "order-12345",
		"process.command_args": []any{"agent", "-p", "rent"}, "app.state": rawMap{"a": "b"}, "app.blob": []byte(text),
	} {
		actual, _ = redactAttributes(t, redactor, Subject{}, rawMap{key: value})
		assert.Regexp(t, `^<omitted: \d+ bytes>$`, actual[key], key)
	}

	span, event, logLine, batch := ptrace.NewSpan(), plog.NewLogRecord(), plog.NewLogRecord(), redactor.BeginBatch()
	span.Status().SetMessage(text)
	event.SetEventName("agent.prompt")
	event.Body().SetStr(text)
	logLine.Body().SetStr(text)
	batch.RedactSpan(span, Subject{})
	batch.RedactLogRecord(event, Subject{})
	batch.RedactLogRecord(logLine, Subject{})
	batch.EndBatch()
	assert.Equal(t, []string{omitted, omitted, text},
		[]string{span.Status().Message(), event.Body().Str(), logLine.Body().Str()})
}
