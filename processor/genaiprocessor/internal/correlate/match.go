package correlate

import (
	"cmp"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// maxMatchedGroupSize is more libraries than report any one call.
const maxMatchedGroupSize = 16

// matchScore is the strength of the evidence that two observations are of one call. 0 means that they are not.
type matchScore int

func scoreMatch(a, b *tracestore.Observation) matchScore {
	switch {
	case a.Role != b.Role || a.UpstreamPrimaryID != 0 || b.UpstreamPrimaryID != 0:
		return 0
	case a.Role == tracestore.RoleTool:
		return scoreToolMatch(a, b)
	}
	return scoreModelMatch(a, b)
}

// matchObservation adds a new observation to the group of its call, or turns it into a wrapper if it sums others.
func (w *workspace) matchObservation(t *tracestore.Trace, o *tracestore.Observation, e *entry) {
	if e.item.IsLog || o.Role != tracestore.RoleModel && o.Role != tracestore.RoleTool {
		return
	}
	if o.ServerHash != 0 {
		t.AddServerName(o.ServerHash, e.serverName)
	}
	if o.UpstreamPrimaryID == 0 {
		w.listCandidates(t, o)
		if o.Role == tracestore.RoleModel && isAggregateSpan(t, o, w.candidates) {
			o.Role, o.Allocation.IsDuplicate = tracestore.RoleWrapper, true
			o.HasCost = o.HasCost && e.item.Pricing.Source == attr.CostSourceReported
			return
		}
		if best := findBestMatch(t, o, w.candidates); best != nil {
			t.MergeGroups(best, o)
		}
	}
	// An earlier collector's decision stands: its duplicates follow their primary, in whichever order they arrive.
	upstreamPrimaryID := cmp.Or(o.UpstreamPrimaryID, o.ID)
	if primary := t.Find(upstreamPrimaryID); primary != nil && primary != o && primary.Role == o.Role {
		t.MergeGroups(primary, o)
		return
	}
	for duplicate := range t.ListByKey(upstreamPrimaryID) {
		if duplicate != o && duplicate.UpstreamPrimaryID == upstreamPrimaryID && duplicate.Role == o.Role {
			t.MergeGroups(duplicate, o)
			return
		}
	}
}

// listCandidates collects the observations that can match o. One can be listed more than once.
func (w *workspace) listCandidates(t *tracestore.Trace, o *tracestore.Observation) {
	w.candidates = w.candidates[:0]
	for other := range t.ListOverlapping(o) {
		if other.Role == o.Role {
			w.candidates = append(w.candidates, other)
		}
	}
	// The others are found even if clock skew keeps them from overlapping.
	addDisjoint := func(other *tracestore.Observation) {
		if other != nil && other != o && other.Role == o.Role && !other.Overlaps(o) {
			w.candidates = append(w.candidates, other)
		}
	}
	addDisjoint(t.Find(o.ParentID))
	for child := range t.ListChildren(o) {
		addDisjoint(child)
	}
	if o.Role == tracestore.RoleModel && o.CallIDHash != 0 {
		// A server that gives every response the same ID would otherwise make this quadratic.
		remaining := maxMatchedGroupSize
		for other := range t.ListByKey(o.CallIDHash) {
			if addDisjoint(other); remaining == 0 {
				break
			}
			remaining--
		}
	}
}

// findBestMatch returns the candidate with the highest score, and among those the one that is nearest in time.
func findBestMatch(
	t *tracestore.Trace, o *tracestore.Observation, candidates []*tracestore.Observation,
) (best *tracestore.Observation) {
	var bestScore matchScore
	var bestDistance pcommon.Timestamp
	for _, other := range candidates {
		score := scoreMatch(o, other)
		if score == 0 || score < bestScore {
			continue
		}
		distance := max(o.Start, other.Start) - min(o.Start, other.Start) +
			max(o.End, other.End) - min(o.End, other.End)
		if (score > bestScore || distance < bestDistance) && acceptsObservation(t, other, o) {
			best, bestScore, bestDistance = other, score, distance
		}
	}
	return best
}

// acceptsObservation keeps identical parallel calls apart: a call takes one observation from each scope, unless
// they are nested, as when a library traces a method and the methods that it calls.
func acceptsObservation(t *tracestore.Trace, group, o *tracestore.Observation) bool {
	size := 0
	for member := range t.ListGroup(group) {
		size++
		// A failed attempt has no counts, and does not keep its scope's successful attempt out.
		isAttempt := member.Role == tracestore.RoleModel && !member.HasCounts && member.UpstreamPrimaryID == 0 &&
			(o.HasCounts || member.IsFailed)
		if member.ScopeHash == o.ScopeHash && !isAttempt && scoreMatch(o, member) == 0 &&
			!t.IsDescendant(o.ID, member.ID) && !t.IsDescendant(member.ID, o.ID) {
			return false
		}
	}
	return size < maxMatchedGroupSize
}
