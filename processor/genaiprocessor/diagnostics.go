package genaiprocessor

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/cost/price"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/diagnostics"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

// reportIncompleteCalls is the stage that counts the model calls without usage or a model.
func (p *genAIProcessor) reportIncompleteCalls(ctx context.Context, items []*item.Item) {
	for _, it := range items {
		if reason := diagnostics.FindReason(it); reason != "" {
			p.reportIncomplete(ctx, &it.SpanOrLog, reason)
		}
	}
}

func (p *genAIProcessor) reportIncomplete(ctx context.Context, spanOrLog *item.SpanOrLog, reason diagnostics.Reason) {
	p.telemetry.addToCounter(ctx, p.telemetry.ProcessorGenAiIncompleteItems, 1,
		attribute.String("scope", p.diagnostics.Report(spanOrLog, reason)), attribute.String("reason", string(reason)))
}

// logPriceDate logs the date of prices, as a warning if they are outdated at now.
func logPriceDate(logger *zap.Logger, prices *price.Table, now time.Time) {
	date := zap.String("as_of", prices.GetDate())
	if prices.IsOutdated(now) {
		logger.Warn("The list prices are outdated; create a table with `genai-runs prices` and set cost::price_file",
			date, zap.Int("max_age_days", price.MaxAgeDays))
		return
	}
	logger.Info("Using list prices", date)
}
