// Package item defines the unit that the processor's stages exchange: one GenAI span or log record with its
// parsed fields. It also holds the edits that more than one stage applies.
package item

import (
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// SpanOrLog is a span or a log record, with the name of its instrumentation scope.
type SpanOrLog struct {
	Scope      string
	Attributes pcommon.Map
	// IsLog selects the valid field: Record if true, Span if false.
	IsLog  bool
	Span   ptrace.Span
	Record plog.LogRecord
}

// WrapSpan returns a SpanOrLog that holds span.
func WrapSpan(scope string, span ptrace.Span) SpanOrLog {
	return SpanOrLog{Scope: scope, Attributes: span.Attributes(), Span: span}
}

// WrapLogRecord returns a SpanOrLog that holds record.
func WrapLogRecord(scope string, record plog.LogRecord) SpanOrLog {
	return SpanOrLog{Scope: scope, Attributes: record.Attributes(), IsLog: true, Record: record}
}

// PreserveOriginal moves the attribute key, if present, to otelcol_genai.original.<key>.
// An existing value under that key is not overwritten, because it is the older of the two.
func (s *SpanOrLog) PreserveOriginal(key string) {
	if _, found := s.Attributes.Get(key); !found {
		return
	}
	if original, exists := s.Attributes.GetOrPutEmpty(attr.OriginalPrefix + key); !exists {
		value, _ := s.Attributes.Get(key)
		value.MoveTo(original)
	}
	s.Attributes.RemoveIf(func(other string, _ pcommon.Value) bool { return other == key })
}

// ReplaceString sets the attribute key to text. A different existing value is preserved as the original.
func (s *SpanOrLog) ReplaceString(key, text string) {
	if value, found := s.Attributes.Get(key); found {
		if value.Str() == text {
			return
		}
		s.PreserveOriginal(key)
	}
	s.Attributes.PutStr(key, text)
}

// FindException returns the attributes of the span's last exception event.
func (s *SpanOrLog) FindException() (pcommon.Map, bool) {
	if !s.IsLog {
		events := s.Span.Events()
		for i := events.Len() - 1; i >= 0; i-- {
			if events.At(i).Name() == attr.ExceptionEvent {
				return events.At(i).Attributes(), true
			}
		}
	}
	return pcommon.Map{}, false
}

// Item is a span or log record that a dialect recognized.
type Item struct {
	SpanOrLog
	call.Call

	// AddedUsageKeys lists the gen_ai.usage attributes that normalization added.
	AddedUsageKeys []string
	// Interruption is attr.OutcomeDeferred or attr.OutcomeRejected for a tool call that did not run to completion.
	Interruption string
	// ExitCode is the exit code that the emitter reports for a tool call's process, or 0.
	ExitCode int64
	// IsCostAtListPrice is true if the emitter computed the reported cost at list prices.
	IsCostAtListPrice bool
	// ReportsParentFailure is true for a span that reports the failure or Interruption of its parent tool call.
	ReportsParentFailure bool
	// ParentOutcome is the outcome that such a span reports. The tools stage sets it.
	ParentOutcome string
	// IsOutcomeTruncated is true for a log line that is truncated before the field that holds its call's outcome.
	IsOutcomeTruncated bool
	// IsRenameEnabled is the value of normalize::rename_spans.
	IsRenameEnabled bool

	Pricing Pricing
	// RunKey names the item's run, and ID identifies the item within it. [SortByRun] sets both.
	RunKey   RunKey
	ID       uint64
	runOrder pcommon.Timestamp
}

// ReadFields refreshes the embedded [call.Call] from the attributes.
func (it *Item) ReadFields() {
	if it.IsLog {
		it.ReadLog(it.Record)
	} else {
		it.ReadSpan(it.Span)
	}
}

// MarkDuplicate records that another item is the primary for this call.
func (it *Item) MarkDuplicate() {
	it.IsDuplicate = true
	it.Attributes.PutBool(attr.Duplicate, true)
}

// RemoveAddedUsage removes the attributes in AddedUsageKeys.
func (it *Item) RemoveAddedUsage() {
	for _, key := range it.AddedUsageKeys {
		it.Attributes.Remove(key)
	}
	it.AddedUsageKeys = it.AddedUsageKeys[:0]
}

// MarkFailed sets the span's status to error, and sets error.type if it is absent.
func (it *Item) MarkFailed() {
	it.IsFailed = true
	if it.ErrorType == "" {
		it.ErrorType = "_OTHER"
		if it.Kind == call.KindTool {
			it.ErrorType = "tool_error"
		}
		if exception, found := it.FindException(); found {
			if name, found := exception.Get(attr.ExceptionType); found && name.Str() != "" {
				it.ErrorType = name.Str()
			}
		}
		it.ReplaceString(attr.ErrorType, it.ErrorType)
	}
	if !it.IsLog {
		it.Span.Status().SetCode(ptrace.StatusCodeError)
	}
}
