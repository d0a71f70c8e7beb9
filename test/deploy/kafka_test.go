//go:build deploy

package deploy

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/sink"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

// kafkaCluster is a Kafka cluster, the example's collector and a backend.
type kafkaCluster struct {
	dir, brokers string
	backend      *sink.Sink
}

func newKafkaCluster(t *testing.T, dir string) kafkaCluster {
	t.Helper()
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(4, "otlp_spans", "otlp_logs"),
		kfake.BrokerConfigs(map[string]string{"message.max.bytes": "17825792"}))
	require.NoError(t, err)
	t.Cleanup(cluster.Close)
	return kafkaCluster{
		dir: dir, brokers: strings.Join(cluster.ListenAddrs(), ","), backend: testcluster.StartBackend(t),
	}
}

func (k kafkaCluster) startCollector(t *testing.T, role string) *testcluster.CollectorInstance {
	t.Helper()
	instance := testcluster.NewInstance(t).SetEnv("BROKERS", k.brokers).SetEnv("ENDPOINT", k.backend.URL)
	instance.Settings.Binary = filepath.Join(k.dir, "_build", "otelcol-kafka")
	instance.Settings.ConfigFiles = []string{filepath.Join(k.dir, role+".yaml")}
	if role == "gateway" {
		instance.Settings.Address = instance.PrometheusAddress
		instance.Settings.Config = "connectors: {gen_ai_metrics: {interval: 50ms, new_series_delay: 0s}}"
	}
	return instance.Start(t)
}

// The steps are those of docs/own-collector.md.
func TestOwnCollectorWithKafka(t *testing.T) {
	source := cloneRepository(t)
	dir := filepath.Join(filepath.Dir(source), "my-collector")
	require.NoError(t, os.CopyFS(dir, os.DirFS(repo.ResolvePath("deploy", "kafka"))))
	runCommand(t, dir, repo.ResolvePath("_tools", "builder"), "--config", "builder-config.yaml")

	t.Run("a call that two agents saw counts once", func(t *testing.T) {
		const runs = 200
		k := newKafkaCluster(t, dir)
		gateways := []*testcluster.CollectorInstance{k.startCollector(t, "gateway"), k.startCollector(t, "gateway")}
		waitForPartitionAssignment(t, gateways)
		for _, request := range testcluster.GenerateDuplicateRequests(runs) {
			require.NoError(t, k.startCollector(t, "agent").NewClient(t, testcluster.GRPC)(request))
		}
		testcluster.WaitUntil(t, func() bool {
			return len(testcluster.ReadSpanCosts(k.backend.CopyTraces())) == 2*runs
		})
		assert.InDelta(t, runs*testcluster.CallCostUSD, testcluster.ReadSpanCosts(k.backend.CopyTraces()).SumCostUSD(),
			1e-9)
		testcluster.WaitForCostMetric(t, runs*testcluster.CallCostUSD, gateways...)
	})

	t.Run("a backend's 401 is retried", func(t *testing.T) {
		k := newKafkaCluster(t, dir)
		k.backend.ErrorStatus.Store(http.StatusUnauthorized)
		gateway, request := k.startCollector(t, "gateway"), testcluster.GenerateRuns(1, 5, 0)
		require.NoError(t, k.startCollector(t, "agent").NewClient(t, testcluster.HTTP)(request))
		testcluster.WaitUntil(t, func() bool { return strings.Contains(gateway.ReadLog(), "401 Unauthorized") })
		k.backend.ErrorStatus.Store(0)
		expected := testcluster.SpanCosts{}
		expected.AddRequest(request)
		testcluster.WaitForSpans(t, k.backend, expected)
	})

	t.Run("a gateway killed while the backend is down loses nothing", func(t *testing.T) {
		k := newKafkaCluster(t, dir)
		k.backend.IsDown.Store(true)
		agent, expected := k.startCollector(t, "agent"), testcluster.SpanCosts{}
		// The second is a run of 14 MiB, over the producer's stock limit.
		for _, request := range []ptrace.Traces{
			testcluster.GenerateRuns(1, 2000, 500), testcluster.GenerateRuns(5000, 1, 14<<20),
		} {
			require.NoError(t, agent.NewClient(t, testcluster.HTTP)(request))
			expected.AddRequest(request)
		}
		logs := recording.LoadMatching("documented-call-records.logs", 0)[0].DecodeLogs()
		require.NoError(t, collector.SendLogs(t.Context(), agent.HTTPAddress, logs))

		gateway := k.startCollector(t, "gateway")
		// Twelve retries take longer than the offset commit interval.
		testcluster.WaitUntil(t, func() bool {
			return strings.Count(gateway.ReadLog(), "Will retry the request") >= 12
		})
		gateway.Kill()
		k.backend.IsDown.Store(false)
		gateway.Start(t)

		assert.Zero(t, testcluster.WaitForSpans(t, k.backend, expected))
		testcluster.WaitUntil(t, func() bool { return k.backend.CopyLogs().LogRecordCount() == logs.LogRecordCount() })
		require.NoError(t, gateway.Stop())
	})
}

// waitForPartitionAssignment waits for the group to rebalance.
// The state of a trace stays with the gateway that read its first spans.
func waitForPartitionAssignment(t *testing.T, gateways []*testcluster.CollectorInstance) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		for _, gateway := range gateways {
			started := testcluster.ScrapeMetricSum(c, gateway.TelemetryAddress,
				`otelcol_kafka_receiver_partition_start\w*`)
			assert.InDelta(c, 4, started-testcluster.ScrapeMetricSum(c, gateway.TelemetryAddress,
				`otelcol_kafka_receiver_partition_close\w*`), 0)
		}
	}, testcluster.WaitTimeout, testcluster.PollInterval)
}
