package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

// spanChange is one span as it was sent, and its name and fields as exported.
type spanChange struct {
	before ptrace.Span
	name   string
	after  call.Call
}

func getTraceID(run ptrace.Traces) pcommon.TraceID { return walk.ListSpans(run)[0].TraceID() }

// listSpanChanges returns a run's agent, model and tool spans, in order of start time.
func listSpanChanges(run, exported ptrace.Traces) (changes []spanChange) {
	after := map[pcommon.SpanID]ptrace.Span{}
	for _, span := range walk.ListSpans(exported) {
		after[span.SpanID()] = span
	}
	for _, span := range walk.ListSpans(run) {
		c := spanChange{before: span, name: after[span.SpanID()].Name()}
		if c.after.ReadSpan(after[span.SpanID()]); c.after.Kind != call.KindOther && c.after.Kind != call.KindStep {
			changes = append(changes, c)
		}
	}
	slices.SortStableFunc(changes, func(a, b spanChange) int {
		return cmp.Or(cmp.Compare(a.after.Start, b.after.Start), cmp.Compare(b.after.End, a.after.End))
	})
	return changes
}

func printRun(title string, run, exported ptrace.Traces) {
	fmt.Printf("\n%s\n", title)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  SENT AS\tEXPORTED AS\tCOST\tDETAIL")
	total := 0.0
	for _, c := range listSpanChanges(run, exported) {
		cost := ""
		if c.after.Cost.HasTotal {
			cost = fmt.Sprintf("$%.6f", c.after.Cost.Total)
			total += c.after.Cost.Total
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", c.before.Name(), c.name, cost, formatDetail(&c.after))
	}
	fmt.Fprintf(table, "  \tthe whole run\t$%.6f\n", total)
	table.Flush()
}

func formatDetail(c *call.Call) string {
	switch {
	case c.IsDuplicate:
		return "duplicate, not counted"
	case c.Kind == call.KindModel:
		return fmt.Sprintf("%d in (%d from cache), %d out", c.Usage.Input, c.Usage.CacheRead, c.Usage.Output)
	}
	return c.Tool.Outcome
}

// printRedactions shows the tool calls of a Vercel AI SDK run, whose secrets are synthetic.
func printRedactions(run, exported ptrace.Traces) {
	fmt.Println("\nRedactions (these secrets are synthetic)")
	var shown []string
	printRedaction := func(label, before, after string) {
		if strings.Contains(after, "[REDACTED") && !slices.Contains(shown, before) && len(before) < 200 {
			fmt.Printf("  %s\n    sent      %s\n    exported  %s\n", label, before, after)
			shown = append(shown, before)
		}
	}
	for _, c := range listSpanChanges(run, exported) {
		if arguments, found := c.before.Attributes().Get("ai.toolCall.args"); found {
			printRedaction("arguments of "+c.after.Tool.Name, arguments.Str(), c.after.Tool.Arguments.Str())
			printRedaction("error of "+c.after.Tool.Name, c.before.Status().Message(), c.after.ErrorMessage)
		}
	}
}

// printAnalysis shows the totals and the anomalies of a conversation, in the order in which its spans ended.
func printAnalysis(conversation, exported ptrace.Traces) {
	fmt.Println("\nA conversation of three turns, with a sub-agent and a timestamp in its system prompt")
	changes := listSpanChanges(conversation, exported)
	slices.SortStableFunc(changes, func(a, b spanChange) int { return cmp.Compare(a.after.End, b.after.End) })
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  SPAN\tFINDING")
	for _, c := range changes {
		switch analysis := &c.after.Analysis; {
		case analysis.CacheMissReason != "":
			fmt.Fprintf(table, "  %s\tcache_miss (%s): $%.6f of this call's $%.6f was avoidable\n",
				c.name, analysis.CacheMissReason, analysis.CacheMissCost, c.after.Cost.Total)
		case analysis.Anomalies&call.AnomalyToolLoop != 0:
			fmt.Fprintf(table, "  %s\ttool_loop: %s again returned %s\n",
				c.name, c.after.Tool.Arguments.AsString(), c.after.Tool.Result.AsString())
		case analysis.HasTotalCost:
			fmt.Fprintf(table, "  %s\ttotal $%.6f; model calls %d, tool calls %d\n",
				c.name, analysis.TotalCost, analysis.TotalModelCalls, analysis.TotalToolCalls)
		}
	}
	table.Flush()
}
