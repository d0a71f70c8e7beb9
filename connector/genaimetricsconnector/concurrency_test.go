package genaimetricsconnector

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

// Each call has a span, a duplicate with a negative difference, and a log record that has no trace ID, and so belongs
// to another shard. Two senders deliver each of them, while the export loop runs.
func TestConcurrentSignalsAndRedeliveriesCountOnce(t *testing.T) {
	const callCount = 500
	r := newFixture(t, func(config *Config) { config.CorrectionDelay, config.Dimensions = time.Hour, []string{"team"} })
	var spans, duplicates, records []spantest.Item
	for i := range uint64(callCount) {
		attributes := chat.merge(attributeMap{attr.InputTokens: 1000 + int(i), attr.ConversationID: fmt.Sprint(i % 7)})
		span := newItem(attributes).SetTraceID(i + 1)
		duplicate := newDuplicate(span, newDifference("other", -0.3, 0.05).merge(attributeMap{"team": "search"}))
		spans, duplicates = append(spans, span), append(duplicates, duplicate.SetTraceID(i+1))
		records = append(records, spantest.Item{End: time.Second, Attributes: attributes})
	}
	var senders sync.WaitGroup
	for range 2 {
		senders.Go(func() {
			for i := range callCount {
				assert.NoError(t, r.ConsumeTraces(t.Context(), spantest.BuildTraces(spans[i])))
				assert.NoError(t, r.ConsumeTraces(t.Context(), spantest.BuildTraces(duplicates[i])))
			}
		})
		senders.Go(func() {
			for i := range callCount {
				assert.NoError(t, r.ConsumeLogs(t.Context(), spantest.BuildLogs(records[callCount-1-i])))
			}
		})
	}
	for range 10 {
		r.collectNextInterval()
	}
	senders.Wait()

	actual := r.collectAfter(2 * time.Hour)
	assert.Equal(t, callCount, actual.sumAsInt(callsMetric))
	assert.Equal(t, callCount, actual.sumAsInt(callsMetric, "team", "search"))
	assert.InDelta(t, 0.75*callCount, actual.sumValues(costMetric, attr.RequestModel, "sonnet"), 1e-9)
}

func TestHeldMeasurementsAreBounded(t *testing.T) {
	const callCount = maxHeldMeasurements + 10
	r, traces := newFixture(t, func(config *Config) { config.CorrectionDelay = time.Hour }), buildSpans(tool)
	for range callCount {
		getSpan(traces, 0).SetSpanID(spantest.NewSpanID(lastSpanID.Add(1)))
		r.sendTraces(traces)
	}
	assert.Equal(t, 10, r.collectNextInterval().sumAsInt(toolsMetric))
	assert.Equal(t, callCount, r.collectAfter(2*time.Hour).sumAsInt(toolsMetric))
}
