package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/diff"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
)

func (a *app) newDiffCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two runs call by call",
		Long: `Align the calls of two runs. Show where they first diverge, and how their content and costs differ.
A call is marked = if it is equal, ≠ if it differs, - if only A has it, and + if only B has it.`,
		Example:           "  genai-runs diff 4bf92f35 04462ecc",
		ValidArgsFunction: a.completeRuns,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || args[0] == "" || args[1] == "" {
				return errors.New("diff requires two run IDs or ID prefixes; `genai-runs list` shows the IDs")
			}
			runs, err := a.findRuns(args)
			if err != nil {
				return err
			}
			comparison := diff.Compare(run.New(runs[0]), run.New(runs[len(runs)-1]))
			if asJSON {
				return a.stdout.PrintJSON(comparison, true)
			}
			render.PrintComparison(a.stdout, comparison)
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
