package runrecord

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// IsSystemMessage reports whether message, in the conventions' schema, is part of the system prompt.
func IsSystemMessage(message rawjson.Value) bool {
	role := message.Get("role")
	return role == `"system"` || role == `"developer"`
}

// ExtractText returns the text parts of value, separated by newlines. value is a message, a part, a list of either,
// or a string.
func ExtractText(value rawjson.Value) string {
	if value.IsObject() {
		if parts := value.Get("parts"); parts != "" {
			return ExtractText(parts)
		}
		if value.Get("type") != `"text"` {
			return ""
		}
		return value.Get("content").Text()
	}
	if !value.IsArray() {
		return value.Text()
	}
	var texts []string
	for element := range value.Elements() {
		if text := ExtractText(element); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// GetSystemPrompt returns the text of the system prompt that is stored in r, either in System or as messages in Input.
func (r *Record) GetSystemPrompt() string {
	if r.System != nil {
		return ExtractText(rawjson.Value(r.System))
	}
	var texts []string
	for message := range rawjson.Value(r.Input).Elements() {
		if IsSystemMessage(message) {
			texts = append(texts, ExtractText(message))
		}
	}
	return strings.Join(texts, "\n")
}
