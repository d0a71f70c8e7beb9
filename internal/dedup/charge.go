package dedup

import (
	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// Charge is the cost on one observation of a call.
type Charge struct {
	Amount call.Amount
	// Standalone is the call's cost according to this observation. It differs from Amount if a wrapper span carries
	// a part of it.
	Standalone call.Amount
}

// NewCharge returns the charge of cost.
func NewCharge(cost *call.Cost) Charge {
	if cost.HasStandalone {
		return Charge{cost.Amount, call.NewAmount(cost.Standalone)}
	}
	return Charge{cost.Amount, cost.Amount}
}

// ComputeCorrection returns the cost that second adds to the total, if first is the same call and was counted.
// The standalone cost of the less complete of the two is taken out. The result is unknown if it adds nothing.
func ComputeCorrection(first, second Charge, isSecondMoreComplete bool) call.Amount {
	if isSecondMoreComplete && second.Amount.HasTotal {
		return second.Amount.Subtract(first.Standalone)
	}
	if second.Amount == second.Standalone {
		return call.Amount{}
	}
	return call.NewAmount(second.Amount.Total - second.Standalone.Total)
}
