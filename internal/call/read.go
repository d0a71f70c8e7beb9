package call

import (
	"encoding/hex"
	"math"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// ReadSpan replaces c with the fields of a span.
func (c *Call) ReadSpan(span ptrace.Span) {
	*c = Call{
		TraceID:  span.TraceID(),
		SpanID:   span.SpanID(),
		ParentID: span.ParentSpanID(),
		Start:    span.StartTimestamp(),
		End:      span.EndTimestamp(),
	}
	c.readAttributes(span.Attributes())
	if status := span.Status(); status.Code() == ptrace.StatusCodeError {
		c.IsFailed = !c.Tool.IsInterrupted()
		if status.Message() != "" {
			c.ErrorMessage = status.Message()
		}
	}
}

// ReadLog replaces c with the fields of a log record, whose timestamp is taken as the call's end time.
func (c *Call) ReadLog(record plog.LogRecord) {
	end := record.Timestamp()
	if end == 0 {
		end = record.ObservedTimestamp()
	}
	*c = Call{IsLogRecord: true, TraceID: record.TraceID(), SpanID: record.SpanID(), Start: end, End: end}
	c.readAttributes(record.Attributes())
}

func (c *Call) readAttributes(attributes pcommon.Map) {
	for key, value := range attributes.All() {
		if text := c.getStringField(key); text != nil {
			*text = value.Str()
		} else {
			c.readTypedField(key, value)
		}
	}
	c.Cost.checkRange()
	c.Kind = ClassifyOperation(c.Operation)
	c.IsFailed = c.ErrorType != "" && !c.Tool.IsInterrupted()
}

func (c *Call) getStringField(key string) *string {
	switch key {
	case attr.Dialect:
		return &c.Dialect
	case attr.Operation:
		return &c.Operation
	case attr.Provider:
		return &c.Provider
	case attr.RequestModel:
		return &c.RequestModel
	case attr.ResponseModel:
		return &c.ResponseModel
	case attr.ResponseID:
		return &c.ResponseID
	case attr.ServiceTier:
		return &c.ServiceTier
	case attr.ConversationID:
		return &c.ConversationID
	case attr.RunID:
		return &c.RunID
	case attr.AgentName:
		return &c.AgentName
	case attr.WorkflowName:
		return &c.WorkflowName
	case attr.ServerAddress:
		return &c.ServerAddress
	case attr.MCPMethod:
		return &c.MCPMethod
	case attr.ErrorType:
		return &c.ErrorType
	case attr.ErrorMessage:
		return &c.ErrorMessage
	case attr.CostSource:
		return &c.Cost.Source
	case attr.CostPrice:
		return &c.Cost.Price
	case attr.CostUnpriced:
		return &c.Cost.Unpriced
	case attr.ToolName:
		return &c.Tool.Name
	case attr.ToolBareName:
		return &c.Tool.BareName
	case attr.ToolServer:
		return &c.Tool.Server
	case attr.ToolType:
		return &c.Tool.Type
	case attr.ToolCallID:
		return &c.Tool.CallID
	case attr.ToolOutcome:
		return &c.Tool.Outcome
	case attr.ToolSuspect:
		return &c.Tool.Suspect
	case attr.ToolSource:
		return &c.Tool.Source
	case attr.ToolPhase:
		return &c.Tool.Phase
	}
	return nil
}

func (c *Call) readTypedField(key string, value pcommon.Value) {
	switch key {
	case attr.Cost:
		c.Cost.Total, c.Cost.HasTotal = readFiniteFloat(value)
	case attr.CostEstimate:
		c.Cost.Estimate, c.Cost.HasEstimate = readFiniteFloat(value)
	case attr.CostInput:
		c.Cost.Input, _ = readFiniteFloat(value)
	case attr.CostCacheRead:
		c.Cost.CacheRead, _ = readFiniteFloat(value)
	case attr.CostCacheWrite:
		c.Cost.CacheWrite, _ = readFiniteFloat(value)
	case attr.CostOutput:
		c.Cost.Output, _ = readFiniteFloat(value)
	case attr.CostCacheSaving:
		c.Cost.CacheSaving, _ = readFiniteFloat(value)
	case attr.Duplicate:
		c.IsDuplicate = value.Bool()
	case attr.ToolResultBytes:
		c.Tool.ResultBytes = value.Int()
	case attr.ToolArguments:
		c.Tool.Arguments, c.Tool.HasArguments = value, true
	case attr.ToolResult:
		c.Tool.Result, c.Tool.HasResult = value, true
	case attr.DurationMillis:
		millis, _ := readFiniteFloat(value)
		if nanos := millis * float64(time.Millisecond); c.IsLogRecord && nanos > 0 && nanos < float64(c.End) {
			c.Start = c.End - pcommon.Timestamp(math.Round(nanos))
		}
	case attr.CostStandalone:
		c.Cost.Standalone, c.Cost.HasStandalone = readFiniteFloat(value)
	case attr.DuplicateOf:
		if id, err := hex.DecodeString(value.Str()); err == nil && len(id) == len(c.DuplicateOf) {
			c.DuplicateOf = pcommon.SpanID(id)
		}
	default:
		c.Usage.ReadField(key, value)
		c.Analysis.ReadField(key, value)
		c.Detail.readField(key, value)
	}
}

// ReadField stores value if key is a usage attribute.
func (u *Usage) ReadField(key string, value pcommon.Value) {
	switch key {
	case attr.InputTokens:
		u.Input = value.Int()
		u.HasCounts = u.HasCounts || value.Type() == pcommon.ValueTypeInt
	case attr.OutputTokens:
		u.Output = value.Int()
		u.HasCounts = u.HasCounts || value.Type() == pcommon.ValueTypeInt
	case attr.ReasoningTokens:
		u.Reasoning = value.Int()
	case attr.CacheReadTokens:
		u.CacheRead, u.HasCacheRead = value.Int(), true
	case attr.CacheWriteTokens, attr.CacheCreationTokens:
		u.CacheWrite = value.Int()
	case attr.CacheWrite1hTokens:
		u.CacheWrite1h = value.Int()
	case attr.AudioInputTokens:
		u.AudioInput = value.Int()
	case attr.AudioOutputTokens:
		u.AudioOutput = value.Int()
	case attr.AudioCacheReadTokens:
		u.AudioCacheRead = value.Int()
	case attr.ImageInputTokens:
		u.ImageInput = value.Int()
	case attr.ImageOutputTokens:
		u.ImageOutput = value.Int()
	case attr.ImageCacheReadTokens:
		u.ImageCacheRead = value.Int()
	case attr.WebSearches:
		u.WebSearches = value.Int()
	case attr.FileSearches:
		u.FileSearches = value.Int()
	}
}

func (d *Detail) readField(key string, value pcommon.Value) {
	switch key {
	case attr.Step:
		d.Step = value
	case attr.FinishReasons:
		d.FinishReasons = value
	case attr.Redacted:
		d.Redacted = value
	case attr.InputMessages:
		d.Input = value
	case attr.OutputMessages:
		d.Output = value
	case attr.SystemInstructions:
		d.System = value
	case attr.MCPSessionID:
		d.MCPSession = value
	case attr.MCPProtocolVersion:
		d.MCPVersion = value
	case attr.MCPResourceURI:
		d.MCPURI = value
	case attr.MCPServerCount:
		d.MCPServerCount = value
	case attr.MCPToolCount:
		d.MCPToolCount = value
	}
}

// readFiniteFloat returns false for NaN, the infinities and values that are not numbers.
func readFiniteFloat(value pcommon.Value) (float64, bool) {
	if value.Type() == pcommon.ValueTypeInt {
		return float64(value.Int()), true
	}
	number := value.Double()
	if value.Type() != pcommon.ValueTypeDouble || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, false
	}
	return number, true
}
