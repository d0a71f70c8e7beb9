package runrecord

import (
	"cmp"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// correctionWindow is the number of later model calls of a run after which a duplicate stays a record of its own.
const correctionWindow = 4096

// NewCost returns amount in its stored form, or nil if it is unknown.
func NewCost(amount call.Amount, source, price string) *Cost {
	if !amount.HasTotal {
		return nil
	}
	return &Cost{
		USD: amount.Total, Input: amount.Input, CacheRead: amount.CacheRead, CacheWrite: amount.CacheWrite,
		Output: amount.Output, CacheSaving: amount.CacheSaving, Source: source, Price: price,
	}
}

// GetAmount returns the amount of c, which is unknown if c is nil.
func (c *Cost) GetAmount() call.Amount {
	if c == nil {
		return call.Amount{}
	}
	return call.Amount{
		Total: c.USD, Input: c.Input, CacheRead: c.CacheRead, CacheWrite: c.CacheWrite, Output: c.Output,
		CacheSaving: c.CacheSaving, HasTotal: true,
	}
}

// addCorrection returns the sum of two costs, with the source of the correction.
func (c *Cost) addCorrection(correction *Cost) *Cost {
	if correction == nil {
		return c
	}
	return NewCost(c.GetAmount().Add(correction.GetAmount()), correction.Source, correction.Price)
}

// IsCrossSignalDuplicate reports whether r repeats a record of the other signal.
func (r *Record) IsCrossSignalDuplicate() bool {
	return r.Repeats != "" && strings.HasPrefix(r.ID, LogIDPrefix) != strings.HasPrefix(r.Repeats, LogIDPrefix)
}

// CorrectionMerger moves the cost and the counts of each duplicate model record to the call that it repeats. It
// delays a run's model calls for that, and passes all other records on at once.
type CorrectionMerger struct {
	visit func(*Record)
	queue []*Record
	calls map[uint64]*Record
}

// NewCorrectionMerger returns a merger that passes each record to visit.
func NewCorrectionMerger(visit func(*Record)) *CorrectionMerger {
	return &CorrectionMerger{visit: visit, calls: map[uint64]*Record{}}
}

// Add takes the next record of a run.
func (m *CorrectionMerger) Add(r *Record) {
	if r.Kind != KindModel || r.Model == nil {
		m.visit(r)
		return
	}
	if m.queue = append(m.queue, r); r.IsModelCall() {
		m.calls[r.ComputeKey()] = r
	}
	m.mergeDuplicate(r)
	if len(m.queue) > correctionWindow {
		m.releaseOldest()
	}
}

// Flush passes on the delayed records.
func (m *CorrectionMerger) Flush() {
	// A duplicate can precede its call.
	for _, r := range m.queue {
		m.mergeDuplicate(r)
	}
	for len(m.queue) > 0 {
		m.releaseOldest()
	}
}

func (m *CorrectionMerger) releaseOldest() {
	r := m.queue[0]
	m.queue[0], m.queue = nil, m.queue[1:]
	delete(m.calls, r.ComputeKey())
	m.visit(r)
}

func (m *CorrectionMerger) mergeDuplicate(r *Record) {
	if !r.IsDuplicate || r.Repeats == "" {
		return
	}
	primary := m.calls[ComputeRecordKey(r.TraceID, r.Repeats)]
	if primary == nil {
		return
	}
	model, tokens := primary.Model, r.Model.Tokens
	switch {
	case tokens == nil:
	case r.IsCrossSignalDuplicate():
		// It has a cost only if it is the more complete of the two.
		if r.Cost != nil {
			model.Tokens = tokens
		}
	case model.Tokens == nil:
		model.Tokens, r.Model.Tokens = tokens, nil
	default:
		model.Tokens.Input, model.Tokens.Output = model.Tokens.Input+tokens.Input, model.Tokens.Output+tokens.Output
		r.Model.Tokens = nil
	}
	if r.Cost != nil && primary.Cost == nil {
		model.Name, model.Provider = cmp.Or(r.Model.Name, model.Name), cmp.Or(r.Model.Provider, model.Provider)
		model.Unpriced = ""
	}
	primary.Cost, r.Cost = primary.Cost.addCorrection(r.Cost), nil
	primary.mergeContext(r)
	primary.CacheMiss, r.CacheMiss, r.Anomalies = cmp.Or(primary.CacheMiss, r.CacheMiss), nil, nil
}
