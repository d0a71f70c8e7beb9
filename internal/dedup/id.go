// Package dedup recognizes a call that was counted before: one that is redelivered, or one that is sent both as a
// span and as a log record. The processor, the connector and the exporter share these definitions.
//
// The types have bounded memory. Only [ShardedCache] and [CrossSignalIndex] are safe for concurrent use.
package dedup

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// HashString returns a hash of text that is stable across processes. It is 0 for the empty string.
func HashString(text string) uint64 {
	if text == "" {
		return 0
	}
	return xxhash.Sum64String(text)
}

// CombineHashes returns an order-dependent hash of values that is stable across processes.
func CombineHashes(values ...uint64) uint64 {
	var buffer [128]byte
	encoded := buffer[:0]
	for _, value := range values {
		encoded = binary.LittleEndian.AppendUint64(encoded, value)
	}
	return xxhash.Sum64(encoded)
}

// HashTraceID returns a hash of id. It is 0 for the empty ID.
func HashTraceID(id pcommon.TraceID) uint64 {
	if id.IsEmpty() {
		return 0
	}
	return xxhash.Sum64(id[:])
}

// ConvertSpanID returns id as an integer. It is 0 for the empty ID.
func ConvertSpanID(id pcommon.SpanID) uint64 { return binary.BigEndian.Uint64(id[:]) }

// ComputeSpanID returns the delivery ID of a span: its trace ID and span ID identify it.
func ComputeSpanID(traceID pcommon.TraceID, spanID pcommon.SpanID) uint64 {
	return CombineHashes(HashTraceID(traceID), ConvertSpanID(spanID))
}

// GetDiscriminator returns the value that separates a log record from others with equal content. It is the
// observed timestamp only if the record has nothing else, since that differs each time a file is read.
// Stored record IDs depend on the result, so the formula must not change.
func GetDiscriminator(record plog.LogRecord, c *call.Call) uint64 {
	hasRun := !c.TraceID.IsEmpty() || c.RunID != "" || c.ConversationID != ""
	// A call ID identifies a line across repeated reads, except in an event stream, which may reuse IDs.
	if record.Timestamp() != 0 || c.Kind == call.KindTool && c.Tool.CallID != "" && c.Tool.Phase == "" && hasRun {
		return uint64(record.Timestamp())
	}
	if uid, found := record.Attributes().Get(attr.LogRecordUID); found {
		return xxhash.Sum64String(uid.AsString())
	}
	return uint64(record.ObservedTimestamp())
}

// RecordIDs assigns delivery IDs to the items of one batch that have no span ID of their own. The zero value is
// ready to use.
type RecordIDs struct {
	occurrenceCounts map[uint64]uint64
}

// ComputeID returns an ID that is equal for each delivery of c. It hashes discriminator and the fields of c that
// redaction and pricing leave unchanged.
func (r *RecordIDs) ComputeID(c *call.Call, discriminator uint64) uint64 {
	id := CombineHashes(
		discriminator, HashTraceID(c.TraceID), ConvertSpanID(c.SpanID), ConvertSpanID(c.ParentID),
		HashString(c.Operation), HashString(c.GetModel()), HashString(c.ResponseID),
		HashString(c.Tool.Name), HashString(c.Tool.CallID), HashString(c.Tool.Phase),
		uint64(c.GetDuration()), uint64(c.Usage.Input), uint64(c.Usage.Output),
		uint64(call.NewCompleteness(c.IsDuplicate, c.IsFailed)),
	)
	return CombineHashes(id, r.CountOccurrence(id, c))
}

// CountOccurrence numbers the items of a batch that have equal contentID, from 1. Parallel calls can produce such
// items within one clock tick. An item with a call ID or response ID is always number 1.
func (r *RecordIDs) CountOccurrence(contentID uint64, c *call.Call) uint64 {
	if c.Kind == call.KindTool && c.Tool.CallID != "" || c.Kind == call.KindModel && c.ResponseID != "" {
		return 1
	}
	if r.occurrenceCounts == nil {
		r.occurrenceCounts = map[uint64]uint64{}
	}
	r.occurrenceCounts[contentID]++
	return r.occurrenceCounts[contentID]
}
