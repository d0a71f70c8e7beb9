package genaimetricsconnector

import (
	"slices"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/series"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

const (
	labelTokenType  = "gen_ai.token.type"
	labelCostBucket = "otelcol_genai.cost.bucket"
	labelAnomaly    = "otelcol_genai.anomaly"
)

// The first three sets of bounds are the conventions'.
var (
	tokenBounds = []float64{
		1, 4, 16, 64, 256, 1024, 4096, 16384, 65536, 262144, 1048576, 4194304, 16777216, 67108864,
	}
	durationBounds = []float64{0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92}
	mcpBounds      = []float64{0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300}

	runCostBounds     = []float64{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 25, 100}
	runCallBounds     = []float64{0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 1024}
	runDurationBounds = []float64{0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600}
)

var (
	modelLabels = []string{attr.Operation, attr.Provider, attr.RequestModel, attr.ResponseModel}
	toolLabels  = []string{attr.ToolServer, attr.ToolName}
	mcpLabels   = []string{attr.MCPMethod, attr.ToolServer, attr.ToolName}
	agentLabels = []string{attr.AgentName}
	costBuckets = []string{"input", "cache_read", "cache_write", "output", "unitemized"}
)

// The indexes of the metrics in their families, and of the variants in their metrics.
const (
	metricCalls, metricDuration     = 0, 1
	metricTokens, metricCacheTokens = 0, 1
	variantInput, variantOutput     = 0, 1

	metricRunCost, metricRunModelCalls, metricRunToolCalls, metricRunDuration = 0, 1, 2, 3
)

var (
	modelCallFamily = series.Family{Labels: modelLabels, Status: attr.ErrorType, Metrics: []series.Metric{
		{Name: "otelcol_genai.model.calls", Unit: "{call}", Description: "Model calls."},
		newDurationMetric("gen_ai.client.operation.duration", "Duration of model calls.", durationBounds),
	}}
	tokenFamily = series.Family{Labels: modelLabels, Metrics: []series.Metric{
		{
			Name: "gen_ai.client.token.usage", Unit: "{token}",
			Description: "Tokens of model calls. Input includes the cache.",
			Bounds:      tokenBounds, VariantLabel: labelTokenType, Variants: []string{"input", "output"},
		},
		{
			Name: "otelcol_genai.cache.tokens", Unit: "{token}",
			Description:  "Input tokens read from or written to the prompt cache.",
			VariantLabel: labelTokenType, Variants: []string{"cache_read", "cache_write"},
		},
	}}
	costFamily = series.Family{Labels: modelLabels, Metrics: []series.Metric{{
		Name: "otelcol_genai.cost", Unit: "{USD}", Description: "Cost in USD. The buckets add up to the total.",
		IsCost: true, VariantLabel: labelCostBucket, Variants: costBuckets,
	}}}
	unpricedFamily = series.Family{Labels: modelLabels, Status: attr.CostUnpriced, Metrics: []series.Metric{
		{Name: "otelcol_genai.unpriced.calls", Unit: "{call}", Description: "Model calls whose cost is not known."},
	}}
	toolFamily = series.Family{Labels: toolLabels, Status: attr.ToolOutcome, Metrics: []series.Metric{
		{Name: "otelcol_genai.tool.calls", Unit: "{call}", Description: "Finished tool calls."},
		newDurationMetric("gen_ai.execute_tool.duration", "Duration of tool calls.", durationBounds),
	}}
	mcpClientFamily = series.Family{Labels: mcpLabels, Status: attr.ErrorType, Metrics: []series.Metric{
		newDurationMetric("mcp.client.operation.duration", "Duration of MCP requests at the client.", mcpBounds),
	}}
	mcpServerFamily = series.Family{Labels: mcpLabels, Status: attr.ErrorType, Metrics: []series.Metric{
		newDurationMetric("mcp.server.operation.duration", "Duration of MCP requests at the server.", mcpBounds),
	}}

	runFamily = series.Family{Labels: agentLabels, Metrics: []series.Metric{
		{Name: "otelcol_genai.run.cost", Unit: "{USD}", Description: "Cost of runs in USD.", Bounds: runCostBounds},
		{
			Name: "otelcol_genai.run.model_calls", Unit: "{call}",
			Description: "Model calls per run.", Bounds: runCallBounds,
		},
		{
			Name: "otelcol_genai.run.tool_calls", Unit: "{call}",
			Description: "Tool calls per run.", Bounds: runCallBounds,
		},
		newDurationMetric("otelcol_genai.run.duration", "Duration of runs.", runDurationBounds),
	}}
	agentFamily = series.Family{Labels: agentLabels, Metrics: []series.Metric{{
		Name: "otelcol_genai.agent.cost", Unit: "{USD}", IsCost: true,
		Description: "Cost of agents in USD, without their sub-agents.",
	}}}
	anomalyFamily = series.Family{Status: labelAnomaly, Metrics: []series.Metric{
		{Name: "otelcol_genai.anomalies", Unit: "{call}", Description: "Calls on which an anomaly was detected."},
	}}
	cacheMissFamily = series.Family{Labels: modelLabels, Status: attr.CacheMissReason, Metrics: []series.Metric{{
		Name: "otelcol_genai.cache_miss.cost", Unit: "{USD}", IsCost: true,
		Description: "Cost in USD that prompt cache hits would have avoided.",
	}}}
)

func newDurationMetric(name, description string, bounds []float64) series.Metric {
	return series.Metric{Name: name, Unit: "s", Description: description, Bounds: bounds}
}

// listBuiltInLabels returns the labels that cannot be dimensions. The agent's name can be one, since few metrics
// have it.
func listBuiltInLabels() []string {
	return slices.Concat(modelLabels, mcpLabels, []string{
		attr.ServiceName, attr.ErrorType, attr.CostUnpriced, attr.ToolOutcome, attr.CacheMissReason,
		labelTokenType, labelCostBucket, labelAnomaly, labelModality, series.OverflowLabel,
	})
}
