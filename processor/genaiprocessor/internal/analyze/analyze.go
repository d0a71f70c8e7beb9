// Package analyze writes run-level attributes to spans: totals on agent and root spans, the running cost
// on model calls, and the anomalies tool_loop, cache_miss and over_budget. It reads the state that the correlate
// stage has built, and holds no span back. docs/analysis.md states the rules.
package analyze

import (
	"math"
	"slices"
	"sync"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// CacheMissPricer returns what missedTokens of a call's input cost beyond the cache read rate. It returns false if
// the model has no price.
type CacheMissPricer func(c *call.Call, missedTokens int64) (usd float64, isPriced bool)

// Stage is safe for concurrent use.
type Stage struct {
	config         Config
	store          *tracestore.Store
	priceCacheMiss CacheMissPricer
	entryBuffers   sync.Pool
}

// entry holds the inputs and the results for one item, so that hashing and writing happen outside the trace's lock.
type entry struct {
	item          *item.Item
	toolSignature uint64
	request       request

	analysis tracestore.Analysis
	snapshot tracestore.Snapshot
}

// New returns the stage.
func New(config Config, store *tracestore.Store, priceCacheMiss CacheMissPricer) *Stage {
	return &Stage{
		config: config, store: store, priceCacheMiss: priceCacheMiss,
		entryBuffers: sync.Pool{New: func() any { return new([]entry) }},
	}
}

// Analyze processes items, which must be correlated and in the order of [item.SortByRun].
func (s *Stage) Analyze(items []*item.Item) {
	buffer := s.entryBuffers.Get().(*[]entry)
	for key, runItems := range item.GroupByRun(items) {
		entries := slices.Grow((*buffer)[:0], len(runItems))
		for _, it := range runItems {
			e := entry{item: it}
			if it.Kind == call.KindTool {
				e.toolSignature = computeToolSignature(it)
			} else if it.IsModelCall() && !it.Analysis.HasRunCost {
				// A call with a running cost was analyzed upstream, before its content was redacted.
				e.request.readCall(it)
			}
			entries = append(entries, e)
		}
		s.store.UpdateIfPresent(key, func(t *tracestore.Trace) {
			for i := range entries {
				s.analyzeCall(t, &entries[i])
			}
			for i := range entries {
				if it := entries[i].item; !it.IsLog && (it.Kind == call.KindAgent || it.ParentID.IsEmpty()) {
					entries[i].takeSnapshot(t)
				}
			}
		})
		for i := range entries {
			entries[i].writeAttributes()
		}
		clear(entries)
		*buffer = entries
	}
	s.entryBuffers.Put(buffer)
}

// AnalyzePlainRoot writes the totals of a known trace on its root span, which has no GenAI content.
func (s *Stage) AnalyzePlainRoot(span ptrace.Span) {
	it := item.Item{SpanOrLog: item.WrapSpan("", span), ID: dedup.ConvertSpanID(span.SpanID())}
	it.ReadFields()
	it.Kind = call.KindOther
	e := entry{item: &it}
	s.store.UpdateIfPresent(item.RunKey{ID: span.TraceID(), Kind: item.RunKindTrace}, e.takeSnapshot)
	e.writeAttributes()
}

// analyzeCall sets e.analysis. A redelivered item gets the result of its first delivery.
func (s *Stage) analyzeCall(t *tracestore.Trace, e *entry) {
	it, run, o := e.item, &t.Run, t.Find(e.item.ID)
	run.Anomalies |= it.Analysis.Anomalies
	if o == nil {
		return
	}
	result := &o.Analysis
	if !result.IsAnalyzed {
		result.IsAnalyzed = true
		t.MarkModified(o)
		run.Cost, run.HasCost = run.Cost+o.Allocation.Cost.Total, run.HasCost || o.Allocation.Cost.HasTotal
		switch {
		case o.Role == tracestore.RoleTool && o.IsPrimary():
			s.detectToolLoop(run, e, result)
		case o.Role == tracestore.RoleModel && o.IsPrimary() && e.request.isValid:
			s.detectCacheMiss(t, e, result)
		}
		if it.Kind == call.KindModel && (o.IsPrimary() || o.Allocation.Cost.HasTotal) {
			result.RunCost, result.HasRunCost = roundUSD(run.Cost), run.HasCost
			// An earlier collector has seen more of the run if this one has only a part of it.
			if upstream := &it.Analysis; upstream.HasRunCost && it.Cost.Source == it.Pricing.Source &&
				upstream.RunCost > result.RunCost && !o.Allocation.IsCostAdjusted {
				result.RunCost, result.HasRunCost = upstream.RunCost, true
			}
		}
		isCharged := result.HasRunCost || o.Allocation.Cost.Total > 0
		if isCharged && s.config.BudgetUSD > 0 && max(result.RunCost, roundUSD(run.Cost)) > s.config.BudgetUSD {
			result.Anomalies |= call.AnomalyOverBudget
		}
		run.Anomalies |= result.Anomalies
	}
	e.analysis = *result
}

// takeSnapshot sets e.snapshot to the totals of an agent's subtree, or of the trace for a root span.
func (e *entry) takeSnapshot(t *tracestore.Trace) {
	it := e.item
	if stored := t.FindSnapshot(it.ID); stored != nil {
		e.snapshot = *stored
		return
	}
	snapshot := tracestore.Snapshot{ID: it.ID, Totals: t.Totals, Anomalies: t.Run.Anomalies}
	if !it.ParentID.IsEmpty() {
		snapshot.Totals, snapshot.Anomalies = t.GetSubtreeTotals(it.ID), 0
	}
	if isNamedAgent(it) {
		snapshot.OwnCost = snapshot.Totals.Cost - snapshot.Totals.AgentCost
	}
	t.AddSnapshot(&snapshot)
	e.snapshot = snapshot
}

func isNamedAgent(it *item.Item) bool {
	return it.Kind == call.KindAgent && (it.AgentName != "" || it.WorkflowName != "")
}

// roundUSD removes the rounding error of a sum, so that the order of its terms does not change the result.
func roundUSD(usd float64) float64 { return math.Round(usd*1e11) / 1e11 }
