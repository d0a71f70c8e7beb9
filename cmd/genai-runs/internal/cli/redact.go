package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/ingest"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

const maxRedactInputBytes = 1 << 30

func (a *app) newRedactCommand() *cobra.Command {
	var config string
	cmd := &cobra.Command{
		Use:   "redact",
		Short: "Redact standard input, to try the redaction rules",
		Long: "Copy standard input to standard output with credentials and personal data replaced, as the gen_ai\n" +
			"processor would. Nothing is truncated. The fields and rules that matched go to standard error.",
		Example: "  env | genai-runs redact\n  genai-runs redact --config my-rules.yaml < output.txt",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			text := transform.NewReader(a.stdin, unicode.BOMOverride(transform.Nop))
			input, err := io.ReadAll(io.LimitReader(text, maxRedactInputBytes+1))
			if err != nil {
				return fmt.Errorf("cannot read standard input: %w", err)
			}
			if len(input) > maxRedactInputBytes {
				return fmt.Errorf("standard input exceeds %d MiB; redact a part of it", maxRedactInputBytes>>20)
			}
			redacted, matches, err := ingest.RedactText(cmd.Context(), config, string(input))
			if err != nil {
				return err
			}
			a.stdout.PrintVerbatim(redacted)
			if err = a.stdout.Flush(); len(matches) > 0 {
				a.stderr.PrintLine(term.Dim.Apply("Matched: " + strings.Join(matches, ", ")))
			}
			return err
		},
	}
	addConfigFlag(cmd, &config)
	return cmd
}

func addConfigFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "config", "c", "",
		"a YAML `file` with the processor's settings: a collector's configuration, or its gen_ai section")
	cobra.CheckErr(cmd.MarkFlagFilename("config", "yaml", "yml"))
}
