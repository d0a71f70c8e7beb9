package tracestore

import (
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// ToolWindowSize is the number of recent tool calls in which a loop is detected.
const ToolWindowSize = 20

// RunState is the state of a run or a conversation that belongs to no single span. The fields are stored.
type RunState struct {
	// HasRoot is true once a span with no parent has arrived, which normally ends the trace.
	HasRoot bool

	// Cost is the running cost of the items that have been analyzed, if HasCost is true.
	Cost      float64
	HasCost   bool
	Anomalies call.Anomalies
	// ToolSignatures is a ring of the hashes of the latest tool calls, and ToolCallCount the number ever added.
	ToolSignatures [ToolWindowSize]uint64
	ToolCallCount  uint32
	// Prompts holds the latest model call of each message thread, oldest first.
	Prompts []Prompt
}

// Prompt describes a model call's request with hashes, and the prompt cache after it.
type Prompt struct {
	TraceHash, ParentID              uint64
	AgentHash, AgentIDHash           uint64
	ModelHash, ToolsHash, SystemHash uint64
	// FirstMessageHash and HistoryHash cover the messages after the system prompt. They are 0 if content is not
	// captured.
	FirstMessageHash, HistoryHash uint64
	HistoryBytes, ResponseCount   int

	End                               pcommon.Timestamp
	CacheLifetime                     time.Duration
	InputTokens, OutputTokens         int64
	CacheReadTokens, CacheWriteTokens int64
}
