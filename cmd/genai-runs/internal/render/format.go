// Package render formats runs and statistics as text.
package render

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	unknownValue = "-"
	// derivedMarker precedes a value that was computed, not measured or reported.
	derivedMarker = "~"
	derivedLegend = "~ marks a derived value: a cost from token counts and prices, or a duration between two events."
)

// FormatCount returns a number with its noun.
func FormatCount(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}

func formatNumber(n int) term.Text { return term.Plain.Apply(humanize.Comma(int64(n))) }

// formatHighlightedCount formats n in style, or dimmed if n is 0.
func formatHighlightedCount(n int, style term.Style) term.Text {
	if n == 0 {
		return term.Dim.Apply("0")
	}
	return style.Apply(humanize.Comma(int64(n)))
}

func formatDuration(millis float64) string {
	switch {
	case millis <= 0:
		return unknownValue
	case millis < 0.05:
		return "<0.1ms"
	case millis < 9.95:
		return fmt.Sprintf("%.1fms", millis)
	case millis < 999.5:
		return fmt.Sprintf("%.0fms", millis)
	case millis < 100_000:
		return fmt.Sprintf("%.2fs", millis/1000)
	}
	return time.Duration(millis * float64(time.Millisecond)).Round(time.Second).String()
}

func formatRecordDuration(r *runrecord.Record) string {
	if r.IsDurationDerived {
		return derivedMarker + formatDuration(r.DurationMillis)
	}
	return formatDuration(r.DurationMillis)
}

func formatTime(seconds float64, layout string) string {
	if seconds == 0 {
		return unknownValue
	}
	return runrecord.ConvertToTime(seconds).Format(layout)
}

func formatCost(s run.CostTotal) term.Text {
	switch {
	case s.USD == nil && s.UnpricedCalls == 0:
		return term.Dim.Apply(unknownValue)
	case s.USD == nil:
		return term.Yellow.Apply("unpriced")
	}
	amount := run.FormatUSD(*s.USD)
	if s.IsDerived {
		amount = derivedMarker + amount
	}
	if s.UnpricedCalls > 0 {
		return term.Yellow.Apply(fmt.Sprintf("%s + %d unpriced", amount, s.UnpricedCalls))
	}
	return term.Plain.Apply(amount)
}

func formatRecordCost(r *runrecord.Record) term.Text {
	var s run.CostTotal
	s.Add(r)
	if s == (run.CostTotal{}) {
		return term.Text{}
	}
	return formatCost(s)
}

func formatTokens(r *runrecord.Record) string {
	if !r.IsModelCall() || r.Model.Tokens == nil {
		return ""
	}
	tokens := r.Model.Tokens
	text := humanize.Comma(tokens.Input) + " in"
	var cached []string
	if tokens.CacheRead > 0 {
		cached = append(cached, humanize.Comma(tokens.CacheRead)+" cache read")
	}
	if tokens.CacheWrite > 0 {
		cached = append(cached, humanize.Comma(tokens.CacheWrite)+" cache write")
	}
	if cached != nil {
		text += " (" + strings.Join(cached, ", ") + ")"
	}
	return text + ", " + humanize.Comma(tokens.Output) + " out"
}

var styles = map[string]term.Style{
	attr.OutcomeOK: term.Green, attr.OutcomeError: term.Red, attr.OutcomeTimeout: term.Red,
	attr.OutcomeSuspect: term.Yellow, run.OutcomeNoResult: term.Yellow,
	attr.OutcomeDeferred: term.Yellow, attr.OutcomeRejected: term.Yellow,

	string(run.TerminationFinished): term.Green, string(run.TerminationFailed): term.Red,
	string(run.TerminationTokenLimit): term.Yellow,
	string(run.TerminationPaused):     term.Blue, string(run.TerminationRefused): term.Magenta,
	string(run.TerminationFiltered): term.Magenta,
	string(run.TerminationToolCall): term.Cyan, string(run.TerminationUnknown): term.Dim,

	string(run.NoteFailure): term.Red, string(run.NoteRetry): term.Cyan, string(run.NoteTruncated): term.Yellow,
	string(run.NoteTermination): term.Yellow, string(run.NoteUnpriced): term.Yellow,
	string(run.NoteDuplicate): term.Dim,
	attr.AnomalyToolLoop:      term.Yellow, attr.AnomalyCacheMiss: term.Yellow, attr.AnomalyOverBudget: term.Red,
}

// formatStatus formats an outcome or a termination reason in its style.
func formatStatus[S ~string](value S) term.Text {
	return styles[string(value)].Apply(strings.ReplaceAll(string(value), "_", " "))
}

// formatExcerpt returns a payload if it is one line that fits, and otherwise its first line and its size.
func formatExcerpt(text string, size int64, width int) string {
	first, _, more := strings.Cut(strings.TrimSpace(text), "\n")
	first = strings.TrimSuffix(first, "\r")
	if !more && term.Truncate(first, width) == term.Truncate(first, width+1) && size < 2*int64(len(text))+64 {
		return first
	}
	note := " (" + humanize.Bytes(uint64(max(size, int64(len(text))))) + ")"
	if more {
		first += " …"
	}
	return term.Truncate(first, max(width-len(note), 20)) + note
}
