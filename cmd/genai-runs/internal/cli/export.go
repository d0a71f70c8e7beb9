package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

func (a *app) newExportCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:               "export RUN...",
		Short:             "Copy runs to a new directory, for sharing",
		Example:           "  genai-runs export 4bf92f35 -o bug-1234\n  genai-runs --dir bug-1234 list",
		Args:              requireArguments(runArgumentDescription),
		ValidArgsFunction: a.completeRuns,
		RunE: func(_ *cobra.Command, args []string) error {
			// Existing files in the directory would be shared with the exported runs.
			if entries, _ := os.ReadDir(output); len(entries) > 0 {
				return fmt.Errorf("%s is not empty; set --output to a new directory", output)
			}
			runs, err := a.findRuns(args)
			if err != nil {
				return err
			}
			if err := os.MkdirAll(output, runrecord.DeriveDirectoryMode(runrecord.PrivateMode)); err != nil {
				return err
			}
			writer, err := runrecord.CreateWriter(runrecord.NewSession(output, time.Now()),
				runrecord.WriterSettings{Mode: runrecord.PrivateMode})
			if err != nil {
				return err
			}
			if err := errors.Join(writer.Append(slices.Concat(runs...)), writer.Close()); err != nil {
				return err
			}
			a.stdout.PrintLinef(term.Plain, "Exported %s to %s.", render.FormatCount(len(runs), "run"), output)
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "runs-export", "the new `directory`")
	cobra.CheckErr(cmd.MarkFlagDirname("output"))
	return cmd
}
