package call

import (
	"iter"
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// Anomalies is a set of the values of otelcol_genai.anomalies.
type Anomalies uint8

// The anomalies, in the order of anomalyNames.
const (
	AnomalyToolLoop Anomalies = 1 << iota
	AnomalyCacheMiss
	AnomalyOverBudget
)

var anomalyNames = [...]string{attr.AnomalyToolLoop, attr.AnomalyCacheMiss, attr.AnomalyOverBudget}

// ListNames yields the attribute value of each anomaly in the set.
func (a Anomalies) ListNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for bit, name := range anomalyNames {
			if a&(1<<bit) != 0 && !yield(name) {
				return
			}
		}
	}
}

// Analysis holds the attributes that the processor's analyze stage writes.
type Analysis struct {
	Anomalies                            Anomalies
	HasRunCost, HasTotalCost, HasOwnCost bool

	RunCost, TotalCost, OwnCost     float64
	TotalModelCalls, TotalToolCalls int64
	CacheMissCost                   float64
	CacheMissReason                 string
}

// HasTotals reports whether the span has the totals of at least one call or cost.
func (a *Analysis) HasTotals() bool { return a.HasTotalCost || a.TotalModelCalls+a.TotalToolCalls > 0 }

// ReadField stores value if key is an attribute of the analyze stage.
func (a *Analysis) ReadField(key string, value pcommon.Value) {
	switch key {
	case attr.RunCost:
		a.RunCost, a.HasRunCost = readUSD(value)
	case attr.TotalCost:
		a.TotalCost, a.HasTotalCost = readUSD(value)
	case attr.AgentCost:
		a.OwnCost, a.HasOwnCost = readUSD(value)
	case attr.TotalModelCalls:
		a.TotalModelCalls = min(max(value.Int(), 0), MaxValue)
	case attr.TotalToolCalls:
		a.TotalToolCalls = min(max(value.Int(), 0), MaxValue)
	case attr.CacheMissCost:
		a.CacheMissCost, _ = readUSD(value)
	case attr.CacheMissReason:
		a.CacheMissReason = value.Str()
	case attr.Anomalies:
		if value.Type() != pcommon.ValueTypeSlice {
			return
		}
		for _, element := range value.Slice().All() {
			if bit := slices.Index(anomalyNames[:], element.Str()); bit >= 0 {
				a.Anomalies |= 1 << bit
			}
		}
	}
}

// readUSD returns false for a value that is not a number from 0 to MaxValue.
func readUSD(value pcommon.Value) (float64, bool) {
	if usd, isNumber := readFiniteFloat(value); isNumber && usd >= 0 && usd <= MaxValue {
		return usd, true
	}
	return 0, false
}
