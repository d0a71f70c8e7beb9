package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/pricetable"
)

const (
	genAIPricesURL     = "https://raw.githubusercontent.com/pydantic/genai-prices/main/prices/new_data/v2/data.json"
	maxPriceSourceSize = 64 << 20
)

func (a *app) newPricesCommand() *cobra.Command {
	var outputPath, dateText, sourceName string
	cmd := &cobra.Command{
		Use:   "prices FILE",
		Short: "Convert a genai-prices data file to a table for cost::price_file",
		Long: "Convert a genai-prices data file, or standard input if FILE is -, to a table for the gen_ai " +
			"processor's cost::price_file. The current data file is at " + genAIPricesURL,
		Example: "  genai-runs prices data.json -o prices.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			date, err := time.Parse(time.DateOnly, dateText)
			if err != nil {
				return fmt.Errorf("--date %q is not of the form YYYY-MM-DD", dateText)
			}
			table, err := convertPriceSource(args[0], a.stdin)
			if err != nil {
				return err
			}
			encoded, err := table.Encode(date, sourceName)
			if err != nil {
				return err
			}
			for _, warning := range table.Warnings {
				cmd.PrintErrln("Warning:", term.EscapeControls(warning))
			}
			if err := os.WriteFile(outputPath, encoded, 0o644); err != nil {
				return err
			}
			cmd.PrintErrf("Wrote %d models to %s, dated %s.\n", table.CountModels(), outputPath, dateText)
			return nil
		},
	}
	cmd.Flags().StringVarP(&outputPath, "output", "o", "prices.json", "the file to write")
	cmd.Flags().StringVar(&dateText, "date", time.Now().UTC().Format(time.DateOnly), "the date of the prices")
	cmd.Flags().StringVar(&sourceName, "source", "genai-prices", "the origin of the prices, stored in the table")
	return cmd
}

func convertPriceSource(path string, input io.Reader) (*pricetable.Table, error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	}
	limited := io.LimitReader(input, maxPriceSourceSize)
	table, err := pricetable.Convert(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, fmt.Errorf("%s is not a genai-prices data file of up to %d MiB: %w; download it from %s",
			path, maxPriceSourceSize>>20, err, genAIPricesURL)
	}
	return table, nil
}
