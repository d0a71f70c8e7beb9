package genairunsexporter

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/jsontest"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

type attributeMap = spantest.Attributes

func TestToolCallLine(t *testing.T) {
	r := startExporter(t, t.TempDir())
	r.sendSpans(spantest.NewToolCall(2, "web__fetch").SetParent(1).AddAttributes(attributeMap{
		attr.ToolServer: "web", attr.ToolCallID: "call_1", attr.ToolSource: "mcp", attr.Step: 0,
		attr.ToolArguments: "{\n \"url\": \"Shop.example.com/a\", \"n\": 12345678901234567890}",
		attr.ToolResult:    attributeMap{"status": 302}, attr.ToolResultBytes: 9000,
		attr.ToolOutcome: attr.OutcomeSuspect, attr.ToolSuspect: "redirect", attr.Redacted: []any{"email"},
		attr.MCPMethod: "tools/call", attr.MCPSessionID: "s1", attr.MCPProtocolVersion: "2025-06-18",
	}))
	require.Len(t, r.readCalls(), 1)
	assert.JSONEq(t, `{"ts":1797000002.5,"trace_id":"9e3779b97f4a7c150000000000000001","call_id":"call_1",
		"tool":"web__fetch","args":{"url":"Shop.example.com/a","n":12345678901234567890},"ok":true,
		"response":{"status":302},"response_bytes":9000,"duration_ms":500,"kind":"tool","id":"0000000000000002",
		"parent_id":"0000000000000001","service":"support","step":0,
		"server":"web","host":"shop.example.com","source":"mcp","suspect":"redirect","redacted":["email"],
		"mcp":{"method":"tools/call","session_id":"s1","protocol_version":"2025-06-18"}}`, string(r.readCalls()[0]))
	assert.Contains(t, string(r.readCalls()[0]), "12345678901234567890")
}

func TestFailures(t *testing.T) {
	r := startExporter(t, t.TempDir())
	traces := spantest.BuildTraces(
		spantest.NewToolCall(1, "a").AddAttributes(attributeMap{attr.ToolOutcome: attr.OutcomeTimeout,
			attr.ErrorType: "timeout"}),
		spantest.NewToolCall(2, "b").AddAttributes(attributeMap{attr.ToolOutcome: attr.OutcomeError,
			attr.ErrorType: "ValueError"}),
	)
	event := traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans().At(1).Events().AppendEmpty()
	event.SetName(attr.ExceptionEvent)
	event.Attributes().PutStr(attr.ExceptionMessage, "no such parcel")
	require.NoError(t, r.traces.ConsumeTraces(t.Context(), traces))
	assert.Equal(t, []string{`[false,"timeout",true]`, `[false,"no such parcel"]`},
		selectColumn(r.readCalls(), "[ok,error,timed_out]"))
}

func TestMalformedPayloadsProduceValidLines(t *testing.T) {
	deep := strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000)
	for payload, expected := range map[string]string{
		"two\nlines":      `"two\nlines"`,
		`{"cut": "sho`:    `"{\"cut\": \"sho"`,
		`{"a":1,"a":2}`:   `{"a":1,"a":2}`,
		"broken \xff":     "\"broken \ufffd\"",
		"":                `""`,
		deep:              `"` + deep + `"`,
		deep[19800:20200]: `"` + deep[19800:20200] + `"`,
	} {
		r := startExporter(t, t.TempDir())
		r.sendSpans(spantest.NewToolCall(1, "name\xff").AddAttributes(attributeMap{attr.ToolResult: payload}))
		assert.Equal(t, expected, string(r.readCalls()[0].Get("response")))
	}
}

func TestSpansOfOneCallMergeIntoOneRecord(t *testing.T) {
	r := startExporter(t, t.TempDir())
	r.sendSpans(
		spantest.NewToolCall(4, "crm__search").SetParent(3).
			AddAttributes(attributeMap{
				attr.Duplicate: true, attr.ToolServer: "crm", attr.ErrorType: "x", attr.ErrorMessage: "down",
			}),
		spantest.NewToolCall(3, "search").SetParent(2).AddAttributes(attributeMap{attr.ToolArguments: `{"q":1}`}),
		spantest.NewToolCall(2, "search").SetParent(1).SetTimeRange(0, 9*time.Second).
			AddAttributes(attributeMap{attr.Duplicate: true, attr.ToolCallID: "c1"}),
		spantest.NewToolCall(1, "delegate"),
	)
	assert.Equal(t, []string{
		`["crm__search",false,"down",{"q":1},"c1",9000,"0000000000000001"]`, `["delegate",true,500]`,
	},
		selectColumn(r.readCalls(), "[tool,ok,error,args,call_id,duration_ms,parent_id]"))
	assert.Empty(t, r.readSteps())
}

func TestLaterSpanOfACallIsKeptAsAPart(t *testing.T) {
	r := startExporter(t, t.TempDir())
	r.sendSpans(spantest.NewToolCall(3, "search").SetParent(2))
	r.sendSpans(spantest.NewToolCall(2, "search").AddAttributes(attributeMap{
		attr.Duplicate: true, attr.ToolArguments: `{"q":1}`,
	}))
	assert.Len(t, r.readCalls(), 1)
	assert.Equal(t, []string{`["tool_part",{"q":1}]`}, selectColumn(r.readSteps(), "[kind,args]"))
}

func newStreamEvent(second uint64, phase, id, payload string) spantest.Item {
	key := map[string]string{attr.PhaseCall: attr.ToolArguments, attr.PhaseResult: attr.ToolResult}[phase]
	return spantest.NewToolCall(second, "search").SetTraceID(0).AddAttributes(attributeMap{
		attr.ToolPhase: phase, attr.ToolCallID: id, key: payload,
	})
}

func TestStreamEventsPairByIDOnly(t *testing.T) {
	r := startExporter(t, t.TempDir())
	r.sendLogs(newStreamEvent(1, attr.PhaseCall, "a", "ask a"), newStreamEvent(2, attr.PhaseCall, "b", "ask b"),
		newStreamEvent(3, attr.PhaseResult, "b", "got b"))
	r.sendLogs(newStreamEvent(4, attr.PhaseResult, "a", "got a"), newStreamEvent(5, attr.PhaseCall, "", "ask"),
		newStreamEvent(6, attr.PhaseResult, "", "got"))
	r.sendLogs(newStreamEvent(7, attr.PhaseCall, "a", "again"), newStreamEvent(8, attr.PhaseResult, "a", "got again"),
		newStreamEvent(9, attr.PhaseResult, "a", "stray"))
	assert.Equal(t, []string{
		`["ask b","got b",1000,true]`, `["ask a","got a",3000,true]`, `["got"]`, `["again","got again",1000,true]`,
		`["stray"]`,
	},
		selectColumn(r.readCalls(), "[args,response,duration_ms,duration_derived]"))
	assert.Equal(t, []string{"ask a", "ask"}, selectColumn(r.readSteps(), "args"),
		"a call event is on disk before its result comes")
	assert.Contains(t, r.findFiles("session-*.jsonl")[0], r.readCalls()[0].Get("session_id").Text())
}

func TestCrossSignalDuplicateCountsOnce(t *testing.T) {
	conversation := attributeMap{attr.ConversationID: "conv"}
	chat := spantest.NewChatCall(1, "m", 10, 5).AddAttributes(conversation).AddAttributes(attributeMap{attr.Cost: 0.25})
	tool := spantest.NewToolCall(2, "Read").AddAttributes(conversation)
	r := startExporter(t, t.TempDir())
	r.sendSpans(chat, tool)
	r.sendLogs(chat.SetTraceID(0), tool.SetTraceID(0), tool.SetTraceID(0).SetTimeRange(0, 3*time.Second))
	r.shutdown()
	assert.Len(t, r.readCalls(), 2, "a span matches one log record, so the third record is another call")
	assert.Equal(t, []string{"", "0000000000000001", "0000000000000002"}, selectColumn(r.readSteps(), "repeats"))
	assert.Equal(t, "[1,0.25]", jsontest.Select(r.readManifests()[0], "[model_calls,cost_usd]").Text())
}

func TestModelCallStoresOnlyNewMessages(t *testing.T) {
	result := func(id, response string) string {
		return fmt.Sprintf(`{"role":"tool","parts":[{"type":"tool_call_response","id":%q,"response":%q}]}`, id,
			response)
	}
	messages := `[{"role":"user","parts":[]},` + result("old", "x") + `,{"role":"assistant","parts":[]},` +
		result("whole", "abc") + "," +
		result("cut", strings.Repeat("x", 2500)) + "," + result("ours", "ab... <truncated, 7000 bytes total>") + "]"
	r := startExporter(t, t.TempDir())
	r.sendSpans(spantest.NewChatCall(1, "m", 10, 5).AddAttributes(attributeMap{
		attr.InputMessages: messages, attr.SystemInstructions: "be brief",
		attr.OutputMessages: []any{attributeMap{"role": "assistant"}},
		attr.FinishReasons:  []any{"max_tokens"}, attr.CostUnpriced: "unknown_model",
	}))
	step := r.readSteps()[0]
	assert.JSONEq(t, `{"name":"m","finish_reasons":["max_tokens"],"tokens":{"input":10,"output":5},
		"unpriced":"unknown_model","given":[{"call_id":"whole","bytes":3},{"call_id":"cut","bytes":2500,"cut":true},
		{"call_id":"ours","bytes":7000}]}`, jsontest.Select(step, "model").Text())
	assert.Equal(t, `[3,"assistant","be brief"]`, jsontest.Select(step, "[input.#,output.0.role,system,cost]").Text())
}

func TestOrdinarySpansAreKeptOnlyInRuns(t *testing.T) {
	r := startExporter(t, t.TempDir())
	r.sendSpans(spantest.Item{TraceID: 9, SpanID: 1, Name: "GET /health"})
	assert.Empty(t, r.findFiles("*"))
	r.sendSpans(spantest.Item{TraceID: 1, SpanID: 2, Name: "before"}, spantest.NewToolCall(3, "a"))
	r.sendSpans(spantest.Item{TraceID: 1, SpanID: 1, Name: "POST /chat"})
	r.sendLogs(spantest.Item{TraceID: 1})
	assert.Equal(t, []string{"before", "POST /chat"}, selectColumn(r.readSteps(), "name"))
	assert.Zero(t, r.observedLogs.Len())
}

func TestWarnsOnceWithoutTheProcessor(t *testing.T) {
	r := startExporter(t, t.TempDir())
	for id := range uint64(3) {
		r.sendSpans(spantest.Item{
			TraceID: 1, SpanID: id + 1, Attributes: attributeMap{"openinference.span.kind": "LLM"},
		})
	}
	assert.Equal(t, 1, r.observedLogs.FilterMessageSnippet("without passing the gen_ai processor").Len())
}

func TestLargePayloadIsOffloaded(t *testing.T) {
	r := startExporter(t, filepath.Join(t.TempDir(), "runs"))
	large := strings.Repeat("é", 50_000)
	r.sendLogs(spantest.NewToolCall(1, "a").AddAttributes(attributeMap{
		attr.RunID: "../..", attr.ToolCallID: `/../..\x`, attr.ToolResult: large,
	}))
	line := r.readCalls()[0]
	assert.Less(t, len(line), 1000)
	assert.Equal(t, []string{filepath.Join(r.directory, line.GetPath("bodies", "response").Text())},
		r.findFiles("bodies/*/*"))
	assert.Equal(t, `"`+large+`"`, r.readFile(r.findFiles("bodies/*/*")[0]))
	assert.Equal(t, []string{r.directory}, r.findFiles("../*"))
}

func TestReportedCostTakesPrecedenceInEitherOrder(t *testing.T) {
	chat := spantest.NewChatCall(1, "m", 10, 5)
	span := chat.AddAttributes(attributeMap{attr.Cost: 0.25, attr.CostSource: attr.CostSourceTable})
	record := chat.AddAttributes(attributeMap{attr.Cost: 0.75, attr.CostSource: attr.CostSourceReported})
	spanFirst, recordFirst := startExporter(t, t.TempDir()), startExporter(t, t.TempDir())
	spanFirst.sendSpans(span)
	for _, r := range []*exporterFixture{spanFirst, recordFirst} {
		r.sendLogs(record)
		r.sendSpans(span)
		r.shutdown()
		assert.Equal(t, "[1,0.75]", jsontest.Select(r.readManifests()[0], "[model_calls,cost_usd]").Text())
	}
}

func TestEqualCountsInTwoServicesAreTwoCalls(t *testing.T) {
	r, chat := startExporter(t, t.TempDir()), spantest.NewChatCall(1, "m", 10, 5)
	r.sendSpans(chat)
	logs := spantest.BuildLogs(chat.SetTraceID(0))
	logs.ResourceLogs().At(0).Resource().Attributes().PutStr(attr.ServiceName, "billing")
	require.NoError(t, r.logs.ConsumeLogs(t.Context(), logs))
	assert.Equal(t, []string{"", ""}, selectColumn(r.readSteps(), "repeats"))
}

func TestEqualRecordsOfOneBatchAreCallsUnlessTheyShareAnID(t *testing.T) {
	unnamed, named := spantest.NewToolCall(1, "a"),
		spantest.NewToolCall(1, "b").AddAttributes(attributeMap{attr.ToolCallID: "1"})
	r := startExporter(t, t.TempDir())
	for range 2 {
		r.sendLogs(unnamed, unnamed, named, named)
	}
	assert.Equal(t, []string{"a", "a", "b"}, selectColumn(r.readCalls(), "tool"))
}

func TestSpanIDFromAnotherTraceIsNotDuplicate(t *testing.T) {
	r, chat := startExporter(t, t.TempDir()), spantest.NewChatCall(1, "m", 10, 5)
	r.sendLogs(chat)
	r.sendSpans(chat, chat.SetTraceID(2))
	assert.Equal(t, []string{"", "true", ""}, selectColumn(r.readSteps(), "duplicate"))
}
