// Package cli defines the commands of genai-runs and their flags.
package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

const emptyDirectoryHint = "Point --dir or OTELCOL_GENAI_RUNS_DIR at the gen_ai_runs exporter's directory, or load " +
	"a file with `genai-runs import FILE`."

// Streams are the standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// app holds the state that the commands share. Results go to stdout and diagnostics to stderr.
type app struct {
	directory      string
	stdin          io.Reader
	stdout, stderr *term.Printer
	progress       *term.Progress
	index          *runreader.Index
}

// Run runs a command line and returns the exit status.
func Run(ctx context.Context, version string, args []string, streams Streams) int {
	a := &app{
		stdin: streams.In, stdout: term.NewPrinter(streams.Out), stderr: term.NewPrinter(streams.Err),
		progress: term.NewProgress(streams.Err),
	}
	root := &cobra.Command{
		Use:     "genai-runs",
		Short:   "Review the agent runs that the gen_ai_runs exporter has recorded",
		Version: version,
		Example: `  genai-runs list --failed
  genai-runs show 4bf92f35
  genai-runs serve`,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().StringVarP(&a.directory, "dir", "d", cmp.Or(os.Getenv("OTELCOL_GENAI_RUNS_DIR"), "runs"),
		"the runs `directory`; OTELCOL_GENAI_RUNS_DIR sets the default")
	cobra.CheckErr(root.MarkPersistentFlagDirname("dir"))
	root.AddCommand(a.newListCommand(), a.newShowCommand(), a.newStatsCommand(), a.newTailCommand(),
		a.newExportCommand(), a.newImportCommand(), a.newReportCommand(), a.newServeCommand(), a.newSearchCommand(),
		a.newDiffCommand(), a.newPricesCommand(), a.newRedactCommand())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return errors.Join(err, errors.New("`"+cmd.CommandPath()+" --help` lists the flags."))
	})
	root.SetArgs(args)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	err := errors.Join(root.ExecuteContext(ctx), a.stdout.Flush())
	a.progress.Clear()
	a.warnAboutInvalidLines()
	status := 0
	if err != nil {
		status = 1
		for line := range strings.Lines("genai-runs: " + err.Error()) {
			a.stderr.PrintLine(term.Red.Apply(strings.TrimSuffix(strings.ReplaceAll(line, "\t", "  "), "\n")))
		}
		if errors.Is(err, runreader.ErrEmpty) {
			a.stderr.PrintLine(term.Plain.Apply(emptyDirectoryHint))
		}
	}
	_ = a.stderr.Flush() // There is nowhere left to report to.
	return status
}
