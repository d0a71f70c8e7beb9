//go:build deploy

package backends

import (
	"encoding/json/v2"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

const costTolerance = 1e-9

// startServer runs a program of _tools until the test ends, and waits until address responds to HTTP.
func startServer(t *testing.T, address string, env []string, tool string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), repo.ResolvePath("_tools", tool), args...)
	cmd.Dir, cmd.Env, cmd.Stderr = t.TempDir(), append(os.Environ(), env...), t.Output()
	// MLflow's workers are child processes.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	require.NoError(t, cmd.Start(), "`make test-deploy` installs %s", tool)
	t.Cleanup(func() { _ = cmd.Wait() }) // The test's context has killed it.
	waitForAssertions(t, func(c *assert.CollectT) { testcluster.FetchPage(c, "http://"+address) })
}

func waitForAssertions(t *testing.T, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, testcluster.WaitTimeout, 10*testcluster.PollInterval)
}

func decodeJSON[T any](t require.TestingT, text string) (value T) {
	require.NoError(t, json.Unmarshal([]byte(text), &value, json.MatchCaseInsensitiveNames(true)), text)
	return value
}

type traceTotals struct {
	recording                 string
	spanCount, modelCallCount int
	costUSD                   float64
	inputTokens, outputTokens int64
}

// sendRecordings sends every recording of spans, and returns by trace ID the totals that genai-runs reports.
func sendRecordings(t *testing.T, agent *testcluster.CollectorInstance) map[string]*traceTotals {
	t.Helper()
	totals := map[string]*traceTotals{}
	var seed uint64
	for _, pattern := range []string{"*.traces", "*/*.traces"} {
		for _, recorded := range recording.LoadMatching(pattern, 0) {
			// Some recordings share trace IDs, so each gets its own seed.
			seed++
			name := filepath.Join(filepath.Dir(pattern), recorded.Name)
			traces := recording.LoadMatching(name, seed)[0].DecodeTraces()
			for _, span := range walk.ListSpans(traces) {
				id := span.TraceID().String()
				if totals[id] == nil {
					totals[id] = &traceTotals{recording: recorded.Name}
				}
				totals[id].spanCount++
			}
			sendTraces(t, agent, traces)
		}
	}
	runCommand := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), repo.ResolvePath("_build", "genai-runs"), append(args, "--json")...)
		cmd.Dir = agent.Settings.Dir
		output, err := cmd.Output()
		require.NoError(t, err)
		return string(output)
	}
	type run struct {
		ID         string
		CostUSD    float64
		ModelCalls int
		Usage      []struct{ Tokens struct{ Input, Output int64 } }
	}
	runs := decodeJSON[[]run](t, runCommand("list"))
	require.NotEmpty(t, runs)
	for _, listed := range runs {
		total := totals[listed.ID]
		total.costUSD, total.modelCallCount = listed.CostUSD, listed.ModelCalls
		for _, usage := range decodeJSON[run](t, runCommand("show", listed.ID)).Usage {
			total.inputTokens += usage.Tokens.Input
			total.outputTokens += usage.Tokens.Output
		}
	}
	return totals
}

func TestMLflowReportsTheSameTotals(t *testing.T) {
	t.Parallel()
	address := collector.FindFreeAddress()
	host, port, _ := net.SplitHostPort(address) // FindFreeAddress returns a valid address.
	startServer(t, address+"/health", []string{
		"MLFLOW_DISABLE_TELEMETRY=true", "LITELLM_LOCAL_MODEL_COST_MAP=True",
		"MLFLOW_SERVER_ENABLE_JOB_EXECUTION=false",
	}, "mlflow", "server", "--host", host, "--port", port, "--workers", "1", "--uvicorn-opts", "--log-level warning",
		"--backend-store-uri", "sqlite:///mlflow.db")
	agent := newAgent(t, "mlflow", "http://"+address, "MLFLOW_EXPERIMENT_ID=0").Start(t)
	totals := sendRecordings(t, agent)
	t.Logf("comparing %d traces", len(totals))

	// The queue has one consumer, so every earlier trace has arrived when this one has.
	lastID := walk.ListSpans(sendConversation(t, agent))[0].TraceID().String()
	fetchMetadata := func(t require.TestingT, traceID string) map[string]string {
		return decodeJSON[struct {
			Trace struct {
				TraceInfo struct{ TraceMetadata map[string]string }
			}
		}](t, testcluster.FetchPage(t, "http://"+address+"/api/3.0/mlflow/traces/tr-"+traceID)).
			Trace.TraceInfo.TraceMetadata
	}
	waitForAssertions(t, func(c *assert.CollectT) {
		assert.Contains(c, fetchMetadata(c, lastID)["mlflow.trace.session"], conversationID)
	})
	for traceID, expected := range totals {
		metadata := map[string]string{"mlflow.trace.cost": "{}", "mlflow.trace.tokenUsage": "{}"}
		maps.Copy(metadata, fetchMetadata(t, traceID))
		cost := decodeJSON[map[string]float64](t, metadata["mlflow.trace.cost"])
		usage := decodeJSON[map[string]int64](t, metadata["mlflow.trace.tokenUsage"])
		assert.InDelta(t, expected.costUSD, cost["total_cost"], costTolerance, expected.recording)
		// genai-runs counts only the tokens of model calls, and an agent span can be all that has any.
		if expected.modelCallCount == 0 {
			continue
		}
		assert.Equal(t, []int64{expected.inputTokens, expected.outputTokens},
			[]int64{usage["input_tokens"], usage["output_tokens"]}, expected.recording)
	}
}

func TestJaegerHasEverySpanAndItsCost(t *testing.T) {
	t.Parallel()
	queryAddress, httpAddress, grpcAddress :=
		collector.FindFreeAddress(), collector.FindFreeAddress(), collector.FindFreeAddress()
	args := []string{
		"--log-level=warn", "--query.http-server.host-port=" + queryAddress,
		"--collector.otlp.http.host-port=" + httpAddress, "--collector.otlp.grpc.host-port=" + grpcAddress,
	}
	unusedServers := []string{"admin.http", "collector.grpc-server", "collector.http-server", "query.grpc-server"}
	for _, server := range unusedServers {
		args = append(args, "--"+server+".host-port="+collector.FindFreeAddress())
	}
	// The variables keep Jaeger from sending its own traces to the default OTLP port.
	startServer(t, queryAddress+"/api/services", []string{
		"OTEL_TRACES_SAMPLER=always_off", "OTEL_EXPORTER_OTLP_ENDPOINT=http://" + grpcAddress,
	}, "jaeger", args...)

	type span struct {
		Tags []struct {
			Key   string
			Value any
		}
	}
	for traceID, expected := range sendRecordings(t, newAgent(t, "jaeger", "http://"+httpAddress).Start(t)) {
		var spans []span
		waitForAssertions(t, func(c *assert.CollectT) {
			page := testcluster.FetchPage(c, "http://"+queryAddress+"/api/traces/"+traceID)
			spans = decodeJSON[struct{ Data [1]struct{ Spans []span } }](c, page).Data[0].Spans
			assert.Len(c, spans, expected.spanCount, expected.recording)
		})
		var costUSD float64
		for _, span := range spans {
			for _, tag := range span.Tags {
				if value, isNumber := tag.Value.(float64); isNumber && tag.Key == attr.Cost {
					costUSD += value
				}
			}
		}
		assert.InDelta(t, expected.costUSD, costUSD, costTolerance, expected.recording)
	}
}
