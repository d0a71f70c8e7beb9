package normalize

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact"
)

// Roles identifies the content of one span or record for redaction.
type Roles struct {
	table    *dialect.Table
	dialects dialect.Set
	// IsToolCall is true when the content is a tool's arguments and result.
	IsToolCall bool
}

// GetRoles returns the roles of the span or record that [Reader.DetectDialects] last accepted.
func (r *Reader) GetRoles() Roles {
	return Roles{table: r.table, dialects: r.dialects, IsToolCall: r.kind == call.KindTool}
}

// GetAttributeRole returns the role of an attribute. Beyond the keys that the dialects know, any key that is
// named like content is content: applications and new versions add copies of their own.
func (r *Roles) GetAttributeRole(key string) redact.Role {
	switch key = strings.TrimPrefix(key, attr.OriginalPrefix); key {
	case attr.ToolResult:
		return redact.RoleResult
	case attr.ToolArguments, attr.InputMessages, attr.OutputMessages, attr.SystemInstructions, attr.ToolDefinitions:
		return redact.RoleContent
	}
	if strings.HasPrefix(key, attr.Prefix) {
		return redact.RoleNone
	}
	if isContentName(key) && !isMeasurementName(key) {
		return redact.RoleContent
	}
	return r.getDeclaredRole(key)
}

// GetEventAttributeRole returns the role of a span event's attribute. An event that is named like content
// holds only content and a few labels.
func (r *Roles) GetEventAttributeRole(event, key string) redact.Role {
	switch key {
	case "id", "role", "index", "name", "finish_reason", "event.name", "gen_ai.system", attr.Provider:
		return redact.RoleNone
	}
	if event == "gen_ai.choice" || strings.HasSuffix(event, ".message") || isContentName(event) ||
		r.IsToolCall && key == "value" {
		return redact.RoleContent
	}
	return r.GetAttributeRole(key)
}

// GetBodyRole returns the role of a log record's body.
func (r *Roles) GetBodyRole() redact.Role { return r.getDeclaredRole(dialect.BodyKey) }

func (r *Roles) getDeclaredRole(key string) redact.Role {
	for _, d := range r.table.Iterate(r.dialects) {
		if d.IsContentKey(key) {
			return redact.RoleContent
		}
	}
	return redact.RoleNone
}

// isContentName classifies a name by its last word.
func isContentName(name string) bool {
	start := len(name)
	for start > 0 && name[start-1] >= 'a' && name[start-1] <= 'z' {
		start--
	}
	if start > 0 && name[start-1] >= 'A' && name[start-1] <= 'Z' {
		start--
	}
	switch strings.ToLower(name[start:]) {
	case "input", "inputs", "output", "outputs", "prompt", "prompts", "completion", "completions", "messages",
		"instructions", "content", "contents", "args", "arguments", "result", "results", "request", "response",
		"body", "payload", "text":
		return true
	}
	return false
}

// isMeasurementName recognizes the counts and costs of content, such as llm.cost.prompt.
func isMeasurementName(name string) bool {
	return strings.Contains(name, ".cost.") || strings.Contains(name, ".usage.") ||
		strings.Contains(name, ".token_count.")
}
