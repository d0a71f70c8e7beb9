// Package faults runs the shipped configurations as real processes, injects faults, and
// compares the spans and costs that were sent with those that were exported.
package faults

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/sink"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

func startGateways(t *testing.T, backend *sink.Sink) []*testcluster.CollectorInstance {
	t.Helper()
	return []*testcluster.CollectorInstance{
		testcluster.NewGateway(t, backend.URL).Start(t), testcluster.NewGateway(t, backend.URL).Start(t),
	}
}

// sendRecordings sends the recordings through the clients in turn, and returns their span count.
func sendRecordings(t *testing.T, clients ...testcluster.SendFunc) (spans int) {
	t.Helper()
	for i, run := range recording.LoadMatching("*.traces", 0) {
		traces := run.DecodeTraces()
		spans += traces.SpanCount()
		require.NoError(t, clients[i%len(clients)](traces), run.Name)
	}
	return spans
}

func TestTwoTiersEqualASinglePass(t *testing.T) {
	t.Parallel()
	reference := testcluster.StartBackend(t)
	spans := sendRecordings(t, testcluster.NewAgent(t, reference.URL).Start(t).NewClient(t, testcluster.HTTP))
	testcluster.WaitForSpanCount(t, reference, spans)
	expected := testcluster.ReadSpanCosts(reference.CopyTraces())
	require.Positive(t, expected.SumCostUSD())

	for _, protocol := range testcluster.Protocols {
		t.Run(string(protocol), func(t *testing.T) {
			backend := testcluster.StartBackend(t)
			gateways := startGateways(t, backend)
			var clients []testcluster.SendFunc
			for _, gateway := range gateways {
				agent := testcluster.NewHTTPAgent(t, gateway)
				if protocol == testcluster.GRPC {
					agent = testcluster.NewGRPCAgent(t, gateways...)
				}
				clients = append(clients, agent.Start(t).NewClient(t, protocol))
			}
			sendRecordings(t, clients...)

			testcluster.WaitForSpans(t, backend, expected)
			assert.Equal(t, spans, backend.CopyTraces().SpanCount())
			testcluster.WaitForCostMetric(t, expected.SumCostUSD(), gateways...)
			for _, gateway := range gateways {
				assert.Positive(t, testcluster.ScrapeMetricSum(t, gateway.PrometheusAddress,
					"otelcol_genai_cost_total"), "each gateway has a share")
			}
		})
	}
}

func TestCallSeenByTwoAgentsCountsOnce(t *testing.T) {
	t.Parallel()
	const runs = 200
	backend := testcluster.StartBackend(t)
	gateways := startGateways(t, backend)
	for _, request := range testcluster.GenerateDuplicateRequests(runs) {
		require.NoError(t, testcluster.NewGRPCAgent(t, gateways...).Start(t).NewClient(t, testcluster.GRPC)(request))
	}
	testcluster.WaitForSpanCount(t, backend, 2*runs)
	assert.InDelta(t, runs*testcluster.CallCostUSD, testcluster.ReadSpanCosts(backend.CopyTraces()).SumCostUSD(), 1e-9)
	testcluster.WaitForCostMetric(t, runs*testcluster.CallCostUSD, gateways...)
}

func TestLogsAndMetricsCrossBothTiers(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	agent := testcluster.NewGRPCAgent(t, startGateways(t, backend)...).Start(t)
	records := 0
	for _, run := range recording.LoadMatching("*.logs", 0) {
		records += run.DecodeLogs().LogRecordCount()
		require.NoError(t, collector.SendLogs(t.Context(), agent.HTTPAddress, run.DecodeLogs()))
	}
	metrics := pmetric.NewMetrics()
	resource := metrics.ResourceMetrics().AppendEmpty() // It has no service.name to be routed by.
	resource.ScopeMetrics().AppendEmpty().Metrics().AppendEmpty().SetEmptyGauge().DataPoints().AppendEmpty().
		SetIntValue(1)
	require.NoError(t, collector.SendMetrics(t.Context(), agent.HTTPAddress, metrics))

	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Equal(c, records, backend.CopyLogs().LogRecordCount())
		assert.Equal(c, 1, backend.CopyMetrics().DataPointCount())
	}, testcluster.WaitTimeout, testcluster.PollInterval)
}

// sendRequests sends requests that must be acknowledged, and returns their expected costs.
func sendRequests(t *testing.T, send testcluster.SendFunc, requests ...ptrace.Traces) testcluster.SpanCosts {
	t.Helper()
	expected := testcluster.SpanCosts{}
	for _, request := range requests {
		require.NoError(t, send(request))
		expected.AddRequest(request)
	}
	return expected
}

func TestCallCountsOnceAcrossAGatewayRestart(t *testing.T) {
	t.Parallel()
	const runs = 200
	backend := testcluster.StartBackend(t)
	gateways := startGateways(t, backend)
	for index, request := range testcluster.GenerateDuplicateRequests(runs) {
		require.NoError(t, testcluster.NewGRPCAgent(t, gateways...).Start(t).NewClient(t, testcluster.GRPC)(request))
		testcluster.WaitForSpanCount(t, backend, (index+1)*runs)
		for _, gateway := range gateways {
			require.NoError(t, gateway.Stop())
			gateway.Start(t)
		}
	}
	assert.InDelta(t, runs*testcluster.CallCostUSD, testcluster.ReadSpanCosts(backend.CopyTraces()).SumCostUSD(), 1e-9)
}

func TestFullScaleOutQueueIsARetryableRefusal(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	gateway := testcluster.NewGateway(t, backend.URL)
	agent := testcluster.NewGRPCAgent(t, gateway).SetEnv("QUEUE_BYTES", "1000000").Start(t)
	l := startLoad(t, agent.NewClient(t, testcluster.GRPC), steadyLoad)
	l.waitForFailures(t, 5)
	gateway.Start(t)
	l.waitForMoreSpans(t, 1000)
	l.stop()
	for _, err := range l.failures {
		require.True(t, testcluster.IsRetryable(err), err)
	}
	testcluster.WaitForSpans(t, backend, l.acknowledged)
}
