// Package cost computes the cost of each item taken alone, and writes the part of it that the correlate stage
// allocates to the item.
package cost

import (
	"slices"

	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/cost/price"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

// Stage prices items. It is safe for concurrent use.
type Stage struct {
	prices *price.Table
	// extraTotalKeys are the configured attributes other than gen_ai.usage.cost.
	extraTotalKeys []string
	unpricedLogger *unpricedModelLogger
}

// New loads the price table. redact is applied to telemetry values before they are logged.
func New(config Config, logger *zap.Logger, redact func(string) string) (*Stage, error) {
	prices, err := price.New(config.Pricing)
	if err != nil {
		return nil, err
	}
	return &Stage{
		prices: prices,
		extraTotalKeys: slices.DeleteFunc(slices.Clone(config.Attributes), func(name string) bool {
			return name == attr.Cost
		}),
		unpricedLogger: &unpricedModelLogger{logger: logger, redact: redact},
	}, nil
}

// GetPrices returns the price table.
func (s *Stage) GetPrices() *price.Table { return s.prices }

func canHaveCost(it *item.Item) bool {
	return it.Kind == call.KindModel || it.Cost.HasTotal || it.Cost.HasEstimate || it.Cost.IsOutOfRange
}

// ComputeCosts sets the Pricing of each item.
func (s *Stage) ComputeCosts(items []*item.Item) {
	for _, it := range items {
		if canHaveCost(it) {
			it.Pricing = s.computeSpanCost(it)
		}
	}
}

// computeSpanCost returns, in order of precedence, a reported cost, a computed cost or the emitter's estimate.
func (s *Stage) computeSpanCost(it *item.Item) item.Pricing {
	c := &it.Cost
	var quote price.Quote
	var listedModel string
	if it.IsModelCall() {
		quote = s.prices.Quote(&it.Call)
		listedModel = s.findListedModel(it, &quote)
	}
	newPricing := func(amount call.Amount, source, entry string) item.Pricing {
		return item.Pricing{
			Standalone: amount, Allocated: amount, Source: source, Entry: entry, ListedModel: listedModel,
		}
	}
	isQuoted, isPricedUpstream := it.IsModelCall() && quote.Unpriced == "", c.HasTotal && c.Source != ""
	switch {
	case it.IsCostAtListPrice && quote.Discount > 0 && c.HasTotal && c.Total >= 0:
		return newPricing(call.NewAmount(c.Total*(1-quote.Discount)), attr.CostSourceConfigured, quote.Entry)
	case it.IsCostAtListPrice && isQuoted && quote.IsConfigured:
		return newPricing(convertQuote(&quote), attr.CostSourceConfigured, quote.Entry)
	case !isPricedUpstream && c.HasTotal && c.Total >= 0 && !it.IsDuplicate:
		return newPricing(call.NewAmount(c.Total), attr.CostSourceReported, "")
	case isQuoted && quote.IsConfigured && (!isPricedUpstream || c.Source == attr.CostSourceTable):
		return newPricing(convertQuote(&quote), attr.CostSourceConfigured, quote.Entry)
	case isPricedUpstream:
		pricing := newPricing(c.Amount, c.Source, c.Price)
		if c.HasStandalone {
			pricing.Standalone = call.NewAmount(c.Standalone)
		}
		// A duplicate keeps its difference unless correlation finds more spans of its call.
		if !it.IsDuplicate && !it.IsLog && !it.TraceID.IsEmpty() {
			pricing.Allocated = pricing.Standalone
		}
		return pricing
	case isQuoted:
		return newPricing(convertQuote(&quote), attr.CostSourceTable, quote.Entry)
	case c.Estimate > 0 && !it.IsDuplicate:
		return newPricing(call.NewAmount(c.Estimate), attr.CostSourceReported, "")
	}
	return item.Pricing{UnpricedReason: string(quote.Unpriced), ListedModel: listedModel}
}

// findListedModel returns the price entry of a call's model, even if the call has no valid token counts.
func (s *Stage) findListedModel(it *item.Item, quote *price.Quote) string {
	if quote.Unpriced != price.ReasonNoUsage && quote.Unpriced != price.ReasonInvalidUsage {
		return quote.Entry
	}
	withCounts := it.Call
	withCounts.Usage = call.Usage{HasCounts: true, Input: 1}
	return s.prices.Quote(&withCounts).Entry
}

// PriceCacheMiss returns what missedTokens of a call's input cost beyond the cache read rate. Those tokens were
// written to the cache again, or else charged as uncached input.
func (s *Stage) PriceCacheMiss(c *call.Call, missedTokens int64) (usd float64, isPriced bool) {
	withHit := *c
	usage := &withHit.Usage
	usage.CacheWrite = max(usage.CacheWrite-missedTokens, 0)
	usage.CacheWrite1h = max(usage.CacheWrite1h-missedTokens, 0)
	usage.CacheRead += missedTokens
	actual, expected := s.prices.Quote(c), s.prices.Quote(&withHit)
	if actual.Unpriced != "" || expected.Unpriced != "" {
		return 0, false
	}
	return actual.GetTotal() - expected.GetTotal(), true
}

func convertQuote(q *price.Quote) call.Amount {
	return call.Amount{
		Total: q.GetTotal(), Input: q.Input, CacheRead: q.CacheRead, CacheWrite: q.CacheWrite, Output: q.Output,
		CacheSaving: q.CacheSaving, HasTotal: true, HasBuckets: true,
	}
}
