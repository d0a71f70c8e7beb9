package series

import (
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pmetric"
)

// Batch holds the values of one export.
type Batch struct {
	isDelta bool
	time    time.Time
	// samples is ordered so that the samples of one group are adjacent.
	samples []sample
}

// sample is a snapshot of a series. Its slices are read-only.
type sample struct {
	series           *Series
	start            time.Time
	previous, totals []float64 // The cumulative values at the previous export and at this one.
}

// IsEmpty reports whether there is nothing to export.
func (b Batch) IsEmpty() bool {
	return len(b.samples) == 0
}

// RestoreDeltas includes b's deltas in the next export, after b failed to export. It does nothing if b is cumulative.
func (b Batch) RestoreDeltas() {
	if !b.isDelta {
		return
	}
	for _, s := range b.samples {
		s.series.exported, s.series.start = s.previous, s.start
	}
}

// AppendTo appends the batch to metrics.
func (b Batch) AppendTo(metrics pmetric.MetricSlice) {
	for rest := b.samples; len(rest) > 0; {
		g := rest[0].series.group
		end := slices.IndexFunc(rest, func(s sample) bool { return s.series.group != g })
		if end < 0 {
			end = len(rest)
		}
		for i := range g.family.Metrics {
			b.appendMetric(metrics, &g.family.Metrics[i], g.offsets[i], rest[:end])
		}
		rest = rest[end:]
	}
}

func (b Batch) appendMetric(metrics pmetric.MetricSlice, m *Metric, offset int, samples []sample) {
	output, pointCount := b.newMetric(m), 0
	values := make([]float64, m.getPointWidth())
	for _, s := range samples {
		for variant := range m.countPoints() {
			startIndex := offset + variant*m.getPointWidth()
			copy(values, s.totals[startIndex:])
			if b.isDelta {
				for i := range values {
					values[i] -= s.previous[startIndex+i]
				}
				if sumValues(values) == 0 {
					continue
				}
			}
			point := appendPoint(output, m, values)
			point.SetStartTimestamp(pcommon.NewTimestampFromTime(s.start))
			point.SetTimestamp(pcommon.NewTimestampFromTime(b.time))
			s.series.putLabels(point.Attributes())
			if m.Variants != nil {
				point.Attributes().PutStr(m.VariantLabel, m.Variants[variant])
			}
			pointCount++
		}
	}
	if pointCount > 0 {
		output.MoveTo(metrics.AppendEmpty())
	}
}

func (b Batch) newMetric(m *Metric) pmetric.Metric {
	output := pmetric.NewMetric()
	output.SetName(m.Name)
	output.SetUnit(m.Unit)
	output.SetDescription(m.Description)
	temporality := pmetric.AggregationTemporalityCumulative
	if b.isDelta {
		temporality = pmetric.AggregationTemporalityDelta
	}
	if m.Bounds != nil {
		output.SetEmptyHistogram().SetAggregationTemporality(temporality)
	} else {
		output.SetEmptySum().SetAggregationTemporality(temporality)
		output.Sum().SetIsMonotonic(true)
	}
	return output
}

type dataPoint interface {
	Attributes() pcommon.Map
	SetStartTimestamp(pcommon.Timestamp)
	SetTimestamp(pcommon.Timestamp)
}

func appendPoint(output pmetric.Metric, m *Metric, values []float64) dataPoint {
	if m.Bounds == nil {
		point := output.Sum().DataPoints().AppendEmpty()
		if m.IsCost {
			point.SetDoubleValue(values[0])
		} else {
			point.SetIntValue(int64(values[0]))
		}
		return point
	}
	point := output.Histogram().DataPoints().AppendEmpty()
	point.SetSum(values[0])
	point.SetCount(uint64(sumValues(values[1:])))
	point.ExplicitBounds().FromRaw(m.Bounds)
	point.BucketCounts().EnsureCapacity(len(values) - 1)
	for _, count := range values[1:] {
		point.BucketCounts().Append(uint64(count))
	}
	return point
}

func (s *Series) putLabels(attributes pcommon.Map) {
	labels := s.group.labels
	if s.overflow {
		labels = labels[len(labels)-1:] // An overflow series keeps only the Family.Status label.
		attributes.PutBool(OverflowLabel, true)
	}
	attributes.EnsureCapacity(len(labels) + 1)
	rest := s.key
	for _, label := range labels {
		var value string
		// Family.Labels come last, so they overwrite a configured dimension with the same name.
		if value, rest, _ = strings.Cut(rest, separator); value != "" {
			attributes.PutStr(label, value)
		}
	}
}
