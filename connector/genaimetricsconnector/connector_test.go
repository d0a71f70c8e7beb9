package genaimetricsconnector

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/metric/metricdata/metricdatatest"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/metadata"
	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/metadatatest"
	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/series"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

func startBothSignals(
	t *testing.T, settings connector.Settings, config *Config,
) (connector.Traces, connector.Logs, *consumertest.MetricsSink) {
	t.Helper()
	factory, sink := NewFactory(), new(consumertest.MetricsSink)
	traces, err := factory.CreateTracesToMetrics(t.Context(), settings, config, sink)
	require.NoError(t, err)
	logs, err := factory.CreateLogsToMetrics(t.Context(), settings, config, sink)
	require.NoError(t, err)
	require.NoError(t, traces.Start(t.Context(), componenttest.NewNopHost()))
	require.NoError(t, logs.Start(t.Context(), componenttest.NewNopHost()))
	return traces, logs, sink
}

func listLatestPoints(sink *consumertest.MetricsSink) points {
	exports := sink.AllMetrics()
	return listPoints(exports[max(len(exports)-1, 0):]...)
}

func TestFirstCallFollowsAZeroWithin15Seconds(t *testing.T) {
	for _, phase := range []time.Duration{0, 3100 * time.Millisecond, 9999 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			traces, logs, sink := startBothSignals(t, connectortest.NewNopSettings(metadata.Type), newDefaultConfig())
			wait := func(d time.Duration) points {
				time.Sleep(d)
				synctest.Wait()
				return listLatestPoints(sink)
			}
			assert.Empty(t, wait(phase))
			require.NoError(t, traces.ConsumeTraces(t.Context(), buildSpans(chat)))

			zeros := wait(pollInterval)
			require.Len(t, zeros.selectPoints(costMetric), len(costBuckets))
			for _, p := range append(zeros, wait(13*time.Second)...) {
				assert.Zero(t, p.value+float64(p.count), p.metric)
				assert.LessOrEqual(t, p.start, p.end)
			}
			first := wait(1500 * time.Millisecond)
			assert.InDelta(t, 1, first.sumValues(costMetric), tolerance)
			assert.Equal(t, zeros[0].start, first[0].start)

			require.NoError(t, traces.ConsumeTraces(t.Context(), buildSpans(chat)))
			assert.InDelta(t, 2, wait(21*time.Second).sumValues(costMetric), tolerance)
			require.NoError(t, errors.Join(traces.Shutdown(t.Context()), logs.Shutdown(t.Context())))
		})
	}
}

func TestSignalsShareStateAndShutdownFlushes(t *testing.T) {
	telemetry := componenttest.NewTelemetry()
	config := newDefaultConfig()
	config.MaxSeries = 1
	traces, logs, sink := startBothSignals(t, metadatatest.NewSettings(telemetry), config)

	batch := buildSpans(chat, tool, tool.merge(attributeMap{attr.ToolName: "other"}))
	var senders sync.WaitGroup
	for range 8 {
		senders.Go(func() { assert.NoError(t, traces.ConsumeTraces(t.Context(), batch)) })
	}
	senders.Wait()
	require.NoError(t, errors.Join(traces.Shutdown(t.Context()), traces.Shutdown(t.Context())))
	require.NoError(t, logs.ConsumeLogs(t.Context(), buildRecords(chat, chat)))
	require.NoError(t, logs.Shutdown(t.Context()))

	assert.Zero(t, listPoints(sink.AllMetrics()[0]).sumValues(costMetric))
	assert.InDelta(t, 2, listLatestPoints(sink).sumValues(costMetric), tolerance)
	metadatatest.AssertEqualGenAiMetricsSkipped(t, telemetry, []metricdata.DataPoint[int64]{
		{Value: 21, Attributes: attribute.NewSet(attribute.String("reason", "resent"))},
		{Value: 1, Attributes: attribute.NewSet(attribute.String("reason", "twin"))},
	}, metricdatatest.IgnoreTimestamp())
	metadatatest.AssertEqualGenAiMetricsOverflows(t, telemetry, []metricdata.DataPoint[int64]{{Value: 1}},
		metricdatatest.IgnoreTimestamp())
	require.NoError(t, telemetry.Shutdown(t.Context()))
}

func TestDeltas(t *testing.T) {
	r := newFixture(t, func(config *Config) {
		config.Temporality, config.NewSeriesDelay = TemporalityDelta, time.Minute
	})
	r.sendTraces(buildSpans(chat, chat))
	assert.Empty(t, r.collectAfter(time.Second))
	first := r.collectNextInterval()
	assert.InDelta(t, 2, first.sumValues(costMetric), tolerance)
	metric := r.sink.AllMetrics()[0].ResourceMetrics().At(0).ScopeMetrics().At(0).Metrics().At(0)
	assert.Equal(t, pmetric.AggregationTemporalityDelta, metric.Sum().AggregationTemporality())

	r.sendTraces(buildSpans(chat))
	r.next, r.now = consumertest.NewErr(errors.New("the queue is full")), r.now.Add(time.Minute)
	require.Error(t, r.exportMetrics(t.Context(), r.now, false))
	r.next = &r.sink
	r.sendTraces(buildSpans(chat, chat))
	second := r.collectNextInterval()
	assert.InDelta(t, 3, second.sumValues(costMetric), tolerance, "a refused delta is not lost")
	assert.Equal(t, 3300, second.sumAsInt(tokensMetric))
	assert.Equal(t, first[0].end, second[0].start)
	assert.Empty(t, r.collectNextInterval())
}

func TestOverflowKeepsTotals(t *testing.T) {
	r := newFixture(t, func(config *Config) { config.MaxSeries = 5 })
	for i := range 100 {
		name := fmt.Sprint("name-", i)
		r.sendTraces(buildSpans(chat.merge(attributeMap{attr.RequestModel: name, attr.ErrorType: name}),
			tool.merge(attributeMap{attr.ToolName: name, attr.ToolOutcome: "error"})))
	}
	actual := r.collectNextInterval()
	assert.InDelta(t, 100, actual.sumValues(costMetric), 1e-9)
	assert.Equal(t, 100, actual.sumAsInt(callsMetric))
	assert.Len(t, actual.selectPoints(callsMetric), 5+16+1, "the overflow series are limited too")

	tools := actual.selectPoints(toolsMetric)
	require.Len(t, tools, 6)
	assert.Equal(t, attributeMap{series.OverflowLabel: true, attr.ToolOutcome: "error"}, tools[5].labels)
	assert.InDelta(t, 95, tools[5].value, 0)
}

func TestIdleSeriesExpire(t *testing.T) {
	r := newFixture(t, func(config *Config) { config.MaxSeries = 1 })
	r.sendTraces(buildSpans(chat, chat))
	first := r.collectNextInterval()
	assert.Equal(t, 2, r.collectAfter(59*time.Minute).sumAsInt(callsMetric))
	assert.Empty(t, r.collectAfter(time.Minute))

	// Neither a late log record nor a late correction may reach the expired series.
	r.sendLogs(buildRecords(chat.merge(attributeMap{attr.CostSource: attr.CostSourceReported})))
	r.sendTraces(buildSpans(newDifference("other", -0.25, 0), chat.merge(attributeMap{attr.RequestModel: "other"})))
	actual := r.collectNextInterval()
	assert.Equal(t, 1, actual.sumAsInt(callsMetric, attr.RequestModel, "other"),
		"the expired series no longer counts toward max_series")
	assert.InDelta(t, 0.75, actual.sumValues(costMetric), tolerance)
	assert.Greater(t, actual[0].start, first[0].end)
}
