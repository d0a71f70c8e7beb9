// Package merge leaves one counted record for each call, however often and in whichever signals it was reported.
//
// Nothing is held back: an observation whose call is already written becomes a tool part or a duplicate, which
// readers merge.
package merge

import (
	"slices"

	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter/internal/convert"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	cachedRecordCount    = 200_000
	cachedCallEventCount = 4096
	// maxCallEventBytes bounds the arguments of a cached call event.
	maxCallEventBytes = 16 << 10
)

// Merger is not safe for concurrent use. A batch that could not be written is merged the same way on redelivery.
type Merger struct {
	written *dedup.Cache[writtenRecord]
	// callEvents holds the call events of streams by their stream key.
	callEvents  *dedup.Cache[*callEvent]
	crossSignal crossSignalMatcher
}

// writtenRecord is how a record counts in the directory.
type writtenRecord struct {
	costUSD float64
	isCall  bool
}

type callEvent struct {
	record runrecord.Record
	// resultID is the ID of the result event that the call event was merged into.
	resultID string
}

// New returns a merger with empty caches.
func New() *Merger {
	return &Merger{
		written:     dedup.NewCache[writtenRecord](cachedRecordCount),
		callEvents:  dedup.NewCache[*callEvent](cachedCallEventCount),
		crossSignal: newCrossSignalMatcher(),
	}
}

// LoadRecords fills the caches from the records in the directory, which read visits in any order.
func (m *Merger) LoadRecords(read func(visit func(*runrecord.Record))) {
	var unmatched []unmatchedCall
	matchedKeys := map[uint64]bool{}
	read(func(r *runrecord.Record) {
		m.markWritten(r)
		if r.IsCrossSignalDuplicate() {
			matchedKeys[runrecord.ComputeRecordKey(r.TraceID, r.Repeats)] = true
		} else if c, canMatch := newUnmatchedCall(r); canMatch {
			unmatched = append(unmatched, c)
		}
	})
	for i := range unmatched {
		if c := &unmatched[i]; !matchedKeys[runrecord.ComputeRecordKey(c.traceID, c.id)] {
			m.crossSignal.index.Put(&c.key, c.firstObservation)
		}
	}
}

func (m *Merger) markWritten(r *runrecord.Record) {
	m.written.Put(r.ComputeKey(), writtenRecord{costUSD: r.Cost.GetAmount().Total, isCall: isCall(r)})
	for _, id := range r.Merged {
		m.written.Put(runrecord.ComputeRecordKey(r.TraceID, id), writtenRecord{})
	}
}

func isCall(r *runrecord.Record) bool { return r.Kind == runrecord.KindTool || r.IsModelCall() }

// markDuplicate makes r an additional observation of the call whose record is primaryID.
func markDuplicate(r *runrecord.Record, primaryID string) {
	if r.Repeats = primaryID; r.Kind == runrecord.KindTool {
		r.Kind = runrecord.KindToolPart
	} else {
		r.IsDuplicate = true
	}
}

// MergeItems passes to write the records that items add to the directory.
func (m *Merger) MergeItems(items []convert.Item, write func([]*runrecord.Record) error) error {
	newRecords := m.selectNewRecords(items)
	var parts runrecord.PartIndex
	records := make([]*runrecord.Record, 0, len(newRecords))
	for _, r := range newRecords {
		m.mergeStreamEvents(r)
		m.crossSignal.matchRecord(r)
		if r.Kind == runrecord.KindToolPart {
			parts.Add(r)
		} else {
			records = append(records, r)
		}
	}
	for _, r := range records {
		if r.Kind == runrecord.KindTool {
			parts.MergeParts(r)
		}
	}
	records = slices.AppendSeq(records, parts.ListUnmergedParts())
	if err := write(records); err != nil {
		return err
	}
	for _, r := range records {
		m.markWritten(r)
	}
	return nil
}

// selectNewRecords drops redelivered records.
//
// A processor with no state, as in a second import of a file that has grown, can make a span that was written as a
// call the duplicate of a new one. The written record cannot change, so the new one becomes the duplicate instead.
func (m *Merger) selectNewRecords(items []convert.Item) []*runrecord.Record {
	records := make([]*runrecord.Record, 0, len(items))
	recordsByKey := make(map[uint64]*runrecord.Record, len(items))
	var demoted []*runrecord.Record
	for _, item := range items {
		r, key := item.Record, item.Record.ComputeKey()
		written, isWritten := m.written.Get(key)
		if written.isCall && r.Repeats != "" {
			demoted = append(demoted, r)
		}
		if !isWritten && recordsByKey[key] == nil {
			records, recordsByKey[key] = append(records, r), r
		}
	}
	for _, r := range demoted {
		primary := recordsByKey[runrecord.ComputeRecordKey(r.TraceID, r.Repeats)]
		if primary == nil || !isCall(primary) {
			continue
		}
		markDuplicate(primary, r.ID)
		if primary.Model == nil {
			continue
		}
		primary.Model.Tokens = nil
		if written, _ := m.written.Get(r.ComputeKey()); primary.Cost != nil {
			difference := call.NewAmount(primary.Cost.USD - written.costUSD)
			primary.Cost = runrecord.NewCost(difference, primary.Cost.Source, primary.Cost.Price)
		}
	}
	return records
}

// mergeStreamEvents gives a stream's result event the arguments of the call event with its call ID.
func (m *Merger) mergeStreamEvents(r *runrecord.Record) {
	if r.Phase == "" || r.CallID == "" {
		return
	}
	key := r.ComputeStreamKey()
	if r.Phase == attr.PhaseCall {
		var event *callEvent
		if len(r.Args) <= maxCallEventBytes {
			event = &callEvent{record: *r}
		}
		m.callEvents.Put(key, event)
	} else if event, _ := m.callEvents.Get(key); event != nil && (event.resultID == "" || event.resultID == r.ID) {
		event.resultID = r.ID
		r.MergeRecord(&event.record)
	}
}
