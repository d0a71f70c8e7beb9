package faults

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

const mebibyte = 1 << 20

func TestWrongTokenIsRefused(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	gateway := testcluster.NewGateway(t, backend.URL).SetEnv("AUTHORIZATION", "Bearer for-the-backend").Start(t)
	refusals := map[testcluster.Protocol]string{testcluster.GRPC: "Unauthenticated", testcluster.HTTP: "status 401"}
	for protocol, refusal := range refusals {
		for _, authorization := range []string{"", "Bearer", "Bearer wrong", testcluster.BearerToken} {
			send := gateway.NewClientWithAuthorization(t, protocol, authorization)
			require.ErrorContains(t, send(testcluster.GenerateRuns(1, 1, 0)), refusal, "%q", authorization)
		}
	}
	require.Error(t, collector.SendTraces(t.Context(), gateway.HTTPAddress, testcluster.GenerateRuns(1, 1, 0)),
		"without TLS")

	expected := sendRequests(t, gateway.NewClient(t, testcluster.HTTP), testcluster.GenerateRuns(2, 1, 0))
	testcluster.WaitForSpans(t, backend, expected)
	assert.Len(t, expected, backend.CopyTraces().SpanCount(), "no refused span is exported")
	assert.Equal(t, "Bearer for-the-backend", backend.GetHeader("Authorization"))
}

func TestTokenRotation(t *testing.T) {
	t.Parallel()
	gateway := testcluster.NewGateway(t, testcluster.StartBackend(t).URL).UnsetEnv("TOKEN")
	require.NoError(t, os.WriteFile(filepath.Join(gateway.Settings.Dir, "tokens"), []byte("old\nnew\n"), 0o600))
	gateway.Settings.Config = "extensions: {bearertokenauth: {filename: tokens}}"
	gateway.Start(t)
	for _, token := range []string{"old", "new"} {
		send := gateway.NewClientWithAuthorization(t, testcluster.GRPC, "Bearer "+token)
		testcluster.WaitUntil(t, func() bool { return send(testcluster.GenerateRuns(1, 1, 0)) == nil })
	}
	sendWithEmptyToken := gateway.NewClientWithAuthorization(t, testcluster.GRPC, "Bearer ")
	require.ErrorContains(t, sendWithEmptyToken(testcluster.GenerateRuns(1, 1, 0)), "Unauthenticated")
}

func TestFullQueueIsARetryableRefusal(t *testing.T) {
	t.Parallel()
	for _, protocol := range testcluster.Protocols {
		t.Run(string(protocol), func(t *testing.T) {
			backend := testcluster.StartBackend(t)
			backend.IsDown.Store(true)
			gateway := testcluster.NewGateway(t, backend.URL).SetEnv("QUEUE_BYTES", "1000000").Start(t)
			l := startLoad(t, gateway.NewClient(t, protocol), steadyLoad)
			l.waitForFailures(t, 5)
			backend.IsDown.Store(false)
			l.waitForMoreSpans(t, 1000)
			l.stop()
			for _, err := range l.failures {
				require.True(t, testcluster.IsRetryable(err), err)
			}
			testcluster.WaitForSpans(t, backend, l.acknowledged)
		})
	}
}

func TestOversizedRequestIsRefusedAndCounted(t *testing.T) {
	for name, newInstance := range forwarderFactories {
		t.Run(name, func(t *testing.T) {
			backend := testcluster.StartBackend(t)
			instance := newInstance(t, backend.URL).Start(t)
			for protocol, cause := range map[testcluster.Protocol]string{
				testcluster.GRPC: "larger than max", testcluster.HTTP: "request body too large",
			} {
				err := instance.NewClient(t, protocol)(testcluster.GenerateRuns(1, 128, mebibyte))
				require.ErrorContains(t, err, cause)
				assert.False(t, testcluster.IsRetryable(err))
			}
			for _, pattern := range []string{
				`http_server_request_duration\w*_count{.*status_code="400`,
				`rpc_server_call_duration\w*_count{.*status_code="RESOURCE_EXHAUSTED`,
			} {
				testcluster.WaitUntil(t, func() bool {
					return testcluster.ScrapeMetricSum(t, instance.TelemetryAddress, pattern) == 1
				})
			}
			testcluster.WaitForSpans(t, backend,
				sendRequests(t, instance.NewClient(t, testcluster.GRPC), testcluster.GenerateRuns(1, 1, 0)))
		})
	}
}

func TestSpanOverTheRequestLimitIsTruncatedAndDelivered(t *testing.T) {
	t.Parallel()
	for _, newInstance := range forwarderFactories {
		backend := testcluster.StartBackend(t)
		instance := newInstance(t, backend.URL).SetEnv("REQUEST_BYTES", "300000").Start(t)
		expected := sendRequests(t, instance.NewClient(t, testcluster.HTTP), testcluster.GenerateRuns(1, 2, mebibyte))
		testcluster.WaitForSpans(t, backend, expected)
	}
}
