// Package call reads a normalized span or log record into typed fields, in one pass over
// its attributes. Every stage and component after normalization reads telemetry through it.
package call

import (
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// Kind is the type of operation that a span or log record represents.
type Kind uint8

// The kinds. Only model and tool calls are counted; the others wrap or accompany them.
const (
	KindOther Kind = iota
	KindModel
	KindTool
	KindAgent
	KindStep
)

// ClassifyOperation returns the kind of a gen_ai.operation.name.
func ClassifyOperation(operation string) Kind {
	switch operation {
	case attr.OperationChat, attr.OperationTextCompletion, attr.OperationGenerateContent, attr.OperationEmbeddings:
		return KindModel
	case attr.OperationExecuteTool:
		return KindTool
	case attr.OperationInvokeAgent, attr.OperationInvokeWorkflow:
		return KindAgent
	case attr.OperationAgentStep:
		return KindStep
	}
	return KindOther
}

// Call holds the fields of one span or log record. An absent string is empty.
type Call struct {
	Kind        Kind
	IsLogRecord bool
	IsDuplicate bool
	// IsFailed is true for an error status or an error.type, except on a deferred or rejected tool call.
	IsFailed bool

	TraceID  pcommon.TraceID
	SpanID   pcommon.SpanID
	ParentID pcommon.SpanID
	// DuplicateOf is the primary span of a duplicate, if it names one.
	DuplicateOf pcommon.SpanID
	// Start equals End for a log record that gives no duration.
	Start, End pcommon.Timestamp

	Dialect        string
	Operation      string
	Provider       string
	RequestModel   string
	ResponseModel  string
	ResponseID     string
	ServiceTier    string
	ConversationID string
	RunID          string
	AgentName      string
	WorkflowName   string
	ServerAddress  string
	MCPMethod      string
	ErrorType      string
	ErrorMessage   string

	Usage Usage
	Cost  Cost
	Tool  Tool

	Analysis Analysis
	Detail   Detail
}

// Detail holds attributes that few readers need, unconverted.
// An absent one is the zero Value, which must not be read.
type Detail struct {
	Step, FinishReasons, Redacted  pcommon.Value
	Input, Output, System          pcommon.Value
	MCPSession, MCPVersion, MCPURI pcommon.Value
	MCPServerCount, MCPToolCount   pcommon.Value
}

// Usage holds token counts as the conventions define them: Input includes cache reads and
// writes, CacheWrite includes CacheWrite1h, and Output includes Reasoning.
type Usage struct {
	// HasCounts is true when an input or an output count was sent.
	HasCounts bool
	// HasCacheRead is true when a count of cache reads was sent, even if it is 0.
	HasCacheRead bool

	Input, Output, Reasoning                int64
	CacheRead, CacheWrite, CacheWrite1h     int64
	AudioInput, AudioOutput, AudioCacheRead int64
	ImageInput, ImageOutput, ImageCacheRead int64
	WebSearches, FileSearches               int64
}

// IsInRange reports whether the main counts are from 0 to [MaxValue].
func (u *Usage) IsInRange() bool {
	return min(u.Input, u.Output, u.CacheRead, u.CacheWrite) >= 0 &&
		max(u.Input, u.Output, u.CacheRead, u.CacheWrite) <= MaxValue
}

// Cost holds the cost attributes. On a duplicate, Amount is a difference, and can be negative.
type Cost struct {
	Amount
	Estimate, Standalone       float64
	HasEstimate, HasStandalone bool
	// IsOutOfRange is true if the total exceeds [MaxValue]. Amount is then unknown.
	IsOutOfRange bool

	Source, Price, Unpriced string
}

// Tool holds the fields of a tool call.
type Tool struct {
	// Name has the server's prefix, and BareName does not.
	Name, BareName, Server string
	Type, CallID           string
	Outcome, Suspect       string
	Source, Phase          string

	ResultBytes int64
	// Arguments and Result may be read only when their Has field is true.
	Arguments, Result       pcommon.Value
	HasArguments, HasResult bool
}

// IsModelCall reports whether c is the span or record that counts as a model call.
func (c *Call) IsModelCall() bool { return c.Kind == KindModel && !c.IsDuplicate }

// IsToolCall reports whether c is the span or record that counts as a tool call. In an event stream, that is the
// result event.
func (c *Call) IsToolCall() bool {
	return c.Kind == KindTool && !c.IsDuplicate && c.Tool.Phase != attr.PhaseCall
}

// IsFailedToolCall reports whether c observes a tool call that failed or timed out.
func (c *Call) IsFailedToolCall() bool {
	outcome := c.Tool.Outcome
	return c.Kind == KindTool &&
		(outcome == attr.OutcomeError || outcome == attr.OutcomeTimeout || outcome == "" && c.IsFailed)
}

// IsInterrupted reports whether the call was deferred or rejected, which is not a failure.
func (t *Tool) IsInterrupted() bool {
	return t.Outcome == attr.OutcomeDeferred || t.Outcome == attr.OutcomeRejected
}

// GetModel returns ResponseModel, or RequestModel if that is empty.
func (c *Call) GetModel() string {
	if c.ResponseModel != "" {
		return c.ResponseModel
	}
	return c.RequestModel
}

// GetDuration returns how long the call took, or zero if that is not known.
func (c *Call) GetDuration() time.Duration {
	if c.Start == 0 || c.End <= c.Start {
		return 0
	}
	return time.Duration(c.End - c.Start)
}
