package attr

// Attributes that the conventions do not define.
const (
	Prefix = "otelcol_genai."

	// Dialect is on every span and log record that was normalized.
	Dialect      = "otelcol_genai.dialect"
	OriginalName = "otelcol_genai.original_name"
	// OriginalPrefix, followed by a key, holds that attribute's value on input.
	OriginalPrefix = "otelcol_genai.original."
	Sources        = "otelcol_genai.sources"
	Step           = "otelcol_genai.step"
	// Duplicate marks a span or record that is not the primary one for its call.
	Duplicate = "otelcol_genai.duplicate"
	// DuplicateOf is the span ID of a duplicate's primary span.
	DuplicateOf = "otelcol_genai.duplicate_of"
	// Redacted lists the rules that changed a span or record.
	Redacted = "otelcol_genai.redacted"
	// RedactedFields lists each "attribute#field (rule)" that was redacted, never the value.
	RedactedFields = "otelcol_genai.redacted_fields"
	// OriginalBytes is the size of a span or record that was truncated to fit redact::max_span_bytes.
	OriginalBytes = "otelcol_genai.original_bytes"
	// RunID is the run ID in a log line, unmodified.
	RunID = "otelcol_genai.run_id"
	// DurationMillis is the duration of the call that a log record reports.
	DurationMillis = "otelcol_genai.duration_ms"
	ServiceTier    = "otelcol_genai.service_tier"

	// These stay outside gen_ai.usage, where some backends bill any unknown number as tokens.
	CacheWrite1hTokens = "otelcol_genai.usage.cache_write_1h.input_tokens"
	WebSearches        = "otelcol_genai.usage.web_searches"
	FileSearches       = "otelcol_genai.usage.file_searches"

	ToolServer      = "otelcol_genai.tool.server"
	ToolBareName    = "otelcol_genai.tool.name"
	ToolOutcome     = "otelcol_genai.tool.outcome"
	ToolSuspect     = "otelcol_genai.tool.suspect"
	ToolResultBytes = "otelcol_genai.tool.result_bytes"
	// ToolSource is the origin of a result, such as mcp, rag or dedup.
	ToolSource = "otelcol_genai.tool.source"
	// ToolPhase is set when a stream reports a call and its result as two records.
	ToolPhase = "otelcol_genai.tool.phase"

	MCPServerCount = "mcp.servers.count"
	MCPToolCount   = "mcp.tools.count"

	// Cost is in USD. Its sum over a trace is the trace's total cost.
	Cost           = "gen_ai.usage.cost"
	CostInput      = "otelcol_genai.cost.input"
	CostCacheRead  = "otelcol_genai.cost.cache_read"
	CostCacheWrite = "otelcol_genai.cost.cache_write"
	CostOutput     = "otelcol_genai.cost.output"
	// CostCacheSaving is the cost without caching minus the actual cost. Cache writes can make it negative.
	CostCacheSaving = "otelcol_genai.cost.cache_saving"
	// CostEstimate is the emitter's estimate. It is used only if the call has no price.
	CostEstimate = "otelcol_genai.cost.estimate"
	CostSource   = "otelcol_genai.cost.source"
	CostPrice    = "otelcol_genai.cost.price"
	CostUnpriced = "otelcol_genai.cost.unpriced"
	// CostStandalone is the cost of a span taken alone, if the span carries only a part of it or a difference.
	CostStandalone = "otelcol_genai.cost.standalone"
)

// Values of [ToolOutcome].
const (
	OutcomeOK      = "ok"
	OutcomeError   = "error"
	OutcomeTimeout = "timeout"
	OutcomeSuspect = "suspect"
	// OutcomeDeferred is a call that waits for approval or input.
	OutcomeDeferred = "deferred"
	// OutcomeRejected is a call that a user, a hook or a policy refused.
	OutcomeRejected = "rejected"
)

// Values of [ToolPhase]. A record of the call phase has no outcome yet.
const (
	PhaseCall   = "call"
	PhaseResult = "result"
)

// Values of [CostSource].
const (
	CostSourceTable      = "table"
	CostSourceConfigured = "configured"
	CostSourceReported   = "reported"
)
