package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

// buildTeamRuns returns a run of $7 with a sub-agent and a cache miss, and a run of $8 a day later with a tool loop.
func buildTeamRuns() []spantest.Item {
	newChat := func(id uint64, usd float64, system string) spantest.Item {
		return addCost(spantest.NewChatCall(id, "sonnet", 3000, int(id)), usd, "tool_use").AddAttributes(attributeMap{
			attr.SystemInstructions: "Be brief.\n" + system,
		})
	}
	return []spantest.Item{
		newChat(1, 1, "It is 10:00.").SetParent(20).AddAttributes(attributeMap{attr.CacheWriteTokens: 2000}),
		newChat(3, 2, "Search.").SetParent(21).
			AddAttributes(attributeMap{
				attr.WorkflowName: "planner", attr.InputMessages: `[{"role":"user","parts":[]}]`,
			}),
		spantest.NewAgent(21, "researcher").SetParent(2).SetTimeRange(2500*time.Millisecond, 4*time.Second),
		spantest.NewToolCall(2, "delegate").SetParent(20).SetTimeRange(2*time.Second, 4*time.Second),
		newChat(5, 4, "It is 10:01.").SetParent(20).AddAttributes(attributeMap{
			attr.Anomalies: []any{"cache_miss"}, attr.CacheMissReason: "system_changed", attr.CacheMissCost: 0.25,
			attr.CostCacheSaving: 0.5, attr.FinishReasons: []any{"stop"},
		}),
		spantest.NewAgent(20, "planner").SetParent(30).SetTimeRange(0, 6*time.Second),
		{TraceID: 1, SpanID: 30, Name: "POST /chat", End: 7 * time.Second, Attributes: attributeMap{
			"user.id": "u1", attr.ConversationID: "chat-1", "team.name": "search", attr.Anomalies: []any{"cache_miss"},
		}},
		newChat(90_000, 8, "").SetTraceID(2).AddAttributes(attributeMap{"user.id": "u12", attr.AgentName: "=1+1;@x"}),
		spantest.NewToolCall(90_001, "poll").SetTraceID(2).
			AddAttributes(attributeMap{attr.Anomalies: []any{"tool_loop"}}),
	}
}

func TestCostIsAttributedFromAnySpanOfTheRun(t *testing.T) {
	directory := writeRunsDirectory(t, buildTeamRuns()...)
	for flags, expected := range map[string]string{
		"--by user":                    `[["u12",8],["u1",7]]`,
		"--by conversation":            `[["(none)",8],["chat-1",7]]`,
		"--by agent":                   `[["=1+1;@x",8],["planner",5],["researcher",2]]`,
		"--by attribute:team.name":     `[["(none)",8],["search",7]]`,
		"--user u1":                    `[["sonnet",7]]`,
		"--conversation chat-1":        `[["sonnet",7]]`,
		"--anomaly tool_loop":          `[["sonnet",8]]`,
		"--until 2026-12-11T14:40:04Z": `[["sonnet",3]]`,
	} {
		args := append([]string{"stats"}, strings.Fields(flags)...)
		assert.Equal(t, expected, queryJSON(t, directory, "costs.#.[name,cost_usd]", args...), flags)
	}
	assert.Equal(t, "[0.5,1,0.25]", queryJSON(t, directory, "costs.0.[cache_saving_usd,cache_misses,cache_miss_usd]",
		"stats"))
	assert.Contains(t, executeCommand(t.Context(), "", directory, "stats", "--by", "attribute:x").stderr,
		"No record has x")
}

func TestListFiltersByAttributionAndSorts(t *testing.T) {
	directory := writeRunsDirectory(t, buildTeamRuns()...)
	for flags, expected := range map[string]string{
		"--user u1": "[7]", "--conversation chat-1": "[7]", "--anomaly cache_miss": "[7]", "--anomaly any": "[8,7]",
		"--until 2026-12-12": "[7]", "--agent research": "[7]", "--sort duration": "[7,8]", "--sort cost": "[8,7]",
	} {
		args := append([]string{"list"}, strings.Fields(flags)...)
		assert.Equal(t, expected, queryJSON(t, directory, "#.cost_usd", args...), flags)
	}
}

func TestSubAgentHasSubtotalAndOwnSteps(t *testing.T) {
	directory := writeRunsDirectory(t, buildTeamRuns()...)
	assert.Equal(t, `[[1,1],[1,2,"researcher"],[2,4]]`,
		queryJSON(t, directory, "steps.#.[number,cost_usd,agent]", "show", firstRun))
	assert.Equal(t, "[2]", queryJSON(t, directory, "records.#.subtotal.cost_usd", "show", firstRun))
}

func TestToolThatCallsModelIsSubAgent(t *testing.T) {
	directory := writeRunsDirectory(t,
		spantest.NewAgent(10, "main").SetTimeRange(0, time.Minute).AddAttributes(attributeMap{"user.id": "operator"}),
		spantest.NewAgent(11, "main").SetParent(10).SetTimeRange(0, 4*time.Second),
		addCost(spantest.NewChatCall(1, "m", 1, 1), 1, "tool_use").SetParent(11).
			AddAttributes(attributeMap{"user.id": "u1"}),
		spantest.NewToolCall(2, "Task").SetParent(11),
		addCost(spantest.NewChatCall(3, "m", 2, 2), 2, "stop").SetParent(2),
		addCost(spantest.NewChatCall(5, "m", 3, 3), 4, "stop").SetParent(10))
	assert.Equal(t, `[[1,1],[1,2,"in tool Task"],[2,4]]`,
		queryJSON(t, directory, "steps.#.[number,cost_usd,agent]", "show", firstRun))
	assert.Equal(t, `["u1"]`, queryJSON(t, directory, "#.user_id", "list"))
	assert.Equal(t, `[["u1",7]]`, queryJSON(t, directory, "costs.#.[name,cost_usd]", "stats", "--by", "user"))
}

func TestRunningDiffersFromStopped(t *testing.T) {
	chat := addCost(spantest.NewChatCall(1, "m", 1, 1), 1, "tool_use").SetParent(2)
	now := time.Since(spantest.Epoch)
	recent, root := chat.SetTimeRange(now-time.Second, now),
		spantest.NewAgent(2, "a").SetTimeRange(now-time.Minute, now)
	assert.Contains(t, runCommand(t, writeRunsDirectory(t, recent), "list"), "running")
	assert.Contains(t, runCommand(t, writeRunsDirectory(t, recent, root), "list"), "stopped at tool call")
	idle := chat.SetTimeRange(now-time.Hour, now-time.Hour+time.Second)
	assert.Contains(t, runCommand(t, writeRunsDirectory(t, idle), "list"), "stopped at tool call")
}

func TestRunIsIncompleteAfterItsFirstSessionIsDeleted(t *testing.T) {
	directory := writeRunsDirectory(t, spantest.NewToolCall(1, "a"))
	firstSession, err := filepath.Glob(filepath.Join(directory, "*"))
	require.NoError(t, err)
	runExporter(t, directory, func(spans, _ func(...spantest.Item)) { spans(spantest.NewToolCall(2, "a")) })
	exported := filepath.Join(t.TempDir(), "export")
	runCommand(t, directory, "export", firstRun, "-o", exported)
	assert.NotContains(t, runCommand(t, directory, "show", firstRun)+runCommand(t, exported, "list"), "incomplete")

	for _, path := range firstSession {
		require.NoError(t, os.Remove(path))
	}
	assert.Contains(t, runCommand(t, directory, "show", firstRun), "This run is incomplete")
	assert.Contains(t, runCommand(t, directory, "list"), "incomplete")
}
