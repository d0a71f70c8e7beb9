package genairunsexporter

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

func TestRecordsStoreContextOfSpanAndResource(t *testing.T) {
	r := startExporter(t, t.TempDir(), func(c *Config) { c.Attributes = []string{"team.name", "tier"} })
	traces := spantest.BuildTraces(
		spantest.NewChatCall(1, "m", 1, 1).AddAttributes(attributeMap{"user.id": 42, "tier": "gold", "other": "x"}),
		spantest.Item{TraceID: 1, SpanID: 2, Attributes: attributeMap{"session.id": "chat-1", "team.name": "search"}},
	)
	require.NoError(t, traces.ResourceSpans().At(0).Resource().Attributes().FromRaw(attributeMap{
		"deployment.environment.name": "prod", "team.name": "platform", "enduser.id": "batch",
	}))
	require.NoError(t, r.traces.ConsumeTraces(t.Context(), traces))
	assert.Equal(t, []string{`["42","prod","gold"]`, `["batch","prod","chat-1"]`},
		selectColumn(r.readSteps(), "[user_id,environment,conversation_id,attributes.tier]"))
	attributes := selectColumn(r.readSteps(), "attributes")
	assert.JSONEq(t, `{"team.name":"platform","tier":"gold"}`, attributes[0])
	assert.JSONEq(t, `{"team.name":"search"}`, attributes[1])
}

func TestEarlierSpanIsStoredIfItFailedOrHasAttribution(t *testing.T) {
	r := startExporter(t, t.TempDir())
	r.sendSpans(
		spantest.Item{TraceID: 1, SpanID: 1, Name: "SELECT", Attributes: attributeMap{attr.ErrorType: "timeout"}},
		spantest.Item{TraceID: 1, SpanID: 2, Name: "authenticate", Attributes: attributeMap{"user.id": "u1"}},
		spantest.Item{TraceID: 1, SpanID: 3, Name: "GET"},
		spantest.Item{TraceID: 2, SpanID: 4, Name: "other trace", Attributes: attributeMap{attr.ErrorType: "timeout"}},
	)
	assert.Empty(t, r.findFiles("*"))
	r.sendSpans(spantest.NewChatCall(5, "m", 1, 1))
	r.sendSpans(spantest.NewChatCall(6, "m", 2, 2))
	assert.Equal(t, []string{"SELECT", "authenticate", "chat m", "chat m"}, selectColumn(r.readSteps(), "name"))
}

const toolTurn = `{"role":"user","parts":[]},{"role":"assistant","parts":[]},` +
	`{"role":"tool","parts":[{"type":"tool_call_response","id":"1","response":"x"}]}`

func TestSystemPromptIsStoredWhenItChanges(t *testing.T) {
	for name, buildPrompt := range map[string]func(string) attributeMap{
		"instructions": func(text string) attributeMap {
			return attributeMap{attr.SystemInstructions: text, attr.InputMessages: "[" + toolTurn + "]"}
		},
		"message": func(text string) attributeMap {
			const format = `[{"role":"system","parts":[{"type":"text","content":%q}]},%s]`
			return attributeMap{attr.InputMessages: fmt.Sprintf(format, text, toolTurn)}
		},
	} {
		r := startExporter(t, t.TempDir())
		for i, text := range []string{"first", "first", "second"} {
			r.sendSpans(spantest.NewChatCall(uint64(i+1), "m", i, i).AddAttributes(buildPrompt(text)))
		}
		prompts, hashes := selectColumn(r.readSteps(), "system"), selectColumn(r.readSteps(), "system_hash")
		assert.Contains(t, prompts[0], "first", name)
		assert.Empty(t, prompts[1], name)
		assert.Contains(t, prompts[2], "second", name)
		assert.Equal(t, hashes[0], hashes[1], name)
		assert.NotEqual(t, hashes[1], hashes[2], name)
	}
}

func TestCacheMissLocatesChangeAcrossTracesAndSubAgents(t *testing.T) {
	const question = `{"role":"user","parts":[{"type":"text","content":"question"}]}`
	first := spantest.NewChatCall(1, "m", 1, 1).AddAttributes(attributeMap{
		attr.ConversationID: "chat", attr.SystemInstructions: "Be brief.\nIt is 10:00.",
		attr.ToolDefinitions: `[{"name":"a"},{"name":"b"}]`, attr.InputMessages: "[" + question + "," + toolTurn + "]",
	})
	subAgent := spantest.NewChatCall(2, "m", 2, 2).AddAttributes(attributeMap{
		attr.ConversationID: "chat", attr.SystemInstructions: "Search.", attr.InputMessages: "[" + toolTurn + "]",
	})
	for _, test := range []struct{ reason, key, value, expected string }{
		{"system_changed", attr.SystemInstructions, "Be brief.\nIt is 10:01.", `["system",2,"It is 10:01."]`},
		{"tools_changed", attr.ToolDefinitions, `[{"name":"a"}]`, `["tools",2]`},
		{"history_changed", attr.InputMessages, "[" + question + "," + question + "]", `["messages",2,"question"]`},
		{"expired", attr.SystemInstructions, "Other.", ""},
	} {
		r := startExporter(t, t.TempDir())
		r.sendSpans(first, subAgent, first.SetTraceID(2).AddAttributes(attributeMap{
			test.key: test.value, attr.Anomalies: []any{"cache_miss"}, attr.CacheMissReason: test.reason,
			attr.CacheMissCost: 0.5,
		}))
		assert.Equal(t, test.expected, selectColumn(r.readSteps(), "cache_miss.change.[section,number,text]")[2])
		assert.Equal(t, `[["cache_miss"],0.5]`, selectColumn(r.readSteps(), "[anomalies,cache_miss.usd]")[2])
	}
}

func TestCacheMissLocatesChangeWithoutConversationID(t *testing.T) {
	chat := spantest.NewChatCall(1, "m", 1, 1).AddAttributes(attributeMap{
		attr.SystemInstructions: "It is 10:00.", attr.InputMessages: "[" + toolTurn + "]",
	})
	r := startExporter(t, t.TempDir())
	r.sendSpans(chat, chat.SetTraceID(2).AddAttributes(attributeMap{
		attr.SystemInstructions: "It is 10:01.", attr.Anomalies: []any{"cache_miss"},
		attr.CacheMissReason: "system_changed",
	}))
	assert.Equal(t, []string{"", "It is 10:01."}, selectColumn(r.readSteps(), "cache_miss.change.text"))
}

func TestRecordsNameFirstSessionOfTheirRun(t *testing.T) {
	directory := t.TempDir()
	for id := range uint64(3) {
		r := startExporter(t, directory)
		r.sendSpans(spantest.NewToolCall(id+1, "a"), spantest.NewToolCall(1, "b").SetTraceID(id+2))
		r.shutdown()
		time.Sleep(2 * time.Millisecond) // Sessions are ordered by the millisecond.
	}
	r := startExporter(t, directory)
	firstID := r.readManifests()[0].Get("session_id").Text()
	assert.Equal(t, []string{"", "", firstID, "", firstID, ""}, selectColumn(r.readCalls(), "first_session_id"))
}
