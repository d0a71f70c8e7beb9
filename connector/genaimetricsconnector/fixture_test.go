package genaimetricsconnector

import (
	"maps"
	"math"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/metadata"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

const (
	costMetric   = "otelcol_genai.cost"
	callsMetric  = "otelcol_genai.model.calls"
	tokensMetric = "gen_ai.client.token.usage"
	toolsMetric  = "otelcol_genai.tool.calls"
	tolerance    = 1e-12
)

var lastSpanID atomic.Uint64

// attributeMap is the argument type of pcommon.Map.FromRaw.
type attributeMap map[string]any

func (a attributeMap) merge(more attributeMap) attributeMap {
	merged := maps.Clone(a)
	maps.Copy(merged, more)
	return merged
}

var (
	unpricedChat = attributeMap{
		attr.Dialect: "otel", attr.Operation: "chat", attr.Provider: "anthropic", attr.RequestModel: "sonnet",
		attr.InputTokens: 1000, attr.OutputTokens: 100,
	}
	chat = unpricedChat.merge(attributeMap{
		attr.CacheReadTokens: 600, attr.CacheWriteTokens: 100, attr.CostSource: attr.CostSourceTable,
		attr.Cost: 1.0, attr.CostInput: 0.4, attr.CostCacheRead: 0.1, attr.CostCacheWrite: 0.2, attr.CostOutput: 0.3,
	})
	tool = attributeMap{
		attr.Dialect: "otel", attr.Operation: "execute_tool", attr.ToolName: "linear__find", attr.ToolServer: "linear",
		attr.ToolOutcome: "ok",
	}
)

// newItem returns a client span of one second in trace 1, with a new span ID.
func newItem(attributes attributeMap) spantest.Item {
	return spantest.Item{
		TraceID: 1, SpanID: lastSpanID.Add(1), ParentID: math.MaxUint64, Kind: ptrace.SpanKindClient,
		End: time.Second, Attributes: attributes,
	}
}

// buildSpans returns a span for each set of attributes, in a resource that has a team.
func buildSpans(attributeSets ...attributeMap) ptrace.Traces {
	var items []spantest.Item
	for _, attributes := range attributeSets {
		items = append(items, newItem(attributes))
	}
	traces := spantest.BuildTraces(items...)
	traces.ResourceSpans().At(0).Resource().Attributes().PutStr("team", "sales")
	return traces
}

func getSpan(traces ptrace.Traces, i int) ptrace.Span {
	return traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans().At(i)
}

// buildRecords returns log records with no trace ID or span ID.
func buildRecords(attributeSets ...attributeMap) plog.Logs {
	var items []spantest.Item
	for _, attributes := range attributeSets {
		items = append(items, spantest.Item{End: time.Second, Attributes: attributes})
	}
	return spantest.BuildLogs(items...)
}

// connectorFixture runs a connector on a clock of its own.
type connectorFixture struct {
	*metricsConnector
	tb   testing.TB
	sink consumertest.MetricsSink
	now  time.Time
}

func newFixture(tb testing.TB, changes ...func(*Config)) *connectorFixture {
	tb.Helper()
	config := newDefaultConfig()
	config.NewSeriesDelay, config.CorrectionDelay = 0, 0
	for _, change := range changes {
		change(config)
	}
	r := &connectorFixture{tb: tb}
	var err error
	r.metricsConnector, err = newConnector(connectortest.NewNopSettings(metadata.Type), config, &r.sink)
	require.NoError(tb, err)
	r.now = time.Now()
	return r
}

func (r *connectorFixture) sendTraces(traces ptrace.Traces) {
	require.NoError(r.tb, r.ConsumeTraces(r.tb.Context(), traces))
}

func (r *connectorFixture) sendLogs(logs plog.Logs) {
	require.NoError(r.tb, r.ConsumeLogs(r.tb.Context(), logs))
}

// collectAfter returns the metrics that are exported after a delay.
func (r *connectorFixture) collectAfter(wait time.Duration) points {
	r.now = r.now.Add(wait)
	r.sink.Reset()
	require.NoError(r.tb, r.exportMetrics(r.tb.Context(), r.now, false))
	return listPoints(r.sink.AllMetrics()...)
}

func (r *connectorFixture) collectNextInterval() points { return r.collectAfter(r.config.Interval) }

type point struct {
	metric     string
	labels     attributeMap
	start, end pcommon.Timestamp
	// value is a counter's value or a histogram's sum.
	value   float64
	count   uint64
	buckets []uint64
}

type points []point

func listPoints(exports ...pmetric.Metrics) (found points) {
	for _, export := range exports {
		for _, m := range export.ResourceMetrics().At(0).ScopeMetrics().At(0).Metrics().All() {
			if m.Type() == pmetric.MetricTypeSum {
				for _, p := range m.Sum().DataPoints().All() {
					found = append(found, point{
						metric: m.Name(), labels: p.Attributes().AsRaw(), start: p.StartTimestamp(), end: p.Timestamp(),
						value: p.DoubleValue() + float64(p.IntValue()),
					})
				}
				continue
			}
			for _, p := range m.Histogram().DataPoints().All() {
				found = append(found, point{
					metric: m.Name(), labels: p.Attributes().AsRaw(), start: p.StartTimestamp(), end: p.Timestamp(),
					value: p.Sum(), count: p.Count(), buckets: p.BucketCounts().AsRaw(),
				})
			}
		}
	}
	return found
}

// selectPoints returns a metric's points that have the labels, which alternate with their values.
func (ps points) selectPoints(metric string, labels ...string) (found points) {
	for _, p := range ps {
		matches := p.metric == metric
		for i := 0; i < len(labels); i += 2 {
			matches = matches && p.labels[labels[i]] == labels[i+1]
		}
		if matches {
			found = append(found, p)
		}
	}
	return found
}

func (ps points) sumValues(metric string, labels ...string) (total float64) {
	for _, p := range ps.selectPoints(metric, labels...) {
		total += p.value
	}
	return total
}

// sumAsInt is sumValues for a metric of integers.
func (ps points) sumAsInt(metric string, labels ...string) int {
	return int(ps.sumValues(metric, labels...))
}
