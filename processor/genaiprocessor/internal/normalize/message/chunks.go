package message

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// streamedToolCall accumulates the deltas of one tool call.
type streamedToolCall struct {
	id, name  rawjson.Value
	arguments strings.Builder
}

// AddChunks adds the first choice of a streamed Chat Completions response. It reports whether it found content.
func (c *Converter) AddChunks(chunks []rawjson.Value) bool {
	var text strings.Builder
	var toolCalls []*streamedToolCall
	toolCallsByIndex := map[rawjson.Value]*streamedToolCall{}
	for _, chunk := range chunks {
		if !chunk.IsValid() {
			continue
		}
		delta := chunk.GetPath("choices", "0", "delta")
		text.WriteString(delta.Get("content").Text())
		for fragment := range delta.Get("tool_calls").Elements() {
			index, function := fragment.Get("index"), fragment.Get("function")
			if toolCallsByIndex[index] == nil {
				toolCallsByIndex[index] = &streamedToolCall{id: fragment.Get("id"), name: function.Get("name")}
				toolCalls = append(toolCalls, toolCallsByIndex[index])
			}
			toolCallsByIndex[index].arguments.WriteString(function.Get("arguments").Text())
		}
	}
	if text.Len() > 0 {
		c.AddText(text.String())
	}
	for _, toolCall := range toolCalls {
		c.addStandalonePart(part{
			kind: partToolCall, id: toolCall.id, name: rawjson.FindFirstPresent(toolCall.name, `""`),
			body: rawjson.Quote(toolCall.arguments.String()).DecodeEmbedded(),
		})
	}
	return !c.IsEmpty()
}
