//go:build soak

package faults

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

// generateHighCardinalityRuns returns runs that each have a priced call, a unique model and a unique tool.
func generateHighCardinalityRuns(first, count uint64) ptrace.Traces {
	var items []spantest.Item
	for trace := first; trace < first+count; trace++ {
		items = append(items,
			testcluster.NewModelCall(1).SetTraceID(trace),
			testcluster.NewModelCall(2).SetTraceID(trace).
				AddAttributes(spantest.Attributes{attr.RequestModel: fmt.Sprint("model-", trace)}),
			testcluster.StripProcessorAttributes(spantest.NewToolCall(3, fmt.Sprint("tool_", trace))).SetTraceID(trace),
		)
	}
	return spantest.BuildTraces(items...)
}

func TestSoakMemoryIsFlat(t *testing.T) {
	t.Parallel()
	const phaseCount, requestsPerPhase, runsPerRequest = 10, 500, 200
	backend := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
	}))
	t.Cleanup(backend.Close)
	gateway := testcluster.NewGateway(t, backend.URL)
	gateway.Settings.Config = "" // Metrics at the shipped interval.
	agent := testcluster.NewGRPCAgent(t, gateway.Start(t)).Start(t)
	send := agent.NewClient(t, testcluster.GRPC)

	var runs uint64
	var agentPeaks, gatewayPeaks [phaseCount]int
	for phase := range phaseCount {
		for range requestsPerPhase {
			require.NoError(t, send(generateHighCardinalityRuns(1+runs, runsPerRequest)))
			runs += runsPerRequest
			// RssAnon leaves out the queue's file, which is mapped into memory.
			agentPeaks[phase] = max(agentPeaks[phase], readStatusMiB(t, agent, "RssAnon"))
			gatewayPeaks[phase] = max(gatewayPeaks[phase], readStatusMiB(t, gateway, "RssAnon"))
		}
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			assert.InDelta(c, 3*runs, testcluster.ScrapeMetricSum(c, gateway.TelemetryAddress,
				`otelcol_exporter_sent_spans\w*`), 0)
		}, testcluster.WaitTimeout, time.Second)
		t.Logf("%7d traces: agent %d MiB, gateway %d MiB", runs, agentPeaks[phase], gatewayPeaks[phase])
	}
	// Every cache is full after four phases.
	for _, peaks := range [][phaseCount]int{agentPeaks, gatewayPeaks} {
		assert.Less(t, slices.Max(peaks[7:]), slices.Max(peaks[4:7])*115/100)
	}
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.InDelta(c, float64(runs)*testcluster.CallCostUSD,
			testcluster.ScrapeMetricSum(c, gateway.PrometheusAddress, "otelcol_genai_cost_total"), 1e-3)
	}, testcluster.WaitTimeout, time.Second)
}

// Stock retries give up after five minutes.
func TestSoakBackendDownForSixMinutes(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	backend.IsDown.Store(true)
	expected := sendRequests(t, testcluster.NewGateway(t, backend.URL).Start(t).NewClient(t, testcluster.GRPC),
		testcluster.GenerateRuns(1, 1000, 500))
	time.Sleep(6 * time.Minute)
	backend.IsDown.Store(false)
	assert.Zero(t, testcluster.WaitForSpans(t, backend, expected))
}
