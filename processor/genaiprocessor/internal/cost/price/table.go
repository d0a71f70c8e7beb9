// Package price finds the price of a model call and computes its cost in USD.
//
// A [Table] combines configured prices and aliases with a catalog of list prices, which
// `make prices` generates into table.json. docs/prices.md gives the rules.
package price

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

const (
	// MaxAgeDays is the age beyond which a table is likely to lack current models.
	MaxAgeDays = 90
	cacheSize  = 4096
	// maxQueryBytes is well above the length of the longest real names, Bedrock ARNs.
	maxQueryBytes = 2048
)

// Reason is the cause of a missing price. It is a metric label, so its values are a fixed set.
type Reason string

// Values of Reason.
const (
	// ReasonNoUsage is for a call that reports no token counts.
	ReasonNoUsage Reason = "no_usage"
	// ReasonInvalidUsage is for counts that are negative, out of range or inconsistent.
	ReasonInvalidUsage Reason = "invalid_usage"
	// ReasonNoModel is for a call that names no model.
	ReasonNoModel Reason = "no_model"
	// ReasonUnknownModel is for a model that is not in its provider's list.
	ReasonUnknownModel Reason = "unknown_model"
	// ReasonUnknownHost is for a model whose host has no list prices.
	ReasonUnknownHost Reason = "unknown_host"
	// ReasonNoRate is for a model that is listed with no rate for the call's tokens.
	ReasonNoRate Reason = "no_rate"
)

// Quote is the cost of one call in USD, or the reason why it has none.
type Quote struct {
	// Input includes the fees for the request and its tools.
	Input, CacheRead, CacheWrite, Output float64
	// CacheSaving is the cost without caching minus the actual cost. Cache writes can make it negative.
	CacheSaving float64
	// Entry names the price used, such as anthropic/claude-sonnet-4-5.
	Entry string
	// IsConfigured is true if the price is one of [Config.Prices], or Discount is not 0.
	IsConfigured bool
	// Discount is the fraction of the list price that was subtracted from each amount.
	Discount float64
	// Unpriced is empty when the call was priced.
	Unpriced Reason
}

// GetTotal returns the sum of the four buckets.
func (q Quote) GetTotal() float64 {
	return q.Input + q.CacheRead + q.CacheWrite + q.Output
}

// Table prices calls. It is safe for concurrent use.
type Table struct {
	catalog   *catalog
	aliases   map[string]string
	overrides []override
	discounts []discount
	matches   *lru.Cache[query, match]
}

// New returns the table that config describes.
func New(config Config) (*Table, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	catalog, err := loadCatalog(config.PriceFile)
	if err != nil {
		return nil, err
	}
	matches, err := lru.New[query, match](cacheSize)
	if err != nil {
		return nil, err
	}
	t := &Table{catalog: catalog, aliases: map[string]string{}, matches: matches}
	for _, entry := range config.Prices {
		t.overrides = append(t.overrides, newOverride(entry, catalog))
	}
	if t.discounts, err = compileDiscounts(config.Discounts, catalog); err != nil {
		return nil, err
	}
	for name, target := range config.Aliases {
		if !t.hasPrice(normalizeName(target)) {
			return nil, fmt.Errorf("aliases: target %[2]q of %[1]q has no price; correct it, or add it to prices", name,
				target)
		}
		t.aliases[normalizeName(name)] = normalizeName(target)
	}
	return t, nil
}

// GetDate returns the date of the list prices, as YYYY-MM-DD.
func (t *Table) GetDate() string {
	return t.catalog.Date.midnight.Format(time.DateOnly)
}

// IsOutdated reports whether the list prices are more than MaxAgeDays older than now.
func (t *Table) IsOutdated(now time.Time) bool {
	return now.After(t.catalog.Date.midnight.AddDate(0, 0, MaxAgeDays+1))
}

// Quote prices c with the rates in effect at its start time.
func (t *Table) Quote(c *call.Call) Quote {
	if reason := validateUsage(&c.Usage); reason != "" {
		return Quote{Unpriced: reason}
	}
	found := t.resolveCached(query{c.Provider, c.ServerAddress, c.RequestModel, c.ResponseModel})
	if found.unpriced != "" {
		return Quote{Unpriced: found.unpriced}
	}

	unixTime := int64(cmp.Or(c.Start, c.End) / 1e9)
	if unixTime == 0 {
		unixTime = time.Now().Unix()
	}
	var applied rates
	factor := 1.0
	if found.model != nil && !found.model.selectRates(&applied, unixTime, c.ServiceTier, c.Usage.Input) {
		factor = cmp.Or(found.billingProvider.TierFactors[c.ServiceTier], 1)
	}
	if found.override != nil {
		applied, factor = found.override.rates.copyWithFees(&applied), 1
	}
	if applied.Input == nil || found.override != nil && applied.Output == nil && c.Usage.Output > 0 {
		return Quote{Unpriced: ReasonNoRate}
	}

	quote := applied.computeQuote(&c.Usage, factor)
	quote.Entry, quote.IsConfigured = found.entry, found.override != nil
	if found.discount > 0 {
		quote.applyDiscount(found.discount)
	}
	return quote
}

func (t *Table) resolveCached(q query) match {
	if len(q.provider)+len(q.address)+len(q.requestModel)+len(q.responseModel) > maxQueryBytes {
		return match{unpriced: ReasonUnknownModel}
	}
	// Peek takes only a read lock, so concurrent batches do not wait for each other.
	found, ok := t.matches.Peek(q)
	if !ok {
		found = t.resolveQuery(q)
		// The names may be substrings of a large payload, which the cache must not retain.
		t.matches.Add(query{strings.Clone(q.provider), strings.Clone(q.address), strings.Clone(q.requestModel),
			strings.Clone(q.responseModel)}, found)
	}
	return found
}

func normalizeName(name string) string {
	return strings.ToLower(strings.TrimSpace(name))
}
