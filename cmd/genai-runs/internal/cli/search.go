package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/search"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

func (a *app) newSearchCommand() *cobra.Command {
	var (
		query  search.Query
		limit  uint
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "search TEXT...",
		Short: "Find runs by text in their prompts, answers, arguments, results and errors",
		Long: `Find the runs that contain every TEXT, ignoring case. A TEXT can also be a filter:

  tool:  model:  service:  agent:  user:  conversation:  environment:  anomaly:  since:  until:
  is:failed  is:suspect  is:running  is:unfinished  is:unpriced  has:tools`,
		Example: `  genai-runs search 12345
  genai-runs search "connection refused" tool:enrich user:u-42`,
		Args: requireArguments("the text to find"),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, argument := range args {
				if err := query.AddArgument(argument); err != nil {
					return err
				}
			}
			if asJSON && !cmd.Flags().Changed("limit") {
				limit = 0
			}
			results, err := a.searchRuns(&query, limit)
			if err != nil {
				return err
			} else if asJSON {
				return a.stdout.PrintJSON(results, true)
			}
			render.PrintSearchResults(a.stdout, results, run.NewIDShortener(a.index.ListRunIDs()))
			return nil
		},
	}
	addRunFilters(cmd, &query.Filter)
	cmd.Flags().UintVarP(&limit, "limit", "n", 20, "stop after this many runs; 0 finds all, as --json does")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// searchRuns returns the most recently recorded runs that match query, newest first.
func (a *app) searchRuns(query *search.Query, limit uint) (results []*search.Result, err error) {
	if err := a.openIndex(nil); err != nil {
		return nil, err
	}
	ids := a.index.ListRunIDs()
	slices.Reverse(ids)
	searchRun := func(source *runreader.Source) (*search.Result, error) { return query.SearchRun(source, a.directory) }
	for result, err := range runreader.MapRuns(a.index, ids, searchRun) {
		if err != nil {
			return nil, err
		}
		if result == nil {
			continue
		}
		if limit > 0 && uint(len(results)) == limit {
			a.stderr.PrintLinef(term.Dim, "More than %s match; --limit 0 finds all.",
				render.FormatCount(len(results), "run"))
			break
		}
		results = append(results, result)
	}
	a.progress.Clear()
	if len(results) == 0 {
		a.stderr.PrintLinef(term.Plain, "No run matches, of %s.", a.describeDirectory())
	}
	slices.SortStableFunc(results, func(a, b *search.Result) int { return cmp.Compare(b.Start, a.Start) })
	return results, nil
}
