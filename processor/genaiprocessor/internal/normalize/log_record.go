package normalize

import (
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/logline"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
)

// readTime returns the time in field, or 0.
func (r *Reader) readTime(field dialect.Field) (timestamp pcommon.Timestamp) {
	r.searchSources(field, func(d sourceValue, _ *dialect.Source) bool {
		if parsed, _, ok := logline.ParseTime(d.asText()); ok {
			timestamp = pcommon.NewTimestampFromTime(parsed)
		}
		return timestamp != 0
	})
	return timestamp
}

// isOutcomeTruncated reports whether a tool call's log line is truncated before any member that holds its outcome.
func (r *Reader) isOutcomeTruncated() bool {
	if !r.current.IsLog || r.kind != call.KindTool {
		return false
	}
	body := r.loadLocation(r.table.Body).value
	result := r.searchSources(dialect.IsFailed, func(sourceValue, *dialect.Source) bool { return true })
	return result == lookupMissing && body.encoding == encodingText && body.isObject() && body.asJSON().IsTruncated()
}

// setRecordTimeAndTraceID sets a log record's missing timestamp and trace ID from its fields.
func setRecordTimeAndTraceID(it *item.Item, startTime, endTime pcommon.Timestamp) {
	if it.Record.Timestamp() == 0 {
		it.Record.SetTimestamp(endTime)
	}
	if startTime != 0 && it.Record.Timestamp() == 0 {
		// GetDuration is relative to the record's timestamp, so set one first.
		it.Record.SetTimestamp(startTime)
		it.ReadFields()
		it.Record.SetTimestamp(startTime + pcommon.Timestamp(it.GetDuration()))
	}
	if it.RunID != "" && it.TraceID.IsEmpty() {
		it.Record.SetTraceID(call.ConvertRunID(it.RunID))
	}
}
