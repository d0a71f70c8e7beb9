package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/stats"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

// PrintRunList prints a line for each run.
func PrintRunList(p *term.Printer, runs []*run.Summary, shortenID func(string) string) {
	table := term.NewTable("RUN", "STARTED", "AGENT", "?USER", ">DURATION", ">MODEL", ">TOOL", ">FAILED", ">SUSPECT",
		">COST", "ENDED", "?NOTES")
	for _, s := range runs {
		notes := s.Anomalies
		if s.IsIncomplete {
			notes = append(slices.Clip(notes), "incomplete")
		}
		table.AddRow(
			term.Bold.Apply(shortenID(s.ID)),
			term.Plain.Apply(formatTime(s.Start, time.DateTime)),
			term.Plain.Apply(term.Truncate(cmp.Or(s.Agent, s.Service, unknownValue), 28)),
			term.Plain.Apply(term.Truncate(s.UserID, 20)),
			term.Plain.Apply(formatDuration(s.DurationMillis)),
			formatNumber(s.ModelCalls), formatNumber(s.ToolCalls),
			formatHighlightedCount(s.Failures, term.Red), formatHighlightedCount(s.Suspects, term.Yellow),
			formatCost(s.CostTotal), formatRunStatus(s), formatAnomalies("", notes))
	}
	table.Print(p)
}

// PrintToolStats prints the statistics of tools, servers or hosts.
func PrintToolStats(p *term.Printer, by string, groups []*stats.ToolGroup) {
	table := term.NewTable(strings.ToUpper(by), ">CALLS", ">FAILED", ">TIMED OUT", ">SUSPECT", ">P50", ">P95", ">MAX")
	formatPercentile := func(millis *float64) term.Text {
		return term.Plain.Apply(formatDuration(*cmp.Or(millis, new(float64))))
	}
	for _, g := range groups {
		table.AddRow(term.Bold.Apply(term.Truncate(g.Name, 80)), formatNumber(g.Calls),
			formatHighlightedCount(g.Failures, term.Red), formatHighlightedCount(g.Timeouts, term.Red),
			formatHighlightedCount(g.Suspects, term.Yellow), formatPercentile(g.P50), formatPercentile(g.P95),
			formatPercentile(g.Max))
	}
	table.Print(p)
}

var usageHeadings = []string{
	"MODEL", ">CALLS", ">INPUT", ">OUTPUT", ">CACHE HITS", ">CACHE SAVED", "?>LOST TO MISSES", ">COST",
}

// PrintCostStats prints a line for each model of each group. Sums over models leave out tokens.
func PrintCostStats(p *term.Printer, by string, groups []*stats.CostGroup) {
	headings := usageHeadings
	buildRow := func(_ string, cells []term.Text) []term.Text { return cells }
	if by != "model" {
		headings = append([]string{strings.ToUpper(by)}, headings...)
		buildRow = func(name string, cells []term.Text) []term.Text {
			return append([]term.Text{term.Bold.Apply(term.Truncate(name, 80))}, cells...)
		}
	}
	table := term.NewTable(headings...)
	var total stats.CostGroup
	for _, g := range groups {
		for _, usage := range g.Models {
			table.AddRow(buildRow(g.Name, formatUsageCells(usage))...)
		}
		if len(g.Models) > 1 {
			table.AddRow(buildRow(g.Name, formatTotalCells(g))...)
		}
		total.Calls += g.Calls
		total.MergeCache(g.CacheTotal)
		total.Merge(g.CostTotal)
	}
	if len(groups) > 1 {
		table.AddRow(buildRow("total", formatTotalCells(&total))...)
	}
	table.Print(p)
	if total.IsDerived {
		p.PrintLine(term.Dim.Apply(derivedLegend))
	}
}

func formatUsageCells(u *run.Usage) []term.Text {
	input, output, hits := unknownValue, unknownValue, unknownValue
	if u.Tokens.Input != 0 || u.Tokens.Output != 0 {
		input, output, hits = humanize.Comma(u.Tokens.Input), humanize.Comma(u.Tokens.Output),
			fmt.Sprintf("%.0f%%", 100*u.CacheHitRate)
	}
	return []term.Text{
		term.Plain.Apply(term.Truncate(u.Model, 80)), formatNumber(u.Calls), term.Plain.Apply(input),
		term.Plain.Apply(output),
		term.Plain.Apply(hits), formatSaving(u.CacheSaving), formatLoss(u.CacheTotal), formatCost(u.CostTotal),
	}
}

func formatTotalCells(g *stats.CostGroup) []term.Text {
	return []term.Text{
		term.Bold.Apply("all models"), formatNumber(g.Calls), {}, {}, {}, formatSaving(g.CacheSaving),
		formatLoss(g.CacheTotal),
		formatCost(g.CostTotal),
	}
}

func formatSaving(usd float64) term.Text {
	if usd == 0 {
		return term.Dim.Apply(unknownValue)
	}
	if usd < 0 {
		return term.Yellow.Apply(derivedMarker + run.FormatUSD(-usd) + " extra")
	}
	return term.Plain.Apply(derivedMarker + run.FormatUSD(usd))
}

func formatLoss(cache run.CacheTotal) term.Text {
	if cache.CacheMisses == 0 {
		return term.Text{}
	}
	return term.Yellow.Apply(fmt.Sprintf("%s%s in %d", derivedMarker, run.FormatUSD(cache.CacheMissUSD),
		cache.CacheMisses))
}
