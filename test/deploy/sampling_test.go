package deploy

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

func TestSamplingKeepsAnomalousRunsAndCountsAllCalls(t *testing.T) {
	t.Parallel()
	const ordinaryRunCount = 100
	tool := testcluster.StripProcessorAttributes(spantest.NewToolCall(2, "fetch"))
	anomalousCalls := []spantest.Item{
		tool.AddAttributes(spantest.Attributes{attr.ToolResult: `{"isError": true}`}),
		tool.AddAttributes(spantest.Attributes{attr.ToolResult: `{"status": 302, "headers": {"location": "/login"}}`}),
		testcluster.NewModelCall(2).AddAttributes(spantest.Attributes{attr.InputTokens: 100_000}), // $0.3015
	}
	var items []spantest.Item
	for i, item := range anomalousCalls {
		items = append(items, item.SetParent(1).SetTraceID(uint64(1+i)),
			testcluster.StripProcessorAttributes(spantest.NewAgent(1, "support")).SetTraceID(uint64(1+i)))
	}
	for id := range uint64(60) { // 60 calls cost $0.27.
		items = append(items, testcluster.NewModelCall(2+id).SetParent(1).SetTraceID(6))
	}
	for id := range uint64(4) { // The fourth call is a loop.
		repeated := testcluster.StripProcessorAttributes(spantest.NewToolCall(2+id, "fetch")).
			AddAttributes(spantest.Attributes{attr.ToolArguments: `{"id":1}`, attr.ToolResult: "pending"})
		items = append(items, repeated.SetParent(1).SetTraceID(7))
	}
	for _, traceID := range []uint64{6, 7} {
		items = append(items, spantest.Item{TraceID: traceID, SpanID: 1, Name: "POST /chat", End: time.Hour})
	}
	sampledTraces := spantest.BuildTraces(items...)

	backend := testcluster.StartBackend(t)
	gateway := testcluster.NewGateway(t, backend.URL, "sampling.yaml").SetEnv("KEEP_PERCENT", "0")
	gateway.Settings.Config += "processors: {tail_sampling: {decision_wait_after_root_received: 1s, num_traces: 60}}"
	send := gateway.Start(t).NewClient(t, testcluster.GRPC)
	// The ordinary runs do not all fit at once. They are decided first, so any that were kept would show.
	require.NoError(t, send(testcluster.GenerateRuns(10, ordinaryRunCount, 0)))
	require.NoError(t, send(sampledTraces))

	testcluster.WaitForSpanCount(t, backend, sampledTraces.SpanCount())
	assert.ElementsMatch(t, slices.Collect(maps.Keys(testcluster.ReadSpanCosts(sampledTraces))),
		slices.Collect(maps.Keys(testcluster.ReadSpanCosts(backend.CopyTraces()))))
	testcluster.WaitForCostMetric(t, (ordinaryRunCount*2+60)*testcluster.CallCostUSD+0.3015, gateway)

	late := spantest.BuildTraces(testcluster.NewModelCall(3).SetParent(1).SetTraceID(1))
	require.NoError(t, send(late))
	testcluster.WaitForSpanCount(t, backend, sampledTraces.SpanCount()+1)

	unfinished := spantest.BuildTraces(anomalousCalls[0].SetParent(1).SetTraceID(5))
	require.NoError(t, send(unfinished))
	require.NoError(t, gateway.Stop())
	gateway.Start(t)
	testcluster.WaitForSpans(t, backend, testcluster.ReadSpanCosts(unfinished))
}
