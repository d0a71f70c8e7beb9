package normalize

import (
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/payload"
)

// queueToolCall queues the call ID, arguments and result. It returns true if a result wrapper reports a failure.
func (r *Reader) queueToolCall() (failed bool) {
	// Calls are matched by ID, so remove a placeholder ID.
	if _, result := r.copyField(dialect.ToolCallID, dialect.TypeString); result != lookupFound {
		r.queueEdit(r.getTargetKey(dialect.ToolCallID), &edit{}, nil)
	}
	wrappers := r.active[0].Wrappers
	r.queuePayload(dialect.ToolArguments, func(result rawjson.Value) rawjson.Value {
		return payload.UnwrapArguments(result, wrappers)
	})
	r.queuePayload(dialect.ToolResult, func(result rawjson.Value) (unwrapped rawjson.Value) {
		unwrapped, failed = payload.UnwrapResult(result, wrappers)
		return unwrapped
	})
	return failed
}

// queuePayload queues a vendor's payload after applying unwrap. A value in the target attribute is left unchanged.
func (r *Reader) queuePayload(field dialect.Field, unwrap func(rawjson.Value) rawjson.Value) {
	if r.hasSlot(r.getTargetKey(field).slot) {
		return
	}
	r.searchSources(field, func(d sourceValue, source *dialect.Source) bool {
		text := d.asText()
		if wrapped := rawjson.ParseEmbedded(text); wrapped != "" {
			switch unwrapped := unwrap(wrapped); {
			case !unwrapped.Exists():
				return false
			case unwrapped == wrapped || wrapped.IsValid(): // Truncated JSON is copied unchanged.
				text = unwrapped.Text()
			}
		}
		r.queueEdit(r.getTargetKey(field), newStringEdit(text), source)
		r.markConverted(field, source)
		return true
	})
}
