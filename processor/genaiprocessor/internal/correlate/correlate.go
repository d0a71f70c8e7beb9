// Package correlate decides which spans of a trace report the same call, and allocates cost and token counts so
// that their sums over the trace are exact. It never holds a span back: a span that arrives after its call was
// exported carries the difference. docs/cost.md states the rules.
package correlate

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sync"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// Stage is safe for concurrent use.
type Stage struct {
	store *tracestore.Store
	// completesToolNames is true if a tool span takes its server and its outcome from related spans.
	completesToolNames bool
	workspaces         sync.Pool
}

// entry pairs an item of the current batch with its observation.
type entry struct {
	item *item.Item
	// pending is the observation as read from the item, before it is added to the trace.
	pending tracestore.Observation
	// observation points into the trace, and is valid only while the trace is locked.
	observation *tracestore.Observation
	// serverName is the key of the tool's server, if the item or another span of its call has one.
	serverName string
	// reportedOutcome is the outcome that a child span reports for the tool call.
	reportedOutcome string
}

// workspace holds the buffers for one batch.
type workspace struct {
	entries    []entry
	unresolved []*entry
	candidates []*tracestore.Observation
}

// New returns a stage that keeps its state in store.
func New(store *tracestore.Store, completesToolNames bool) *Stage {
	return &Stage{
		store: store, completesToolNames: completesToolNames,
		workspaces: sync.Pool{New: func() any { return new(workspace) }},
	}
}

// LinkPlainSpans adds spans with no GenAI content to the trees of the known traces, which include those of items.
// It returns the root spans among them. A span of any other trace costs at most one lookup.
func (s *Stage) LinkPlainSpans(items []*item.Item, spans []ptrace.Span) (roots []ptrace.Span) {
	if len(spans) > 0 {
		var previous pcommon.TraceID
		for _, it := range items {
			if it.TraceID != previous && !it.TraceID.IsEmpty() {
				s.store.Update(item.RunKey{ID: it.TraceID, Kind: item.RunKindTrace}, func(*tracestore.Trace) {})
			}
			previous = it.TraceID
		}
	}
	for len(spans) > 0 {
		traceID, count := spans[0].TraceID(), 1
		for count < len(spans) && spans[count].TraceID() == traceID {
			count++
		}
		s.store.UpdateIfPresent(item.RunKey{ID: traceID, Kind: item.RunKindTrace}, func(t *tracestore.Trace) {
			for _, span := range spans[:count] {
				t.Link(dedup.ConvertSpanID(span.SpanID()), dedup.ConvertSpanID(span.ParentSpanID()))
				if span.ParentSpanID().IsEmpty() {
					roots = append(roots, span)
				}
			}
		})
		spans = spans[count:]
	}
	return roots
}

// Correlate marks the duplicates among items, moves repeated token counts, and adjusts Pricing.Allocated.
// It sorts items with [item.SortByRun].
func (s *Stage) Correlate(items []*item.Item) {
	item.SortByRun(items)
	w := s.workspaces.Get().(*workspace)
	for key, runItems := range item.GroupByRun(items) {
		w.entries = slices.Grow(w.entries[:0], len(runItems))
		for _, it := range runItems {
			if e := (entry{item: it}); e.readObservation() {
				w.entries = append(w.entries, e)
			}
		}
		s.store.Update(key, func(t *tracestore.Trace) { w.updateTrace(t, runItems) })
		for i := range w.entries {
			s.applyResult(&w.entries[i])
		}
		clear(w.entries)
	}
	for _, it := range items {
		if it.RunKey.Kind == item.RunKindNone && it.IsDuplicate {
			it.RemoveAddedUsage()
			moveUsage(it)
		}
	}
	clear(w.candidates[:cap(w.candidates)])
	s.workspaces.Put(w)
}

// updateTrace resolves the new entries, and then copies each entry's result, old or new, to its pending field.
func (w *workspace) updateTrace(t *tracestore.Trace, items []*item.Item) {
	if t.Find(items[0].ID) == nil {
		t.Grow(len(w.entries))
	}
	for _, it := range items {
		if !it.IsLog {
			t.Link(it.ID, dedup.ConvertSpanID(it.ParentID))
		}
	}
	w.unresolved = w.unresolved[:0]
	for i := range w.entries {
		if e := &w.entries[i]; t.Find(e.pending.ID) == nil {
			w.matchObservation(t, t.Add(&e.pending), e)
			w.unresolved = append(w.unresolved, e)
		}
	}
	for i := range w.entries {
		w.entries[i].observation = t.Find(w.entries[i].pending.ID)
	}
	slices.SortStableFunc(w.unresolved, func(a, b *entry) int {
		return compareResolutionOrder(a.observation, b.observation)
	})
	for _, e := range w.unresolved {
		allocateEntry(t, e)
		t.Resolve(e.observation)
	}
	for i := range w.entries {
		e := &w.entries[i]
		if e.pending = *e.observation; e.pending.Role == tracestore.RoleTool {
			e.readToolGroup(t)
		}
	}
}

// compareResolutionOrder puts calls before wrappers, and the most complete and then the longest observation of a
// call first, so that it becomes the primary. Wrappers keep their order, which is innermost first.
func compareResolutionOrder(a, b *tracestore.Observation) int {
	getRank := func(o *tracestore.Observation) int64 {
		switch {
		case o.Role == tracestore.RoleWrapper:
			return -1
		case o.UpstreamPrimaryID != 0:
			return 0
		}
		return 1 + int64(o.Rank)
	}
	if order := cmp.Compare(getRank(b), getRank(a)); order != 0 || a.Role == tracestore.RoleWrapper {
		return order
	}
	return cmp.Compare(b.End-b.Start, a.End-a.Start)
}

// applyResult edits the item according to the result in e.pending.
func (s *Stage) applyResult(e *entry) {
	it, o := e.item, &e.pending
	a := &o.Allocation
	if a.IsCostAdjusted {
		it.Pricing.Allocated, it.Pricing.IsAdjusted = a.Cost, true
	}
	hasUsageDifference := a.InputTokens > 0 || a.OutputTokens > 0
	// The counts on an item that was exported with a difference are that difference.
	if a.HasRepeatedUsage && (!hasUsageDifference || !it.IsDuplicate) {
		if !a.Cost.HasTotal {
			it.RemoveAddedUsage()
		}
		moveUsage(it)
		putPositiveInt(it.Attributes, attr.InputTokens, a.InputTokens)
		putPositiveInt(it.Attributes, attr.OutputTokens, a.OutputTokens)
	}
	if a.IsDuplicate {
		it.MarkDuplicate()
	}
	if a.PrimaryID != 0 {
		var primaryID pcommon.SpanID
		binary.BigEndian.PutUint64(primaryID[:], a.PrimaryID)
		it.Attributes.PutStr(attr.DuplicateOf, primaryID.String())
	}
	if o.Role == tracestore.RoleTool && s.completesToolNames {
		e.completeToolCall()
	}
}

func putPositiveInt(attributes pcommon.Map, key string, value int64) {
	if value > 0 {
		attributes.PutInt(key, value)
	}
}
