package run

import (
	"cmp"
	"math"
	"strconv"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// CostTotal is a sum of costs, with the number of unpriced calls.
type CostTotal struct {
	// USD is nil until some record has a cost: an unpriced call is never $0.
	USD           *float64 `json:"cost_usd"`
	UnpricedCalls int      `json:"unpriced_calls"`
	// IsDerived is true if any of it was computed from token counts and prices, not reported.
	IsDerived bool `json:"cost_derived"`
}

// Add adds a record's cost, including the cost difference that a duplicate carries.
func (s *CostTotal) Add(r *runrecord.Record) {
	switch {
	case r.Cost != nil:
		isDerived := r.Cost.Source == attr.CostSourceTable || r.Cost.Source == attr.CostSourceConfigured
		s.Merge(CostTotal{USD: &r.Cost.USD, IsDerived: isDerived})
	case r.IsModelCall():
		s.UnpricedCalls++
	}
}

// Merge adds another sum.
func (s *CostTotal) Merge(other CostTotal) {
	s.UnpricedCalls += other.UnpricedCalls
	s.IsDerived = s.IsDerived || other.IsDerived
	if other.USD != nil {
		if s.USD == nil {
			s.USD = new(float64)
		}
		*s.USD += *other.USD
	}
}

// Usage totals the calls of one model. Tokens are never added across models, whose tokenizers differ.
type Usage struct {
	Model    string `json:"model"`
	Calls    int    `json:"calls"`
	Failures int    `json:"failures"`
	CostTotal
	Tokens runrecord.Tokens `json:"tokens"`
	// CacheHitRate is the share of input tokens that were read from the cache.
	CacheHitRate float64 `json:"cache_hit_rate"`
	CacheTotal
}

// CacheTotal is the effect of prompt caching on cost.
type CacheTotal struct {
	// CacheSaving is the cost without caching, less the actual cost. Cache writes can make it negative.
	CacheSaving float64 `json:"cache_saving_usd"`
	CacheMisses int     `json:"cache_misses"`
	// CacheMissUSD is the cost of the cache misses in excess of the cache read rate.
	CacheMissUSD float64 `json:"cache_miss_usd"`
}

// MergeCache adds another total.
func (c *CacheTotal) MergeCache(other CacheTotal) {
	c.CacheSaving += other.CacheSaving
	c.CacheMisses += other.CacheMisses
	c.CacheMissUSD += other.CacheMissUSD
}

// GetUsageKey returns the Usage.Model that r belongs to. isCounted is false if r has no usage or cost.
func GetUsageKey(r *runrecord.Record) (name string, isCounted bool) {
	if r.Model == nil {
		return "(no model)", r.Cost != nil
	}
	return cmp.Or(r.Model.Name, "(unknown)"), r.IsModelCall() || r.Cost != nil
}

// Add counts a record of the model.
func (u *Usage) Add(r *runrecord.Record) {
	u.CostTotal.Add(r)
	if r.Cost != nil {
		u.CacheSaving += r.Cost.CacheSaving
	}
	if r.CacheMiss != nil {
		u.MergeCache(CacheTotal{CacheMisses: 1, CacheMissUSD: r.CacheMiss.USD})
	}
	if !r.IsModelCall() {
		return
	}
	u.Calls++
	if !r.OK {
		u.Failures++
	}
	if r.Model.Tokens != nil {
		u.addTokens(r.Model.Tokens)
	}
}

// MergeUsage adds other calls of the model.
func (u *Usage) MergeUsage(other *Usage) {
	u.Calls, u.Failures = u.Calls+other.Calls, u.Failures+other.Failures
	u.Merge(other.CostTotal)
	u.MergeCache(other.CacheTotal)
	u.addTokens(&other.Tokens)
}

func (u *Usage) addTokens(tokens *runrecord.Tokens) {
	u.Tokens.Input += tokens.Input
	u.Tokens.CacheRead += tokens.CacheRead
	u.Tokens.CacheWrite += tokens.CacheWrite
	u.Tokens.Output += tokens.Output
	u.Tokens.Reasoning += tokens.Reasoning
	u.CacheHitRate = float64(u.Tokens.CacheRead) / float64(max(u.Tokens.Input, 1))
}

// FormatUSD formats usd with at least two significant digits, so that a nonzero cost is never shown as $0.
func FormatUSD(usd float64) string {
	sign, size := "", math.Abs(usd)
	if size < 1e-12 {
		return "$0"
	}
	if usd < 0 {
		sign = "-"
	}
	decimals := 2
	if size < 10 {
		decimals = max(4, 1-int(math.Floor(math.Log10(size))))
	}
	return sign + "$" + strconv.FormatFloat(size, 'f', decimals, 64)
}
