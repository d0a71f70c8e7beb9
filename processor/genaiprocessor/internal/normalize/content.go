package normalize

import (
	"cmp"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/valuetext"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/message"
)

// schemaViolationPatterns are substrings that occur only in messages that violate the conventions' schema.
var schemaViolationPatterns = []string{
	`"tool_calls":`, `"tool_call_id":`, `"result":`, `"tool","parts":[{"type":"text"`, wrappedMessagesPrefix,
}

// wrappedMessagesPrefix starts a message list whose only text part holds the conversation as JSON.
const wrappedMessagesPrefix = `[{"role":"user","parts":[{"type":"text","content":"[{\"role\"`

// separateOutputFields pairs each output field that is not a message with the method that adds it to one.
var separateOutputFields = [...]struct {
	field dialect.Field
	add   func(*message.Converter, string)
}{
	{dialect.OutputReasoning, (*message.Converter).AddReasoning},
	{dialect.OutputText, (*message.Converter).AddText},
}

// queueContent queues messages, system instructions and tool definitions in the conventions' schema. Values that
// already match the schema are not converted.
func (r *Reader) queueContent(finishReason string) {
	if !r.matchesSchema(dialect.SystemInstructions, "content") {
		if source := r.loadMessages(dialect.SystemInstructions, message.Input); source != nil {
			r.queueEdit(r.getTargetKey(dialect.SystemInstructions), newStringEdit(r.messages.EncodeInstructions()),
				source)
		}
	}
	if !r.matchesSchema(dialect.InputMessages, "parts") || r.hasSchemaViolation(dialect.InputMessages) {
		if source := r.loadMessages(dialect.InputMessages, message.Input); source != nil {
			r.queueEdit(r.getTargetKey(dialect.InputMessages), newStringEdit(r.messages.EncodeMessages("")), source)
		}
	}
	r.queueOutputMessages(finishReason)
	if r.kind != call.KindOther && !r.matchesSchema(dialect.ToolDefinitions, "name") {
		r.findField(dialect.ToolDefinitions, func(d sourceValue, source *dialect.Source) bool {
			definitions := r.messages.ConvertDefinitions(d.asJSON())
			if definitions != "" {
				r.queueEdit(r.getTargetKey(dialect.ToolDefinitions), newStringEdit(definitions), source)
				r.markConverted(dialect.ToolDefinitions, source)
			}
			return definitions != ""
		})
	}
}

// queueOutputMessages queues the output messages, merging any text, reasoning and tool calls that the emitter reports
// in separate attributes.
func (r *Reader) queueOutputMessages(finishReason string) {
	var toolCalls rawjson.Value
	var callsSource *dialect.Source
	r.searchSources(dialect.OutputToolCalls, func(d sourceValue, source *dialect.Source) bool {
		if list := d.asJSON(); list.IsValid() {
			toolCalls, callsSource = list, source
		}
		return toolCalls != ""
	})
	if toolCalls == "" && r.matchesSchema(dialect.OutputMessages, "parts") &&
		!r.hasSchemaViolation(dialect.OutputMessages) {
		return
	}
	from := r.loadMessages(dialect.OutputMessages, message.Output)
	if from == nil {
		from = r.loadOutputChunks()
	}
	if from == nil {
		for _, output := range separateOutputFields {
			r.searchSources(output.field, func(d sourceValue, source *dialect.Source) bool {
				output.add(&r.messages, d.asText())
				r.markConverted(dialect.OutputMessages, source)
				from = source
				return true
			})
		}
	}
	if r.messages.AddToolCalls(toolCalls) {
		r.markConverted(dialect.OutputMessages, callsSource)
		from = callsSource
	}
	if from != nil {
		r.queueEdit(r.getTargetKey(dialect.OutputMessages), newStringEdit(r.messages.EncodeMessages(finishReason)),
			from)
	}
}

// loadOutputChunks loads r.messages from the chunks of a streamed response. It returns their source, or nil.
func (r *Reader) loadOutputChunks() (from *dialect.Source) {
	r.searchSources(dialect.OutputChunks, func(_ sourceValue, source *dialect.Source) bool {
		var chunks []rawjson.Value
		for value := range r.iterateEventAttributes(source.Location) {
			chunks = append(chunks, value.asJSON())
		}
		if r.messages.AddChunks(chunks) {
			from = source
		}
		return from != nil
	})
	return from
}

// matchesSchema reports whether the target attribute of field is a list that is empty or whose first element has
// member.
func (r *Reader) matchesSchema(field dialect.Field, member string) bool {
	targetSlot := r.getTargetKey(field).slot
	if !r.hasSlot(targetSlot) {
		return false
	}
	d := wrapValue(&r.slots[targetSlot].value)
	if d.hasNativeType(pcommon.ValueTypeSlice) {
		list := d.native.Slice()
		return list.Len() == 0 || wrapValueCopy(list.At(0)).getChild(member).exists()
	}
	list := rawjson.Value(d.text)
	if !list.IsArray() || list == "[]" {
		return list == "[]"
	}
	// Gemini's messages also have parts, but its parts have no type.
	value := list.Get("0").Get(member)
	return value != "" && (member != "parts" || value == "[]" || value.Get("0").Get("type") != "")
}

// hasSchemaViolation reports whether an active dialect sets repair_messages and the target attribute of field contains
// one of schemaViolationPatterns.
func (r *Reader) hasSchemaViolation(field dialect.Field) bool {
	if !slices.ContainsFunc(r.active, func(d *dialect.Dialect) bool { return d.NeedsMessageRepair }) {
		return false
	}
	text := valuetext.Format(r.slots[r.getTargetKey(field).slot].value)
	return bytescan.ContainsOneOf(text, schemaViolationPatterns...)
}

// loadMessages loads r.messages from the first source of field that has messages, or else from the first that has text,
// such as truncated JSON. It returns that source, or nil.
func (r *Reader) loadMessages(field dialect.Field, direction message.Direction) (from *dialect.Source) {
	r.messages.Reset(direction)
	var text string
	result := r.findField(field, func(d sourceValue, source *dialect.Source) bool {
		if source.Location.Origin == dialect.FromEvents {
			if r.loadEventMessages(); r.messages.IsEmpty() {
				return false
			}
			from = source
			return true
		}
		content := d.asJSON()
		if source == &r.table.Targets[field] && strings.HasPrefix(string(content), wrappedMessagesPrefix) {
			textPart := content.GetSingleElement().Get("parts").GetSingleElement()
			content = cmp.Or(textPart.Get("content").DecodeEmbedded(), content)
		}
		hasContent, isValid := r.messages.Add(content)
		if hasContent {
			// A request or response object has other members, so only an array converts without loss.
			if from = source; content.IsArray() {
				r.markConverted(field, source)
			}
			return true
		}
		// Any agent input is usable as text. For a model call, valid JSON without messages is not.
		if from == nil && (!isValid || r.kind == call.KindAgent && len(content) > 2) &&
			!r.matchesSchema(field, "parts") {
			text, from = d.asIdentifier(), source
		}
		return false
	})
	if result == lookupFound {
		return from
	}
	if text == "" {
		return nil
	}
	r.messages.AddText(text)
	return from
}

func (r *Reader) loadEventMessages() {
	if !r.current.IsLog {
		for _, event := range r.current.Span.Events().All() {
			r.messages.AddEvent(event.Name(), event.Attributes())
		}
		return
	}
	if body := r.current.Record.Body(); body.Type() == pcommon.ValueTypeMap {
		r.messages.AddEvent(r.getName(), body.Map())
	}
}
