package convert

import (
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

func formatSpanID(id pcommon.SpanID) string {
	if id.IsEmpty() {
		return ""
	}
	return hex.EncodeToString(id[:])
}

// assignUniqueID adds a sequence number to the IDs of a batch's identical records. A redelivery gets the same IDs.
func assignUniqueID(recordIDs *dedup.RecordIDs, r *runrecord.Record, fields *call.Call) {
	if !strings.HasPrefix(r.ID, runrecord.LogIDPrefix) {
		return
	}
	if number := recordIDs.CountOccurrence(r.ComputeKey(), fields); number > 1 {
		r.ID = runrecord.FormatLogID(runrecord.ComputeRecordKey(r.ID, strconv.FormatUint(number, 10)))
	}
}

// computeContentID hashes the record's content and discriminator. The result is stored, so the formula must not
// change.
func computeContentID(r *runrecord.Record, discriminator uint64) string {
	digest := xxhash.New()
	for _, text := range []string{
		r.TraceID, r.ConversationID, r.ParentID, r.Service, r.Name, r.Tool, r.CallID, r.Phase, r.Error,
	} {
		_, _ = digest.WriteString(text) // A digest's writes do not fail.
		_, _ = digest.WriteString("\x00")
	}
	for _, payload := range r.ListPayloads() {
		_, _ = digest.Write(*payload.Value)
	}
	numbers := binary.AppendUvarint(make([]byte, 0, 64), discriminator)
	numbers = binary.AppendVarint(numbers, int64(r.DurationMillis*1000))
	if r.Model != nil && r.Model.Tokens != nil {
		numbers = binary.AppendVarint(binary.AppendVarint(numbers, r.Model.Tokens.Input), r.Model.Tokens.Output)
		numbers = append(numbers, r.Model.ResponseID...)
	}
	_, _ = digest.Write(numbers)
	return runrecord.FormatLogID(digest.Sum64())
}
