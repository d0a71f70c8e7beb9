package genaimetricsconnector

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

func TestModelCalls(t *testing.T) {
	r := newFixture(t)
	traces := buildSpans(chat, unpricedChat.merge(attributeMap{attr.Cost: 0.5}), unpricedChat.merge(attributeMap{
		attr.RequestModel: "", attr.ResponseModel: "new", attr.CostUnpriced: "unknown_model",
	}))
	getSpan(traces, 2).Status().SetCode(ptrace.StatusCodeError)
	r.sendTraces(traces)
	actual := r.collectNextInterval()

	for bucket, expected := range map[string]float64{
		"input": 0.4, "cache_read": 0.1, "cache_write": 0.2, "output": 0.3, "unitemized": 0.5,
	} {
		assert.InDelta(t, expected, actual.sumValues(costMetric, labelCostBucket, bucket), tolerance, bucket)
	}
	assert.Empty(t, actual.selectPoints(costMetric, attr.RequestModel, "new"), "an unknown cost is not a cost of zero")
	assert.Equal(t, 1, actual.sumAsInt("otelcol_genai.unpriced.calls", attr.RequestModel, "new", attr.CostUnpriced,
		"unknown_model"))
	assert.Equal(t, 3, actual.sumAsInt(callsMetric))
	assert.Equal(t, 1, actual.sumAsInt(callsMetric, attr.ErrorType, "_OTHER"))
	assert.Equal(t, 3, actual.sumAsInt("gen_ai.client.operation.duration"))
	assert.Equal(t, 300, actual.sumAsInt(tokensMetric, labelTokenType, "output"))
	assert.Equal(t, 600, actual.sumAsInt("otelcol_genai.cache.tokens", labelTokenType, "cache_read"))
	assert.Equal(t, 100, actual.sumAsInt("otelcol_genai.cache.tokens", labelTokenType, "cache_write"))

	input := actual.selectPoints(tokensMetric, labelTokenType, "input", attr.RequestModel, "sonnet")
	require.Len(t, input, 1)
	assert.Equal(t, attributeMap{
		attr.ServiceName: spantest.ServiceName, attr.Operation: "chat", attr.Provider: "anthropic",
		attr.RequestModel: "sonnet", labelTokenType: "input",
	}, input[0].labels)
	assert.Equal(t, []uint64{5: 2, 14: 0}, input[0].buckets)
}

func TestWrappersAndDuplicatesAreNotCalls(t *testing.T) {
	r := newFixture(t)
	r.sendTraces(buildSpans(
		unpricedChat.merge(attributeMap{attr.Duplicate: true, attr.CostUnpriced: "unknown_model"}),
		unpricedChat.merge(attributeMap{attr.Operation: "invoke_agent"}),
		tool.merge(attributeMap{attr.Duplicate: true}),
	))
	r.sendLogs(buildRecords(tool.merge(attributeMap{attr.ToolOutcome: "", attr.ToolPhase: attr.PhaseCall})))
	assert.Empty(t, r.collectNextInterval())

	r.sendTraces(buildSpans(unpricedChat.merge(attributeMap{attr.Operation: "invoke_agent", attr.Cost: 2.0}),
		chat.merge(attributeMap{attr.Duplicate: true})))
	actual := r.collectNextInterval()
	assert.InDelta(t, 3, actual.sumValues(costMetric), tolerance)
	assert.Len(t, actual, len(actual.selectPoints(costMetric)), "only their cost counts")
}

func TestToolCalls(t *testing.T) {
	r := newFixture(t)
	mcp := tool.merge(attributeMap{attr.MCPMethod: "tools/call", attr.Duplicate: true})
	traces := buildSpans(tool, tool.merge(attributeMap{attr.ToolOutcome: "timeout"}), mcp,
		mcp.merge(attributeMap{attr.ErrorType: "tool_error"}), attributeMap{
			attr.Dialect: "mcp", attr.MCPMethod: "tools/list",
		})
	getSpan(traces, 3).SetKind(ptrace.SpanKindServer)
	r.sendTraces(traces)
	r.sendLogs(buildRecords(tool, tool.merge(attributeMap{attr.DurationMillis: 3000})))
	actual := r.collectNextInterval()

	assert.Equal(t, 3, actual.sumAsInt(toolsMetric, attr.ToolServer, "linear", attr.ToolName, "linear__find",
		attr.ToolOutcome, "ok"))
	assert.Equal(t, 1, actual.sumAsInt(toolsMetric, attr.ToolOutcome, "timeout"))
	durations := actual.selectPoints("gen_ai.execute_tool.duration", attr.ToolOutcome, "ok")[0]
	assert.InDelta(t, 4, durations.value, tolerance)
	assert.EqualValues(t, 2, durations.count, "a record with no duration adds none")
	assert.Len(t, actual.selectPoints("mcp.client.operation.duration"), 2)
	assert.Equal(t, 1, actual.sumAsInt("mcp.server.operation.duration", attr.MCPMethod, "tools/call", attr.ErrorType,
		"tool_error"))
}

func TestDimensions(t *testing.T) {
	r := newFixture(t, func(config *Config) { config.Dimensions = []string{"team", "absent"} })
	long := strings.Repeat("€", 100)
	r.sendTraces(buildSpans(chat, chat.merge(attributeMap{"team": 7}), chat.merge(attributeMap{"team": "a\xffb"}),
		chat.merge(attributeMap{"team": "a\xfeb"}), chat.merge(attributeMap{"team": long})))
	actual := r.collectNextInterval()

	for team, expected := range map[string]int{"sales": 1, "7": 1, "a\uFFFDb": 2, long[:255] + "\uFFFD": 1} {
		calls := actual.selectPoints(callsMetric, "team", team, attr.RequestModel, "sonnet")
		require.Len(t, calls, 1, team)
		assert.InDelta(t, expected, calls[0].value, 0)
		assert.NotContains(t, calls[0].labels, "absent")
	}
}

func TestOutOfRangeValuesAreSkipped(t *testing.T) {
	r := newFixture(t)
	r.sendTraces(buildSpans(
		chat,
		chat.merge(attributeMap{attr.Cost: 1e308, attr.InputTokens: math.MaxInt64}),
		chat.merge(attributeMap{attr.Cost: math.NaN(), attr.OutputTokens: -5}),
		chat.merge(attributeMap{attr.CostInput: 1e308, attr.CostOutput: 1e308}),
	))
	actual := r.collectNextInterval()
	assert.InDelta(t, 2, actual.sumValues(costMetric), tolerance)
	assert.Equal(t, 2200, actual.sumAsInt(tokensMetric))
	assert.Equal(t, 4, actual.sumAsInt(callsMetric))
}

func TestRedeliveredBatches(t *testing.T) {
	r := newFixture(t)
	traces, named := buildSpans(chat, chat), tool.merge(attributeMap{attr.ToolCallID: "c1"})
	logs := buildRecords(tool, tool, named, named)
	for range 3 {
		r.sendTraces(traces)
		r.sendLogs(logs)
	}
	actual := r.collectNextInterval()
	assert.InDelta(t, 2, actual.sumValues(costMetric), tolerance)
	assert.Equal(t, 3, actual.sumAsInt(toolsMetric),
		"equal records of one batch are separate calls, unless they share an id")

	r.sendLogs(buildRecords(tool.merge(attributeMap{attr.ToolArguments: "{}"})))
	assert.Equal(t, 4, r.collectNextInterval().sumAsInt(toolsMetric))
}

func TestSpanAndRecordOfOneCall(t *testing.T) {
	reported := unpricedChat.merge(attributeMap{attr.Cost: 1.5, attr.CostSource: attr.CostSourceReported})
	for name, testCase := range map[string]struct {
		span, record attributeMap
		calls        int
		cost         float64
	}{
		"equal":             {chat, chat, 1, 1},
		"one cost reported": {chat, reported, 1, 1.5},
		"one with no cost":  {unpricedChat, chat, 1, 1},
		"other response ids": {
			chat.merge(attributeMap{attr.ResponseID: "a"}), chat.merge(attributeMap{attr.ResponseID: "b"}), 2, 2,
		},
		"other token counts": {chat, chat.merge(attributeMap{attr.OutputTokens: 101}), 2, 2},
		"the details event":  {chat, unpricedChat.merge(attributeMap{attr.Duplicate: true}), 1, 1},
		"tools with one call": {
			tool.merge(attributeMap{attr.ConversationID: "s"}), tool.merge(attributeMap{attr.ConversationID: "s"}), 1,
			0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			spanFirst, recordFirst := newFixture(t), newFixture(t)
			spanFirst.sendTraces(buildSpans(testCase.span))
			spanFirst.collectNextInterval()
			spanFirst.sendLogs(buildRecords(testCase.record))
			recordFirst.sendLogs(buildRecords(testCase.record))
			recordFirst.collectNextInterval()
			recordFirst.sendTraces(buildSpans(testCase.span))
			for _, actual := range []points{spanFirst.collectNextInterval(), recordFirst.collectNextInterval()} {
				assert.Equal(t, testCase.calls, actual.sumAsInt(callsMetric)+actual.sumAsInt(toolsMetric))
				assert.InDelta(t, testCase.cost, actual.sumValues(costMetric), tolerance)
			}
		})
	}
}

func newDifference(model string, input, cacheRead float64) attributeMap {
	return unpricedChat.merge(attributeMap{
		attr.Duplicate: true, attr.RequestModel: model, attr.Cost: input + cacheRead, attr.CostInput: input,
		attr.CostCacheRead: cacheRead,
	})
}

func TestLateNegativeDifferenceIsDeductedFromTheNextCalls(t *testing.T) {
	for _, model := range []string{"sonnet", "sonnet-as-another-library-spells-it"} {
		r := newFixture(t)
		primary := newItem(chat)
		r.sendTraces(spantest.BuildTraces(primary))
		r.collectNextInterval()
		r.sendTraces(spantest.BuildTraces(newDuplicate(primary, newDifference(model, -0.3, 0.05))))
		assert.InDelta(t, 1, r.collectNextInterval().sumValues(costMetric), tolerance)

		r.sendTraces(buildSpans(chat))
		actual := r.collectNextInterval()
		assert.InDelta(t, 1.75, actual.sumValues(costMetric), tolerance)
		assert.InDelta(t, 0.5, actual.sumValues(costMetric, labelCostBucket, "input"), tolerance)
	}
}

func TestCostNeverFallsAndReachesItsTrueTotal(t *testing.T) {
	r, random := newFixture(t), rand.New(rand.NewPCG(3, 4))
	var total, highest float64
	last := map[string]float64{}
	for range 300 {
		next := chat
		if total > 1 && random.IntN(2) == 0 {
			next = newDifference("sonnet", -random.Float64(), random.Float64()/10)
		} else if total > 1 && random.IntN(2) == 0 {
			// No later call refills this bucket.
			next = unpricedChat.merge(attributeMap{attr.Duplicate: true, attr.Cost: -random.Float64()})
		}
		traces := buildSpans(next)
		cost, _ := getSpan(traces, 0).Attributes().Get(attr.Cost)
		total += cost.Double()
		highest = max(highest, total)
		r.sendTraces(traces)

		actual := r.collectNextInterval()
		require.InDelta(t, highest, actual.sumValues(costMetric), 1e-9)
		for _, bucket := range costBuckets {
			value := actual.sumValues(costMetric, labelCostBucket, bucket)
			require.GreaterOrEqual(t, value, last[bucket])
			last[bucket] = value
		}
	}
}

func FuzzConsume(f *testing.F) {
	f.Add("chat", "m\xff", int64(-1), 1e300, -0.5, true)
	f.Fuzz(func(t *testing.T, operation, text string, tokens int64, cost, input float64, duplicate bool) {
		r := newFixture(t, func(config *Config) { config.MaxSeries = 1 })
		item := chat.merge(attributeMap{
			attr.Operation: operation, attr.RequestModel: text, attr.ErrorType: text, attr.ToolOutcome: text,
			attr.MCPMethod:   text,
			attr.InputTokens: tokens, attr.DurationMillis: input, attr.Cost: cost, attr.CostInput: input,
			attr.Duplicate: duplicate,
		})
		traces := buildSpans(chat, item)
		getSpan(traces, 1).SetStartTimestamp(pcommon.Timestamp(tokens))
		r.sendTraces(traces)
		r.sendLogs(buildRecords(item))
		for _, p := range r.collectAfter(time.Minute) {
			require.True(t, p.value >= 0 && !math.IsInf(p.value, 0), "%+v", p)
		}
	})
}
