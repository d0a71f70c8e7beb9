package tracestore

import (
	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// Totals holds the sums over a trace or a subtree. Each call counts once.
type Totals struct {
	Cost float64
	// WrapperCost is the part of Cost that is on wrapper spans.
	WrapperCost float64
	// AgentCost is the part of Cost that named agent spans have been exported with as their own.
	AgentCost                 float64
	InputTokens, OutputTokens int64

	// CostCount is the number of items that have a cost. If it is 0, Cost is unknown.
	CostCount                  int32
	ModelCalls, UnpricedCalls  int32
	ToolCalls, FailedToolCalls int32
}

// Snapshot holds the totals that an agent span or a root span was exported with.
type Snapshot struct {
	ID     uint64
	Totals Totals
	// OwnCost is a named agent's cost without that of its named sub-agents.
	OwnCost   float64
	Anomalies call.Anomalies
}

func (t *Totals) add(other *Totals) {
	t.Cost += other.Cost
	t.WrapperCost += other.WrapperCost
	t.AgentCost += other.AgentCost
	t.InputTokens += other.InputTokens
	t.OutputTokens += other.OutputTokens
	t.CostCount += other.CostCount
	t.ModelCalls += other.ModelCalls
	t.UnpricedCalls += other.UnpricedCalls
	t.ToolCalls += other.ToolCalls
	t.FailedToolCalls += other.FailedToolCalls
}

// computeTotals returns the observation's contribution to the totals.
func (o *Observation) computeTotals() Totals {
	a := &o.Allocation
	totals := Totals{
		Cost: a.Cost.Total, InputTokens: a.InputTokens, OutputTokens: a.OutputTokens,
		UnpricedCalls: int32(a.UnpricedCalls), FailedToolCalls: int32(a.FailedToolCalls),
	}
	if a.Cost.HasTotal {
		totals.CostCount = 1
	}
	switch {
	case o.Role == RoleWrapper:
		totals.WrapperCost = o.Coverage.DeductedCost + a.Cost.Total
	case o.IsPrimary() && o.Role == RoleModel:
		totals.ModelCalls = 1
	case o.IsPrimary():
		totals.ToolCalls = 1
	}
	return totals
}
