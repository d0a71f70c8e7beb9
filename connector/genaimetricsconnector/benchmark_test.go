package genaimetricsconnector

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

// buildBenchmarkItems is a mix of 50 models and 50 tools, with as many attributes as recorded calls have.
func buildBenchmarkItems() []attributeMap {
	extra := attributeMap{attr.ConversationID: "7f3c2a9e-51b4-4d0a-9c55-0e8f6a1b2c3d"}
	for i := range 20 {
		extra[fmt.Sprint("vendor.attribute.", i)] = "a value of ordinary length"
	}
	items := make([]attributeMap, 0, 1000)
	for i := range cap(items) / 2 {
		name := fmt.Sprint("claude-sonnet-4-5-", i%50)
		items = append(items,
			chat.merge(extra).merge(attributeMap{
				attr.RequestModel: name, attr.ResponseModel: name, attr.InputTokens: 1000 + i,
				attr.ResponseID: fmt.Sprint("msg_", i),
			}),
			tool.merge(extra).merge(attributeMap{attr.ToolName: name, attr.ToolCallID: fmt.Sprint("toolu_", i)}))
	}
	return items
}

// BenchmarkConsumeTraces has one sender for each CPU of -cpu, and ten spans in each trace.
func BenchmarkConsumeTraces(b *testing.B) {
	r, items := newFixture(b, func(config *Config) { config.Dimensions = []string{"team"} }), buildBenchmarkItems()
	b.ResetTimer()
	b.RunParallel(func(iterations *testing.PB) {
		traces := buildSpans(items...)
		for iterations.Next() {
			firstID := lastSpanID.Add(uint64(len(items)))
			for i := range uint64(len(items)) {
				span := getSpan(traces, int(i))
				span.SetTraceID(spantest.NewTraceID(firstID + i/10))
				span.SetSpanID(spantest.NewSpanID(firstID + i))
			}
			r.sendTraces(traces)
		}
	})
	r.aggregator.releaseAll()
	b.StopTimer()
	actual := r.collectNextInterval()
	require.Equal(b, b.N*len(items), actual.sumAsInt(callsMetric)+actual.sumAsInt(toolsMetric))
	b.ReportMetric(float64(b.N*len(items))/b.Elapsed().Seconds(), "spans/s")
}

func BenchmarkConsumeLogs(b *testing.B) {
	r, logs := newFixture(b), buildRecords(buildBenchmarkItems()...)
	for at := pcommon.Timestamp(1); b.Loop(); at++ {
		for _, record := range logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().All() {
			record.SetObservedTimestamp(at)
		}
		r.sendLogs(logs)
	}
	b.ReportMetric(float64(b.N*logs.LogRecordCount())/b.Elapsed().Seconds(), "records/s")
}

func BenchmarkExportAtMaxSeries(b *testing.B) {
	r := newFixture(b)
	for i := range r.config.MaxSeries {
		r.sendTraces(buildSpans(chat.merge(attributeMap{attr.RequestModel: fmt.Sprint(i)}),
			tool.merge(attributeMap{attr.ToolName: fmt.Sprint(i)})))
	}
	require.Greater(b, len(r.collectNextInterval()), r.config.MaxSeries)
	r.next = consumertest.NewNop()
	for b.Loop() {
		require.NoError(b, r.exportMetrics(b.Context(), r.now, true))
	}
}
