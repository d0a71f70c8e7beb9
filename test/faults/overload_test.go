//go:build deploy

package faults

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

func TestOverloadIsARetryableRefusal(t *testing.T) {
	for _, protocol := range testcluster.Protocols {
		t.Run(string(protocol), func(t *testing.T) {
			backend := testcluster.StartBackend(t)
			gateway := testcluster.NewGateway(t, backend.URL).SetEnv("MEMORY_MIB", "128")
			gateway.Settings.Env = append(gateway.Settings.Env, "GOMEMLIMIT=96MiB", "GOGC=400")
			send := gateway.Start(t).NewClient(t, protocol)
			l := startLoad(t, send, loadProfile{senders: 32, runsPerRequest: 4, promptBytes: mebibyte})
			l.waitForFailures(t, 100)
			l.stop()
			for _, err := range l.failures {
				require.True(t, testcluster.IsRetryable(err), err)
				require.ErrorContains(t, err, "high memory usage")
			}
			t.Logf("%d requests refused; peak resident memory %d MiB", len(l.failures),
				readStatusMiB(t, gateway, "VmHWM"))

			assert.Contains(t, testcluster.FetchPage(t, "http://"+gateway.HealthAddress), "Server available")
			after := testcluster.GenerateRuns(1, 1, 0)
			testcluster.WaitUntil(t, func() bool { return send(after) == nil })
			l.acknowledged.AddRequest(after)
			testcluster.WaitForSpans(t, backend, l.acknowledged)
		})
	}
}

// The request is over gRPC's stock limit at each hop, and over the stock HTTP limit of the last.
func TestLargeRequestReachesAStockBackend(t *testing.T) {
	backend := testcluster.StartBackend(t)
	stock := testcluster.NewAgent(t, backend.URL)
	stock.Settings.Config = "receivers: {otlp: {protocols: {http: {max_request_body_size: 20971520}}}}"
	gateway := testcluster.NewGateway(t, "http://"+stock.Start(t).HTTPAddress).Start(t)
	for i, instance := range []*testcluster.CollectorInstance{gateway, testcluster.NewGRPCAgent(t, gateway).Start(t)} {
		request := testcluster.GenerateRuns(uint64(1+10*i), 10, 6*mebibyte)
		expected := sendRequests(t, instance.NewClient(t, testcluster.GRPC), request)
		assert.Zero(t, testcluster.WaitForSpans(t, backend, expected))
	}
}

// The outage outlasts the retries at one gateway, so batches are routed afresh, and then the agent is stopped.
func TestGatewayDownPastTheTimeout(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	runningGateway := testcluster.NewGateway(t, backend.URL).Start(t)
	stoppedGateway := testcluster.NewGateway(t, backend.URL)
	agent := testcluster.NewGRPCAgent(t, runningGateway, stoppedGateway)
	agent.Settings.Config = "exporters: {load_balancing: {timeout: 2s}}"
	expected := sendRequests(t, agent.Start(t).NewClient(t, testcluster.GRPC), testcluster.GenerateRuns(1, 500, 0))
	testcluster.WaitUntil(t, func() bool {
		return backend.CopyTraces().SpanCount() > len(testcluster.ReadSpanCosts(backend.CopyTraces()))
	})
	require.NoError(t, agent.Stop())

	stoppedGateway.Start(t)
	agent.Start(t)
	testcluster.WaitForSpans(t, backend, expected)
	testcluster.WaitForCostMetric(t, expected.SumCostUSD(), runningGateway, stoppedGateway)
}
