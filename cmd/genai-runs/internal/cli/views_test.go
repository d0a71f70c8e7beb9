package cli

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

func TestViews(t *testing.T) {
	checkTranscript(t, "views.txt", writeRunsDirectory(t, buildSampleRuns()...),
		"list", "show 9e37", "show 9e37 --view summary", "show 9e37 --view tree", "show 3c6e --view raw",
		"stats", "stats --by server", "stats --by host", "stats --by service", "stats --by day", "--version")
}

func TestAttributionViews(t *testing.T) {
	checkTranscript(t, "attribution.txt", writeRunsDirectory(t, buildTeamRuns()...),
		"list", "list --csv", "show 9e37", "show 9e37 --view summary", "show 3c6e",
		"stats --by agent", "stats --by agent --csv", "stats --csv", "stats --by tool --csv")
}

// checkTranscript compares the output of commands with the file testdata/name.
func checkTranscript(t *testing.T, name, directory string, commands ...string) {
	t.Helper()
	var transcript strings.Builder
	for _, command := range commands {
		fmt.Fprintf(&transcript, "$ genai-runs %s\n%s\n", command, runCommand(t, directory, strings.Fields(command)...))
	}
	path := filepath.Join("testdata", name)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(transcript.String()), 0o600))
	}
	expected, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(expected), transcript.String())
}

func TestFilters(t *testing.T) {
	directory := writeRunsDirectory(t, buildSampleRuns()...)
	for flags, expected := range map[string]string{
		"--limit 1": "[0]", "--failed": "[3]", "--suspect": "[3]", "--has-tools": "[3]", "--tool ENRICH": "[3]",
		"--model gpt":    "[0]",
		"--service supp": "[0,3]", "--service other": "[]", "--slower-than 5s": "[3]", "--since 2026-12-12": "[0]",
		"--failed --model gpt": "[]",
	} {
		assert.Equal(t, expected, queryJSON(t, directory, "#.tool_calls",
			append([]string{"list"}, strings.Fields(flags)...)...), flags)
	}
	assert.Equal(t, `[[],["gpt"]]`, queryJSON(t, directory, "[tools,costs.#.name]", "stats", "--since", "2026-12-12"))
}

func TestParseTimeBound(t *testing.T) {
	now := time.Date(2026, 12, 10, 12, 0, 0, 0, time.UTC)
	for text, expected := range map[string]string{
		"90m": "2026-12-10 10:30:00", "7d": "2026-12-03 12:00:00", "2026-12-01 14:30": "2026-12-01 14:30:00",
		"2026-12-01T14:30:00+02:00": "2026-12-01 12:30:00",
	} {
		since, err := run.ParseTimeBound(text, now)
		require.NoError(t, err)
		assert.Equal(t, expected, since.UTC().Format(time.DateTime))
	}
}

func TestTerminationReasons(t *testing.T) {
	for reason, expected := range map[string]string{
		"end_turn": "finished", "endTurn": "finished", "MAX_TOKENS": "token_limit",
		"model_context_window_exceeded": "token_limit",
		"pause_turn":                    "paused", "refusal": "refused", "content-filter": "filtered",
		"tool-calls": "at_tool_call",
		"novel":      "unknown",
	} {
		directory := writeRunsDirectory(t, addCost(spantest.NewChatCall(2, "m", 1, 1), 1, reason),
			addCost(spantest.NewChatCall(1, "m", 2, 2), 1, "tool_use"))
		assert.Equal(t, `"`+expected+`"`, queryJSON(t, directory, "0.ending", "list"), reason)
	}
	crashed := writeRunsDirectory(t, addCost(spantest.NewChatCall(2, "m", 1, 1), 1, "tool_use"),
		spantest.NewAgent(1, "a").SetTimeRange(0, time.Minute).AddAttributes(attributeMap{attr.ErrorType: "Crash"}))
	assert.Equal(t, `"failed"`, queryJSON(t, crashed, "0.ending", "list", "--failed"))
}

func TestRetries(t *testing.T) {
	call := func(id uint64, arguments string) spantest.Item {
		return spantest.NewToolCall(id, "fetch").AddAttributes(attributeMap{attr.ToolArguments: arguments})
	}
	first := markFailed(call(1, `{"url":"a","depth":1}`), "down").AddAttributes(attributeMap{attr.ToolCallID: "c1"})
	for expected, next := range map[string]spantest.Item{
		`["likely a retry of c1, with the same arguments"]`:       call(2, `{"depth":1,"url":"a"}`),
		`["likely a retry of c1, with changed arguments"]`:        call(2, `{"url":"a","depth":2}`),
		`["likely a retry of c1, whose arguments are not known"]`: spantest.NewToolCall(2, "fetch"),
	} {
		assert.Equal(t, expected, queryJSON(t, writeRunsDirectory(t, first, next), "records.1.notes.#.text", "show",
			firstRun))
	}
	for name, next := range map[string]spantest.Item{
		"other arguments":  call(2, `{"url":"b"}`),
		"other tool":       spantest.NewToolCall(2, "search"),
		"at the same time": call(2, `{"url":"a","depth":1}`).SetTimeRange(1100*time.Millisecond, 2*time.Second),
	} {
		assert.NotContains(t, runCommand(t, writeRunsDirectory(t, first, next), "show", firstRun), "retry", name)
	}
}

func TestFailureTextFallsBackToResult(t *testing.T) {
	for _, result := range []string{
		"no such parcel", `{"isError":true,"content":[{"type":"text","text":"no such parcel"}]}`,
		`{"error":"no such parcel"}`,
	} {
		directory := writeRunsDirectory(t, markFailed(spantest.NewToolCall(1, "a"), "").
			AddAttributes(attributeMap{attr.ToolResult: result}))
		assert.Contains(t, runCommand(t, directory, "show", firstRun), "! failed: no such parcel\n")
	}
}

func TestFailureTextFallsBackToChildSpan(t *testing.T) {
	child := spantest.Item{TraceID: 1, SpanID: 2, ParentID: 1, Attributes: attributeMap{}}
	directory := writeRunsDirectory(t, markFailed(spantest.NewToolCall(1, "a"), ""), markFailed(child, "exit code 127"))
	assert.Contains(t, runCommand(t, directory, "show", firstRun), "! failed: exit code 127\n")
}

func TestStepsKeepTheEmittersRounds(t *testing.T) {
	round := func(id uint64, number int) spantest.Item {
		return spantest.Item{
			TraceID: 1, SpanID: id, Attributes: attributeMap{attr.Dialect: "x", attr.Operation: attr.OperationAgentStep,
				attr.Step: number},
		}
	}
	directory := writeRunsDirectory(t,
		round(10, 0).SetTimeRange(time.Second/2, 3*time.Second),
		addCost(spantest.NewChatCall(1, "m", 1, 1), 1, "stop").SetParent(10),
		addCost(spantest.NewChatCall(2, "m", 2, 2), 2, "stop").SetParent(10),
		round(11, 1).SetTimeRange(3*time.Second, 6*time.Second),
		addCost(spantest.NewChatCall(4, "m", 3, 3), 4, "stop").SetParent(11),
		spantest.NewToolCall(5, "a").AddAttributes(attributeMap{attr.Step: 1}))
	assert.Equal(t, "[[0,3],[1,4]]", queryJSON(t, directory, "steps.#.[number,cost_usd]", "show", firstRun))

	overlapping := writeRunsDirectory(t, round(10, 1).SetTimeRange(0, 5*time.Second),
		round(11, 2).SetTimeRange(2*time.Second, 5*time.Second),
		addCost(spantest.NewChatCall(3, "m", 1, 1), 1, "stop").SetParent(10),
		addCost(spantest.NewChatCall(4, "m", 2, 2), 2, "stop").SetParent(11))
	assert.Equal(t, "[[1,1],[2,2]]", queryJSON(t, overlapping, "steps.#.[number,cost_usd]", "show", firstRun))

	onToolsOnly := writeRunsDirectory(t, addCost(spantest.NewChatCall(1, "m", 1, 1), 1, "tool_use"),
		spantest.NewToolCall(2, "a").AddAttributes(attributeMap{attr.Step: 0}),
		addCost(spantest.NewChatCall(3, "m", 2, 2), 2, "stop"))
	assert.Equal(t, "[[0,1],[1,2]]", queryJSON(t, onToolsOnly, "steps.#.[number,cost_usd]", "show", firstRun))
}

func TestQuickToolStaysInItsStepOnACoarseClock(t *testing.T) {
	directory := writeRunsDirectory(t, spantest.NewChatCall(1, "m", 1, 1), spantest.NewChatCall(2, "m", 2, 2),
		spantest.NewToolCall(3, "a").SetTimeRange(2*time.Second, 2*time.Second+time.Microsecond))
	assert.Equal(t, `[["model",0],["tool",0],["model",1]]`,
		queryJSON(t, directory, "records.#.[kind,step_index]", "show", firstRun))
}

func TestPercentiles(t *testing.T) {
	var calls []spantest.Item
	for n := range uint64(100) {
		calls = append(calls, spantest.NewToolCall(n+1, "a").SetTimeRange(0, time.Duration(n+1)*time.Millisecond))
	}
	calls = append(calls, spantest.NewToolCall(101, "b").SetTimeRange(0, 0).
		AddAttributes(attributeMap{attr.ToolOutcome: attr.OutcomeTimeout}))
	assert.Equal(t, "[[100,0,0,50,95,100],[1,1,1,null,null,null]]",
		queryJSON(t, writeRunsDirectory(t, calls...), "tools.#.[calls,failures,timeouts,p50_ms,p95_ms,max_ms]",
			"stats"))
}

func TestCircularParentsAreStillShown(t *testing.T) {
	directory := writeRunsDirectory(t, spantest.NewToolCall(1, "a").SetParent(2),
		spantest.NewToolCall(2, "b").SetParent(1), spantest.NewToolCall(3, "c").SetParent(3))
	assert.Equal(t, `["c","a","b"]`, queryJSON(t, directory, "records.#.tool", "show", firstRun))
}

func TestNoControlSequenceReachesTheTerminal(t *testing.T) {
	const controlText = "a\x1b]0;title\a\u009b31m\r\u202eb\x7f"
	directory := t.TempDir()
	runExporter(t, directory, func(_, logs func(...spantest.Item)) {
		names := attributeMap{
			attr.RunID: "id" + controlText, attr.AgentName: controlText, attr.ToolCallID: controlText,
			attr.ToolServer: controlText, attr.ToolResult: controlText,
		}
		logs(markFailed(spantest.NewToolCall(1, controlText), controlText).AddAttributes(names),
			addCost(spantest.NewChatCall(2, controlText, 1, 1), 1, controlText).AddAttributes(names))
	})
	for _, command := range []string{
		"list", "list --json", "show id", "show id --view tree", "show id --view summary", "show id --view raw",
		"stats", "stats --by server", "report -o -", "search title", "diff id id", "list --csv",
	} {
		text := runCommand(t, directory, strings.Fields(command)...)
		assert.False(t, strings.ContainsAny(text, "\x1b\a\u009b\r\u202e\x7f"), command)
		assert.Contains(t, text, `a\u001b]0;title`, command)
	}
	assert.JSONEq(t, `"a\u001b]0;title\u0007\u009b31m\r\u202eb\u007f"`,
		queryJSON(t, directory, "records.0.response", "show", "id"))
}
