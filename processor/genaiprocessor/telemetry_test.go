package genaiprocessor

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/metric/metricdata/metricdatatest"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/metadatatest"
)

const emailAddress = "maria.souza@postbox-harbor.net"

func newChatAttributes(model string) values {
	return values{
		attr.Operation: attr.OperationChat, attr.Provider: "anthropic", attr.RequestModel: model,
		attr.InputTokens: 1000,
	}
}

func TestInternalMetricsAndLogs(t *testing.T) {
	telemetry := componenttest.NewTelemetry()
	t.Cleanup(func() { assert.NoError(t, telemetry.Shutdown(context.WithoutCancel(t.Context()))) })
	settings := metadatatest.NewSettings(telemetry)
	core, log := observer.New(zap.InfoLevel)
	settings.Logger = zap.New(core)
	p, err := NewFactory().CreateTraces(t.Context(), settings, createDefaultConfig(), consumertest.NewNop())
	require.NoError(t, err)
	require.NoError(t, p.Start(t.Context(), componenttest.NewNopHost()))
	assert.Regexp(t, `^\d{4}-\d\d-\d\d$`, log.TakeAll()[0].ContextMap()["as_of"])

	r := newRequest()
	r.addFixture(t, &fixture{Attributes: newChatAttributes("tuned for " + emailAddress)}, 0)
	r.addFixture(t, &fixture{Attributes: newChatAttributes("tuned for " + emailAddress)}, 1)
	r.addFixture(t, &fixture{Attributes: values{attr.ToolName: "read", attr.ToolResult: fmt.Sprintf("%9000s", "x")}}, 2)
	r.addFixture(t, &fixture{Name: "GET"}, 3)
	require.NoError(t, p.ConsumeTraces(t.Context(), r.traces))

	newPoints := func(value int64, labels ...attribute.KeyValue) []metricdata.DataPoint[int64] {
		return []metricdata.DataPoint[int64]{{Value: value, Attributes: attribute.NewSet(labels...)}}
	}
	ignoreTimestamp := metricdatatest.IgnoreTimestamp()
	metadatatest.AssertEqualProcessorGenAiNormalized(t, telemetry, newPoints(3), ignoreTimestamp)
	metadatatest.AssertEqualProcessorGenAiUnpricedCalls(t, telemetry,
		newPoints(2, attribute.String("reason", "unknown_model")), ignoreTimestamp)
	metadatatest.AssertEqualProcessorGenAiTruncations(t, telemetry, newPoints(1), ignoreTimestamp)
	// Each of the two spans has the address in its model and in its new name.
	metadatatest.AssertEqualProcessorGenAiRedactions(t, telemetry,
		newPoints(4, attribute.String("rule", "email")), ignoreTimestamp)

	require.Equal(t, 1, log.Len(), "a model is logged once")
	assert.Equal(t, "cost: {aliases: {'tuned for [REDACTED:email]': LISTED_MODEL}}",
		log.All()[0].ContextMap()["to_name_a_listed_model"])

	many := newRequest()
	for i := range 500 {
		many.addFixture(t, &fixture{Attributes: newChatAttributes(fmt.Sprint("homemade-", i))}, i)
	}
	require.NoError(t, p.ConsumeTraces(t.Context(), many.traces))
	assert.Equal(t, 101, log.Len(), "a hundred models, and a line to say that no more will follow")
	require.NoError(t, p.Shutdown(t.Context()))
}

func TestMetricsAreRedacted(t *testing.T) {
	metrics := pmetric.NewMetrics()
	labels := metrics.ResourceMetrics().AppendEmpty().ScopeMetrics().AppendEmpty().Metrics().AppendEmpty().
		SetEmptySum().DataPoints().AppendEmpty().Attributes()
	labels.PutStr("recipient", emailAddress)
	_, err := startProcessor(t, nil).processMetrics(t.Context(), metrics)
	require.NoError(t, err)
	assert.Equal(t, values{"recipient": "[REDACTED:email]"}, labels.AsRaw())
}

func TestConcurrentScopesCountEachCallOnce(t *testing.T) {
	const scopeCount, calls = 4, 200
	p := startProcessor(t, nil)
	costs := make([]float64, scopeCount)
	var senders sync.WaitGroup
	for scope := range scopeCount {
		senders.Go(func() {
			for i := range calls {
				r := newRequest()
				r.addFixture(t, &fixture{
					Scope: fmt.Sprint("scope-", scope), Trace: uint64(i/10 + 1),
					Attributes: newChatAttributes("claude-sonnet-4-5"),
				}, i*scopeCount+scope)
				cost, _ := r.processCopy(t, p).listFields()[0][attr.Cost].(float64)
				costs[scope] += cost
			}
		})
	}
	senders.Wait()
	assert.InDelta(t, calls*0.003, costs[0]+costs[1]+costs[2]+costs[3], 1e-9)
}
