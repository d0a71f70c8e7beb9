// Package convert turns normalized spans and log records into run records.
package convert

import (
	lru "github.com/hashicorp/golang-lru/v2"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const maxCachedTraces = 50_000

// Batch holds the records converted from one request.
type Batch struct {
	Items []Item
	// HasUnprocessedData is true if the request held GenAI data that the gen_ai processor has not seen.
	HasUnprocessedData bool

	recordIDs dedup.RecordIDs
}

// Item is one converted span or log record.
type Item struct {
	Record *runrecord.Record
}

// Converter is safe for concurrent use.
type Converter struct {
	// runTraceIDs holds the traces known to have GenAI spans. Their ordinary spans are kept too.
	runTraceIDs   *lru.Cache[pcommon.TraceID, struct{}]
	pending       *pendingSpans
	prompts       *promptTracker
	attributeKeys []string
}

// New returns a Converter that also stores the attributes with the keys in attributeKeys.
func New(attributeKeys []string) *Converter {
	runTraceIDs, _ := lru.New[pcommon.TraceID, struct{}](maxCachedTraces) // Only a size below 1 fails.
	return &Converter{
		runTraceIDs: runTraceIDs, pending: newPendingSpans(), prompts: newPromptTracker(), attributeKeys: attributeKeys,
	}
}

// ConvertTraces converts the GenAI spans, and the other spans of their traces.
func (c *Converter) ConvertTraces(traces ptrace.Traces) Batch {
	type ordinarySpan struct {
		span     ptrace.Span
		resource *runContext
	}
	var (
		batch    Batch
		ordinary []ordinarySpan
		traceIDs = map[pcommon.TraceID]struct{}{}
		fields   call.Call
	)
	for _, resourceSpans := range traces.ResourceSpans().All() {
		resource := new(c.readContext(resourceSpans.Resource().Attributes()))
		for _, scope := range resourceSpans.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				fields.ReadSpan(span)
				if !batch.isGenAI(&fields, span.Attributes()) {
					ordinary = append(ordinary, ordinarySpan{span, resource})
					continue
				}
				if _, found := traceIDs[fields.TraceID]; !found && !fields.TraceID.IsEmpty() {
					traceIDs[fields.TraceID] = struct{}{}
					c.runTraceIDs.Add(fields.TraceID, struct{}{})
					batch.Items = c.pending.appendItems(batch.Items, fields.TraceID)
				}
				c.addRecord(&batch, convertSpan(&fields, span, resource.service), &fields, span.Attributes(), resource)
			}
		}
	}
	for _, other := range ordinary {
		c.addOrdinarySpan(&batch, other.span, other.resource)
	}
	return batch
}

// addOrdinarySpan adds a non-GenAI span to batch if its trace is a run. Otherwise it stores the span for a later batch
// if the span failed or has attribution.
func (c *Converter) addOrdinarySpan(batch *Batch, span ptrace.Span, resource *runContext) {
	var fields call.Call
	fields.ReadSpan(span)
	if c.runTraceIDs.Contains(fields.TraceID) {
		c.addRecord(batch, convertSpan(&fields, span, resource.service), &fields, span.Attributes(), resource)
		return
	}
	own := c.readContext(span.Attributes())
	isRoot := fields.ParentID.IsEmpty()
	if !fields.TraceID.IsEmpty() && (fields.IsFailed || own.hasAttribution() || isRoot && resource.hasAttribution()) {
		r := convertSpan(&fields, span, resource.service)
		addContext(r, &own, resource)
		c.pending.addRecord(fields.TraceID, r)
	}
}

// ConvertLogs converts the log records that have an operation or report a failure.
func (c *Converter) ConvertLogs(logs plog.Logs) Batch {
	var (
		batch  Batch
		fields call.Call
	)
	for _, resourceLogs := range logs.ResourceLogs().All() {
		resource := new(c.readContext(resourceLogs.Resource().Attributes()))
		for _, scope := range resourceLogs.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				fields.ReadLog(record)
				if batch.isGenAI(&fields, record.Attributes()) && (fields.Operation != "" || fields.IsFailed) {
					c.addRecord(&batch, convertLogRecord(&fields, record, resource.service), &fields,
						record.Attributes(), resource)
				}
			}
		}
	}
	return batch
}

// addRecord adds the fields that are not part of a content ID to record, and appends it to b.
func (c *Converter) addRecord(
	b *Batch, record *runrecord.Record, fields *call.Call, attributes pcommon.Map, resource *runContext,
) {
	assignUniqueID(&b.recordIDs, record, fields)
	addContext(record, new(c.readContext(attributes)), resource)
	addAnomalies(record, attributes)
	if record.Model != nil {
		c.prompts.trackPrompt(record, fields, attributes)
	}
	b.Items = append(b.Items, Item{Record: record})
}

func (b *Batch) isGenAI(fields *call.Call, attributes pcommon.Map) bool {
	if fields.Dialect != "" {
		return true
	}
	for key := range attributes.All() {
		switch key {
		case attr.Operation, attr.RequestModel, attr.ToolName, "openinference.span.kind", "traceloop.span.kind",
			"ai.operationId", "langfuse.observation.type", "mlflow.spanType":
			b.HasUnprocessedData = true
		}
	}
	return fields.Operation != ""
}

func convertSpan(fields *call.Call, span ptrace.Span, service string) *runrecord.Record {
	if fields.IsFailed && fields.ErrorMessage == "" {
		fields.ErrorMessage = findExceptionMessage(span)
	}
	r := newRecord(fields, span.Name(), service)
	r.ID, r.ParentID = formatSpanID(fields.SpanID), formatSpanID(fields.ParentID)
	r.Repeats = formatSpanID(fields.DuplicateOf)
	if r.ID == "" {
		r.ID = computeContentID(r, uint64(fields.End))
	}
	return r
}

func convertLogRecord(fields *call.Call, record plog.LogRecord, service string) *runrecord.Record {
	name := record.EventName()
	if fields.Operation != "" {
		name = fields.Operation + " " + fields.GetModel()
	}
	r := newRecord(fields, name, service)
	r.ParentID = formatSpanID(fields.SpanID)
	r.ID = computeContentID(r, dedup.GetDiscriminator(record, fields))
	return r
}

func findExceptionMessage(span ptrace.Span) string {
	for _, event := range span.Events().All() {
		if message, ok := event.Attributes().Get(attr.ExceptionMessage); ok && event.Name() == attr.ExceptionEvent {
			return message.AsString()
		}
	}
	return ""
}
