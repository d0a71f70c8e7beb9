package item

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
)

// RunKind separates the kinds of state that can have the same ID. The values are stored.
type RunKind uint8

// The kinds. An item whose kind is RunKindNone has no state.
const (
	RunKindNone RunKind = iota
	RunKindTrace
	// RunKindSession is a run of log records that have a conversation ID and no trace ID.
	RunKindSession
	// RunKindConversation is the state that the runs of one conversation share.
	RunKindConversation
)

// RunKey identifies the state of a run. Spans and log records add up separately, so their keys differ.
type RunKey struct {
	ID    [16]byte
	Kind  RunKind
	IsLog bool
}

// NewHashedRunKey returns the key of a session or a conversation.
func NewHashedRunKey(kind RunKind, hash uint64, isLog bool) RunKey {
	key := RunKey{Kind: kind, IsLog: isLog}
	binary.BigEndian.PutUint64(key.ID[:], hash)
	return key
}

func (it *Item) computeRunKey() RunKey {
	switch {
	case it.IsLog && it.Kind == call.KindOther && !it.Cost.HasTotal:
		return RunKey{}
	case !it.TraceID.IsEmpty():
		return RunKey{ID: it.TraceID, Kind: RunKindTrace, IsLog: it.IsLog}
	case it.IsLog && it.ConversationID != "":
		return NewHashedRunKey(RunKindSession, dedup.HashString(it.ConversationID), true)
	}
	return RunKey{}
}

// SortByRun sets the RunKey and the ID of each item, and sorts the items by run and then by end time, so that a
// child normally precedes its parent. Runs are in order of their first end time, like the turns of a conversation.
func SortByRun(items []*Item) {
	var recordIDs dedup.RecordIDs
	for _, it := range items {
		it.RunKey, it.ID = it.computeRunKey(), dedup.ConvertSpanID(it.SpanID)
		if it.IsLog && it.RunKey.Kind != RunKindNone {
			it.ID = recordIDs.ComputeID(&it.Call, dedup.GetDiscriminator(it.Record, &it.Call))
		} else if !it.IsLog && it.ID == 0 {
			it.ID = recordIDs.ComputeID(&it.Call, uint64(it.End))
		}
	}
	slices.SortStableFunc(items, func(a, b *Item) int {
		if a.RunKey != b.RunKey {
			return cmp.Or(bytes.Compare(a.RunKey.ID[:], b.RunKey.ID[:]), cmp.Compare(a.RunKey.Kind, b.RunKey.Kind))
		}
		return cmp.Or(cmp.Compare(a.End, b.End), cmp.Compare(b.Start, a.Start))
	})
	for _, runItems := range GroupByRun(items) {
		for _, it := range runItems {
			it.runOrder = runItems[0].End
		}
	}
	slices.SortStableFunc(items, func(a, b *Item) int { return cmp.Compare(a.runOrder, b.runOrder) })
}

// GroupByRun yields the items of each run, from items in the order of [SortByRun]. It skips items with no run.
func GroupByRun(items []*Item) iter.Seq2[RunKey, []*Item] {
	return func(yield func(RunKey, []*Item) bool) {
		for len(items) > 0 {
			key, count := items[0].RunKey, 1
			for count < len(items) && items[count].RunKey == key {
				count++
			}
			if key.Kind != RunKindNone && !yield(key, items[:count]) {
				return
			}
			items = items[count:]
		}
	}
}
