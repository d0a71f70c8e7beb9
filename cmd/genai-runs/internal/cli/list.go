package cli

import (
	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

func (a *app) newListCommand() *cobra.Command {
	var (
		filter        run.Filter
		sortOrder     = "start"
		limit         uint
		asJSON, asCSV bool
	)
	cmd := &cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List runs, newest first",
		Example: `  genai-runs list --failed --since 2h
  genai-runs list --anomaly tool_loop
  genai-runs list --user u-42 --sort cost --csv`,
		Args: rejectArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.openOptionalIndex(); err != nil {
				return err
			}
			if (asJSON || asCSV) && !cmd.Flags().Changed("limit") {
				limit = 0
			}
			shown, matchCount, err := a.selectRuns(filter, sortOrder, limit)
			if err != nil {
				return err
			}
			if matchCount == 0 && a.index != nil {
				a.stderr.PrintLinef(term.Plain, "No run matches, of %s.", a.describeDirectory())
			} else if len(shown) < matchCount {
				a.stderr.PrintLinef(term.Dim, "The first %d of %s; --limit 0 lists all.", len(shown),
					render.FormatCount(matchCount, "run"))
			}
			switch {
			case asJSON:
				return a.stdout.PrintJSON(shown, true)
			case asCSV:
				return render.WriteRunsCSV(cmd.OutOrStdout(), shown)
			case len(shown) > 0:
				render.PrintRunList(a.stdout, shown, run.NewIDShortener(a.index.ListRunIDs()))
			}
			return nil
		},
	}
	addRunFilters(cmd, &filter)
	addEnumFlag(cmd, &sortOrder, "sort", "the `key` to sort by, in descending order", run.SortOrders...)
	cmd.Flags().UintVarP(&limit, "limit", "n", 50, "list this many runs; 0 lists all, as --json and --csv do")
	addFormatFlags(cmd, &asJSON, &asCSV)
	return cmd
}
