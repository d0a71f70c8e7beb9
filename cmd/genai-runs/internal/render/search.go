package render

import (
	"cmp"
	"fmt"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/search"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

// PrintSearchResults prints each run with the text that matched.
func PrintSearchResults(p *term.Printer, results []*search.Result, shortenID func(string) string) {
	for _, result := range results {
		details := joinKnown(formatTime(result.Start, time.DateTime),
			term.Truncate(cmp.Or(result.Agent, result.Service), 28),
			term.Truncate(result.UserID, 20), formatCost(result.CostTotal).Value)
		p.PrintLine(term.Bold.Apply(shortenID(result.ID)), term.Plain.Apply("  "+details+"  "),
			formatRunStatus(result.Summary))
		for _, match := range result.Matches {
			prefix := fmt.Sprintf("  %-7s%s  ", match.Field, term.Truncate(match.Title, 28))
			width := max(p.Width-len(prefix)-len(match.Before)-len(match.Text), 10)
			p.PrintLine(term.Dim.Apply(prefix), term.Plain.Apply(match.Before), term.Yellow.Apply(match.Text),
				term.Plain.Apply(term.Truncate(match.After, width)))
		}
	}
}
