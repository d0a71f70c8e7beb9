package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

func formatCall(r *runrecord.Record) []term.Text {
	node := run.Node{Record: r}
	kind, end := string(r.Kind), formatStatus(run.GetOutcome(r))
	if r.Kind == runrecord.KindToolPart {
		kind = string(runrecord.KindTool)
	}
	if r.Model != nil && r.OK {
		end = styles[string(run.GetTerminationReason(r))].Apply(term.Truncate(strings.Join(r.Model.FinishReasons, ", "),
			40))
	}
	source := ""
	if r.Source != "" {
		source = "from " + r.Source
	}
	segments := []term.Text{
		term.Dim.Apply(fmt.Sprintf("%-6s", kind)), term.Bold.Apply(term.Truncate(node.GetTitle(), 80)),
	}
	for _, segment := range []term.Text{
		end, term.Plain.Apply(joinKnown(formatRecordDuration(r), formatTokens(r))), formatRecordCost(r),
		term.Dim.Apply(term.Truncate(joinKnown(r.CallID, source), 80)),
	} {
		if segment.Value != "" {
			segments = append(segments, term.Plain.Apply("  "), segment)
		}
	}
	return segments
}

// PrintCall prints one call as it arrives, with the beginning of its run's ID.
func PrintCall(p *term.Printer, r *runrecord.Record) {
	prefix := fmt.Sprintf("%s  %-12.12s  ", formatTime(r.EndTime, time.TimeOnly), r.GetRunID())
	segments := append([]term.Text{term.Dim.Apply(prefix)}, formatCall(r)...)
	usedWidth := 0
	for _, segment := range segments {
		usedWidth += len(segment.Value)
	}
	if detail := cmp.Or(r.Error, r.Suspect, runrecord.FormatPayload(r.Args)); detail != "" {
		segments = append(segments, term.Plain.Apply("  "+formatExcerpt(detail, 0, max(p.Width-usedWidth-2, 30))))
	}
	p.PrintLine(segments...)
}
