package item

import (
	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// Pricing is the cost of an item. The cost stage computes it, the correlate stage can adjust Allocated, and the
// cost stage then writes it.
type Pricing struct {
	// Standalone is the cost of the item taken alone, and Allocated is the part that it is exported with.
	Standalone, Allocated call.Amount
	// IsAdjusted is true if Allocated differs from Standalone.
	IsAdjusted bool
	// Source, Entry and UnpricedReason are the values of otelcol_genai.cost.source, price and unpriced.
	Source, Entry, UnpricedReason string
	// ListedModel is the price entry of a model call's model, even if the call was not priced with it.
	ListedModel string
}
