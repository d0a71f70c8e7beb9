package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/report"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

func (a *app) newReportCommand() *cobra.Command {
	var (
		filter run.Filter
		limit  uint
		output string
	)
	cmd := &cobra.Command{
		Use:               "report [RUN...]",
		Short:             "Write one self-contained HTML file to browse runs in",
		Long:              "Write one HTML file with the named runs, or the newest that the filters select.",
		Example:           "  genai-runs report -o runs.html\n  genai-runs report --failed --since 1d -o failures.html",
		ValidArgsFunction: a.completeRuns,
		RunE: func(cmd *cobra.Command, args []string) error {
			selection, err := a.selectReportRuns(args, filter, limit)
			if err != nil {
				return err
			}
			var page bytes.Buffer
			if err := report.WriteReport(&page, a.index, selection); err != nil {
				return err
			}
			if output == "-" {
				_, err = page.WriteTo(cmd.OutOrStdout())
				return err
			}
			if err := os.WriteFile(output, page.Bytes(), runrecord.PrivateMode); err != nil {
				return err
			}
			a.stdout.PrintLinef(term.Plain, "Wrote %s to %s.", render.FormatCount(len(selection.RunIDs), "run"), output)
			return nil
		},
	}
	addRunFilters(cmd, &filter)
	cmd.Flags().UintVarP(&limit, "limit", "n", 200, "include this many runs; 0 includes all")
	cmd.Flags().StringVarP(&output, "output", "o", "runs.html", "the `file` to write, or - for standard output")
	return cmd
}

func (a *app) selectReportRuns(
	prefixes []string, filter run.Filter, limit uint,
) (selection report.Selection, err error) {
	if len(prefixes) > 0 {
		if filter != (run.Filter{}) {
			return selection, errors.New("name runs or give filters, not both")
		}
		selection.RunIDs, err = a.resolveRunIDs(prefixes)
		selection.Filter, selection.MatchCount = "run ID", len(selection.RunIDs)
		return selection, err
	}
	if err := a.openIndex(nil); err != nil {
		return selection, err
	}
	summaries, matchCount, err := a.selectRuns(filter, "start", limit)
	if err != nil {
		return selection, err
	} else if matchCount == 0 {
		return selection, fmt.Errorf("no run matches, of %s", a.describeDirectory())
	}
	selection.Filter, selection.MatchCount = filter.String(), matchCount
	for _, summary := range summaries {
		selection.RunIDs = append(selection.RunIDs, summary.ID)
	}
	if len(selection.RunIDs) < matchCount {
		a.stderr.PrintLinef(term.Dim, "The newest %d of %s; --limit 0 includes all.", len(selection.RunIDs),
			render.FormatCount(matchCount, "run"))
	}
	return selection, nil
}
