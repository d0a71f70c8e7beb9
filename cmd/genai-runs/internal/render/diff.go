package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/diff"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

// PrintComparison prints the totals of two runs, and their aligned calls with the differences.
func PrintComparison(p *term.Printer, c *diff.Comparison) {
	table := term.NewTable("", "RUN", "STARTED", ">DURATION", ">MODEL", ">TOOL", ">FAILED", ">COST", "ENDED")
	for i, s := range []*run.Summary{c.A, c.B} {
		table.AddRow([]term.Text{term.Red.Apply("- A"), term.Green.Apply("+ B")}[i], term.Bold.Apply(s.ID),
			term.Plain.Apply(formatTime(s.Start, time.DateTime)), term.Plain.Apply(formatDuration(s.DurationMillis)),
			formatNumber(s.ModelCalls), formatNumber(s.ToolCalls), formatHighlightedCount(s.Failures, term.Red),
			formatCost(s.CostTotal), formatRunStatus(s))
	}
	table.Print(p)
	if c.A.IsIncomplete || c.B.IsIncomplete {
		p.PrintLine(term.Yellow.Apply("Retention has deleted the start of one of these runs."))
	}
	if difference := formatCostDifference(c.A.CostTotal, c.B.CostTotal); difference != "" {
		p.PrintLinef(term.Plain, "Cost of B less A: %s", difference)
	}
	if c.FirstDivergence == nil {
		p.PrintLine(term.Plain.Apply("The runs made the same calls, with the same recorded content."))
	}
	p.PrintLine()
	for i, row := range c.Rows {
		if c.FirstDivergence != nil && i == *c.FirstDivergence {
			p.PrintLine(term.Yellow.Apply("── first divergence ──"))
		}
		printRow(p, row)
	}
}

func printRow(p *term.Printer, row diff.Row) {
	call, marker := cmp.Or(row.A, row.B), term.Dim.Apply("=")
	step, detail := fmt.Sprint(call.Step), call.Preview
	switch {
	case row.B == nil:
		marker = term.Red.Apply("-")
	case row.A == nil:
		marker = term.Green.Apply("+")
	default:
		if detail = formatCostDifference(row.A.CostTotal, row.B.CostTotal); row.A.Step != row.B.Step {
			step += fmt.Sprint("/", row.B.Step)
		}
		if row.Changes != nil {
			marker = term.Yellow.Apply("≠")
		}
	}
	if (row.A == nil || row.B == nil) && call.USD != nil {
		detail = joinKnown(formatCost(call.CostTotal).Value, detail)
	}
	title := fmt.Sprintf("%-6s%s", call.Kind, term.Truncate(joinKnown(call.Name, call.Agent), 60))
	p.PrintLine(marker, term.Dim.Apply(fmt.Sprintf(" step %-4s ", step)), term.Bold.Apply(title),
		term.Plain.Apply(strings.TrimRight("  "+term.Truncate(detail, max(p.Width-len(title)-14, 20)), " ")))
	for _, change := range row.Changes {
		label := change.Field
		for _, line := range change.Lines {
			text := term.Red.Apply("- " + term.Truncate(line.Text, p.Width-16))
			if line.Run == "b" {
				text = term.Green.Apply("+ " + term.Truncate(line.Text, p.Width-16))
			}
			p.PrintLine(term.Dim.Apply(fmt.Sprintf("    %-9s", label)), text)
			label = ""
		}
		if change.OmittedLines > 0 {
			p.PrintLinef(term.Dim, "%13s… and %s", "", FormatCount(change.OmittedLines, "more line"))
		}
	}
}

// formatCostDifference returns the signed cost of b less a, or "" if they are equal or one is unknown.
func formatCostDifference(a, b run.CostTotal) string {
	if a.USD == nil || b.USD == nil {
		return ""
	}
	switch text := run.FormatUSD(*b.USD - *a.USD); {
	case text == "$0":
		return ""
	case *b.USD > *a.USD:
		return "+" + text
	default:
		return text
	}
}
