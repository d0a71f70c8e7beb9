package deploy

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

func formatCallRecord(n int, response string) string {
	const format = `{"ts": %d, "trace_id": "9c8b7a6b5c4d", "call_id": "line_%d", "tool": "fetch", "args": {}, ` +
		`"ok": true, "response": %q}` + "\n"
	return fmt.Sprintf(format, 1_797_000_000+n, n, response)
}

func formatCallRecords(first, count int) string {
	var lines strings.Builder
	for n := first; n < first+count; n++ {
		lines.WriteString(formatCallRecord(n, "found"))
	}
	return lines.String()
}

// tailFiles makes the instance read *.jsonl in its directory, and returns a function that appends to one such file.
func tailFiles(t *testing.T, instance *testcluster.CollectorInstance) (appendText func(name, text string)) {
	t.Helper()
	instance.SetEnv("FILES", filepath.Join(instance.Settings.Dir, "*.jsonl"))
	instance.Settings.Args = []string{"--feature-gates=stanza.synchronousLogEmitter"}
	return func(name, text string) {
		file, err := os.OpenFile(filepath.Join(instance.Settings.Dir, name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		require.NoError(t, err)
		_, err = file.WriteString(text)
		require.NoError(t, err)
		require.NoError(t, file.Close())
	}
}

func waitForToolCalls(t *testing.T, instance *testcluster.CollectorInstance, count int) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Equal(c, count, sumRecordedRuns(c, repo.ResolvePath("_build", "genai-runs"), instance.Settings.Dir).
			ToolCalls)
	}, testcluster.WaitTimeout, 4*testcluster.PollInterval)
}

func TestFilesAreReadOnceAcrossARestart(t *testing.T) {
	t.Parallel()
	const longResponse = 8 << 20
	backend := testcluster.StartBackend(t)
	agent := testcluster.NewAgent(t, backend.URL, "files.yaml")
	appendText := tailFiles(t, agent)
	waitForRecords := func(count int) {
		testcluster.WaitUntil(t, func() bool { return backend.CopyLogs().LogRecordCount() >= count })
	}

	calls := recording.LoadMatching("documented-call-records.logs", 0)[0]
	lineCount := len(walk.ListLogRecords(calls.DecodeLogs()))
	for _, record := range walk.ListLogRecords(calls.DecodeLogs()) {
		appendText("server.jsonl", record.Body().Str()+"\n")
	}
	agent.Start(t)
	waitForRecords(lineCount)
	partialLine := formatCallRecord(1, "written in two halves")
	appendText("server.jsonl", partialLine[:40])
	require.NoError(t, agent.Stop())

	appendText("server.jsonl", partialLine[40:]+formatCallRecord(2, strings.Repeat("row ", longResponse/4)))
	appendText("windows.jsonl", "\ufeff"+strings.ReplaceAll(formatCallRecords(3, 2), "\n", "\r\n"))
	agent.Start(t)
	waitForRecords(lineCount + 4)
	require.NoError(t, agent.Stop())

	records := walk.ListLogRecords(backend.CopyLogs())
	require.Len(t, records, lineCount+4)
	sizes := map[string]int64{}
	for _, record := range records {
		id, ok := record.Attributes().Get(attr.ToolCallID)
		require.True(t, ok, "not read as a call: %.200q", record.Body().AsString())
		sizes[id.Str()] = 0
		if size, ok := record.Attributes().Get(attr.ToolResultBytes); ok {
			sizes[id.Str()] = size.Int()
		}
		for _, secret := range calls.Secrets {
			assert.NotContains(t, record.Body().AsString(), secret)
		}
	}
	assert.InDelta(t, longResponse, sizes["line_2"], 2)
	waitForToolCalls(t, agent, len(sizes))
}

func TestFilesLoseNothingWhenKilledWhileRefused(t *testing.T) {
	t.Parallel()
	agent := testcluster.NewInstance(t, "agent.yaml", "files.yaml")
	appendText := tailFiles(t, agent)
	runs := filepath.Join(agent.Start(t).Settings.Dir, "runs")
	require.NoError(t, os.RemoveAll(runs))
	appendText("runs", "") // A file at the directory's path makes every write fail.
	appendText("server.jsonl", formatCallRecords(1, 30))
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Greater(c, testcluster.ScrapeMetricSum(c, agent.TelemetryAddress,
			`otelcol_exporter_send_failed_log_records\w*`), 30.0, "a second attempt")
	}, testcluster.WaitTimeout, testcluster.PollInterval)
	agent.Kill()

	require.NoError(t, os.Remove(runs))
	waitForToolCalls(t, agent.Start(t), 30)
}

func TestFilesAreFollowedThroughRotation(t *testing.T) {
	t.Parallel()
	agent := testcluster.NewInstance(t, "agent.yaml", "files.yaml")
	appendText := tailFiles(t, agent)
	appendText("server.jsonl", formatCallRecords(1, 30))
	waitForToolCalls(t, agent.Start(t), 30)

	path := filepath.Join(agent.Settings.Dir, "server.jsonl")
	appendText("server.jsonl", formatCallRecords(31, 30))
	require.NoError(t, os.Rename(path, path+".1"))
	appendText("server.jsonl", formatCallRecords(61, 30))
	waitForToolCalls(t, agent, 90)
}
