package convert

import (
	"strings"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// addMessages stores the response and the new messages of the prompt. Each prompt repeats the conversation history, so
// storing complete prompts would make a run's size quadratic.
func addMessages(r *runrecord.Record, fields *call.Call) {
	if output := readString(fields.Detail.Output); output != "" {
		r.Output = runrecord.ParsePayload(output)
	}
	var toolResults []runrecord.PromptToolResult
	if input := readString(fields.Detail.Input); input != "" {
		input = extractNewMessages(input)
		r.Input, toolResults = runrecord.ParsePayload(input), listPromptToolResults(input)
	}
	if r.Model != nil {
		r.Model.PromptToolResults = toolResults
	}
	if system := readString(fields.Detail.System); system != "" && toolResults == nil {
		r.System = runrecord.ParsePayload(system)
	}
}

// extractNewMessages returns the messages after the last sequence of assistant messages. Assistant messages at the end
// of the prompt (a prefilled response) are included.
func extractNewMessages(messages string) string {
	list := rawjson.Value(strings.TrimSpace(messages))
	if !list.IsArray() {
		return messages
	}
	var newMessages []string
	afterAssistant := false
	for message := range list.Elements() {
		isAssistant := message.Get("role").Text() == "assistant"
		if afterAssistant && !isAssistant {
			newMessages = newMessages[:0]
		}
		newMessages, afterAssistant = append(newMessages, string(message)), isAssistant
	}
	return "[" + strings.Join(newMessages, ",") + "]"
}

// listPromptToolResults describes the tool results in a prompt.
func listPromptToolResults(messages string) []runrecord.PromptToolResult {
	var toolResults []runrecord.PromptToolResult
	for message := range rawjson.Value(strings.TrimSpace(messages)).Elements() {
		for part := range message.Get("parts").Elements() {
			if part.Get("type").Text() != "tool_call_response" {
				continue
			}
			id, response := part.Get("id").Text(), part.Get("response")
			if id == "" || response == "" {
				continue
			}
			text := response.Text()
			result := runrecord.PromptToolResult{CallID: truncateField(id), Bytes: int64(len(text))}
			markers := marker.FindSizes(text)
			for _, found := range markers {
				result.Bytes += int64(found.Size)
			}
			if len(markers) == 1 && response.IsString() && markers[0].End == len(text) {
				result.Bytes -= int64(len(text))
			}
			result.IsTruncated = markers == nil && response.IsString() && appearsTruncated(text)
			toolResults = append(toolResults, result)
		}
	}
	return toolResults
}

// appearsTruncated reports whether text is invalid JSON, ends with a truncation notice or an ellipsis, or has the
// length of a typical limit.
func appearsTruncated(text string) bool {
	suffix := strings.ToLower(text[max(0, len(text)-80):])
	length := utf8.RuneCountInString(text)
	return (strings.HasPrefix(text, `{"`) || strings.HasPrefix(text, `[{"`)) && !rawjson.Value(text).IsValid() ||
		strings.Contains(suffix, "truncated") || strings.HasSuffix(suffix, "...") || strings.HasSuffix(suffix, "…") ||
		length > 0 && (length%500 == 0 || length%1024 == 0)
}
