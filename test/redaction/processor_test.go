// Package redaction tests redaction through the processor, as a collector runs it.
package redaction

import (
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

// settings is the processor's redact section.
type settings = map[string]any

// newProcessor returns a processor that changes the traces it is given in place.
func newProcessor(tb testing.TB, redact settings) processor.Traces {
	tb.Helper()
	factory := genaiprocessor.NewFactory()
	config := factory.CreateDefaultConfig()
	require.NoError(tb, confmap.NewFromStringMap(settings{"redact": redact}).Unmarshal(config))
	created, err := factory.CreateTraces(tb.Context(), processortest.NewNopSettings(factory.Type()), config,
		consumertest.NewNop())
	require.NoError(tb, err)
	return created
}

// buildCall returns a trace of one call with one more attribute.
func buildCall(operation, key, content string) ptrace.Traces {
	traces := ptrace.NewTraces()
	attributes := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans().AppendEmpty().Attributes()
	attributes.PutStr(attr.Operation, operation)
	attributes.PutStr(key, content)
	return traces
}

// redactResult returns a tool's result as the processor exports it.
func redactResult(tb testing.TB, p processor.Traces, result string) string {
	tb.Helper()
	traces := buildCall(attr.OperationExecuteTool, attr.ToolResult, result)
	require.NoError(tb, p.ConsumeTraces(tb.Context(), traces))
	value, _ := walk.ListSpans(traces)[0].Attributes().Get(attr.ToolResult)
	return value.Str()
}
