package genairunsexporter

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/exporter/exportertest"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"

	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter/internal/metadata"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/jsontest"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

func (r *exporterFixture) readManifests() (manifests []rawjson.Value) {
	for _, path := range r.findFiles("*.manifest.json") {
		manifests = append(manifests, rawjson.Value(r.readFile(path)))
	}
	return manifests
}

func TestManifestRefreshAndRotationByAge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := startExporter(t, t.TempDir())
		r.sendSpans(spantest.NewToolCall(1, "b"),
			spantest.NewToolCall(2, "a").AddAttributes(attributeMap{attr.ToolOutcome: attr.OutcomeError}),
			spantest.NewChatCall(3, "m", 1, 1).AddAttributes(attributeMap{attr.Cost: 0.5}),
			spantest.NewChatCall(4, "m", 1, 1).AddAttributes(attributeMap{attr.Cost: -0.125, attr.Duplicate: true}))
		time.Sleep(3 * time.Second)
		assert.JSONEq(t, `[1,2,1,1,0.375,["a","b"],["9e3779b97f4a7c150000000000000001"]]`,
			jsontest.Select(r.readManifests()[0],
				"[format,total_calls,failed_calls,model_calls,cost_usd,tools,trace_ids]").Text())
		time.Sleep(time.Hour)
		r.sendSpans(spantest.NewToolCall(5, "a"))
		assert.Len(t, r.findFiles("session-*.jsonl"), 2)
	})
}

func TestResentBatchIsWrittenOnce(t *testing.T) {
	directory := t.TempDir()
	batch := []spantest.Item{
		spantest.NewToolCall(1, "a"), spantest.NewToolCall(1, "a"),
		spantest.NewToolCall(2, "a").SetParent(1).AddAttributes(attributeMap{attr.Duplicate: true}),
		spantest.NewChatCall(3, "m", 1, 1),
	}
	for range 2 {
		r := startExporter(t, directory)
		for range 2 {
			r.sendSpans(batch...)
			r.sendLogs(spantest.NewToolCall(9, "logged"))
		}
		r.shutdown()
		assert.Len(t, r.readCalls(), 2)
		assert.Len(t, r.readSteps(), 1)
		assert.Len(t, r.findFiles("*"), 3)
	}
}

func TestRestartRepairsPartialWrites(t *testing.T) {
	first := startExporter(t, t.TempDir())
	first.sendSpans(spantest.NewToolCall(1, "a"), spantest.NewChatCall(2, "m", 1, 1))
	first.shutdown()
	calls, steps := first.findFiles("session-*.jsonl")[0], first.findFiles("steps-*.jsonl")[0]
	original := first.readFile(calls)
	require.NoError(t, os.WriteFile(calls, []byte(original+`{"tool":"`+strings.Repeat("x", 10_000)), 0o600))
	require.NoError(t, os.WriteFile(steps, []byte(strings.TrimSpace(first.readFile(steps))), 0o600))
	require.NoError(t, os.Remove(first.findFiles("*.manifest.json")[0]))

	second := startExporter(t, first.directory, func(c *Config) { c.Fsync = true })
	second.sendSpans(spantest.NewToolCall(3, "b"))
	second.shutdown()
	assert.Equal(t, original, second.readFile(calls))
	assert.True(t, strings.HasSuffix(second.readFile(steps), "}\n"))
	assert.ElementsMatch(t, []string{"[1,1]", "[1,0]"},
		selectColumn(second.readManifests(), "[total_calls,model_calls]"))
}

func TestCollectorsShareDirectory(t *testing.T) {
	directory := t.TempDir()
	active := startExporter(t, directory)
	active.sendSpans(spantest.NewToolCall(1, "a"))
	past := time.Now().Add(-48 * time.Hour)
	for _, path := range active.findFiles("*.jsonl") {
		require.NoError(t, os.Chtimes(path, past, past))
	}
	other := startExporter(t, directory, func(c *Config) { c.Retention.MaxAge = 24 * time.Hour })
	var senders sync.WaitGroup
	for sender := range uint64(8) {
		senders.Go(func() {
			for id := range uint64(50) {
				assert.NoError(t, []*exporterFixture{active, other}[sender%2].traces.ConsumeTraces(t.Context(),
					spantest.BuildTraces(spantest.NewToolCall(id+1, "a").SetTraceID(sender+2))))
			}
		})
	}
	senders.Wait()
	assert.Len(t, active.readCalls(), 401, "an open session is not deleted by another collector")
	assert.Len(t, active.findFiles("session-*.jsonl"), 2)
}

func TestRetention(t *testing.T) {
	r := startExporter(t, t.TempDir(), func(c *Config) { c.Retention.MaxMegabytes = 1 })
	require.NoError(t, os.WriteFile(filepath.Join(r.directory, "notes.txt"), nil, 0o600))
	for id := range uint64(20) {
		r.sendSpans(spantest.NewToolCall(id+1, "a").AddAttributes(attributeMap{
			attr.ToolResult: strings.Repeat("x", 200_000),
		}))
		time.Sleep(2 * time.Millisecond) // Sessions are ordered by the millisecond.
	}
	r.shutdown()
	assert.Equal(t, []string{"0000000000000011", "0000000000000012", "0000000000000013", "0000000000000014"},
		selectColumn(r.readCalls(), "id"))
	assert.Len(t, r.findFiles("bodies/*"), 4)

	past := time.Now().Add(-48 * time.Hour)
	for _, path := range r.findFiles("*.*") {
		require.NoError(t, os.Chtimes(path, past, past))
	}
	assert.Len(t, startExporter(t, r.directory).readCalls(), 4, "nothing is deleted by default")
	startExporter(t, r.directory, func(c *Config) { c.Retention.MaxAge = 24 * time.Hour })
	assert.Equal(t, []string{filepath.Join(r.directory, "notes.txt")}, r.findFiles("*.*"))
}

func TestPrivateFilesAreRecreatedAfterDirectoryRemoval(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes, and does not delete open files")
	}
	r := startExporter(t, filepath.Join(t.TempDir(), "runs"))
	r.sendSpans(spantest.NewToolCall(1, "a"))
	require.NoError(t, os.RemoveAll(r.directory))
	r.sendSpans(spantest.NewToolCall(2, "b").AddAttributes(attributeMap{attr.ToolResult: strings.Repeat("x", 100_000)}))
	r.shutdown()
	assert.Equal(t, []string{"b"}, selectColumn(r.readCalls(), "tool"))
	for _, path := range append(append(r.findFiles("*"), r.findFiles("bodies/*/*")...), r.directory) {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, path)
	}
}

func TestFailedWrite(t *testing.T) {
	for _, mode := range []ErrorMode{ErrorModePropagate, ErrorModeIgnore} {
		r := startExporter(t, t.TempDir(), func(c *Config) { c.ErrorMode = mode })
		blockingFile := filepath.Join(r.directory, "bodies")
		require.NoError(t, os.WriteFile(blockingFile, nil, 0o600))
		batch := []spantest.Item{
			newStreamEvent(1, attr.PhaseCall, "a", "ask"),
			newStreamEvent(2, attr.PhaseResult, "a", strings.Repeat("x", 100_000)),
		}
		err := r.logs.ConsumeLogs(t.Context(), spantest.BuildLogs(batch...))
		assert.Equal(t, mode == ErrorModePropagate, err != nil)
		assert.False(t, consumererror.IsPermanent(err))
		failed, err := r.telemetry.GetMetric("otelcol_exporter_send_failed_log_records")
		require.NoError(t, err)
		assert.Equal(t, int64(2), failed.Data.(metricdata.Sum[int64]).DataPoints[0].Value)

		require.NoError(t, os.Remove(blockingFile))
		r.sendLogs(batch...)
		assert.Equal(t, []string{"ask"}, selectColumn(r.readCalls(), "args"))
	}
}

func TestUnusableDirectoryFailsStartUnlessIgnored(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	config := createDefaultConfig().(*Config)
	config.Directory = file
	traces, err := NewFactory().CreateTraces(t.Context(), exportertest.NewNopSettings(metadata.Type), config)
	require.NoError(t, err)
	require.ErrorContains(t, traces.Start(t.Context(), componenttest.NewNopHost()),
		"a path that the collector process can write to")
	require.NoError(t, traces.Shutdown(t.Context()))

	r := startExporter(t, file, func(c *Config) { c.ErrorMode = ErrorModeIgnore })
	r.sendSpans(spantest.NewToolCall(1, "a"))
	assert.Equal(t, 2, r.observedLogs.FilterMessageSnippet("incomplete").Len())
}
