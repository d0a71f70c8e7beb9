package dialect

import (
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// FieldType is the type that a field's value is converted to.
type FieldType uint8

// Values of FieldType. A TypeCustom field has dedicated code; the others are converted and copied.
const (
	TypeCustom FieldType = iota
	TypeString
	TypeHost
	TypeInt
	TypeFloat
	TypeBool
	TypeStringList
	// TypeCommaList is a string list that some emitters join with commas.
	TypeCommaList
)

// Field is a value that a dialect can declare sources for. It is an index into [Fields].
type Field int

// FieldDefinition describes a field.
type FieldDefinition struct {
	// Name is the key in dialect files and, unless IsHelper is true, the target attribute.
	Name string
	Type FieldType
	// IsHelper is true for a field that is only an input to other fields and is not written.
	IsHelper bool
	// Kinds restricts the field to these call kinds. Nil means all kinds.
	Kinds []call.Kind
}

// AppliesTo reports whether the field is valid for kind.
func (d *FieldDefinition) AppliesTo(kind call.Kind) bool {
	return d.Kinds == nil || slices.Contains(d.Kinds, kind)
}

// Fields lists every field, in the order in which they are written.
var Fields []FieldDefinition

var (
	modelKinds         = []call.Kind{call.KindModel}
	toolKinds          = []call.Kind{call.KindTool}
	modelAndAgentKinds = []call.Kind{call.KindModel, call.KindAgent}
)

func defineAttribute(name string, fieldType FieldType, kinds []call.Kind) Field {
	Fields = append(Fields, FieldDefinition{Name: name, Type: fieldType, Kinds: kinds})
	return Field(len(Fields) - 1)
}

func defineHelper(name string, kinds []call.Kind) Field {
	field := defineAttribute(name, TypeCustom, kinds)
	Fields[field].IsHelper = true
	return field
}

// Field definitions.
var (
	Operation = defineAttribute(attr.Operation, TypeCustom, nil)
	// IsRoot is true for a chain span that starts a run although it has a parent.
	IsRoot               = defineHelper("root", nil)
	IsFailed             = defineHelper("failed", nil)
	ReportsParentFailure = defineHelper("fails_parent", nil)
	IsDuplicate          = defineHelper("duplicate", nil)
	// StartTime is the start of a log record's call, in Unix seconds, Unix milliseconds or RFC 3339.
	StartTime = defineHelper("started", nil)
	// EndTime is the timestamp for a log record that has none, in the same formats.
	EndTime = defineHelper("ended", nil)
	// Outcome is deferred or rejected for a tool call that did not run to completion.
	Outcome = defineHelper("outcome", nil)
	// ExitCode is the exit code of the process that a tool call ran.
	ExitCode = defineHelper("exit_code", toolKinds)

	Provider      = defineAttribute(attr.Provider, TypeCustom, nil)
	RequestModel  = defineAttribute(attr.RequestModel, TypeCustom, modelAndAgentKinds)
	ResponseModel = defineAttribute(attr.ResponseModel, TypeCustom, modelAndAgentKinds)
	FinishReasons = defineAttribute(attr.FinishReasons, TypeCustom, modelAndAgentKinds)
	_             = defineAttribute(attr.ResponseID, TypeString, modelKinds)
	ServiceTier   = defineAttribute(attr.ServiceTier, TypeCustom, modelKinds)
	_             = defineAttribute("gen_ai.request.max_tokens", TypeInt, modelKinds)
	_             = defineAttribute("gen_ai.request.temperature", TypeFloat, modelKinds)
	_             = defineAttribute("gen_ai.request.top_p", TypeFloat, modelKinds)
	_             = defineAttribute("gen_ai.request.top_k", TypeInt, modelKinds)
	_             = defineAttribute("gen_ai.request.frequency_penalty", TypeFloat, modelKinds)
	_             = defineAttribute("gen_ai.request.presence_penalty", TypeFloat, modelKinds)
	_             = defineAttribute("gen_ai.request.seed", TypeInt, modelKinds)
	_             = defineAttribute("gen_ai.request.stop_sequences", TypeStringList, modelKinds)
	_             = defineAttribute("gen_ai.request.stream", TypeBool, modelKinds)
	_             = defineAttribute("gen_ai.request.choice.count", TypeInt, modelKinds)
	_             = defineAttribute("gen_ai.embeddings.dimension.count", TypeInt, modelKinds)
	_             = defineAttribute("server.port", TypeInt, modelKinds)
	_             = defineAttribute("gen_ai.output.type", TypeString, modelKinds)
	_             = defineAttribute("openai.response.system_fingerprint", TypeString, modelKinds)

	_            = defineAttribute(attr.ConversationID, TypeString, nil)
	_            = defineAttribute(attr.UserID, TypeString, nil)
	AgentName    = defineAttribute(attr.AgentName, TypeCustom, nil)
	WorkflowName = defineAttribute(attr.WorkflowName, TypeCustom, nil)
	_            = defineAttribute("gen_ai.agent.id", TypeString, nil)
	_            = defineAttribute(attr.DataSourceID, TypeString, nil)
	_            = defineAttribute("gen_ai.retrieval.query.text", TypeString, nil)
	_            = defineAttribute(attr.ServerAddress, TypeHost, nil)
	_            = defineAttribute(attr.Step, TypeInt, nil)
	RunID        = defineAttribute(attr.RunID, TypeCustom, nil)
	_            = defineAttribute(attr.DurationMillis, TypeFloat, nil)
	_            = defineAttribute(attr.ErrorType, TypeString, nil)
	_            = defineAttribute(attr.ErrorMessage, TypeString, nil)

	_ = defineAttribute(attr.MCPMethod, TypeString, nil)
	_ = defineAttribute(attr.MCPSessionID, TypeString, nil)
	_ = defineAttribute(attr.MCPProtocolVersion, TypeString, nil)
	_ = defineAttribute(attr.MCPResourceURI, TypeString, nil)
	_ = defineAttribute(attr.MCPServerCount, TypeInt, nil)
	_ = defineAttribute(attr.MCPToolCount, TypeInt, nil)

	_             = defineAttribute(attr.ToolName, TypeString, toolKinds)
	ToolCallID    = defineAttribute(attr.ToolCallID, TypeCustom, toolKinds)
	_             = defineAttribute(attr.ToolType, TypeString, toolKinds)
	_             = defineAttribute("gen_ai.tool.description", TypeString, toolKinds)
	_             = defineAttribute(attr.ToolServer, TypeString, toolKinds)
	_             = defineAttribute(attr.ToolSource, TypeString, toolKinds)
	_             = defineAttribute(attr.ToolPhase, TypeString, toolKinds)
	_             = defineAttribute(attr.ToolResultBytes, TypeInt, toolKinds)
	ToolArguments = defineAttribute(attr.ToolArguments, TypeCustom, toolKinds)
	ToolResult    = defineAttribute(attr.ToolResult, TypeCustom, toolKinds)

	// UsageObject is the provider's raw usage object.
	UsageObject        = defineHelper("usage", modelKinds)
	InputTokens        = defineAttribute(attr.InputTokens, TypeCustom, modelAndAgentKinds)
	OutputTokens       = defineAttribute(attr.OutputTokens, TypeCustom, modelAndAgentKinds)
	CacheReadTokens    = defineAttribute(attr.CacheReadTokens, TypeCustom, modelAndAgentKinds)
	CacheWriteTokens   = defineAttribute(attr.CacheWriteTokens, TypeCustom, modelAndAgentKinds)
	CacheWrite5mTokens = defineHelper("cache_write_5m_tokens", modelAndAgentKinds)
	CacheWrite1hTokens = defineAttribute(attr.CacheWrite1hTokens, TypeCustom, modelAndAgentKinds)
	ReasoningTokens    = defineAttribute(attr.ReasoningTokens, TypeCustom, modelAndAgentKinds)
	TotalTokens        = defineHelper("total_tokens", modelAndAgentKinds)
	// ExtraInputTokens are billed as input but excluded from the input count.
	ExtraInputTokens     = defineHelper("extra_input_tokens", modelAndAgentKinds)
	AudioInputTokens     = defineAttribute(attr.AudioInputTokens, TypeCustom, modelKinds)
	AudioOutputTokens    = defineAttribute(attr.AudioOutputTokens, TypeCustom, modelKinds)
	AudioCacheReadTokens = defineAttribute(attr.AudioCacheReadTokens, TypeCustom, modelKinds)
	ImageInputTokens     = defineAttribute(attr.ImageInputTokens, TypeCustom, modelKinds)
	ImageOutputTokens    = defineAttribute(attr.ImageOutputTokens, TypeCustom, modelKinds)
	ImageCacheReadTokens = defineAttribute(attr.ImageCacheReadTokens, TypeCustom, modelKinds)
	WebSearches          = defineAttribute(attr.WebSearches, TypeCustom, modelKinds)
	FileSearches         = defineAttribute(attr.FileSearches, TypeCustom, modelKinds)
	// HostedToolCalls is a Responses API output list, whose built-in tool calls incur fees.
	HostedToolCalls = defineHelper("hosted_tool_calls", modelKinds)
	// GroundingQueries is the list of Google Search queries that grounded a Gemini response.
	GroundingQueries = defineHelper("grounding_queries", modelKinds)
	// IsResponseCacheHit is true if a client or gateway answered from its own cache, without calling the provider.
	IsResponseCacheHit = defineHelper("response_cache_hit", modelKinds)
	// ListPriceCost is a cost that the emitter computed at list prices, from details that it does not report.
	ListPriceCost = defineHelper("list_price_cost", modelKinds)
	Cost          = defineAttribute(attr.Cost, TypeCustom, nil)
	_             = defineAttribute(attr.CostEstimate, TypeFloat, nil)

	SystemInstructions = defineAttribute(attr.SystemInstructions, TypeCustom, nil)
	InputMessages      = defineAttribute(attr.InputMessages, TypeCustom, nil)
	OutputMessages     = defineAttribute(attr.OutputMessages, TypeCustom, nil)
	OutputText         = defineHelper("output_text", modelAndAgentKinds)
	OutputReasoning    = defineHelper("output_reasoning", modelKinds)
	OutputToolCalls    = defineHelper("output_tool_calls", modelKinds)
	// OutputChunks are the span events that each hold one chunk of a streamed Chat Completions response.
	OutputChunks    = defineHelper("output_chunks", modelKinds)
	ToolDefinitions = defineAttribute(attr.ToolDefinitions, TypeCustom, modelAndAgentKinds)
)
