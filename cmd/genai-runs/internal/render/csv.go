package render

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/stats"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// WriteRunsCSV writes a row for each run.
func WriteRunsCSV(w io.Writer, runs []*run.Summary) error {
	rows := [][]any{{
		"id", "start", "duration_ms", "agent", "service", "user_id", "conversation_id", "environment", "model_calls",
		"tool_calls", "failures", "suspects", "cost_usd", "unpriced_calls", "ending", "running", "incomplete",
		"anomalies",
	}}
	for _, s := range runs {
		start := ""
		if s.Start != 0 {
			start = runrecord.ConvertToTime(s.Start).Format(time.RFC3339)
		}
		rows = append(rows, []any{
			s.ID, start, &s.DurationMillis, s.Agent, s.Service, s.UserID, s.ConversationID, s.Environment, s.ModelCalls,
			s.ToolCalls, s.Failures, s.Suspects, s.USD, s.UnpricedCalls, s.Termination, s.IsRunning, s.IsIncomplete,
			strings.Join(s.Anomalies, " "),
		})
	}
	return writeCSV(w, rows)
}

// WriteToolsCSV writes a row for each group.
func WriteToolsCSV(w io.Writer, key string, groups []*stats.ToolGroup) error {
	rows := [][]any{{key, "calls", "failures", "timeouts", "suspects", "p50_ms", "p95_ms", "max_ms"}}
	for _, g := range groups {
		rows = append(rows, []any{g.Name, g.Calls, g.Failures, g.Timeouts, g.Suspects, g.P50, g.P95, g.Max})
	}
	return writeCSV(w, rows)
}

// WriteCostsCSV writes a row for each model of each group. It writes no totals, so that columns can be summed.
func WriteCostsCSV(w io.Writer, key string, groups []*stats.CostGroup) error {
	rows := [][]any{{
		strings.TrimPrefix(key, stats.AttributeKeyPrefix), "model", "calls", "input_tokens", "cache_read_tokens",
		"cache_write_tokens", "output_tokens", "cache_saving_usd", "cache_misses", "cache_miss_usd", "cost_usd",
		"unpriced_calls",
	}}
	for _, g := range groups {
		for _, u := range g.Models {
			rows = append(rows, []any{
				g.Name, u.Model, u.Calls, u.Tokens.Input, u.Tokens.CacheRead, u.Tokens.CacheWrite, u.Tokens.Output,
				&u.CacheSaving, u.CacheMisses, &u.CacheMissUSD, u.USD, u.UnpricedCalls,
			})
		}
	}
	if key == "model" {
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	return writeCSV(w, rows)
}

func writeCSV(w io.Writer, rows [][]any) error {
	records := make([][]string, len(rows))
	for i, row := range rows {
		for _, value := range row {
			records[i] = append(records[i], formatCell(value))
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func formatCell(value any) string {
	switch value := value.(type) {
	case string:
		return escapeFormulas(term.EscapeControls(value))
	case *float64:
		if value == nil {
			return ""
		}
		return strconv.FormatFloat(math.Round(*value*1e10)/1e10, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// escapeFormulas inserts an apostrophe wherever a spreadsheet could start a formula: at the start of text, and after a
// semicolon, which is the delimiter in many locales.
func escapeFormulas(text string) string {
	fields := strings.Split(text, ";")
	for i, field := range fields {
		if strings.IndexAny(strings.TrimLeft(field, ` "`), "=+-@＝＋－＠") == 0 {
			fields[i] = "'" + field
		}
	}
	return strings.Join(fields, ";")
}
