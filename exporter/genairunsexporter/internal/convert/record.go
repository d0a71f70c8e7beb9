package convert

import (
	"cmp"
	"encoding/hex"
	"encoding/json/jsontext"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/address"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	// maxFieldBytes bounds a name, an ID or an error message, which have no file under bodies/.
	maxFieldBytes = 8 << 10
)

func newRecord(fields *call.Call, name, service string) *runrecord.Record {
	r := &runrecord.Record{
		Kind:           runrecord.KindSpan,
		EndTime:        runrecord.ConvertToSeconds(uint64(cmp.Or(fields.End, fields.Start))),
		DurationMillis: float64(fields.GetDuration().Microseconds()) / 1000,
		TraceID:        truncateField(fields.RunID),
		ConversationID: truncateField(fields.ConversationID),
		Name:           truncateField(strings.TrimSpace(name)),
		Service:        service,
		Agent:          truncateField(cmp.Or(fields.AgentName, fields.WorkflowName)),
		Operation:      truncateField(fields.Operation),
		OK:             !fields.IsFailed,
		MCP:            convertMCP(fields),
		Cost:           convertCost(&fields.Cost),
		Redacted:       readStrings(fields.Detail.Redacted),
	}
	if r.TraceID == "" && !fields.TraceID.IsEmpty() {
		r.TraceID = hex.EncodeToString(fields.TraceID[:])
	}
	if isPresent(fields.Detail.Step) {
		r.Step = new(fields.Detail.Step.Int())
	}
	switch fields.Kind {
	case call.KindTool:
		addToolFields(r, fields)
	case call.KindModel:
		addModelFields(r, fields)
	case call.KindAgent:
		r.Kind = runrecord.KindAgent
		addMessages(r, fields)
	case call.KindStep:
		r.Kind = runrecord.KindStep
	}
	if !r.OK {
		r.ErrorType, r.Error = truncateField(fields.ErrorType),
			truncateField(cmp.Or(fields.ErrorMessage, fields.ErrorType))
	}
	return r
}

func addToolFields(r *runrecord.Record, fields *call.Call) {
	tool := &fields.Tool
	r.Kind = runrecord.KindTool
	if fields.IsDuplicate || tool.Phase == attr.PhaseCall {
		r.Kind = runrecord.KindToolPart
	}
	r.Tool, r.Name, r.Operation = truncateField(tool.Name), "", ""
	r.CallID, r.Server, r.Source = truncateField(tool.CallID), truncateField(tool.Server), truncateField(tool.Source)
	r.Phase, r.Suspect = truncateField(tool.Phase), truncateField(tool.Suspect)
	r.TimedOut = tool.Outcome == attr.OutcomeTimeout
	r.OK = r.OK && !r.TimedOut && tool.Outcome != attr.OutcomeError
	if tool.IsInterrupted() {
		r.Interruption = tool.Outcome
	}
	if tool.HasArguments {
		r.Args = convertPayload(tool.Arguments)
	}
	if tool.HasResult {
		r.Response = convertPayload(tool.Result)
	}
	r.ResponseBytes = cmp.Or(tool.ResultBytes, int64(len(r.Response)))
	r.Host = truncateField(cmp.Or(findTargetHost(r.Args), fields.ServerAddress))
}

// findTargetHost returns the host of the url, uri or endpoint argument.
func findTargetHost(args jsontext.Value) (host string) {
	for key, value := range rawjson.Value(args).Members() {
		if key != "url" && key != "uri" && key != "endpoint" {
			continue
		}
		if !value.IsString() {
			return ""
		}
		if host = address.ParseHost(value.Text()); host != "" {
			return host
		}
	}
	return ""
}

func addModelFields(r *runrecord.Record, fields *call.Call) {
	r.Kind, r.IsDuplicate = runrecord.KindModel, fields.IsDuplicate
	r.Model = &runrecord.Model{
		Name:          truncateField(fields.GetModel()),
		Provider:      truncateField(fields.Provider),
		ResponseID:    truncateField(fields.ResponseID),
		FinishReasons: readStrings(fields.Detail.FinishReasons),
		Unpriced:      truncateField(fields.Cost.Unpriced),
	}
	if usage := &fields.Usage; usage.HasCounts {
		r.Model.Tokens = &runrecord.Tokens{
			Input: usage.Input, CacheRead: usage.CacheRead, CacheWrite: usage.CacheWrite,
			Output: usage.Output, Reasoning: usage.Reasoning,
		}
	}
	addMessages(r, fields)
}

func convertCost(cost *call.Cost) *runrecord.Cost {
	stored := runrecord.NewCost(cost.Amount, truncateField(cost.Source), truncateField(cost.Price))
	if stored != nil && cost.HasStandalone {
		stored.Standalone = cost.Standalone
	}
	return stored
}

func convertMCP(fields *call.Call) *runrecord.MCP {
	detail := &fields.Detail
	mcp := runrecord.MCP{
		Method:          truncateField(fields.MCPMethod),
		SessionID:       truncateField(readString(detail.MCPSession)),
		ProtocolVersion: truncateField(readString(detail.MCPVersion)),
		ResourceURI:     truncateField(readString(detail.MCPURI)),
		Servers:         readInt(detail.MCPServerCount),
		Tools:           readInt(detail.MCPToolCount),
	}
	if mcp == (runrecord.MCP{}) {
		return nil
	}
	return new(mcp)
}

func isPresent(value pcommon.Value) bool { return value != pcommon.Value{} }

func readString(value pcommon.Value) string {
	if !isPresent(value) {
		return ""
	}
	return value.AsString()
}

// readInt reads an integer or its decimal text, and returns 0 for any other value.
func readInt(value pcommon.Value) int64 {
	number, _ := rawjson.Value(readString(value)).Int()
	return number
}

// readStrings reads a list of strings, or a single one.
func readStrings(value pcommon.Value) []string {
	if !isPresent(value) {
		return nil
	}
	if value.Type() != pcommon.ValueTypeSlice {
		return []string{truncateField(value.AsString())}
	}
	var list []string
	for _, element := range value.Slice().All() {
		list = append(list, truncateField(element.AsString()))
	}
	return list
}

func convertPayload(value pcommon.Value) jsontext.Value {
	return runrecord.ParsePayload(value.AsString())
}

// truncateField limits text to maxFieldBytes. The truncated result is a copy, so a cached ID does not retain the
// original.
func truncateField(text string) string { return truncateText(text, maxFieldBytes) }

func truncateText(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxBytes], "") + "..."
}
