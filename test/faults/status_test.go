package faults

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

func waitForResponseCount(t *testing.T, instance *testcluster.CollectorInstance, outcome string, minCount float64) {
	t.Helper()
	pattern := `otelcol_gen_ai_retry_responses\w*{.*outcome="` + outcome
	testcluster.WaitUntil(t, func() bool {
		return testcluster.ScrapeMetricSum(t, instance.TelemetryAddress, pattern) >= minCount
	})
}

func TestBackendErrorStatusIsRetried(t *testing.T) {
	t.Parallel()
	for name, newInstance := range forwarderFactories {
		for _, status := range []int32{401, 403, 404, 500} {
			t.Run(name+"/"+strconv.Itoa(int(status)), func(t *testing.T) {
				backend := testcluster.StartBackend(t)
				backend.ErrorStatus.Store(status)
				instance := newInstance(t, backend.URL).Start(t)
				expected := sendRequests(t, instance.NewClient(t, testcluster.GRPC), testcluster.GenerateRuns(1, 5, 0))
				waitForResponseCount(t, instance, "retried", 1)
				backend.ErrorStatus.Store(0)
				assert.Zero(t, testcluster.WaitForSpans(t, backend, expected))
			})
		}
	}
}

func TestRequestThatAlwaysFailsIsDroppedAndCounted(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	backend.ErrorStatus.Store(http.StatusInternalServerError)
	agent := testcluster.NewAgent(t, backend.URL)
	agent.Settings.Config = `
extensions: {gen_ai_retry: {max_elapsed_time: 1s}}
exporters: {otlp_http/backend: {sending_queue: {num_consumers: 1}}}`
	send := agent.Start(t).NewClient(t, testcluster.HTTP)
	dropped := sendRequests(t, send, testcluster.GenerateRuns(1, 1, 0))
	waitForResponseCount(t, agent, "dropped", 1)
	testcluster.WaitUntil(t, func() bool {
		const pattern = `otelcol_exporter_send_failed_spans\w*`
		return testcluster.ScrapeMetricSum(t, agent.TelemetryAddress, pattern) == float64(len(dropped))
	})

	backend.ErrorStatus.Store(0)
	testcluster.WaitForSpans(t, backend, sendRequests(t, send, testcluster.GenerateRuns(2, 1, 0)))
}

func TestAgentWithAWrongTokenKeepsItsQueue(t *testing.T) {
	t.Parallel()
	for _, protocol := range testcluster.Protocols {
		t.Run(string(protocol), func(t *testing.T) {
			backend := testcluster.StartBackend(t)
			gateway := testcluster.NewGateway(t, backend.URL).Start(t)
			agent := testcluster.NewHTTPAgent(t, gateway)
			if protocol == testcluster.GRPC {
				agent = testcluster.NewGRPCAgent(t, gateway)
			}
			setToken := func(token string) { agent.SetEnv("TOKEN", token).SetEnv("AUTHORIZATION", "Bearer "+token) }
			setToken("expired")
			expected := sendRequests(t, agent.Start(t).NewClient(t, protocol), testcluster.GenerateRuns(1, 5, 0))
			waitForResponseCount(t, agent, "retried", 2)
			require.NoError(t, agent.Stop())

			setToken(testcluster.BearerToken)
			agent.Start(t)
			testcluster.WaitForSpans(t, backend, expected)
		})
	}
}
