package runs_test

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

const callsPerRun = 50

func generateRun(trace uint64) ptrace.Traces {
	items := make([]spantest.Item, callsPerRun)
	for i := range items {
		items[i] = testcluster.StripProcessorAttributes(spantest.NewToolCall(uint64(i+1), "search")).SetTraceID(trace).
			AddAttributes(spantest.Attributes{attr.ToolResult: strings.Repeat("found ", 50)})
	}
	return spantest.BuildTraces(items...)
}

func getTraceID(run ptrace.Traces) string {
	return run.ResourceSpans().At(0).ScopeSpans().At(0).Spans().At(0).TraceID().String()
}

func TestAcknowledgedCallsSurviveKill(t *testing.T) {
	directory := t.TempDir()
	a := testcluster.NewInstance(t, "agent.yaml").SetEnv("RUNS_DIR", directory)
	a.Settings.Config = "exporters: {gen_ai_runs: {rotation: {max_megabytes: 1}}}"
	var (
		traces         atomic.Uint64
		mu             sync.Mutex
		acknowledged   []string
		unacknowledged []ptrace.Traces
	)
	for restartIndex := range uint64(4) {
		a.Start(t)
		var senders sync.WaitGroup
		for range 4 {
			senders.Go(func() {
				for err := error(nil); err == nil; {
					run := generateRun(traces.Add(1))
					err = collector.SendTraces(t.Context(), a.HTTPAddress, run)
					mu.Lock()
					if err == nil {
						acknowledged = append(acknowledged, getTraceID(run))
					} else {
						unacknowledged = append(unacknowledged, run)
					}
					mu.Unlock()
				}
			})
		}
		require.Eventually(t, func() bool { return traces.Load() > (restartIndex+1)*100 }, time.Minute,
			time.Millisecond)
		a.Kill()
		senders.Wait()

		found := map[string]int{}
		for _, run := range listRuns(t, directory) {
			found[run.ID] = run.ToolCalls
		}
		for _, id := range acknowledged {
			require.Equal(t, callsPerRun, found[id], "run %s was acknowledged", id)
		}
	}

	a.Start(t)
	for _, run := range unacknowledged {
		require.NoError(t, collector.SendTraces(t.Context(), a.HTTPAddress, run))
	}
	require.NoError(t, a.Stop())
	assert.Equal(t, int(traces.Load())*callsPerRun, sumRuns(listRuns(t, directory)).ToolCalls,
		"a resent call counts once")

	lines := 0
	for line := range strings.Lines(concatFiles(t, directory, "session-*.jsonl")) {
		require.True(t, jsontext.Value(line).IsValid(), "incomplete line: %s", line)
		lines++
	}
	for manifests := jsontext.NewDecoder(strings.NewReader(concatFiles(t, directory,
		"*.manifest.json"))); manifests.PeekKind() == '{'; {
		var manifest struct {
			TotalCalls int `json:"total_calls"`
		}
		require.NoError(t, json.UnmarshalDecode(manifests, &manifest))
		lines -= manifest.TotalCalls
	}
	assert.Zero(t, lines, "the manifests cover every line")
}

// replaceDirectoryWithFile puts a file where the runs directory was.
func replaceDirectoryWithFile(t *testing.T, directory string) {
	t.Helper()
	require.NoError(t, errors.Join(os.RemoveAll(directory), os.WriteFile(directory, nil, 0o600)))
}

func TestWithoutBackendFailedWriteIsRetryable(t *testing.T) {
	directory := filepath.Join(t.TempDir(), "runs")
	a := testcluster.NewInstance(t, "agent.yaml").SetEnv("RUNS_DIR", directory).Start(t)
	replaceDirectoryWithFile(t, directory)
	var refused *collector.RefusedError
	require.ErrorAs(t, collector.SendTraces(t.Context(), a.HTTPAddress, generateRun(1)), &refused)
	assert.Equal(t, http.StatusServiceUnavailable, refused.Status)

	require.NoError(t, os.Remove(directory))
	require.NoError(t, collector.SendTraces(t.Context(), a.HTTPAddress, generateRun(1)))
	assert.Equal(t, callsPerRun, sumRuns(listRuns(t, directory)).ToolCalls)
}

func TestWithBackendFailedWriteIsOnlyCounted(t *testing.T) {
	backend := testcluster.StartBackend(t)
	directory := filepath.Join(t.TempDir(), "runs")
	a := testcluster.NewAgent(t, backend.URL).SetEnv("RUNS_DIR", directory).Start(t)
	replaceDirectoryWithFile(t, directory)
	require.NoError(t, collector.SendTraces(t.Context(), a.HTTPAddress, generateRun(1)))

	assert.InDelta(t, callsPerRun, testcluster.ScrapeMetricSum(t, a.TelemetryAddress,
		`otelcol_exporter_send_failed_spans\w*\{[^}]*exporter="gen_ai_runs`), 0)
	require.Eventually(t, func() bool { return backend.CopyTraces().SpanCount() == callsPerRun }, time.Minute,
		10*time.Millisecond)
}
