package faults

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

// forwarderFactories create the two configurations that send to a backend.
var forwarderFactories = map[string]func(*testing.T, string, ...string) *testcluster.CollectorInstance{
	"agent": testcluster.NewAgent, "gateway": testcluster.NewGateway,
}

func waitForRetry(t *testing.T, instance *testcluster.CollectorInstance) {
	t.Helper()
	testcluster.WaitUntil(t, func() bool { return strings.Contains(instance.ReadLog(), "Will retry the request") })
}

func TestBackendDownThroughARestartAndAKill(t *testing.T) {
	t.Parallel()
	for name, newInstance := range forwarderFactories {
		for _, protocol := range testcluster.Protocols {
			t.Run(name+"/"+string(protocol), func(t *testing.T) {
				t.Parallel()
				backend := testcluster.StartBackend(t)
				backend.IsDown.Store(true)
				instance := newInstance(t, backend.URL).Start(t)
				l := startLoad(t, instance.NewClient(t, protocol), steadyLoad)

				l.waitForMoreSpans(t, 2000)
				waitForRetry(t, instance)
				require.NoError(t, instance.Stop())
				instance.Start(t)
				l.waitForMoreSpans(t, 2000)
				waitForRetry(t, instance)
				instance.Kill()
				instance.Start(t)
				l.waitForMoreSpans(t, 2000)
				l.stop()

				backend.IsDown.Store(false)
				assert.Zero(t, testcluster.WaitForSpans(t, backend, l.acknowledged))
			})
		}
	}
}

func TestRedeliveryAfterARestartCountsOnce(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	gateway := testcluster.NewGateway(t, backend.URL).Start(t)
	redelivered := testcluster.GenerateRuns(1, 5, 0)
	testcluster.WaitForSpans(t, backend, sendRequests(t, gateway.NewClient(t, testcluster.HTTP), redelivered))
	require.NoError(t, gateway.Stop())
	costBeforeUSD := testcluster.ReadSpanCosts(backend.CopyTraces()).SumCostUSD()

	send := gateway.Start(t).NewClient(t, testcluster.HTTP)
	expected := sendRequests(t, send, redelivered, testcluster.GenerateRuns(100, 2, 0))
	assert.Equal(t, redelivered.SpanCount(), testcluster.WaitForSpans(t, backend, expected), "the queue repeats none")
	testcluster.WaitForCostMetric(t, expected.SumCostUSD()-costBeforeUSD, gateway)
}

func TestGatewayKilledMidLoad(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	gateways := startGateways(t, backend)
	l := startLoad(t, testcluster.NewGRPCAgent(t, gateways...).Start(t).NewClient(t, testcluster.GRPC), steadyLoad)
	for _, gateway := range gateways {
		l.waitForMoreSpans(t, 4000)
		gateway.Kill()
		l.waitForMoreSpans(t, 4000)
		gateway.Start(t)
	}
	l.waitForMoreSpans(t, 4000)
	l.stop()
	assert.Empty(t, l.failures, "the application notices nothing")
	testcluster.WaitForSpans(t, backend, l.acknowledged)
}

func TestAgentKilledWhileAGatewayIsDown(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	runningGateway := testcluster.NewGateway(t, backend.URL).Start(t)
	stoppedGateway := testcluster.NewGateway(t, backend.URL)
	agent := testcluster.NewGRPCAgent(t, runningGateway, stoppedGateway).Start(t)
	l := startLoad(t, agent.NewClient(t, testcluster.HTTP), steadyLoad)
	l.waitForMoreSpans(t, 4000)
	waitForRetry(t, agent)
	agent.Kill()
	l.stop()

	stoppedGateway.Start(t)
	agent.Start(t)
	testcluster.WaitForSpans(t, backend, l.acknowledged)
	// The gateway that stayed up received some spans twice, and counted them once.
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		costUSD := testcluster.ScrapeMetricSum(c, runningGateway.PrometheusAddress, "otelcol_genai_cost_total") +
			testcluster.ScrapeMetricSum(c, stoppedGateway.PrometheusAddress, "otelcol_genai_cost_total")
		assert.InDelta(c, testcluster.ReadSpanCosts(backend.CopyTraces()).SumCostUSD(), costUSD, 1e-6)
	}, testcluster.WaitTimeout, testcluster.PollInterval)
}

func TestQueueHoldsOnlyRedactedData(t *testing.T) {
	t.Parallel()
	for name, newInstance := range forwarderFactories {
		t.Run(name, func(t *testing.T) {
			backend := testcluster.StartBackend(t)
			backend.IsDown.Store(true)
			instance := newInstance(t, backend.URL).SetEnv("AUTHORIZATION", "Bearer for-the-backend").Start(t)
			sendRecordings(t, instance.NewClient(t, testcluster.GRPC))
			instance.Kill()

			files, err := filepath.Glob(filepath.Join(instance.Settings.Dir, "state", "*"))
			require.NoError(t, err)
			var disk []byte
			for _, file := range files {
				content, err := os.ReadFile(file)
				require.NoError(t, err)
				disk = append(disk, content...)
			}
			isOnDisk := func(text string) bool { return strings.Contains(string(disk), text) }
			assert.True(t, isOnDisk("[REDACTED:"), "the queue can be searched as text")
			secrets := []string{testcluster.BearerToken, "for-the-backend"}
			for _, run := range recording.LoadMatching("*.traces", 0) {
				secrets = append(secrets, run.Secrets...)
			}
			for _, secret := range secrets {
				assert.False(t, isOnDisk(secret), secret)
			}
		})
	}
}
