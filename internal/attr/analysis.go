package attr

// Attributes that the analyze stage writes on agent spans and root spans.
const (
	TotalCost            = "otelcol_genai.total.cost"
	TotalModelCalls      = "otelcol_genai.total.model_calls"
	TotalUnpricedCalls   = "otelcol_genai.total.unpriced_calls"
	TotalToolCalls       = "otelcol_genai.total.tool_calls"
	TotalFailedToolCalls = "otelcol_genai.total.failed_tool_calls"
	TotalInputTokens     = "otelcol_genai.total.input_tokens"
	TotalOutputTokens    = "otelcol_genai.total.output_tokens"
	// AgentCost is a named agent's total cost without that of its named sub-agents.
	AgentCost = "otelcol_genai.agent.cost"
)

// RunCost is, on a model call, the cost of its run up to and including the call.
const RunCost = "otelcol_genai.run.cost"

// Attributes that the analyze stage writes on the call where it detects an anomaly.
const (
	// Anomalies is a list of the Anomaly values. The root span also has it, for the entire run.
	Anomalies       = "otelcol_genai.anomalies"
	CacheMissCost   = "otelcol_genai.cache_miss.cost"
	CacheMissReason = "otelcol_genai.cache_miss.reason"
)

// Values in [Anomalies].
const (
	AnomalyToolLoop   = "tool_loop"
	AnomalyCacheMiss  = "cache_miss"
	AnomalyOverBudget = "over_budget"
)

// Values of [CacheMissReason].
const (
	CacheMissModelChanged   = "model_changed"
	CacheMissToolsChanged   = "tools_changed"
	CacheMissSystemChanged  = "system_changed"
	CacheMissHistoryChanged = "history_changed"
	CacheMissExpired        = "expired"
	CacheMissUnknown        = "unknown"
)
