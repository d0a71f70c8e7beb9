package call

import (
	"math"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

const (
	// EpsilonUSD is the difference below which two costs are equal apart from rounding.
	EpsilonUSD = 1e-12
	// MaxValue is above any real call's token count or cost in USD. A larger value would swamp every sum.
	MaxValue = 1e10
)

// Amount is a cost in USD, or a difference between two costs. The zero value is an unknown cost.
type Amount struct {
	Total float64
	// The buckets add up to Total if HasBuckets is true. Otherwise the rest of Total is not itemized.
	Input, CacheRead, CacheWrite, Output float64
	CacheSaving                          float64

	HasTotal, HasBuckets bool
}

// NewAmount returns an amount that has no buckets.
func NewAmount(total float64) Amount { return Amount{Total: total, HasTotal: true} }

// IsNegligible reports whether usd is zero apart from rounding.
func IsNegligible(usd float64) bool { return math.Abs(usd) < EpsilonUSD }

// Add returns the sum of two amounts. It is unknown only if both are.
func (a Amount) Add(other Amount) Amount { return a.addScaled(other, 1) }

// Subtract returns the difference of two amounts. It is unknown only if both are.
func (a Amount) Subtract(other Amount) Amount { return a.addScaled(other, -1) }

func (a Amount) addScaled(other Amount, factor float64) Amount {
	if !other.HasTotal {
		return a
	}
	return Amount{
		Total:       a.Total + factor*other.Total,
		Input:       a.Input + factor*other.Input,
		CacheRead:   a.CacheRead + factor*other.CacheRead,
		CacheWrite:  a.CacheWrite + factor*other.CacheWrite,
		Output:      a.Output + factor*other.Output,
		CacheSaving: a.CacheSaving + factor*other.CacheSaving,
		HasTotal:    true,
		HasBuckets:  other.HasBuckets && (a.HasBuckets || !a.HasTotal),
	}
}

// GetUnitemized returns the part of Total that is in no bucket.
func (a Amount) GetUnitemized() float64 {
	if rest := a.Total - (a.Input + a.CacheRead + a.CacheWrite + a.Output); !IsNegligible(rest) {
		return rest
	}
	return 0
}

// checkRange discards the values that exceed MaxValue, and sets HasBuckets.
func (c *Cost) checkRange() {
	c.IsOutOfRange = math.Abs(c.Total) > MaxValue
	largestPart := max(
		math.Abs(c.Input), math.Abs(c.CacheRead), math.Abs(c.CacheWrite), math.Abs(c.Output), math.Abs(c.CacheSaving))
	switch {
	case c.IsOutOfRange || !c.HasTotal:
		c.Amount = Amount{}
	case largestPart > MaxValue:
		c.Amount = NewAmount(c.Total)
	default:
		c.HasBuckets = c.Source != attr.CostSourceReported && c.GetUnitemized() == 0
	}
	c.HasStandalone = c.HasStandalone && math.Abs(c.Standalone) <= MaxValue
	if c.Estimate > MaxValue {
		c.Estimate = 0
	}
}
