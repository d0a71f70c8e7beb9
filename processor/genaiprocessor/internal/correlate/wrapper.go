package correlate

import (
	"math"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// addsUpTo reports whether a cost or an output count equals the one that wrapper reports.
func addsUpTo(wrapper *tracestore.Observation, cost float64, outputTokens int64) bool {
	// Emitters round the totals that they report.
	const toleranceUSD = 1e-6
	return outputTokens > 0 && outputTokens == wrapper.OutputTokens ||
		cost > 0 && math.Abs(cost-wrapper.StandaloneCost) <= min(toleranceUSD, cost/1000)
}

// canCover reports whether o ran during wrapper, and can be included in wrapper's usage.
func canCover(o, wrapper *tracestore.Observation) bool {
	if o.Role == tracestore.RoleWrapper {
		// Wrappers from one scope that are not nested are parallel agents.
		return o.ScopeHash != wrapper.ScopeHash && wrapper.ContainsMidpoint(o)
	}
	return o.Role == tracestore.RoleModel && wrapper.ContainsMidpoint(o)
}

// allocateWrapper leaves a wrapper only the cost and the counts that the spans before it do not cover.
func allocateWrapper(t *tracestore.Trace, o *tracestore.Observation, isLog bool) {
	a, subtree := &o.Allocation, t.GetSubtreeTotals(o.ID)
	isCostCovered := subtree.ModelCalls > subtree.UnpricedCalls
	a.HasRepeatedUsage = a.IsDuplicate || subtree.InputTokens+subtree.OutputTokens > 0
	if !isLog && (o.HasCost && !isCostCovered || o.HasCounts && !a.HasRepeatedUsage) {
		cost, outputTokens, isMatch := sumConcurrentCalls(t, o)
		isCostCovered = isCostCovered || isMatch && cost > 0
		a.HasRepeatedUsage = a.HasRepeatedUsage || isMatch && outputTokens > 0
	}
	if !a.HasRepeatedUsage {
		a.InputTokens, a.OutputTokens = o.InputTokens, o.OutputTokens
	}
	remainder := o.StandaloneCost - subtree.WrapperCost
	if !o.HasCost || isCostCovered || subtree.WrapperCost > 0 && remainder < call.EpsilonUSD {
		a.Cost = call.Amount{}
		return
	}
	a.Cost, o.Coverage.Balance = call.NewAmount(remainder), remainder
	if !isLog {
		deductWrapperCost(t, o)
	}
}

// sumConcurrentCalls adds up the calls that ran during wrapper. It reports whether all of them, or all that share a
// parent, add up to wrapper's usage, and returns that sum.
func sumConcurrentCalls(
	t *tracestore.Trace, wrapper *tracestore.Observation,
) (cost float64, outputTokens int64, isMatch bool) {
	total := &wrapper.Coverage
	var byParent map[uint64]tracestore.Coverage
	for o := range t.ListOverlapping(wrapper) {
		if !o.Allocation.IsResolved || !canCover(o, wrapper) {
			continue
		}
		if byParent == nil {
			byParent = map[uint64]tracestore.Coverage{}
		}
		sum := byParent[o.ParentID]
		sum.AddCall(o)
		total.AddCall(o)
		byParent[o.ParentID] = sum
	}
	if addsUpTo(wrapper, total.ConcurrentCost, total.ConcurrentOutput) {
		return total.ConcurrentCost, total.ConcurrentOutput, true
	}
	for _, sum := range byParent {
		if addsUpTo(wrapper, sum.ConcurrentCost, sum.ConcurrentOutput) {
			cost, outputTokens, isMatch = max(cost, sum.ConcurrentCost), max(outputTokens, sum.ConcurrentOutput), true
		}
	}
	return cost, outputTokens, isMatch
}

// deductWrapperCost handles a span that arrives after a wrapper was exported with a cost. It reduces the span's cost
// by what its ancestors already carry. If the span completes the calls that add up to a wrapper's report, it takes
// back the rest of that wrapper's cost, and its own can become negative.
func deductWrapperCost(t *tracestore.Trace, o *tracestore.Observation) {
	if t.Totals.WrapperCost <= 0 {
		return
	}
	a := &o.Allocation
	deduct := func(wrapper *tracestore.Observation, usd float64) {
		if usd > 0 {
			wrapper.Coverage.Balance -= usd
			o.Coverage.DeductedCost += usd
			a.Cost = call.NewAmount(a.Cost.Total - usd)
			t.MarkModified(wrapper)
		}
	}
	for ancestor := range t.ListAncestors(o) {
		deduct(ancestor, min(ancestor.Coverage.Balance, a.Cost.Total))
	}
	for wrapper := range t.ListOverlapping(o) {
		if sum := &wrapper.Coverage; sum.Balance > 0 && canCover(o, wrapper) {
			sum.AddCall(o)
			t.MarkModified(wrapper)
			if sum.ConcurrentCost > 0 && addsUpTo(wrapper, sum.ConcurrentCost, sum.ConcurrentOutput) {
				deduct(wrapper, sum.Balance)
			}
		}
	}
	if a.Cost.HasTotal && call.IsNegligible(a.Cost.Total) {
		a.Cost.Total = 0
	}
}
