package cost

import (
	"cmp"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/cost/price"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

var detailAttributes = [...]string{
	attr.CostInput, attr.CostCacheRead, attr.CostCacheWrite, attr.CostOutput, attr.CostCacheSaving, attr.CostSource,
	attr.CostPrice, attr.CostUnpriced, attr.CostStandalone,
}

// WriteCosts writes each item's allocated cost, and returns the number of unpriced calls by reason.
func (s *Stage) WriteCosts(items []*item.Item) (unpricedCounts map[price.Reason]int64) {
	for _, it := range items {
		if !canHaveCost(it) {
			continue
		}
		s.writeCost(it)
		reason := price.Reason(it.Pricing.UnpricedReason)
		if reason == "" || it.IsDuplicate {
			continue
		}
		if unpricedCounts == nil {
			unpricedCounts = map[price.Reason]int64{}
		}
		unpricedCounts[reason]++
		if reason == price.ReasonUnknownModel || reason == price.ReasonUnknownHost || reason == price.ReasonNoRate {
			s.unpricedLogger.logOnce(&it.Call, reason)
		}
	}
	return unpricedCounts
}

// writeCost replaces the item's cost attributes with its allocated cost, or removes them if that is unknown.
func (s *Stage) writeCost(it *item.Item) {
	attributes, pricing, cost := it.Attributes, &it.Pricing, it.Pricing.Allocated
	if it.Cost.HasEstimate && it.Kind != call.KindModel && it.Kind != call.KindTool && !it.IsLog {
		// A later collector, which may not see the calls, must not count a wrapper's estimate either.
		attributes.Remove(attr.CostEstimate)
	}
	hasEqualTotal := it.Cost.HasTotal && cost.HasTotal && call.IsNegligible(cost.Total-it.Cost.Total)
	if hasEqualTotal && it.Cost.Source != "" && it.Cost.Source == pricing.Source {
		s.copyTotal(it, it.Cost.Amount)
		return
	}
	isUnpriced := !cost.HasTotal && pricing.UnpricedReason != "" && !it.IsDuplicate
	if it.Cost.Source != "" || it.Cost.Unpriced != "" && !isUnpriced {
		for _, key := range detailAttributes {
			attributes.Remove(key)
		}
	}
	if it.Cost.HasTotal && !hasEqualTotal || it.Cost.IsOutOfRange {
		it.PreserveOriginal(attr.Cost)
	}
	s.copyTotal(it, cost)
	if isUnpriced {
		attributes.PutStr(attr.CostUnpriced, pricing.UnpricedReason)
	}
	if !cost.HasTotal {
		return
	}
	attributes.PutDouble(attr.Cost, cost.Total)
	if cost.HasBuckets {
		attributes.PutDouble(attr.CostInput, cost.Input)
		attributes.PutDouble(attr.CostCacheRead, cost.CacheRead)
		attributes.PutDouble(attr.CostCacheWrite, cost.CacheWrite)
		attributes.PutDouble(attr.CostOutput, cost.Output)
		if cost.CacheSaving != 0 {
			attributes.PutDouble(attr.CostCacheSaving, cost.CacheSaving)
		}
	}
	attributes.PutStr(attr.CostSource, cmp.Or(pricing.Source, attr.CostSourceReported))
	if pricing.Entry != "" {
		attributes.PutStr(attr.CostPrice, pricing.Entry)
	}
	if pricing.IsAdjusted && pricing.Standalone.HasTotal {
		attributes.PutDouble(attr.CostStandalone, pricing.Standalone.Total)
	}
}

// copyTotal writes the total to each of extraTotalKeys, so that their sums are also correct.
func (s *Stage) copyTotal(it *item.Item, cost call.Amount) {
	for _, key := range s.extraTotalKeys {
		if value, found := it.Attributes.Get(key); found && (!cost.HasTotal || value.Double() != cost.Total) {
			it.PreserveOriginal(key)
		}
		if cost.HasTotal {
			it.Attributes.PutDouble(key, cost.Total)
		}
	}
}
