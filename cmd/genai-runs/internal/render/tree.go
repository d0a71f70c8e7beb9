package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	barWidth  = 24
	maxIndent = 24
)

// PrintTree prints every record under its parent, beside a timeline.
func PrintTree(p *term.Printer, r *run.Run) {
	printHeader(p, r)
	p.PrintLine()
	table := term.NewTable("SPAN", "TIMELINE", ">DURATION", ">COST", "NOTES")
	for i, branch := range buildTreePrefixes(r.Nodes) {
		node := r.Nodes[i]
		name, style := cmp.Or(node.Tool, node.Name, node.GetTitle()), term.Dim
		if node.IsPrimary {
			style = term.Plain
		}
		notes := term.Dim.Apply(joinKnown(formatTokens(node.Record), formatDiscovery(node.MCP)))
		if node.Subtotal != nil {
			notes.Value = "subtotal " + formatCost(node.Subtotal.CostTotal).Value
		}
		if len(node.Notes) > 0 {
			notes = styles[string(node.Notes[0].Kind)].Apply("")
			for _, note := range node.Notes {
				notes.Value = joinKnown(notes.Value, note.Text)
			}
		}
		table.AddRow(style.Apply(branch+term.Truncate(name, 48)),
			styles[node.Outcome].Apply(formatTimelineBar(node, r)), term.Plain.Apply(formatRecordDuration(node.Record)),
			formatRecordCost(node.Record), notes)
	}
	table.Print(p)
	printFooter(p, r)
}

func formatDiscovery(mcp *runrecord.MCP) string {
	if mcp == nil {
		return ""
	}
	var servers, tools string
	if mcp.Servers > 0 {
		servers = FormatCount(int(mcp.Servers), "server")
	}
	if mcp.Tools > 0 {
		tools = FormatCount(int(mcp.Tools), "tool")
	}
	return joinKnown(servers, tools, mcp.ResourceURI)
}

// buildTreePrefixes returns the box-drawing prefix of each node. Iterating in reverse shows which ancestors have a
// next sibling.
func buildTreePrefixes(nodes []*run.Node) []string {
	lines := make([]string, len(nodes))
	var hasNextSibling [maxIndent + 1]bool
	for i, node := range slices.Backward(nodes) {
		depth := min(node.Depth, maxIndent)
		for level := 1; level <= depth; level++ {
			switch {
			case level < depth && hasNextSibling[level]:
				lines[i] += "│ "
			case level < depth:
				lines[i] += "  "
			case hasNextSibling[level]:
				lines[i] += "├ "
			default:
				lines[i] += "└ "
			}
		}
		clear(hasNextSibling[depth:])
		hasNextSibling[depth] = true
	}
	return lines
}

func formatTimelineBar(node *run.Node, r *run.Run) string {
	if r.DurationMillis <= 0 || node.EndTime == 0 {
		return ""
	}
	getColumn := func(seconds float64) int {
		return min(max(int(runrecord.ComputeElapsedMillis(r.Start, seconds)/r.DurationMillis*barWidth), 0), barWidth-1)
	}
	from := getColumn(node.GetStartTime())
	return strings.Repeat(" ", from) + strings.Repeat("━", max(getColumn(node.EndTime)-from, 0)+1)
}
