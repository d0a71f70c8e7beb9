package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

func (a *app) newShowCommand() *cobra.Command {
	viewName := "steps"
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show RUN",
		Short: "Show one run: its summary, steps, tree or raw records",
		Long: `Show one run. RUN is its ID, or a unique prefix of it.

  summary  totals, tokens by model, failures and warnings
  steps    each step's cost and calls, with arguments and results (the default)
  tree     every span under its parent, beside a timeline
  raw      the records as JSON lines, with complete payloads`,
		Example: "  genai-runs show 4bf92f35 --view tree\n" +
			"  genai-runs show 4bf92f35 --view raw | jq 'select(.ok == false)'",
		Args: cobra.MatchAll(requireArguments(runArgumentDescription),
			limitArguments(1, "one run; `genai-runs report` takes several")),
		ValidArgsFunction: a.completeRuns,
		RunE: func(_ *cobra.Command, args []string) error {
			runs, err := a.findRuns(args)
			if err != nil {
				return err
			}
			if viewName == "raw" {
				return a.printRecords(runs[0])
			}
			shown := run.New(runs[0])
			switch {
			case asJSON:
				return a.stdout.PrintJSON(shown, true)
			case viewName == "summary":
				render.PrintSummary(a.stdout, shown)
			case viewName == "tree" || len(shown.Steps) == 0:
				render.PrintTree(a.stdout, shown)
			default:
				render.PrintSteps(a.stdout, shown)
			}
			return nil
		},
	}
	addEnumFlag(cmd, &viewName, "view", "the `view` to show", "summary", "steps", "tree", "raw")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary, steps and records as one JSON object")
	return cmd
}

func (a *app) printRecords(records []*runrecord.Record) error {
	slices.SortStableFunc(records, func(a, b *runrecord.Record) int { return cmp.Compare(a.EndTime, b.EndTime) })
	for _, r := range records {
		if err := a.stdout.PrintJSON(r, false); err != nil {
			return err
		}
	}
	return nil
}
