// Package spantest builds normalized spans and log records for tests.
package spantest

import (
	"encoding/binary"
	"maps"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// ServiceName is the service.name of every batch.
const ServiceName = "support"

// Epoch is the time that Start and End count from.
var Epoch = time.Unix(1_797_000_000, 0)

// Attributes are as pcommon.Map.FromRaw takes them.
type Attributes = map[string]any

// Item is a span, or a log record written at End within the span ParentID. An ID of 0 is absent.
type Item struct {
	TraceID, SpanID, ParentID uint64
	// Scope is the name of the instrumentation scope.
	Name, Scope string
	Kind        ptrace.SpanKind
	Start, End  time.Duration
	Attributes  Attributes
}

// NewToolCall returns a successful tool call in trace 1 that lasts from second id for half a second.
func NewToolCall(id uint64, name string) Item {
	return newOperation(id, attr.OperationExecuteTool, name).
		AddAttributes(Attributes{attr.ToolName: name, attr.ToolOutcome: attr.OutcomeOK})
}

// NewChatCall returns an unpriced model call, with the times of [NewToolCall].
func NewChatCall(id uint64, model string, input, output int) Item {
	return newOperation(id, attr.OperationChat, model).
		AddAttributes(Attributes{attr.RequestModel: model, attr.InputTokens: input, attr.OutputTokens: output})
}

// NewAgent returns an agent's span, with the times of [NewToolCall].
func NewAgent(id uint64, name string) Item {
	return newOperation(id, attr.OperationInvokeAgent, name).AddAttributes(Attributes{attr.AgentName: name})
}

func newOperation(id uint64, operation, subject string) Item {
	start := time.Duration(id) * time.Second
	return Item{
		TraceID: 1, SpanID: id, Name: operation + " " + subject, Start: start, End: start + time.Second/2,
		Attributes: Attributes{attr.Dialect: "otel", attr.Operation: operation},
	}
}

// AddAttributes returns the item with more attributes.
func (i Item) AddAttributes(more Attributes) Item {
	merged := Attributes{}
	maps.Copy(merged, i.Attributes)
	maps.Copy(merged, more)
	i.Attributes = merged
	return i
}

// RemoveAttributes returns the item without the attributes that keys name.
func (i Item) RemoveAttributes(keys ...string) Item {
	i.Attributes = maps.Clone(i.Attributes)
	for _, key := range keys {
		delete(i.Attributes, key)
	}
	return i
}

// SetScope returns the item in another instrumentation scope.
func (i Item) SetScope(name string) Item {
	i.Scope = name
	return i
}

// SetParent returns the item with a parent.
func (i Item) SetParent(parent uint64) Item {
	i.ParentID = parent
	return i
}

// SetTraceID returns the item in another trace.
func (i Item) SetTraceID(trace uint64) Item {
	i.TraceID = trace
	return i
}

// SetTimeRange returns the item with other times.
func (i Item) SetTimeRange(start, end time.Duration) Item {
	i.Start, i.End = start, end
	return i
}

// BuildTraces returns the items as spans.
func BuildTraces(items ...Item) ptrace.Traces {
	traces := ptrace.NewTraces()
	resource := traces.ResourceSpans().AppendEmpty()
	resource.Resource().Attributes().PutStr(attr.ServiceName, ServiceName)
	scope := resource.ScopeSpans().AppendEmpty()
	for index, item := range items {
		if index > 0 && item.Scope != items[index-1].Scope {
			scope = resource.ScopeSpans().AppendEmpty()
		}
		scope.Scope().SetName(item.Scope)
		span := scope.Spans().AppendEmpty()
		span.SetKind(item.Kind)
		span.SetName(item.Name)
		span.SetTraceID(NewTraceID(item.TraceID))
		span.SetSpanID(NewSpanID(item.SpanID))
		span.SetParentSpanID(NewSpanID(item.ParentID))
		span.SetStartTimestamp(pcommon.NewTimestampFromTime(Epoch.Add(item.Start)))
		span.SetEndTimestamp(pcommon.NewTimestampFromTime(Epoch.Add(item.End)))
		item.copyAttributes(span.Attributes())
	}
	return traces
}

// BuildLogs returns the items as log records.
func BuildLogs(items ...Item) plog.Logs {
	logs := plog.NewLogs()
	resource := logs.ResourceLogs().AppendEmpty()
	resource.Resource().Attributes().PutStr(attr.ServiceName, ServiceName)
	records := resource.ScopeLogs().AppendEmpty().LogRecords()
	for _, item := range items {
		record := records.AppendEmpty()
		record.SetTraceID(NewTraceID(item.TraceID))
		record.SetSpanID(NewSpanID(item.ParentID))
		record.SetObservedTimestamp(pcommon.NewTimestampFromTime(Epoch.Add(item.End)))
		item.copyAttributes(record.Attributes())
	}
	return logs
}

func (i Item) copyAttributes(attributes pcommon.Map) {
	if err := attributes.FromRaw(i.Attributes); err != nil {
		panic(err)
	}
}

// NewTraceID returns the trace ID that an Item has for n. It hashes n into the first bytes, so that ID prefixes differ
// as they do in real traces.
func NewTraceID(n uint64) (id pcommon.TraceID) {
	binary.BigEndian.PutUint64(id[:], n*0x9e3779b97f4a7c15)
	binary.BigEndian.PutUint64(id[8:], n)
	return id
}

// NewSpanID returns the span ID that an Item has for n.
func NewSpanID(n uint64) (id pcommon.SpanID) {
	binary.BigEndian.PutUint64(id[:], n)
	return id
}
