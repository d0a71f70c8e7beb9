package formats

import (
	"cmp"
	"errors"
	"maps"
	"strconv"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// decodeJaegerTraces decodes an array of traces in the format of Jaeger's UI and HTTP API. It reverses the mapping in
// https://opentelemetry.io/docs/specs/otel/common/mapping-to-non-otlp/.
func decodeJaegerTraces(document *Document, traces rawjson.Value) error {
	for trace := range traces.Elements() {
		members := maps.Collect(trace.Members())
		processes := maps.Collect(members["processes"].Members())
		for source := range members["spans"].Elements() {
			fields := maps.Collect(source.Members())
			process := rawjson.FindFirstPresent(processes[fields["processID"].Text()], fields["process"])
			resourceSpans := document.Traces.ResourceSpans().AppendEmpty()
			resource := resourceSpans.Resource().Attributes()
			setJaegerTags(resource, process.Get("tags"))
			if service := process.Get("serviceName").Text(); service != "" {
				resource.PutStr(attr.ServiceName, service)
			}
			if err := addJaegerSpan(resourceSpans.ScopeSpans().AppendEmpty(), fields); err != nil {
				return err
			}
		}
	}
	return nil
}

func addJaegerSpan(scopeSpans ptrace.ScopeSpans, fields map[string]rawjson.Value) error {
	span := scopeSpans.Spans().AppendEmpty()
	span.SetName(fields["operationName"].Text())
	start, hasStart := fields["startTime"].Int()
	duration, hasDuration := fields["duration"].Int()
	if !hasStart || !hasDuration {
		return errors.New("the startTime or duration of a span is not an integer")
	}
	span.SetStartTimestamp(convertMicros(start))
	span.SetEndTimestamp(convertMicros(start + duration))
	setJaegerTags(span.Attributes(), fields["tags"])
	applyReservedTags(span, scopeSpans.Scope())
	for log := range fields["logs"].Elements() {
		event := span.Events().AppendEmpty()
		timestamp, _ := log.Get("timestamp").Int()
		event.SetTimestamp(convertMicros(timestamp))
		setJaegerTags(event.Attributes(), log.Get("fields"))
		event.SetName(removeTag(event.Attributes(), "event"))
	}
	return setSpanIDs(span, fields["traceID"].Text(), fields["spanID"].Text(), findJaegerParent(fields))
}

func findJaegerParent(fields map[string]rawjson.Value) string {
	for reference := range fields["references"].Elements() {
		if reference.Get("refType") == `"CHILD_OF"` && reference.Get("traceID") == fields["traceID"] {
			return reference.Get("spanID").Text()
		}
	}
	return fields["parentSpanID"].Text()
}

// applyReservedTags moves the tags that encode the scope, kind and status to those fields.
func applyReservedTags(span ptrace.Span, scope pcommon.InstrumentationScope) {
	tags := span.Attributes()
	scope.SetName(cmp.Or(removeTag(tags, "otel.scope.name"), removeTag(tags, "otel.library.name")))
	scope.SetVersion(cmp.Or(removeTag(tags, "otel.scope.version"), removeTag(tags, "otel.library.version")))
	span.SetKind(parseSpanKind(removeTag(tags, "span.kind")))
	span.Status().SetCode(statusCodes[removeTag(tags, "otel.status_code")])
	span.Status().SetMessage(removeTag(tags, "otel.status_description"))
	if value, found := tags.Get("error"); found && value.AsString() == "true" {
		tags.Remove("error")
		span.Status().SetCode(ptrace.StatusCodeError)
	}
}

func setJaegerTags(target pcommon.Map, tags rawjson.Value) {
	for tag := range tags.Elements() {
		attribute, value := target.PutEmpty(tag.Get("key").Text()), tag.Get("value")
		switch tag.Get("type").Text() {
		case "int64", "bool":
			// An integer that JavaScript cannot represent is quoted.
			setValue(attribute, rawjson.Value(value.Text()))
		case "float64":
			if number, err := strconv.ParseFloat(value.Text(), 64); err == nil {
				attribute.SetDouble(number)
			}
		default:
			setValue(attribute, value)
		}
	}
}

func removeTag(tags pcommon.Map, key string) string {
	value, found := tags.Get(key)
	if !found {
		return ""
	}
	text := value.AsString()
	tags.Remove(key)
	return text
}

func convertMicros(micros int64) pcommon.Timestamp {
	return pcommon.NewTimestampFromTime(time.UnixMicro(micros))
}
