package tracestore

import (
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// Role determines how an observation contributes to its trace.
type Role uint8

// The roles. Their values are stored.
const (
	// RoleWrapper is a span that is not a call, but can repeat the cost or the token counts of calls.
	RoleWrapper Role = iota
	RoleModel
	RoleTool
	// RoleFailureReport is a span that reports the failure of its parent tool call.
	RoleFailureReport
	// RoleUnmatched is an item that is exported with the cost that it has, and is never matched.
	RoleUnmatched
)

// Observation is what one span or log record reported about a call, and what was exported for it. It holds hashes
// and numbers, never content. A hash is 0 for an absent value. The exported fields are stored.
type Observation struct {
	// ID is the span ID, or the delivery ID of a log record.
	ID, ParentID uint64
	Start, End   pcommon.Timestamp
	// ScopeHash separates the libraries that report one call. Each reports a call once.
	ScopeHash uint64
	// CallIDHash is the hash of a model call's response ID, or of a tool call's ID.
	CallIDHash uint64
	// UpstreamPrimaryID is the primary span that an earlier collector chose, if it marked this span as a duplicate.
	UpstreamPrimaryID uint64
	// OutputHash is the hash of the output of a model call that has no token counts.
	OutputHash uint64
	// NameHashes holds the names of a model. For a tool, it holds the name and then its suffixes after separators.
	NameHashes                [4]uint32
	ServerHash                uint32
	InputTokens, OutputTokens int64
	// StandaloneCost is the cost of the span taken alone, if HasCost is true.
	StandaloneCost float64
	// CostRank orders the costs of a call's observations, and Rank orders the observations.
	CostRank, Rank call.Completeness

	Role                              Role
	HasCounts, HasCost, IsListedModel bool
	IsMCP, IsServerSpan, IsFailed     bool
	// ReportedOutcome identifies the outcome of a RoleFailureReport.
	ReportedOutcome uint8

	Allocation Allocation
	Coverage   Coverage
	Completion Completion
	Analysis   Analysis
	// NextInGroup is the index of the next observation in the circular list of one call's observations.
	NextInGroup int32

	index, previousWithKey int32
}

// Allocation is the part of a call that an observation was exported with. A redelivery is exported with it again.
type Allocation struct {
	Cost call.Amount
	// PrimaryID is the ID of a duplicate's primary span, if it has one.
	PrimaryID                 uint64
	InputTokens, OutputTokens int64
	// UnpricedCalls and FailedToolCalls are the changes to those totals.
	UnpricedCalls, FailedToolCalls int8

	IsResolved, IsDuplicate bool
	// IsCostAdjusted is true if Cost is not the cost of the span taken alone.
	IsCostAdjusted bool
	// HasRepeatedUsage is true if the span's token counts repeat those of other spans.
	HasRepeatedUsage bool
}

// Coverage relates a wrapper's reported cost to the calls that arrive after it.
type Coverage struct {
	// Balance is the part of a wrapper's counted cost that has not been deducted from a later span.
	Balance float64
	// DeductedCost is the part of this span's cost that earlier wrappers were exported with.
	DeductedCost float64
	// ConcurrentCost and ConcurrentOutput are the sums over the calls that ran during a wrapper.
	ConcurrentCost   float64
	ConcurrentOutput int64
}

// AddCall adds the part of a call that o accounts for to the concurrent sums.
func (c *Coverage) AddCall(o *Observation) {
	c.ConcurrentCost += o.Allocation.Cost.Total + o.Coverage.DeductedCost
	c.ConcurrentOutput += o.Allocation.OutputTokens
}

// Completion holds the fields that a tool span received from the other spans of its call.
type Completion struct {
	ServerHash uint32
	// NameSuffixIndex selects the suffix of the span's tool name that is the name on that server.
	NameSuffixIndex uint8
	IsMCP           bool
}

// Analysis is the analyze stage's result for one observation.
type Analysis struct {
	RunCost, CacheMissCost float64
	Anomalies              call.Anomalies
	// CacheMissReason indexes the analyze stage's list of reasons.
	CacheMissReason        uint8
	IsAnalyzed, HasRunCost bool
}

// IsPrimary reports whether the observation is the one that counts as its call.
func (o *Observation) IsPrimary() bool {
	return o.Allocation.IsResolved && !o.Allocation.IsDuplicate && (o.Role == RoleModel || o.Role == RoleTool)
}

// IsParentOrChild reports whether one span is the other's parent.
func (o *Observation) IsParentOrChild(other *Observation) bool {
	return o.ParentID == other.ID || other.ParentID == o.ID
}

// Overlaps reports whether two spans ran at the same time.
func (o *Observation) Overlaps(other *Observation) bool {
	return o.Start <= other.End && other.Start <= o.End
}

// ContainsMidpoint reports whether o was running halfway through other, which tolerates a small clock skew.
func (o *Observation) ContainsMidpoint(other *Observation) bool {
	midpoint := other.Start/2 + other.End/2
	return o.Start <= midpoint+1 && midpoint <= o.End
}

// getLookupKey returns the key under which [Trace.ListByKey] yields the observation, or 0.
func (o *Observation) getLookupKey() uint64 {
	if o.UpstreamPrimaryID == 0 && o.Role == RoleModel {
		return o.CallIDHash
	}
	return o.UpstreamPrimaryID
}
