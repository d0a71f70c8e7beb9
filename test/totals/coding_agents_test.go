package totals

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/consumer/consumertest"

	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
)

// A coding agent sends most calls as a span and as a log record, and the two often have different fields.
func TestCodingAgentsCountOnceInEitherOrder(t *testing.T) {
	const gptOrGeminiCost = 0.01261825
	for name, expected := range map[string]totals{
		"claude-code-mcp":           {Cost: 0.0267978, ModelCalls: 3, ToolCalls: 4},
		"claude-code-default-spans": {Cost: 0.0267978, ModelCalls: 3, ToolCalls: 4},
		"claude-code-failed":        {Cost: 0.009426, ModelCalls: 2, ToolCalls: 2},
		"claude-code-rejected":      {Cost: 0.004272, ModelCalls: 2, ToolCalls: 1},
		"claude-code-subagent":      {Cost: 0.0310698, ModelCalls: 5, ToolCalls: 5},
		"codex-mcp-retry":           {Cost: gptOrGeminiCost, ModelCalls: 4, ToolCalls: 4},
		"codex-rejected":            {Cost: gptOrGeminiCost, ModelCalls: 3, ToolCalls: 4},
		"codex-shell":               {Cost: 0.0021325, ModelCalls: 2, ToolCalls: 1},
		"gemini-cli-default":        {Cost: gptOrGeminiCost, ModelCalls: 3, ToolCalls: 4},
		"gemini-cli-mcp":            {Cost: gptOrGeminiCost, ModelCalls: 3, ToolCalls: 4},
		"gemini-cli-shell":          {Cost: 0.0021325, ModelCalls: 2, ToolCalls: 1},
		"qwen-code-mcp":             {Cost: 0.01289575, ModelCalls: 4, ToolCalls: 4},
		"qwen-code-anthropic":       {Cost: 0.0268248, ModelCalls: 4, ToolCalls: 4}, // It reports no cache lifetime.
	} {
		for _, signals := range [][]string{{"traces", "logs"}, {"logs", "traces"}} {
			t.Run(name+"/"+signals[0]+" first", func(t *testing.T) {
				directory, metrics := t.TempDir(), new(consumertest.MetricsSink)
				stages := []*stage{startProcessor(t), startExporter(t, directory), startConnector(t, metrics)}
				for _, signal := range signals {
					b, r := buildBatch(nil), recording.LoadMatching("coding-agents/"+name+"."+signal, 0)[0]
					if r.IsLogs() {
						b.logs = r.DecodeLogs()
					} else {
						b.traces = r.DecodeTraces()
					}
					for _, s := range stages {
						s.consumeBatch(b)
					}
				}
				for _, s := range stages {
					s.stopComponents()
				}
				var fromRuns totals
				for _, run := range listRuns(t, directory) {
					fromRuns.Cost += run.Cost
					fromRuns.ModelCalls += run.ModelCalls
					fromRuns.ToolCalls += run.ToolCalls
				}
				for output, actual := range map[string]totals{
					"metrics": sumMetrics(metrics)[""], "run records": fromRuns,
				} {
					assert.InDelta(t, expected.Cost, actual.Cost, 1e-9, output)
					assert.Equal(t, expected.ModelCalls, actual.ModelCalls, "model calls in the %s", output)
					assert.Equal(t, expected.ToolCalls, actual.ToolCalls, "tool calls in the %s", output)
				}
			})
		}
	}
}
