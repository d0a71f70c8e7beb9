package price

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// discount is an entry of Config.Discounts. It matches calls like a configured price for all of a provider's models.
type discount struct {
	override
	fraction float64
}

// compileDiscounts returns the discounts with longer names first, so that a host precedes its provider.
func compileDiscounts(fractions map[string]float64, c *catalog) (discounts []discount, err error) {
	compareNames := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(fractions), compareNames) {
		d := discount{newOverride(EntryConfig{Provider: name, Model: "*"}, c), fractions[name]}
		if d.provider == nil && !isHost(d.providerName) {
			return nil, fmt.Errorf(
				"discounts: %q has no list prices; use a provider such as openai, or a host", name)
		}
		discounts = append(discounts, d)
	}
	return discounts, nil
}

// findDiscount returns the fraction of the first discount that applies, or 0.
func (t *Table) findDiscount(o *origin, l *modelLookup) float64 {
	for i := range t.discounts {
		if t.discounts[i].appliesToProvider(o, l) {
			return t.discounts[i].fraction
		}
	}
	return 0
}

func (q *Quote) applyDiscount(fraction float64) {
	q.Discount, q.IsConfigured = fraction, true
	for _, amount := range [...]*float64{&q.Input, &q.CacheRead, &q.CacheWrite, &q.Output, &q.CacheSaving} {
		*amount *= 1 - fraction
	}
}
