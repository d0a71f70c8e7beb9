package genaiprocessor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// List-price costs of the recorded run's three model calls. They vary with the counts that the emitter exports.
const (
	claudeCost           = 0.0267978 // 0.009426 + 0.015717 + 0.0016548
	claudeCostWithoutTTL = 0.0262398 // One-hour writes are priced as five-minute writes.
	bedrockCost          = claudeCostWithoutTTL * 1.1
	gptOrGeminiCost      = 0.01261825
	gptCostWithoutCache  = 0.01925125
)

var recordedCosts = map[string]float64{
	"adk-gemini": gptOrGeminiCost, "anthropic-sdk": claudeCost, "documented-anthropic-usage": claudeCostWithoutTTL,
	"genkit-anthropic-stream": claudeCost, "genkit-gemini": gptOrGeminiCost, "genkit-openai": gptOrGeminiCost,
	"langfuse-langchain-gemini": gptOrGeminiCost, "langfuse-openai": gptOrGeminiCost,
	"langfuse-responses":  gptOrGeminiCost,
	"langsmith-anthropic": claudeCost, "langsmith-gemini": gptOrGeminiCost, "litellm-anthropic": claudeCost,
	"langsmith-py-anthropic": claudeCost, "litellm-gemini": gptOrGeminiCost, "litellm-responses": gptOrGeminiCost,
	"mastra-anthropic-mcp": claudeCost, "mastra-bedrock": bedrockCost, "mlflow-openai": gptOrGeminiCost,
	"mlflow-anthropic": claudeCost, "mlflow-bedrock": bedrockCost, "mlflow-gemini": gptOrGeminiCost,
	"openinference-anthropic": claudeCost, "openinference-anthropic-stream": claudeCost,
	"openinference-bedrock":             bedrockCost,
	"openinference-langchain-anthropic": claudeCost, "openinference-langchain-gemini": gptOrGeminiCost,
	"openinference-openai-chat": gptOrGeminiCost, "openinference-py-openai-agents-mcp": gptOrGeminiCost,
	"openlit-anthropic": claudeCostWithoutTTL, "openlit-bedrock": bedrockCost, "openlit-openai": gptOrGeminiCost,
	"openllmetry-0.22-openai": gptCostWithoutCache, "openllmetry-anthropic": claudeCostWithoutTTL,
	"openllmetry-gemini":           gptOrGeminiCost,
	"openllmetry-langchain-openai": gptCostWithoutCache, "openllmetry-mcp": claudeCost,
	"openllmetry-responses": gptCostWithoutCache,
	"otel-openai-chat":      gptCostWithoutCache, "strands-anthropic": claudeCostWithoutTTL,
	"strands-gemini":        gptOrGeminiCost,
	"vercel-ai-5-anthropic": claudeCost, "vercel-ai-5-anthropic-stream": claudeCost,
	"vercel-ai-5-gemini-stream": gptOrGeminiCost,
	"vercel-ai-6-anthropic":     claudeCost, "vercel-ai-6-bedrock": bedrockCost,
	"vercel-ai-7-anthropic-mcp": claudeCostWithoutTTL,
	"genkit-go-gemini":          gptOrGeminiCost, "livekit-openai-retry": gptOrGeminiCost,
	"sentry-anthropic-stream": claudeCost, "claude-code-mcp": claudeCost,
	"copilot-cli-anthropic-mcp": claudeCostWithoutTTL,
	"vercel-ai-7-bedrock":       bedrockCost, "vercel-ai-7-openai-responses": gptOrGeminiCost,
}

// splitPerItem returns one request for each span or log record.
func splitPerItem(r request) (singles []request) {
	for _, spanOrLog := range r.listItems() {
		single := newRequest()
		if spanOrLog.IsLog {
			spanOrLog.Record.CopyTo(single.newRecord(spanOrLog.Scope))
		} else {
			spanOrLog.Span.CopyTo(single.newSpan(spanOrLog.Scope))
		}
		singles = append(singles, single)
	}
	return singles
}

// TestRecordedRun compares each library's telemetry with the known totals of the recorded run.
func TestRecordedRun(t *testing.T) {
	all := loadTestInputs(t)
	for name, expected := range recordedCosts {
		t.Run(name, func(t *testing.T) {
			whole := all[name+".traces"]
			for batching, requests := range map[string][]request{
				"in one request": {whole}, "span by span": splitPerItem(whole),
			} {
				p := startProcessor(t, nil)
				var cost float64
				var calls, input, output int64
				for _, r := range requests {
					for _, spanOrLog := range r.processCopy(t, p).listItems() {
						var c call.Call
						c.ReadSpan(spanOrLog.Span)
						if cost += c.Cost.Total; c.Kind == call.KindModel && !c.IsDuplicate {
							calls, input, output = calls+1, input+c.Usage.Input, output+c.Usage.Output
						}
					}
				}
				assert.InDelta(t, expected, cost, 1e-9, batching)
				assert.Equal(t, []int64{3, 10441, 620}, []int64{calls, input, output}, "calls, input and output %s",
					batching)
			}
		})
	}
}

func TestProcessingIsIdempotent(t *testing.T) {
	for _, settings := range []values{
		nil, {
			"normalize": values{"remove_originals": true, "provenance": true}, "redact": values{
				"capture": "headers_only",
			},
		},
	} {
		agent, gateway := startProcessor(t, settings), startProcessor(t, settings)
		for name, input := range loadTestInputs(t) {
			if !strings.Contains(name, ".") { // The inputs from documentation share their trace ids.
				continue
			}
			firstPass := input.processCopy(t, agent)
			assert.Equal(t, firstPass.listFields(), input.processCopy(t, agent).listFields(), "%s resent", name)
			assert.Equal(t, firstPass.listFields(), firstPass.processCopy(t, gateway).listFields(), "%s at a gateway",
				name)
		}
	}
}

func TestHeadersOnlyOmitsContent(t *testing.T) {
	phrases := []string{
		"The owner is reachable", "You enrich property", "parcel 10482", "R2-residential", "Flood zone",
		"is enriched and saved",
	}
	for _, normalize := range []bool{true, false} {
		p := startProcessor(t, values{
			"normalize": values{"enabled": normalize}, "redact": values{"capture": "headers_only"},
		})
		for name, input := range loadTestInputs(t) {
			for _, fields := range input.processCopy(t, p).listFields() {
				for key, value := range fields {
					for _, phrase := range phrases {
						assert.NotContains(t, fmt.Sprint(value), phrase, "%s: %s of %s", name, key,
							fields[attr.Dialect])
					}
				}
			}
		}
	}
}
