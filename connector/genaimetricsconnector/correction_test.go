package genaimetricsconnector

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

func newDuplicate(primary spantest.Item, attributes attributeMap) spantest.Item {
	return newItem(attributes.merge(attributeMap{
		attr.Duplicate: true, attr.DuplicateOf: spantest.NewSpanID(primary.SpanID).String(),
	}))
}

func newHoldingFixture(t *testing.T, dimensions ...string) *connectorFixture {
	t.Helper()
	return newFixture(t, func(config *Config) {
		config.CorrectionDelay, config.Interval, config.Dimensions = 10*time.Second, time.Second, dimensions
	})
}

// collectAfterDelay returns the export that follows the correction delay.
func (r *connectorFixture) collectAfterDelay() points { return r.collectAfter(time.Minute) }

func TestCorrectionWithinTheDelayIsExact(t *testing.T) {
	primary := newItem(chat)
	correction := newDuplicate(primary, newDifference("another-spelling", -0.3, 0.05)).
		RemoveAttributes(attr.InputTokens).AddAttributes(attributeMap{attr.OutputTokens: 400})
	for _, items := range [][]spantest.Item{{primary, correction}, {correction, primary}} {
		r := newHoldingFixture(t)
		r.sendTraces(spantest.BuildTraces(items[0]))
		assert.Empty(t, r.collectAfter(3*time.Second))
		r.sendTraces(spantest.BuildTraces(items[1]))
		actual := r.collectAfterDelay()
		assert.InDelta(t, 0.75, actual.sumValues(costMetric, attr.RequestModel, "sonnet"), tolerance)
		assert.InDelta(t, 0.1, actual.sumValues(costMetric, labelCostBucket, "input"), tolerance)
		assert.Equal(t, 1, actual.sumAsInt(callsMetric))
		assert.Equal(t, 500, actual.sumAsInt(tokensMetric, labelTokenType, "output"))
		assert.Empty(t, actual.selectPoints(costMetric, attr.RequestModel, "another-spelling"))
	}
}

func TestClientTimeoutReplacesTheServersSuccess(t *testing.T) {
	r, server := newHoldingFixture(t), newItem(tool)
	client := newDuplicate(server, tool.merge(attributeMap{attr.ToolOutcome: attr.OutcomeTimeout}))
	r.sendTraces(spantest.BuildTraces(server))
	r.sendTraces(spantest.BuildTraces(client.SetTimeRange(0, 30*time.Second)))
	actual := r.collectAfterDelay()
	assert.Equal(t, 1, actual.sumAsInt(toolsMetric))
	assert.Equal(t, 1, actual.sumAsInt(toolsMetric, attr.ToolOutcome, attr.OutcomeTimeout))
	assert.Equal(t, 30, actual.sumAsInt("gen_ai.execute_tool.duration"))
}

func TestLogRecordPricesASpanThatHasNoModel(t *testing.T) {
	r := newHoldingFixture(t)
	r.sendTraces(buildSpans(unpricedChat.merge(attributeMap{attr.RequestModel: "", attr.CostUnpriced: "no_model"})))
	r.sendLogs(buildRecords(chat))
	actual := r.collectAfterDelay()
	assert.Equal(t, 1, actual.sumAsInt(callsMetric, attr.RequestModel, "sonnet"))
	assert.Equal(t, 1, actual.sumAsInt(callsMetric))
	assert.InDelta(t, 1, actual.sumValues(costMetric), tolerance)
	assert.Empty(t, actual.selectPoints("otelcol_genai.unpriced.calls"))
}

func TestFirstDimensionValueOfATraceIsInherited(t *testing.T) {
	r := newHoldingFixture(t, "team.name")
	for _, attributes := range []attributeMap{{"team.name": "first"}, {"team.name": "second"}, chat} {
		r.sendTraces(spantest.BuildTraces(newItem(attributes)))
	}
	assert.Equal(t, 1, r.collectAfterDelay().sumAsInt(callsMetric, "team.name", "first"))
}

func TestRunMetricsTakeDimensionsFromAnySpanOfTheTrace(t *testing.T) {
	r := newHoldingFixture(t, "team.name", "user.id")
	newAgent := func(name string, cost float64) spantest.Item {
		return newItem(attributeMap{attr.Operation: "invoke_agent", attr.AgentName: name, attr.AgentCost: cost})
	}
	root := newItem(attributeMap{
		"team.name": "search", attr.TotalCost: 1.0, attr.TotalModelCalls: 1, attr.TotalToolCalls: 3,
		attr.Anomalies: []any{attr.AnomalyCacheMiss},
	}).SetParent(0).SetTimeRange(0, 7*time.Second)
	cacheMiss := chat.merge(attributeMap{
		attr.Anomalies: []any{attr.AnomalyCacheMiss}, attr.CacheMissReason: "expired", attr.CacheMissCost: 0.125,
	})
	r.sendTraces(spantest.BuildTraces(newItem(attributeMap{"user.id": "u7"}), newItem(cacheMiss)))
	r.sendTraces(spantest.BuildTraces(newAgent("researcher", 0.75), newAgent("lead", 0.25), root))
	r.sendTraces(spantest.BuildTraces(newItem(root.Attributes).SetParent(0).SetTimeRange(0, 7*time.Second)))

	actual := r.collectAfterDelay()
	for metric, expected := range map[string]float64{
		costMetric: 1, "otelcol_genai.run.cost": 1, "otelcol_genai.run.model_calls": 1,
		"otelcol_genai.run.tool_calls": 3,
		"otelcol_genai.run.duration":   7, "otelcol_genai.agent.cost": 1, "otelcol_genai.anomalies": 1,
		"otelcol_genai.cache_miss.cost": 0.125,
	} {
		assert.InDelta(t, expected, actual.sumValues(metric, "team.name", "search", "user.id", "u7"), tolerance, metric)
	}
	assert.InDelta(t, 0.75, actual.sumValues("otelcol_genai.agent.cost", attr.AgentName, "researcher"), tolerance)
	assert.Len(t, actual.selectPoints("otelcol_genai.anomalies", labelAnomaly, attr.AnomalyCacheMiss), 1)
	assert.Len(t, actual.selectPoints("otelcol_genai.cache_miss.cost", attr.CacheMissReason, "expired"), 1)
}

func TestInferenceMetrics(t *testing.T) {
	const prefix = "gen_ai.client.inference."
	r := newFixture(t, func(config *Config) { config.InferenceMetrics = true })
	r.sendTraces(buildSpans(
		chat.merge(attributeMap{attr.AudioInputTokens: 300, attr.ReasoningTokens: 40}),
		unpricedChat.merge(attributeMap{attr.Operation: attr.OperationEmbeddings})))
	actual := r.collectNextInterval()
	for suffix, expected := range map[string]int{
		"usage.input_tokens": 1000, "usage.output_tokens": 100, "usage.cache_read.input_tokens": 600,
		"usage.cache_write.input_tokens": 100, "usage.reasoning.output_tokens": 40,
		"operation.input_tokens": 1000, "operation.output_tokens": 100, "duration": 1,
	} {
		assert.Equal(t, expected, actual.sumAsInt(prefix+suffix), suffix)
	}
	assert.Equal(t, 300, actual.sumAsInt(prefix+"usage.input_tokens", labelModality, "audio"))
	assert.Equal(t, 1, actual.sumAsInt("gen_ai.client.embeddings.duration"))
}
