package search

import (
	"maps"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// listFields returns the searchable text of r. The page's query.js has the same list, for reports.
func listFields(r *runrecord.Record) []field {
	names := []string{r.Tool, r.Name, r.Agent, r.Service, r.CallID, r.Host, r.UserID, r.ConversationID}
	if r.Model != nil {
		names = append(names, r.Model.Name)
	}
	names = slices.AppendSeq(names, maps.Values(r.Attributes))
	fields := []field{
		{"error", r.Error}, {"error", r.ErrorType}, {"error", r.Suspect},
		{"args", unescapeStrings(rawjson.Value(r.Args))}, {"result", unescapeStrings(rawjson.Value(r.Response))},
		{"system", formatMessages(rawjson.Value(r.System))}, {"prompt", formatMessages(rawjson.Value(r.Input))},
		{"answer", formatMessages(rawjson.Value(r.Output))},
	}
	for _, name := range names {
		fields = append(fields, field{"name", name})
	}
	for i := range fields {
		fields[i].text = strings.ToValidUTF8(fields[i].text, "\ufffd")
	}
	return fields
}

// formatMessages returns the content of messages or parts, without their roles, types and inline media.
func formatMessages(value rawjson.Value) string {
	switch {
	case value.IsArray():
		var texts []string
		for element := range value.Elements() {
			texts = append(texts, formatMessages(element))
		}
		return strings.Join(texts, "\n")
	case value.Get("parts") != "":
		return formatMessages(value.Get("parts"))
	case value.Get("type") == `"blob"`:
		return ""
	}
	return unescapeStrings(rawjson.FindFirstPresent(value.Get("content"), value.Get("arguments"), value.Get("response"),
		value))
}

// unescapeStrings returns a string's content, or any other value as JSON text in which strings are not escaped.
func unescapeStrings(value rawjson.Value) string {
	if value.IsString() || !strings.Contains(string(value), `\`) {
		return value.Text()
	}
	var texts []string
	for element := range value.Elements() {
		texts = append(texts, quoteUnescaped(element))
	}
	for name, member := range value.Members() {
		texts = append(texts, `"`+name+`":`+quoteUnescaped(member))
	}
	return string(value[:1]) + strings.Join(texts, ",") + string(value[len(value)-1:])
}

func quoteUnescaped(value rawjson.Value) string {
	if value.IsString() {
		return `"` + value.Text() + `"`
	} else if value.IsObject() || value.IsArray() {
		return unescapeStrings(value)
	}
	return string(value)
}
