package correlate

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tools"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// maxServerNameBytes limits the stored length of a server's key. Providers allow tool names of 64 or 128 bytes.
const maxServerNameBytes = 128

// outcomes lists the values of [tracestore.Observation.ReportedOutcome], whose indexes are stored.
var outcomes = []string{attr.OutcomeError, attr.OutcomeTimeout, attr.OutcomeRejected, attr.OutcomeDeferred}

// The evidence that two tool spans are one call, from the weakest to the strongest.
const (
	scoreSameTool matchScore = 1 + iota
	scoreSameCallID
	scoreNestedSameTool
)

// listNameSuffixes returns name, and then its suffixes after each of its first separators.
func listNameSuffixes(name string) (suffixes [4]string) {
	for i := range suffixes {
		suffixes[i] = name
		separator := strings.IndexAny(name, "_-")
		if separator < 0 {
			break
		}
		name = strings.TrimLeft(name[separator:], "_-")
	}
	return suffixes
}

func getBareName(tool *call.Tool) string {
	if tool.BareName != "" && strings.HasSuffix(tool.Name, tool.BareName) {
		return tool.BareName
	}
	return tool.Name
}

func (e *entry) readToolCall() {
	it, o, tool := e.item, &e.pending, &e.item.Tool
	o.Role, o.CallIDHash, o.IsMCP = tracestore.RoleTool, dedup.HashString(tool.CallID), tool.Type == attr.ToolTypeMCP
	o.IsFailed = it.IsFailedToolCall()
	if !it.IsLog {
		// One library can be both the MCP client and the server.
		o.ScopeHash += uint64(it.Span.Kind())
		o.IsServerSpan = it.Span.Kind() == ptrace.SpanKindServer
	}
	bareName := getBareName(tool)
	for i, suffix := range listNameSuffixes(bareName) {
		o.NameHashes[i] = uint32(dedup.HashString(suffix))
	}
	if bareName != tool.Name && len(tool.Server) <= maxServerNameBytes {
		e.serverName, o.ServerHash = tool.Server, uint32(dedup.HashString(tool.Server))
	}
	o.Rank = call.NewCompleteness(
		o.IsFailed, tool.Outcome != attr.OutcomeOK, tool.HasResult, tool.HasArguments,
		tool.Server != "", tool.CallID != "")
}

// scoreToolMatch finds nested spans for the same tool. HTTP spans can lie between them, so times are evidence too.
func scoreToolMatch(a, b *tracestore.Observation) matchScore {
	hasSameName := a.NameHashes[0] == b.NameHashes[0]
	if a.NameHashes[0] == 0 || !hasSameName && !hasPrefixedName(a, b) && !hasPrefixedName(b, a) {
		return 0
	}
	isOtherScope := a.ScopeHash != b.ScopeHash
	hasOtherCallID := a.CallIDHash != 0 && b.CallIDHash != 0 && a.CallIDHash != b.CallIDHash
	switch {
	case a.IsParentOrChild(b) && (isOtherScope || !hasOtherCallID):
		return scoreNestedSameTool
	case hasOtherCallID, !a.ContainsMidpoint(b) && !b.ContainsMidpoint(a):
		return 0
	case a.CallIDHash != 0 && a.CallIDHash == b.CallIDHash && isOtherScope:
		return scoreSameCallID
	case a.IsServerSpan && b.IsServerSpan && !hasSameName: // One server is mounted in another.
		return scoreSameTool
	case isOtherScope && (a.ServerHash == b.ServerHash || a.ServerHash == 0 || b.ServerHash == 0):
		return scoreSameTool
	}
	return 0
}

// hasPrefixedName reports whether outer has the name of the MCP call inner behind a prefix, such as crm_.
func hasPrefixedName(outer, inner *tracestore.Observation) bool {
	return inner.IsMCP && inner.NameHashes[0] != 0 && slices.Contains(outer.NameHashes[1:], inner.NameHashes[0])
}

// findReportedOutcome returns the outcome that a child span reports for a tool call, or "".
func findReportedOutcome(t *tracestore.Trace, o *tracestore.Observation) string {
	for child := range t.ListChildren(o) {
		if child.Role == tracestore.RoleFailureReport && int(child.ReportedOutcome) < len(outcomes) {
			return outcomes[child.ReportedOutcome]
		}
	}
	return ""
}

// copyFromToolGroup completes a new tool observation with the fields of the other spans of its call.
func copyFromToolGroup(t *tracestore.Trace, o *tracestore.Observation) {
	if outcome := findReportedOutcome(t, o); outcome == attr.OutcomeError || outcome == attr.OutcomeTimeout {
		o.IsFailed = true
	}
	for member := range t.ListGroup(o) {
		o.Completion.IsMCP = o.Completion.IsMCP || member.IsMCP
		index := slices.Index(o.NameHashes[:], member.NameHashes[0])
		if o.Completion.ServerHash == 0 && member.ServerHash != 0 && index >= 0 {
			o.Completion.ServerHash, o.Completion.NameSuffixIndex = member.ServerHash, uint8(index)
		}
	}
}

// readToolGroup reads the values that completeToolCall needs from the locked trace.
func (e *entry) readToolGroup(t *tracestore.Trace) {
	e.serverName = t.GetServerName(e.pending.Completion.ServerHash)
	e.reportedOutcome = findReportedOutcome(t, e.observation)
}

// completeToolCall writes the type, the server and the outcome that related spans report.
func (e *entry) completeToolCall() {
	it, completion := e.item, &e.pending.Completion
	if completion.IsMCP && it.Tool.Type != attr.ToolTypeMCP {
		tools.SetMCPType(it)
	}
	if it.Tool.BareName == "" && e.serverName != "" {
		tools.SetName(it, e.serverName, listNameSuffixes(it.Tool.Name)[completion.NameSuffixIndex%4])
	}
	if e.reportedOutcome != "" && !it.IsFailed {
		tools.SetOutcome(it, e.reportedOutcome)
	}
}
