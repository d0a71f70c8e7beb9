package series

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pmetric"
)

var epoch = time.Unix(1_800_000_000, 0)

func newTestGroup(isDelta bool, metric Metric) *Group {
	settings := Settings{
		Labels: []string{"name"}, IsDelta: isDelta, MaxSeries: 1,
		Interval: 10 * time.Second, NewSeriesDelay: 4 * time.Second, Expiration: 30 * time.Second,
	}
	return NewStore(settings, epoch).AddFamily(Family{Status: "status", Metrics: []Metric{metric}})
}

func collectAt(g *Group, second int) (Batch, pmetric.MetricSlice) {
	batch, metrics := g.store.Collect(epoch.Add(time.Duration(second)*time.Second), false), pmetric.NewMetricSlice()
	batch.AppendTo(metrics)
	return batch, metrics
}

func TestSchedule(t *testing.T) {
	for isDelta, expected := range map[bool]map[int]int64{false: {1: 0, 5: 7, 10: 7, 20: 7, 30: 7}, true: {10: 7}} {
		g := newTestGroup(isDelta, Metric{Name: "count"})
		s := g.GetSeries(Key{}.Append("a"), "")
		s.Record(0, 0, 7)
		actual := map[int]int64{}
		for second := 1; second <= 60; second++ {
			if batch, metrics := collectAt(g, second); !batch.IsEmpty() {
				actual[second] = metrics.At(0).Sum().DataPoints().At(0).IntValue()
			}
		}
		assert.Equal(t, expected, actual)
		assert.False(t, s.DeferExpiration())
	}
}

func TestHistogramBoundsAreInclusiveAndSurviveARefusal(t *testing.T) {
	g := newTestGroup(true, Metric{
		Name: "size", Bounds: []float64{1, 4}, VariantLabel: "side", Variants: []string{"in", "out"},
	})
	for _, value := range []float64{0, 1, 4, 5} {
		g.GetSeries(Key{}.Append("a"), "ok").Record(0, 1, value)
	}
	refused, _ := collectAt(g, 10)
	refused.RestoreDeltas()

	_, metrics := collectAt(g, 20)
	points := metrics.At(0).Histogram().DataPoints()
	require.Equal(t, 1, points.Len(), "a delta of nothing is left out")
	assert.Equal(t, []uint64{2, 1, 1}, points.At(0).BucketCounts().AsRaw())
	assert.Equal(t, map[string]any{"name": "a", "status": "ok", "side": "out"}, points.At(0).Attributes().AsRaw())
	assert.True(t, epoch.Equal(points.At(0).StartTimestamp().AsTime()))
}

func TestOverflowSeriesKeepTheStatus(t *testing.T) {
	g := newTestGroup(false, Metric{Name: "count"})
	first, second := g.GetSeries(Key{}.Append("a"), "ok"), g.GetSeries(Key{}.Append("b"), "ok")
	assert.NotSame(t, first, second)
	assert.Same(t, first, g.GetSeries(Key{}.Append("a"), "ok"))
	assert.Same(t, second, g.GetSeries(Key{}.Append("c"), "ok"))
	assert.NotSame(t, second, g.GetSeries(Key{}.Append("c"), "error"))
	assert.EqualValues(t, 3, g.store.TakeOverflowCount())
}

func TestEnforceMonotonicity(t *testing.T) {
	for _, testCase := range []struct{ totals, expected []float64 }{
		{[]float64{5, 6, 4}, []float64{5, 6, 4}},
		{[]float64{1, 4, 4}, []float64{4, 4, 4}},
		{[]float64{1, 5, 4}, []float64{4, 4, 4}},
		{[]float64{0, 10, 6}, []float64{4, 7, 5}},
	} {
		enforceMonotonicity(testCase.totals, []float64{4, 4, 4})
		assert.Equal(t, testCase.expected, testCase.totals)
	}
}
