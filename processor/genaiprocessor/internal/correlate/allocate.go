package correlate

import (
	"cmp"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// allocateEntry sets the Allocation of a new observation.
func allocateEntry(t *tracestore.Trace, e *entry) {
	o, pricing := e.observation, &e.item.Pricing
	a := &o.Allocation
	a.Cost = pricing.Allocated
	switch o.Role {
	case tracestore.RoleModel:
		allocateModelCall(t, e)
	case tracestore.RoleTool:
		allocateToolCall(t, e)
	case tracestore.RoleWrapper:
		allocateWrapper(t, o, e.item.IsLog)
	case tracestore.RoleUnmatched:
		a.IsDuplicate, a.HasRepeatedUsage = e.item.IsDuplicate, e.item.IsDuplicate
		return
	case tracestore.RoleFailureReport:
		return
	}
	if a.Cost.HasTotal && pricing.Standalone.HasTotal && call.IsNegligible(a.Cost.Total-pricing.Standalone.Total) {
		a.Cost = pricing.Standalone
	}
	a.IsCostAdjusted = a.Cost != pricing.Standalone
}

// groupState summarizes the observations of a call that were resolved before the current one.
type groupState struct {
	primary *tracestore.Observation
	// mostComplete is the observation with the best cost, if any has one.
	mostComplete *tracestore.Observation
	// allocatedCost includes the amount deducted for wrappers.
	allocatedCost                  call.Amount
	inputTokens, outputTokens      int64
	unpricedCalls, failedToolCalls int8
	isFailed                       bool
	// isUnchanged is true if the group has only the members that the current observation had upstream, or none.
	// Their allocation is then already exact.
	isUnchanged bool
}

func summarizeGroup(t *tracestore.Trace, o *tracestore.Observation) groupState {
	g := groupState{isUnchanged: true}
	for member := range t.ListGroup(o) {
		a := &member.Allocation
		if !a.IsResolved {
			continue
		}
		if member.IsPrimary() {
			g.primary = member
		}
		if member.HasCost && (g.mostComplete == nil || member.CostRank > g.mostComplete.CostRank) {
			g.mostComplete = member
		}
		g.allocatedCost = g.allocatedCost.Add(a.Cost)
		if member.Coverage.DeductedCost != 0 {
			g.allocatedCost = g.allocatedCost.Add(call.NewAmount(member.Coverage.DeductedCost))
		}
		g.inputTokens, g.outputTokens = g.inputTokens+a.InputTokens, g.outputTokens+a.OutputTokens
		g.unpricedCalls, g.failedToolCalls = g.unpricedCalls+a.UnpricedCalls, g.failedToolCalls+a.FailedToolCalls
		g.isFailed = g.isFailed || member.IsFailed
		g.isUnchanged = g.isUnchanged &&
			cmp.Or(member.UpstreamPrimaryID, member.ID) == cmp.Or(o.UpstreamPrimaryID, o.ID)
	}
	return g
}

// assignPrimary marks o as a duplicate unless it is the first observation of its call, and reports whether the call
// now has a primary.
func (g *groupState) assignPrimary(o *tracestore.Observation) bool {
	a := &o.Allocation
	if a.PrimaryID = o.UpstreamPrimaryID; g.primary != nil {
		a.PrimaryID = g.primary.ID
	}
	a.IsDuplicate = a.PrimaryID != 0
	return g.primary != nil || !a.IsDuplicate
}

func allocateModelCall(t *tracestore.Trace, e *entry) {
	o, a, g := e.observation, &e.observation.Allocation, summarizeGroup(t, e.observation)
	hasPrimary := g.assignPrimary(o)
	isMostComplete := o.HasCost && (g.mostComplete == nil || o.CostRank > g.mostComplete.CostRank)
	if !g.isUnchanged {
		target := g.allocatedCost
		if isMostComplete {
			target = e.item.Pricing.Standalone
		} else if g.mostComplete != nil {
			target = call.NewAmount(g.mostComplete.StandaloneCost)
		}
		if a.Cost = target.Subtract(g.allocatedCost); g.allocatedCost.HasTotal && call.IsNegligible(a.Cost.Total) {
			a.Cost = call.Amount{}
		}
	}
	if hasPrimary && g.mostComplete == nil && !o.HasCost {
		a.UnpricedCalls = 1
	}
	a.UnpricedCalls -= g.unpricedCalls

	switch {
	case g.isUnchanged || g.inputTokens+g.outputTokens == 0:
		a.InputTokens, a.OutputTokens = o.InputTokens, o.OutputTokens
		a.HasRepeatedUsage = a.IsDuplicate && !g.isUnchanged && o.InputTokens+o.OutputTokens == 0
	case o.UpstreamPrimaryID == 0 && (isMostComplete || g.mostComplete == nil):
		a.InputTokens, a.OutputTokens = max(o.InputTokens-g.inputTokens, 0), max(o.OutputTokens-g.outputTokens, 0)
		a.HasRepeatedUsage = true
	default:
		a.HasRepeatedUsage = true
	}
	if !e.item.IsLog && (a.Cost.HasTotal || a.OutputTokens > 0) {
		deductWrapperCost(t, o)
	}
}

// allocateToolCall leaves each span its own cost, such as a search fee, unless another span of the call has the same.
func allocateToolCall(t *tracestore.Trace, e *entry) {
	o, a := e.observation, &e.observation.Allocation
	copyFromToolGroup(t, o)
	g := summarizeGroup(t, o)
	if g.assignPrimary(o) && (g.isFailed || o.IsFailed) {
		a.FailedToolCalls = 1
	}
	a.FailedToolCalls -= g.failedToolCalls
	if g.mostComplete != nil && !g.isUnchanged && call.IsNegligible(o.StandaloneCost-g.mostComplete.StandaloneCost) {
		a.Cost = call.Amount{}
	}
}
