// Package tools gives each tool call its server's key and its outcome.
package tools

import (
	"fmt"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/address"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

// Config is the tools section.
type Config struct {
	Enabled bool `mapstructure:"enabled"`
	// Servers maps a host, a server's declared name or a tool's bare name to the server's key.
	Servers map[string]string `mapstructure:"servers"`
}

// NewDefaultConfig returns the default Config.
func NewDefaultConfig() Config { return Config{Enabled: true} }

// Validate checks that each value of Servers is a valid name prefix.
func (c *Config) Validate() error {
	for name, key := range c.Servers {
		if strings.Contains(name, "://") {
			return fmt.Errorf("servers: write the host alone, %s, and not a URL", address.ParseHost(name))
		}
		if name == "" || key == "" || key != sanitizeServerKey(key) {
			return fmt.Errorf("servers::%s: %q is not a valid server key; "+
				"use letters, digits, dots, hyphens and single underscores, as in linear_mcp", name, key)
		}
	}
	return nil
}

// Stage names tool calls. It is safe for concurrent use.
type Stage struct {
	names nameResolver
}

// New returns the stage. redact is applied to a name before a server key is derived from it.
func New(config Config, redact func(string) string) *Stage {
	return &Stage{names: newNameResolver(config.Servers, redact)}
}

// Process names and classifies the tool calls among items.
func (s *Stage) Process(items []*item.Item) {
	for _, it := range items {
		if it.ReportsParentFailure {
			it.ParentOutcome = classifyFailure(it, it.ErrorMessage)
		}
		if it.Kind != call.KindTool {
			continue
		}
		// An item with an outcome was already redacted upstream, so its payloads may be incomplete.
		if it.Tool.Outcome == "" && it.Tool.Phase != attr.PhaseCall {
			classifyOutcome(it)
		}
		// qualifyName runs last, because it invalidates the payload values in it.Tool.
		s.names.qualifyName(it)
	}
}

// SetOutcome replaces the outcome of a tool call with one that a child span reports.
func SetOutcome(it *item.Item, outcome string) {
	if it.Tool.Outcome = outcome; it.IsFailedToolCall() {
		it.MarkFailed()
	}
	it.Attributes.Remove(attr.ToolSuspect)
	it.Attributes.PutStr(attr.ToolOutcome, outcome)
}
