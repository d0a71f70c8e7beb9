package redact

import (
	"iter"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pmetric"
)

// RedactResource redacts a resource's attributes.
func (b *BatchRedactor) RedactResource(resource pcommon.Resource) {
	b.resourceBytes = b.redactParentAttributes(resource.Attributes())
}

// RedactScope redacts an instrumentation scope.
func (b *BatchRedactor) RedactScope(scope pcommon.InstrumentationScope) {
	scope.SetName(b.redactString(scope.Name(), site{}))
	scope.SetVersion(b.redactString(scope.Version(), site{}))
	b.scopeBytes = b.redactParentAttributes(scope.Attributes()) + len(scope.Name()) + len(scope.Version())
}

// redactParentAttributes returns the estimated size of the attributes.
func (b *BatchRedactor) redactParentAttributes(attributes pcommon.Map) int {
	if b.visitedBytes = 0; b.config.Capture == CaptureHeadersOnly {
		b.omitAttributes(attributes, nil)
	}
	b.redactAttributes(attributes)
	return b.visitedBytes
}

// redactItem runs the current phase on every string of a span or log record.
func (b *BatchRedactor) redactItem(it *pendingItem) {
	b.redactAttributes(it.getAttributes())
	if it.isLog {
		b.redactValue(it.record.Body(), site{name: "body"})
		it.record.SetEventName(b.redactString(it.record.EventName(), site{name: "event_name"}))
		it.record.SetSeverityText(b.redactString(it.record.SeverityText(), site{name: "severity_text"}))
		return
	}
	span := it.span
	span.SetName(b.redactString(span.Name(), site{name: "name"}))
	span.Status().SetMessage(b.redactString(span.Status().Message(), site{name: "status.message"}))
	span.TraceState().FromRaw(b.redactString(span.TraceState().AsRaw(), site{name: "trace_state"}))
	for _, event := range span.Events().All() {
		b.visitedBytes += entryOverheadBytes
		b.redactAttributes(event.Attributes())
		event.SetName(b.redactString(event.Name(), site{name: "event_name"}))
	}
	for _, link := range span.Links().All() {
		b.visitedBytes += 2 * entryOverheadBytes
		b.redactAttributes(link.Attributes())
		link.TraceState().FromRaw(b.redactString(link.TraceState().AsRaw(), site{name: "trace_state"}))
	}
}

// RedactMetric redacts a metric's metadata and the attributes of its data points and exemplars.
func (b *BatchRedactor) RedactMetric(metric pmetric.Metric) {
	metric.SetName(b.redactString(metric.Name(), site{}))
	metric.SetDescription(b.redactString(metric.Description(), site{}))
	b.redactAttributes(metric.Metadata())
	switch metric.Type() {
	case pmetric.MetricTypeGauge:
		redactDataPoints(b, metric.Gauge().DataPoints().All())
	case pmetric.MetricTypeSum:
		redactDataPoints(b, metric.Sum().DataPoints().All())
	case pmetric.MetricTypeHistogram:
		redactDataPoints(b, metric.Histogram().DataPoints().All())
	case pmetric.MetricTypeExponentialHistogram:
		redactDataPoints(b, metric.ExponentialHistogram().DataPoints().All())
	case pmetric.MetricTypeSummary:
		for _, point := range metric.Summary().DataPoints().All() {
			b.redactAttributes(point.Attributes())
		}
	case pmetric.MetricTypeEmpty:
	}
}

type dataPoint interface {
	Attributes() pcommon.Map
	Exemplars() pmetric.ExemplarSlice
}

func redactDataPoints[Point dataPoint](b *BatchRedactor, points iter.Seq2[int, Point]) {
	for _, point := range points {
		b.redactAttributes(point.Attributes())
		for _, exemplar := range point.Exemplars().All() {
			b.redactAttributes(exemplar.FilteredAttributes())
		}
	}
}
