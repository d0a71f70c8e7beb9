package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

const incompleteNotice = "This run is incomplete: retention has deleted its start, and the totals cover only the rest."

// PrintSummary prints a run's totals, its models, its sub-agents and its notes.
func PrintSummary(p *term.Printer, r *run.Run) {
	printHeader(p, r)
	if len(r.Usage) > 0 {
		p.PrintLine()
		table := term.NewTable(usageHeadings...)
		for _, usage := range r.Usage {
			table.AddRow(formatUsageCells(usage)...)
		}
		table.Print(p)
	}
	if len(r.SubAgents) > 0 {
		p.PrintLine()
		printSubAgents(p, r)
	}
	printNotes(p, r)
	printFooter(p, r)
}

func printSubAgents(p *term.Printer, r *run.Run) {
	table := term.NewTable("SUB-AGENT", ">DURATION", ">MODEL", ">TOOL", ">COST")
	for _, node := range r.Nodes {
		if node.Subtotal == nil {
			continue
		}
		name := term.Truncate(node.GetAgentName(), 60)
		for outer := node.SubAgent; outer != nil; outer = outer.SubAgent {
			name = "  " + name
		}
		table.AddRow(term.Plain.Apply(name), term.Plain.Apply(formatRecordDuration(node.Record)),
			formatNumber(node.Subtotal.ModelCalls), formatNumber(node.Subtotal.ToolCalls),
			formatCost(node.Subtotal.CostTotal))
	}
	table.Print(p)
}

func printNotes(p *term.Printer, r *run.Run) {
	isFirst := true
	for _, node := range r.Nodes {
		for _, note := range node.Notes {
			if note.Kind == run.NoteDuplicate {
				continue
			}
			if isFirst {
				p.PrintLine()
				isFirst = false
			}
			title := term.Truncate(strings.TrimSpace(node.GetTitle()+" "+node.CallID), 80) + "  "
			text := formatExcerpt(note.Text, 0, max(p.Width-len(title), 40))
			p.PrintLine(term.Bold.Apply(title), styles[string(note.Kind)].Apply(text))
			if note.Kind == run.NoteCacheMiss {
				printPromptChange(p, "  ", node)
			}
		}
	}
}

func printHeader(p *term.Printer, r *run.Run) {
	p.PrintLine(term.Bold.Apply("Run "+r.ID+"  "), formatRunStatus(&r.Summary), formatAnomalies("  ", r.Anomalies))
	names := slices.Compact([]string{term.Truncate(r.Agent, 60), term.Truncate(r.Service, 60)})
	names = append(names, formatTime(r.Start, time.DateTime), formatDuration(r.DurationMillis))
	p.PrintLine(term.Plain.Apply(joinKnown(names...)))
	if context := formatContext(&r.Context); context != "" {
		p.PrintLine(term.Plain.Apply(context))
	}
	calls := formatCallCounts(r.ModelCalls, r.ToolCalls)
	if r.Failures > 0 {
		calls = joinKnown(calls, fmt.Sprintf("%d failed", r.Failures))
	}
	if r.Suspects > 0 {
		calls = joinKnown(calls, fmt.Sprintf("%d suspect", r.Suspects))
	}
	p.PrintLine(appendCost(term.Plain.Apply(calls), r.CostTotal)...)
	if r.IsIncomplete {
		p.PrintLine(term.Yellow.Apply(incompleteNotice))
	}
}

func formatContext(c *run.Context) string {
	formatPair := func(key, value string) string {
		if value == "" {
			return ""
		}
		return key + " " + term.Truncate(value, 80)
	}
	pairs := []string{
		formatPair("user", c.UserID), formatPair("conversation", c.ConversationID),
		formatPair("environment", c.Environment),
	}
	for _, key := range slices.Sorted(maps.Keys(c.Attributes)) {
		pairs = append(pairs, formatPair(key, c.Attributes[key]))
	}
	return joinKnown(pairs...)
}

func formatCallCounts(modelCalls, toolCalls int) string {
	return joinKnown(FormatCount(modelCalls, "model call"), FormatCount(toolCalls, "tool call"))
}

func formatRunStatus(s *run.Summary) term.Text {
	switch {
	case s.IsRunning:
		return term.Blue.Apply("running")
	case s.Termination == run.TerminationToolCall:
		return term.Yellow.Apply("stopped at tool call")
	}
	return formatStatus(s.Termination)
}

func formatAnomalies(prefix string, anomalies []string) term.Text {
	if len(anomalies) == 0 {
		return term.Text{}
	}
	return term.Yellow.Apply(prefix + strings.ReplaceAll(strings.Join(anomalies, ", "), "_", " "))
}

func appendCost(text term.Text, s run.CostTotal) []term.Text {
	if s == (run.CostTotal{}) {
		return []term.Text{text}
	}
	return []term.Text{text, term.Plain.Apply(" · "), formatCost(s)}
}

func printFooter(p *term.Printer, r *run.Run) {
	if r.IsDerived || slices.ContainsFunc(r.Nodes, func(n *run.Node) bool { return n.IsDurationDerived }) {
		p.PrintLine()
		p.PrintLine(term.Dim.Apply(derivedLegend))
	}
}

// joinKnown joins the values that are neither empty nor unknownValue.
func joinKnown(values ...string) string {
	return strings.Join(slices.DeleteFunc(values, func(value string) bool {
		return value == "" || value == unknownValue
	}), " · ")
}
