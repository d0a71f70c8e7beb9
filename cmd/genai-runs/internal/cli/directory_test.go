package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

func writeFile(t *testing.T, directory, name, text string) string {
	t.Helper()
	path := filepath.Join(directory, name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestSpansOfOneCallMergeInAnyOrderAcrossRestarts(t *testing.T) {
	spans := []spantest.Item{
		spantest.NewToolCall(2, "search").SetParent(1).SetTimeRange(0, 9*time.Second).
			AddAttributes(attributeMap{attr.ToolCallID: "c1", attr.ToolArguments: `{"q":1}`}),
		markFailed(spantest.NewToolCall(3, "search"), "down").SetParent(2),
		spantest.NewToolCall(4, "crm__search").SetParent(3).AddAttributes(attributeMap{attr.ToolServer: "crm"}),
	}
	for primaryIndex := range spans {
		directory := t.TempDir()
		for i, span := range spans {
			runExporter(t, directory, func(send, _ func(...spantest.Item)) {
				send(span.AddAttributes(attributeMap{attr.Duplicate: i != primaryIndex}),
					spantest.NewAgent(1, "a").SetTimeRange(0, time.Minute),
					spantest.Item{TraceID: 1, SpanID: 5, ParentID: 4})
			})
		}
		assert.Equal(t, `[[0,true,60000],[1,"crm__search",false,"down",{"q":1},"c1",9000],[2,true]]`,
			queryJSON(t, directory, "records.#.[depth,tool,ok,error,args,call_id,duration_ms]", "show", firstRun))
		manifests, err := filepath.Glob(filepath.Join(directory, "*.manifest.json"))
		require.NoError(t, err)
		for _, manifest := range manifests {
			assert.Equal(t, `[["crm",1,1]]`, queryJSON(t, directory, "tools.#.[name,calls,failures]", "stats", "--by",
				"server"))
			require.NoError(t, os.Remove(manifest), "manifests decide the order of reading, but not the result")
		}
	}
}

func TestStreamEventsPairAcrossBatchesAndRestarts(t *testing.T) {
	event := func(second uint64, phase, id string, payload attributeMap) spantest.Item {
		return spantest.NewToolCall(second, "search").SetTraceID(0).AddAttributes(payload).AddAttributes(attributeMap{
			attr.ToolPhase: phase, attr.ToolCallID: id, attr.ConversationID: "chat",
		})
	}
	directory := t.TempDir()
	runExporter(t, directory, func(_, logs func(...spantest.Item)) {
		logs(event(1, attr.PhaseCall, "a", attributeMap{attr.ToolArguments: "A"}),
			event(2, attr.PhaseCall, "b", attributeMap{attr.ToolArguments: "B"}), event(3, attr.PhaseCall, "c", nil))
		logs(event(4, attr.PhaseResult, "a", attributeMap{attr.ToolResult: "got A"}))
	})
	runExporter(t, directory, func(_, logs func(...spantest.Item)) {
		logs(event(5, attr.PhaseResult, "b", attributeMap{attr.ToolResult: "got B"}))
	})
	assert.Equal(t, `[["ok","A","got A"],["ok","B","got B"],["no_result"]]`,
		queryJSON(t, directory, "records.#.[outcome,args,response]", "show", "chat"))
	assert.Contains(t, runCommand(t, directory, "show", "chat"), "~3.00s")
}

func TestCrossSignalDuplicateCountsOnce(t *testing.T) {
	chat, tool := addCost(spantest.NewChatCall(1, "m", 9, 9), 2, "stop"),
		spantest.NewToolCall(2, "Read").AddAttributes(attributeMap{attr.ConversationID: "chat"})
	directory := t.TempDir()
	runExporter(t, directory, func(spans, logs func(...spantest.Item)) {
		spans(chat, tool)
		logs(chat.SetTraceID(0), tool.SetTraceID(0).AddAttributes(attributeMap{attr.ToolArguments: "main.go"}))
	})
	assert.Equal(t, "[[1,1,2]]", queryJSON(t, directory, "#.[model_calls,tool_calls,cost_usd]", "list"))
	assert.Contains(t, runCommand(t, directory, "show", firstRun), "args   main.go")
}

func TestDuplicateAndInvalidLinesDoNotChangeTotals(t *testing.T) {
	directory := writeRunsDirectory(t, buildSampleRuns()...)
	expected := runCommand(t, directory, "stats") + runCommand(t, directory, "show", firstRun)
	for _, kind := range []string{"session", "steps"} {
		paths, err := filepath.Glob(filepath.Join(directory, kind+"-*.jsonl"))
		require.NoError(t, err)
		text, err := os.ReadFile(paths[0])
		require.NoError(t, err)
		writeFile(t, directory, kind+"-copy.jsonl",
			"\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n\n")+"noise\n"+`{"ts":17`)
	}
	writeFile(t, directory, "session-copy.manifest.json", `{"format":`)
	assert.Equal(t, expected, runCommand(t, directory, "stats")+runCommand(t, directory, "show", firstRun))
	assert.Contains(t, executeCommand(t.Context(), "", directory, "list").stderr,
		"Skipped 1 invalid line in "+filepath.Join(directory, "steps-copy.jsonl"))

	writeFile(t, directory, "session-copy.manifest.json", `{"format":2}`)
	assert.Contains(t, executeCommand(t.Context(), "", directory, "list").stderr, "newer format")
}

func TestRunIsFoundByAnyUniquePrefix(t *testing.T) {
	directory := t.TempDir()
	writeFile(t, directory, "session-server.jsonl", `{"trace_id":"conversation-1","tool":"a","ok":true}
{"trace_id":"conversation-12","tool":"b","ok":true}
{"trace_id":"conversation-234","tool":"c","ok":true}
{"tool":"d","ok":true}`)
	for prefix, expected := range map[string]string{
		"conversation-1": `["a"]`, "conversation-2": `["c"]`, "serv": `["d"]`,
	} {
		assert.Equal(t, expected, queryJSON(t, directory, "tools", "show", prefix))
	}
	assert.Regexp(t, `(?s)conversation-1 .*conversation-12 .*conversation-2 `, runCommand(t, directory, "list"))
	assert.Contains(t, executeCommand(t.Context(), "", directory, "show", "conv").stderr,
		`run ID prefix "conv" is ambiguous`)

	sample := writeRunsDirectory(t, buildSampleRuns()...)
	completions := executeCommand(t.Context(), "", sample, "__complete", "show", secondRun).stdout
	assert.Equal(t, "3c6ef372fe94f82a0000000000000002\n:4\n", completions)
}

func TestInvalidArgumentsReturnErrors(t *testing.T) {
	directory := writeRunsDirectory(t, buildSampleRuns()...)
	for command, expected := range map[string]string{
		"show": "show requires a run ID", "show zz": `starts with "zz"`,
		"show 9e --view x":     "expected one of summary, steps, tree, raw",
		"list --since tuesday": "expected an age such as 90m", "lst": "Did you mean this?",
		"report --tool none":        "no run matches, of 2 runs",
		"export 9e -o " + directory: "is not empty", "report 9e --failed": "not both",
	} {
		result := executeCommand(t.Context(), "", directory, strings.Fields(command)...)
		assert.Equal(t, 1, result.status, command)
		assert.Contains(t, result.stderr, expected)
	}
	missing := filepath.Join(directory, "missing")
	for command, expected := range map[string]commandResult{
		"list --json": {stdout: "[]\n"}, "stats": {}, "show 9e": {status: 1},
	} {
		result := executeCommand(t.Context(), "", missing, strings.Fields(command)...)
		assert.Contains(t, result.stderr, "genai-runs import FILE")
		result.stderr = ""
		assert.Equal(t, expected, result)
	}
	assert.NoDirExists(t, missing)
}

func TestExportCopiesOnlySelectedRuns(t *testing.T) {
	large := strings.Repeat("x", 300_000)
	directory := writeRunsDirectory(t, append(buildSampleRuns(),
		spantest.NewToolCall(7, "dump").AddAttributes(attributeMap{attr.ToolResult: large}))...)
	copied := filepath.Join(t.TempDir(), "bug")
	assert.Equal(t, "Exported 1 run to "+copied+".\n", runCommand(t, directory, "export", firstRun, "9e", "-o", copied))
	assert.Equal(t, "1", queryJSON(t, copied, "#", "list"))
	assert.Equal(t, runCommand(t, directory, "show", firstRun, "--json"),
		runCommand(t, copied, "show", firstRun, "--json"))
	assert.Contains(t, runCommand(t, copied, "show", firstRun, "--view", "raw"), large)
	assert.Contains(t, runCommand(t, copied, "report", "-o", "-"), "truncated, 300000 bytes total")

	require.NoError(t, os.RemoveAll(filepath.Join(copied, "bodies")))
	assert.Contains(t, executeCommand(t.Context(), "", copied, "show", firstRun).stderr,
		"Showing only a preview of the response")
}

func TestBodyOutsideBodiesIsNotRead(t *testing.T) {
	directory := t.TempDir()
	writeFile(t, directory, "notes.txt", "private")
	writeFile(t, directory, "session-1.jsonl",
		`{"trace_id":"t","tool":"a","bodies":{"response":"bodies/../notes.txt"}}`)
	result := executeCommand(t.Context(), "", directory, "show", "t")
	assert.NotContains(t, result.stdout, "private")
	assert.Contains(t, result.stderr, "is not under bodies/")
}

func TestReportEscapesMarkup(t *testing.T) {
	directory := writeRunsDirectory(t, append(buildSampleRuns(),
		spantest.NewToolCall(7, "</script><b>").AddAttributes(attributeMap{attr.ToolResult: "<!--<script>"}))...)
	path := filepath.Join(t.TempDir(), "runs.html")
	assert.Equal(t, "Wrote 2 runs to "+path+".\n", runCommand(t, directory, "report", "-o", path))
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(string(page), "</script>"))
	assert.Equal(t, 2, strings.Count(string(page), "<script"))
	assert.NotContains(t, runCommand(t, directory, "report", "--limit", "1", "-o", "-"), "researcher")
}

func TestTailFollowsNewSessions(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		directory := writeRunsDirectory(t, spantest.NewToolCall(1, "older"), spantest.NewToolCall(2, "old"))
		ctx, stop := context.WithCancel(t.Context())
		all, failures := make(chan commandResult), make(chan commandResult)
		go func() { all <- executeCommand(ctx, "", directory, "tail", "-n", "1") }()
		go func() { failures <- executeCommand(ctx, "", directory, "tail", "--failed", "--json") }()
		time.Sleep(time.Second)
		runExporter(t, directory, func(spans, _ func(...spantest.Item)) {
			spans(spantest.NewChatCall(3, "m", 5, 1), spantest.NewAgent(4, "a"))
		})
		for _, text := range []string{`{"tool":"slow",`, `{"tool":"slow","error":"down"}` + "\n"} {
			writeFile(t, directory, "session-other.jsonl", text)
			time.Sleep(time.Second)
		}
		stop()
		assert.Equal(t, `14:40:02  9e3779b97f4a  tool  old  ok  500ms
14:40:03  9e3779b97f4a  model m  500ms · 5 in, 1 out  unpriced
-  other         tool  slow  error  down
`, (<-all).stdout)
		assert.Regexp(t, `^\{[^\n]*"tool":"slow"[^\n]*\}\n$`, (<-failures).stdout)
	})
}
