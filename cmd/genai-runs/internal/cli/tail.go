package cli

import (
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const pollInterval = 200 * time.Millisecond

func (a *app) newTailCommand() *cobra.Command {
	var (
		backlog        uint
		tool           string
		failed, asJSON bool
	)
	isExcluded := func(r *runrecord.Record) bool {
		// A part is shown only if it reports a failure, which its call's record may lack.
		isReportable := r.Kind == runrecord.KindTool || r.IsModelCall() ||
			r.Kind == runrecord.KindToolPart && !r.OK && r.Repeats == ""
		return !isReportable || failed && r.OK || !run.ContainsFold(r.Tool, tool)
	}
	cmd := &cobra.Command{
		Use:     "tail",
		Short:   "Follow tool and model calls as they arrive",
		Example: "  genai-runs tail --failed",
		Args:    rejectArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			follower := runreader.NewFollower(a.directory)
			for first := true; ; first = false {
				records, err := follower.Poll()
				if err != nil {
					return err
				}
				if records = slices.DeleteFunc(records, isExcluded); first {
					records = records[uint(len(records))-min(uint(len(records)), backlog):]
					a.stderr.PrintLinef(term.Dim, "Following %s. Ctrl-C stops.", a.directory)
				}
				if err := errors.Join(a.stderr.Flush(), a.printCalls(records, asJSON), a.stdout.Flush()); err != nil {
					return err
				}
				select {
				case <-cmd.Context().Done():
					return nil
				case <-time.After(pollInterval):
				}
			}
		},
	}
	cmd.Flags().UintVarP(&backlog, "lines", "n", 10, "begin with up to this many recent calls")
	cmd.Flags().BoolVar(&failed, "failed", false, "only calls that failed")
	cmd.Flags().StringVar(&tool, "tool", "", "only tools with this `text` in their name")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the records as JSON lines")
	return cmd
}

func (a *app) printCalls(records []*runrecord.Record, asJSON bool) error {
	if asJSON {
		return a.printRecords(records)
	}
	for _, r := range records {
		render.PrintCall(a.stdout, r)
	}
	return nil
}
