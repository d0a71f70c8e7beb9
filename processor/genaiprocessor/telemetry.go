package genaiprocessor

import (
	"context"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/cost/price"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/metadata"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// telemetry records the stages' per-batch counts as the processor's internal metrics.
type telemetry struct {
	*metadata.TelemetryBuilder
}

func newTelemetry(settings component.TelemetrySettings) (*telemetry, error) {
	builder, err := metadata.NewTelemetryBuilder(settings)
	return &telemetry{builder}, err
}

func (*telemetry) addToCounter(
	ctx context.Context, counter metric.Int64Counter, amount int64, labels ...attribute.KeyValue,
) {
	if amount > 0 {
		counter.Add(ctx, amount, metric.WithAttributes(labels...))
	}
}

func (t *telemetry) countStoreEvents(ctx context.Context, store *tracestore.Store) {
	earlyEvictions, truncatedScans := store.TakeCounts()
	t.addToCounter(ctx, t.ProcessorGenAiEarlyEvictions, earlyEvictions)
	t.addToCounter(ctx, t.ProcessorGenAiTruncatedScans, truncatedScans)
}

func (t *telemetry) countUnpricedCalls(ctx context.Context, counts map[price.Reason]int64) {
	for reason, calls := range counts {
		t.addToCounter(ctx, t.ProcessorGenAiUnpricedCalls, calls, attribute.String("reason", string(reason)))
	}
}

func (p *genAIProcessor) reportRedaction(ctx context.Context, report redact.Report) {
	for _, recovered := range report.Panics {
		p.reportPanic(ctx, "redact", recovered.Value, recovered.Stack)
	}
	t := p.telemetry
	t.addToCounter(ctx, t.ProcessorGenAiOversized, report.Oversized)
	t.addToCounter(ctx, t.ProcessorGenAiPropagationEvictions, report.EvictedValues)
	t.addToCounter(ctx, t.ProcessorGenAiTruncations, report.Truncated)
	t.addToCounter(ctx, t.ProcessorGenAiValuesReplaced, report.Replaced)
	for rule, findings := range report.Findings {
		t.addToCounter(ctx, t.ProcessorGenAiRedactions, findings, attribute.String("rule", rule))
	}
}
