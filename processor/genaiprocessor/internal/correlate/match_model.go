package correlate

import (
	"cmp"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// The evidence that two model spans are one call, from the weakest to the strongest.
const (
	scoreSameTimeWithoutCounts matchScore = 1 + iota
	scoreNestedWithoutCounts
	scoreSameOutputWithoutCounts
	scoreNestedWithSameOutputCount
	scoreConcurrentWithSameCounts
	scoreNestedWithSameCounts
	scoreSameResponseID
)

func scoreModelMatch(a, b *tracestore.Observation) matchScore {
	score := scoreModelEvidence(a, b)
	if score == 0 || sharesModelName(a, b) || a.NameHashes == [4]uint32{} || b.NameHashes == [4]uint32{} {
		return score
	}
	// A name that has no price can be a deployment name or an alias of the other span's model.
	if a.IsListedModel != b.IsListedModel || !a.IsListedModel && score == scoreSameResponseID {
		return score
	}
	return 0
}

func scoreModelEvidence(a, b *tracestore.Observation) matchScore {
	hasSameOutputCount := a.HasCounts && b.HasCounts && a.OutputTokens == b.OutputTokens
	hasSameCounts := hasSameOutputCount && a.InputTokens == b.InputTokens
	isOtherScope, isNested := a.ScopeHash != b.ScopeHash, a.IsParentOrChild(b)
	isConcurrent := isOtherScope && a.Overlaps(b)
	hasNoCounts := !a.HasCounts && !b.HasCounts
	switch {
	// Some gateways and local servers give many responses one ID.
	case a.CallIDHash != 0 && a.CallIDHash == b.CallIDHash && (isOtherScope || hasSameCounts || a.Overlaps(b)):
		return scoreSameResponseID
	case hasSameCounts && isNested:
		return scoreNestedWithSameCounts
	case hasSameCounts && isConcurrent:
		return scoreConcurrentWithSameCounts
	// A library that does not know about the cache can report another input count.
	case hasSameOutputCount && a.OutputTokens > 0 && isNested:
		return scoreNestedWithSameOutputCount
	case hasNoCounts && isConcurrent && a.OutputHash != 0 && a.OutputHash == b.OutputHash:
		return scoreSameOutputWithoutCounts
	case (!a.HasCounts || !b.HasCounts) && isNested:
		return scoreNestedWithoutCounts
	case hasNoCounts && isConcurrent && (a.OutputHash == 0 || b.OutputHash == 0) && hasSameTimeRange(a, b) &&
		sharesModelName(a, b):
		return scoreSameTimeWithoutCounts
	}
	return 0
}

// hasSameTimeRange reports whether two overlapping spans share at least 90% of their combined time range.
func hasSameTimeRange(a, b *tracestore.Observation) bool {
	return min(a.End, b.End)-max(a.Start, b.Start) >= (max(a.End, b.End)-min(a.Start, b.Start))/10*9
}

func sharesModelName(a, b *tracestore.Observation) bool {
	for _, hash := range a.NameHashes {
		if hash != 0 && slices.Contains(b.NameHashes[:], hash) {
			return true
		}
	}
	return false
}

// usageSum adds up the counts of calls.
type usageSum struct{ callCount, input, output int64 }

func (s *usageSum) add(o *tracestore.Observation) {
	s.callCount, s.input, s.output = s.callCount+1, s.input+o.InputTokens, s.output+o.OutputTokens
}

// isAggregateSpan reports whether a model span encloses a loop, and repeats the summed counts of the calls in it.
// Those are its descendants among candidates, or all candidates that ran during it.
func isAggregateSpan(t *tracestore.Trace, o *tracestore.Observation, candidates []*tracestore.Observation) bool {
	var enclosed, descendants usageSum
	for _, other := range candidates {
		if other.InputTokens >= o.InputTokens && other.OutputTokens >= o.OutputTokens || !hasLargestCounts(t, other) {
			continue
		}
		isDescendant := t.IsDescendant(other.ID, o.ID)
		if isDescendant {
			descendants.add(other)
		}
		if isDescendant || o.Start < other.Start && other.End < o.End {
			enclosed.add(other)
		}
	}
	return o.OutputTokens > 0 && slices.ContainsFunc([]usageSum{descendants, enclosed}, func(sum usageSum) bool {
		return sum.callCount > 1 && sum.input == o.InputTokens && sum.output == o.OutputTokens
	})
}

// hasLargestCounts is true for exactly one observation of each call that has counts.
func hasLargestCounts(t *tracestore.Trace, o *tracestore.Observation) bool {
	for member := range t.ListGroup(o) {
		order := cmp.Compare(member.InputTokens+member.OutputTokens, o.InputTokens+o.OutputTokens)
		if member.HasCounts && member.UpstreamPrimaryID == 0 && cmp.Or(order, cmp.Compare(member.ID, o.ID)) > 0 {
			return false
		}
	}
	return o.HasCounts
}
