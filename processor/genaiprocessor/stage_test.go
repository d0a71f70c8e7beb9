package genaiprocessor

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/metric/metricdata/metricdatatest"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/metadatatest"
)

func TestPanicAffectsOnlyOneItem(t *testing.T) {
	const email = "maria.souza@example.net"
	for stageName, injectPanic := range map[string]func(*genAIProcessor){
		"normalize": func(p *genAIProcessor) {
			p.batches.New = func() any { return &batch{processor: p} } // The first span meets a nil reader.
		},
		"faulty": func(p *genAIProcessor) {
			p.stages = slices.Insert(p.stages, 0, stage{"faulty", func(_ context.Context, items []*item.Item) {
				if items[0].Span.SpanID()[0] == 1 {
					panic("cannot process " + email)
				}
			}})
		},
	} {
		t.Run(stageName, func(t *testing.T) {
			telemetry := componenttest.NewTelemetry()
			t.Cleanup(func() { assert.NoError(t, telemetry.Shutdown(context.WithoutCancel(t.Context()))) })
			settings := metadatatest.NewSettings(telemetry)
			core, logs := observer.New(zap.ErrorLevel)
			settings.Logger = zap.New(core)
			p, err := newProcessor(settings, createDefaultConfig().(*Config))
			require.NoError(t, err)
			injectPanic(p)

			traces := ptrace.NewTraces()
			spans := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans()
			for id := range byte(2) {
				span := spans.AppendEmpty()
				span.SetSpanID([8]byte{id + 1})
				require.NoError(t, span.Attributes().FromRaw(map[string]any{
					attr.Operation: attr.OperationChat, attr.RequestModel: "gpt-5", attr.InputTokens: 1000,
					"note": email,
				}))
			}
			_, err = p.processTraces(t.Context(), traces)
			require.NoError(t, err)

			for _, span := range spans.All() {
				assert.Equal(t, "[REDACTED:email]", span.Attributes().AsRaw()["note"])
			}
			assert.InDelta(t, 0.00125, spans.At(1).Attributes().AsRaw()[attr.Cost], 1e-12)
			require.Equal(t, 1, logs.Len())
			assert.Equal(t, stageName, logs.All()[0].ContextMap()["stage"])
			assert.NotContains(t, logs.All()[0].ContextMap()["cause"], email)
			expected := []metricdata.DataPoint[int64]{
				{Value: 1, Attributes: attribute.NewSet(attribute.String("stage", stageName))},
			}
			metadatatest.AssertEqualProcessorGenAiPanics(t, telemetry, expected, metricdatatest.IgnoreTimestamp())
		})
	}
}
