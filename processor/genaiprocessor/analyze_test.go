package genaiprocessor

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

// processItems sends each item in a batch of its own, and returns the exported attributes.
func processItems(t *testing.T, p *genAIProcessor, items ...spantest.Item) (exported []values) {
	t.Helper()
	for _, item := range items {
		r := request{spantest.BuildTraces(item), plog.NewLogs()}
		if item.SpanID == 0 {
			r = request{ptrace.NewTraces(), spantest.BuildLogs(item)}
		}
		exported = append(exported, r.processCopy(t, p).listFields()[0])
	}
	return exported
}

func selectValues(exported []values, key string) (column []any) {
	for _, fields := range exported {
		column = append(column, fields[key])
	}
	return column
}

// newCall returns a call of $0.0045 under span 100.
func newCall(id uint64) spantest.Item {
	return spantest.NewChatCall(id, "claude-sonnet-4-5", 1000, 100).SetParent(100)
}

func newRoot() spantest.Item {
	return spantest.Item{TraceID: 1, SpanID: 100, Name: "POST /chat", End: time.Hour}
}

func TestTotalsOnAgentAndRootSpans(t *testing.T) {
	failedTool := spantest.NewToolCall(4, "find").SetParent(101).
		AddAttributes(values{attr.ToolOutcome: attr.OutcomeError})
	exported := processItems(t, startProcessor(t, nil),
		newCall(1).SetParent(101), newCall(2).SetParent(103),
		spantest.NewChatCall(3, "homemade", 7, 1).SetParent(103), failedTool,
		spantest.Item{TraceID: 1, SpanID: 103, ParentID: 102, Name: "graph node"},
		spantest.NewAgent(102, "researcher").SetParent(101), spantest.NewAgent(101, "lead").SetParent(100), newRoot(),
		newRoot().SetTraceID(2))

	assert.Equal(t, []any{0.0045, 0.009, 0.009}, selectValues(exported[:3], attr.RunCost))
	assert.Equal(t, []any{nil, 0.0045, 0.009, 0.009, nil}, selectValues(exported[4:], attr.TotalCost))
	assert.Equal(t, []any{0.0045, 0.0045, nil}, selectValues(exported[5:8], attr.AgentCost))
	assertFields(t, values{
		attr.TotalModelCalls: 3, attr.TotalUnpricedCalls: 1, attr.TotalToolCalls: 1, attr.TotalFailedToolCalls: 1,
		attr.TotalInputTokens: 2007, attr.TotalOutputTokens: 201, attr.Cost: nil, attr.Anomalies: nil,
	}, exported[7])
}

func TestRunWithNoPriceHasNoTotalCost(t *testing.T) {
	unpriced := spantest.NewChatCall(1, "homemade", 7, 1).SetParent(100)
	exported := processItems(t, startProcessor(t, nil), unpriced, newRoot())
	assertFields(t, values{attr.RunCost: nil}, exported[0])
	assertFields(t, values{attr.TotalCost: nil, attr.TotalUnpricedCalls: 1}, exported[1])
}

func TestBudgetAppliesToTracesAndToLogSessions(t *testing.T) {
	overBudget := []any{attr.AnomalyOverBudget}
	p := startProcessor(t, values{"analyze": values{"budget_usd": 0.009}})
	exported := processItems(t, p, newCall(1), newCall(2), newCall(3), newRoot())
	assert.Equal(t, []any{nil, nil, overBudget, overBudget}, selectValues(exported, attr.Anomalies))

	newRecord := func(id uint64) spantest.Item {
		record := newCall(id).SetTraceID(0).SetParent(0).AddAttributes(values{attr.ConversationID: "session"})
		record.SpanID = 0
		return record
	}
	exported = processItems(t, p, newRecord(1), newRecord(2), newRecord(2), newRecord(3))
	assert.Equal(t, []any{0.0045, 0.009, 0.009, 0.0135}, selectValues(exported, attr.RunCost))
	assert.Equal(t, []any{nil, nil, nil, overBudget}, selectValues(exported, attr.Anomalies))
}

func TestToolLoop(t *testing.T) {
	repeat := func(attributes values) func(int) values { return func(int) values { return attributes } }
	for name, testCase := range map[string]struct {
		getAttributes func(index int) values
		firstLoop     int
	}{
		"identical calls":                    {repeat(values{attr.ToolArguments: "{}", attr.ToolResult: "no"}), 3},
		"only the result's size is recorded": {repeat(values{attr.ToolArguments: "{}", attr.ToolResultBytes: 9}), 3},
		"every sixth call": {func(i int) values {
			return values{attr.ToolArguments: i % 6, attr.ToolResult: "no"}
		}, 18},
		"every seventh call": {func(i int) values {
			return values{attr.ToolArguments: i % 7, attr.ToolResult: "no"}
		}, -1},
		"polling": {func(i int) values {
			return values{attr.ToolArguments: "{}", attr.ToolResult: i}
		}, -1},
		"no arguments": {repeat(values{attr.ToolResult: "saved"}), -1},
		"no result":    {repeat(values{attr.ToolArguments: "{}"}), -1},
		"redacted upstream": {
			repeat(values{attr.ToolArguments: `{"to":"[REDACTED:email]"}`, attr.ToolResult: "sent"}), -1,
		},
		"omitted upstream": {
			repeat(values{attr.ToolArguments: "<omitted: 9 bytes>", attr.ToolResult: "sent"}), -1,
		},
	} {
		var items []spantest.Item
		for i := range 30 {
			items = append(items, spantest.NewToolCall(uint64(1+i), "find").SetParent(100).
				AddAttributes(testCase.getAttributes(i)))
		}
		anomalies := selectValues(processItems(t, startProcessor(t, nil), items...), attr.Anomalies)
		assert.Equal(t, testCase.firstLoop, slices.IndexFunc(anomalies, func(a any) bool { return a != nil }), name)
	}
}

// formatMessages returns messages that alternate between the user and the assistant.
func formatMessages(texts ...string) string {
	var messages []string
	for i, text := range texts {
		role := []string{"user", "assistant"}[i%2]
		messages = append(messages, fmt.Sprintf(`{"role":%q,"parts":[{"type":"text","content":%q}]}`, role, text))
	}
	return "[" + strings.Join(messages, ",") + "]"
}

func TestCacheMiss(t *testing.T) {
	const rewriteCost, implicitCost = 10_000 * (3.75 - 0.3) / 1e6, 10_010 * (1.25 - 0.125) / 1e6
	first := newCall(1).AddAttributes(values{
		attr.InputTokens: 10_010, attr.CacheWriteTokens: 10_000, attr.CacheReadTokens: 0,
		attr.SystemInstructions: "Help.", attr.ToolDefinitions: "[1]", attr.InputMessages: formatMessages("Where?"),
	})
	second := newCall(2).AddAttributes(first.Attributes).AddAttributes(values{
		attr.InputTokens: 10_510, attr.CacheWriteTokens: 10_500,
		attr.InputMessages: formatMessages("Where?", "Which?", "7"),
	})
	type edit = func(spantest.Item) spantest.Item
	set := func(attributes values) edit {
		return func(item spantest.Item) spantest.Item { return item.AddAttributes(attributes) }
	}
	remove := func(keys ...string) edit {
		return func(item spantest.Item) spantest.Item { return item.RemoveAttributes(keys...) }
	}
	startAt := func(start time.Duration) edit {
		return func(item spantest.Item) spantest.Item { return item.SetTimeRange(start, start+time.Second) }
	}
	var (
		noContent    = remove(attr.InputMessages, attr.SystemInstructions, attr.ToolDefinitions)
		implicit     = set(values{attr.RequestModel: "gpt-5", attr.CacheWriteTokens: 0})
		conversation = set(values{attr.ConversationID: "c"})
		newSystem    = set(values{attr.SystemInstructions: "It is noon. Help."})
		otherTrace   = func(item spantest.Item) spantest.Item { return item.SetTraceID(2) }
		otherParent  = func(item spantest.Item) spantest.Item { return item.SetParent(101) }
	)
	for name, testCase := range map[string]struct {
		both, second []edit
		reason       any
		cost         float64
	}{
		"same prompt": {nil, nil, "unknown", rewriteCost},
		"system":      {nil, []edit{newSystem}, "system_changed", rewriteCost},
		"tools":       {nil, []edit{set(values{attr.ToolDefinitions: "[2]"})}, "tools_changed", rewriteCost},
		"model": {
			nil, []edit{set(values{attr.RequestModel: "claude-sonnet-4"})}, "model_changed", rewriteCost,
		},
		"history": {
			nil, []edit{
				set(values{attr.InputMessages: formatMessages("Summary", "OK", "7")}),
			}, "history_changed", rewriteCost,
		},
		"expiry":                 {nil, []edit{startAt(6 * time.Minute)}, "expired", rewriteCost},
		"next trace, by history": {nil, []edit{otherTrace, newSystem}, "system_changed", rewriteCost},
		"next trace, by counts":  {[]edit{noContent, conversation}, []edit{otherTrace}, "unknown", rewriteCost},
		"counts alone":           {[]edit{noContent}, []edit{startAt(time.Hour)}, "expired", rewriteCost},
		"implicit cache":         {[]edit{implicit}, []edit{newSystem}, "system_changed", implicitCost},

		"hit": {
			second: []edit{set(values{attr.CacheReadTokens: 5000, attr.CacheWriteTokens: 5500})},
		},
		"caching is off":               {both: []edit{set(values{attr.CacheWriteTokens: 0})}},
		"cache reads are not reported": {both: []edit{implicit, remove(attr.CacheReadTokens)}},
		"model with no cache discount": {both: []edit{implicit, set(values{attr.RequestModel: "gpt-3.5-turbo"})}},
		"sub-agent's first call":       {second: []edit{set(values{attr.InputMessages: formatMessages("Research.")})}},
		"sub-agent, by counts":         {both: []edit{noContent}, second: []edit{otherParent}},
		"sub-agent, by its ID":         {both: []edit{noContent}, second: []edit{set(values{attr.AgentID: "a1"})}},
		"concurrent call":              {second: []edit{startAt(time.Second)}},
		"independent calls, by counts": {both: []edit{noContent, implicit}},
		"another conversation": {
			second: []edit{otherTrace, set(values{attr.InputMessages: formatMessages("Hi", "Yes?", "7")})},
		},
		"shared examples": {
			both: []edit{
				implicit, set(values{attr.InputMessages: formatMessages("a", "b", "c")}),
			}, second: []edit{set(values{attr.InputMessages: formatMessages("a", "b", "d")})},
		},
	} {
		t.Run(name, func(t *testing.T) {
			items := []spantest.Item{first, second}
			for _, apply := range testCase.both {
				items[0], items[1] = apply(items[0]), apply(items[1])
			}
			for _, apply := range testCase.second {
				items[1] = apply(items[1])
			}
			exported := processItems(t, startProcessor(t, nil), items...)
			assert.Equal(t, []any{nil, testCase.reason}, selectValues(exported, attr.CacheMissReason))
			cost, _ := exported[1][attr.CacheMissCost].(float64)
			assert.InDelta(t, testCase.cost, cost, 1e-9)
		})
	}
}

// Only the recording of a looping agent with a timestamp in its system prompt has anomalies.
func TestAnomaliesInRecordings(t *testing.T) {
	for name, input := range loadTestInputs(t) {
		actual := map[string]int{}
		for _, fields := range input.processCopy(t, startProcessor(t, nil)).listFields() {
			if anomalies, found := fields[attr.Anomalies]; found && fields[attr.Operation] != nil {
				actual[fmt.Sprint(anomalies, fields[attr.CacheMissReason])]++
			}
		}
		expected := map[string]int{}
		if strings.Contains(name, "vercel-ai-7-conversation") {
			expected = map[string]int{"[tool_loop] <nil>": 2, "[cache_miss]system_changed": 2}
		}
		assert.Equal(t, expected, actual, name)
	}
}
