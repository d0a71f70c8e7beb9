package formats

import (
	"fmt"
	"maps"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/logline"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// decodePythonSpan decodes the output of the Python SDK's ConsoleSpanExporter, which omits the scope.
func decodePythonSpan(document *Document, value rawjson.Value) error {
	document.IsSingleItem = true
	fields := maps.Collect(value.Members())
	resourceSpans := document.Traces.ResourceSpans().AppendEmpty()
	setPythonResource(resourceSpans.Resource(), fields["resource"])
	span := resourceSpans.ScopeSpans().AppendEmpty().Spans().AppendEmpty()
	span.SetName(fields["name"].Text())
	span.SetKind(parseSpanKind(strings.TrimPrefix(fields["kind"].Text(), "SpanKind.")))
	span.Status().SetCode(statusCodes[fields["status"].Get("status_code").Text()])
	span.Status().SetMessage(fields["status"].Get("description").Text())
	setAttributes(span.Attributes(), fields["attributes"])
	for source := range fields["events"].Elements() {
		event := span.Events().AppendEmpty()
		event.SetName(source.Get("name").Text())
		setAttributes(event.Attributes(), source.Get("attributes"))
		if err := setTimestamp(event.SetTimestamp, "timestamp", source.Get("timestamp")); err != nil {
			return err
		}
	}
	if err := setTimestamp(span.SetStartTimestamp, "start_time", fields["start_time"]); err != nil {
		return err
	}
	if err := setTimestamp(span.SetEndTimestamp, "end_time", fields["end_time"]); err != nil {
		return err
	}
	ids := fields["context"]
	return setSpanIDs(span, ids.Get("trace_id").Text(), ids.Get("span_id").Text(), fields["parent_id"].Text())
}

// decodePythonLogRecord decodes the output of the Python SDK's console log exporter.
func decodePythonLogRecord(document *Document, value rawjson.Value) error {
	document.IsSingleItem = true
	fields := maps.Collect(value.Members())
	resourceLogs := document.Logs.ResourceLogs().AppendEmpty()
	setPythonResource(resourceLogs.Resource(), fields["resource"])
	record := resourceLogs.ScopeLogs().AppendEmpty().LogRecords().AppendEmpty()
	record.SetEventName(fields["event_name"].Text())
	setValue(record.Body(), fields["body"])
	setAttributes(record.Attributes(), fields["attributes"])
	var (
		traceID pcommon.TraceID
		spanID  pcommon.SpanID
	)
	if parseID(traceID[:], fields["trace_id"].Text()) != nil || parseID(spanID[:], fields["span_id"].Text()) != nil {
		return errInvalidID
	}
	record.SetTraceID(traceID)
	record.SetSpanID(spanID)
	return setTimestamp(record.SetTimestamp, "timestamp",
		rawjson.FindFirstPresent(fields["timestamp"], fields["observed_timestamp"]))
}

// setPythonResource reads a resource. Older SDKs do not nest its attributes.
func setPythonResource(resource pcommon.Resource, value rawjson.Value) {
	setAttributes(resource.Attributes(), rawjson.FindFirstPresent(value.Get("attributes"), value))
}

func setTimestamp(set func(pcommon.Timestamp), name string, value rawjson.Value) error {
	if !value.Exists() {
		return nil
	}
	parsed, _, ok := logline.ParseTime(value.Text())
	if !ok {
		return fmt.Errorf("%s is not a timestamp", name)
	}
	set(pcommon.NewTimestampFromTime(parsed))
	return nil
}
