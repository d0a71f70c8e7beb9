package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/ingest"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

func (a *app) newImportCommand() *cobra.Command {
	var config string
	var attributes []string
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Load saved telemetry into the directory, with no collector running",
		Long: `Pass files through the gen_ai processor and the gen_ai_runs exporter. - is standard input. Formats:

  OTLP JSON, with hexadecimal or base64 IDs
  a JSON export from Jaeger or Tempo
  the output of the Python SDK's console exporters
  a tool server's JSON call records, or a saved event stream
  any of these in the lines of Docker's json-file log driver`,
		Example: "  genai-runs import traces.json calls.log\n" +
			"  genai-runs import --dir trial --config my-rules.yaml traces.json",
		Args: requireArguments("a file to read, or - for standard input"),
		RunE: func(cmd *cobra.Command, files []string) error {
			importer, err := ingest.Start(cmd.Context(), ingest.Settings{
				Directory: a.directory, ConfigFile: config, Attributes: attributes, Stdin: a.stdin,

				Warn: func(message string) { a.stderr.PrintLine(term.Yellow.Apply(message)) },
			})
			if err != nil {
				return err
			}
			var failures []error
			for _, file := range files {
				result, err := a.importWithProgress(cmd.Context(), importer, file)
				if err == nil && result.Spans+result.Records == 0 {
					cause := "it contains no GenAI telemetry"
					if len(result.Skipped) > 0 {
						cause = result.Skipped[0].Reason
					}
					err = fmt.Errorf("nothing imported from %s: %s", file, cause)
				}
				failures = append(failures, err, a.printImported(file, result))
			}
			return errors.Join(append(failures, importer.Close(cmd.Context()))...)
		},
	}
	addConfigFlag(cmd, &config)
	cmd.Flags().StringSliceVar(&attributes, "attribute", nil,
		"also store the attribute with this `key`, for stats --by attribute:KEY")
	return cmd
}

// importWithProgress updates the progress line on a timer, because one large request can take seconds to decode.
func (a *app) importWithProgress(
	ctx context.Context, importer *ingest.Importer, file string,
) (result ingest.Result, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = importer.Import(ctx, file)
	}()
	defer a.progress.Clear()
	for ticks := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-done:
			return result, err
		case <-ticks:
			readBytes, totalBytes, importedCount := importer.GetProgress()
			read := humanize.Bytes(uint64(readBytes))
			if totalBytes > 0 {
				read += " of " + humanize.Bytes(uint64(totalBytes))
			}
			a.progress.ShowStatus(fmt.Sprintf("Importing: %s read, %s spans and records", read,
				humanize.Comma(importedCount)))
		}
	}
}

func (a *app) printImported(file string, result ingest.Result) error {
	var counts []string
	if result.Spans > 0 {
		counts = append(counts, render.FormatCount(result.Spans, "span"))
	}
	if result.Records > 0 {
		counts = append(counts, render.FormatCount(result.Records, "record"))
	}
	if counts != nil {
		a.stdout.PrintLinef(term.Plain, "%s: imported %s", file, strings.Join(counts, " and "))
	}
	for _, skipped := range result.Skipped {
		a.stderr.PrintLinef(term.Yellow, "%s: skipped %s (%s): %s", file, render.FormatCount(skipped.Count, "line"),
			skipped.FormatLineRanges(), skipped.Reason)
	}
	for _, warning := range result.Warnings {
		a.stderr.PrintLinef(term.Yellow, "%s: %s (%s): %s", file, render.FormatCount(warning.Count, "line"),
			warning.FormatLineRanges(), warning.Reason)
	}
	return errors.Join(a.stdout.Flush(), a.stderr.Flush())
}
