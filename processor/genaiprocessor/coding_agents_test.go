package genaiprocessor

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// TestCodingAgents compares each signal of a recording with the responses that the mock served.
func TestCodingAgents(t *testing.T) {
	mcpCalls := []string{"crm__search ok", "crm__write_record ok", "geo__enrich error", "geo__enrich ok"}
	inputs := loadTestInputs(t)
	for name, expected := range map[string]struct {
		costUSD   float64
		toolCalls []string
	}{
		"claude-code-mcp.traces": {claudeCost, mcpCalls},
		"claude-code-mcp.logs":   {claudeCost, mcpCalls},
		"claude-code-default-logs.logs": {
			claudeCost, []string{"mcp_tool error", "mcp_tool ok", "mcp_tool ok", "mcp_tool ok"},
		},
		"claude-code-shell.traces":    {0.004272, []string{"Bash error"}},
		"claude-code-rejected.traces": {0.004272, []string{"Bash rejected"}},
		"claude-code-rejected.logs":   {0.004272, []string{"Bash rejected"}},
		"claude-code-failed.logs":     {0.009426, []string{"crm__search ok", "geo__enrich error"}},
		"claude-code-subagent.traces": {0.0310698, append([]string{"Agent ok"}, mcpCalls...)},
		"claude-code-subagent.logs":   {0.0310698, append([]string{"Agent ok"}, mcpCalls...)},
		"codex-rejected.logs": {gptOrGeminiCost, []string{
			"crm__search rejected", "crm__write_record rejected", "geo__enrich rejected", "geo__enrich rejected",
		}},
		"gemini-cli-default.logs": {gptOrGeminiCost, mcpCalls},
		// Codex's spans have no model name.
		"codex-mcp-retry.traces": {0, mcpCalls},
		"codex-mcp-retry.logs":   {gptOrGeminiCost, mcpCalls},
		"codex-shell.logs":       {0.0021325, []string{"exec_command suspect"}},
		// Gemini CLI's spans lack cache reads and thoughts.
		"gemini-cli-mcp.traces":            {0.01765125, mcpCalls},
		"gemini-cli-mcp.logs":              {gptOrGeminiCost, mcpCalls},
		"gemini-cli-shell.traces":          {0.0026925, []string{"run_shell_command suspect"}},
		"gemini-cli-shell.logs":            {0.0021325, []string{"run_shell_command suspect"}},
		"qwen-code-mcp.traces":             {0.01289575, mcpCalls},
		"qwen-code-mcp.logs":               {0.01289575, mcpCalls},
		"copilot-cli-anthropic-mcp.traces": {claudeCostWithoutTTL, mcpCalls},
		"copilot-cli-shell.traces":         {0.0021325, []string{"bash suspect"}},
		"copilot-cli-rejected.traces":      {0.004272, []string{"bash rejected"}},
		"opencode-anthropic-mcp.traces": {
			0.0273828, []string{"crm_search ok", "crm_write_record ok", "geo_enrich error", "geo_enrich ok"},
		},
		"opencode-subagent.traces": {
			0.0316548, []string{"crm_search ok", "crm_write_record ok", "geo_enrich error", "geo_enrich ok", "task ok"},
		},
		"opencode-shell.traces":                     {0.004857, []string{"bash suspect"}},
		"opencode-rejected.traces":                  {0.003645, []string{"bash rejected"}},
		"openinference-claude-agent-sdk-mcp.traces": {claudeCost, mcpCalls},
	} {
		t.Run(name, func(t *testing.T) {
			require.Contains(t, inputs, name)
			var costUSD float64
			var toolCalls []string
			for _, fields := range inputs[name].processCopy(t, startProcessor(t, nil)).listFields() {
				cost, _ := fields[attr.Cost].(float64)
				costUSD += cost
				outcome, isToolCall := fields[attr.ToolOutcome].(string)
				if isToolCall && fields[attr.Duplicate] == nil {
					toolCalls = append(toolCalls, fields[attr.ToolName].(string)+" "+outcome)
				}
			}
			slices.Sort(toolCalls)
			assert.InDelta(t, expected.costUSD, costUSD, 1e-9)
			assert.Equal(t, expected.toolCalls, toolCalls)
		})
	}
}
