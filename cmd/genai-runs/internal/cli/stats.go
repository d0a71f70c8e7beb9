package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/stats"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

// statistics is the result of stats. The field that --by does not select is nil.
type statistics struct {
	Tools []*stats.ToolGroup `json:"tools,omitzero"`
	Costs []*stats.CostGroup `json:"costs,omitzero"`
}

func (a *app) newStatsCommand() *cobra.Command {
	var (
		settings      = stats.Settings{ToolKey: "tool", CostKey: "model"}
		asJSON, asCSV bool
	)
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Aggregate tool failures and latency, or cost and caching",
		Long: `Aggregate calls across runs. The default is by tool and by model, or by model with --csv.

  by tool, server or host   calls, failures, timeouts and latency
  by any other key          tokens, cache hit rate, cache savings and losses, and cost`,
		Example: `  genai-runs stats --by host
  genai-runs stats --by user --since 7d
  genai-runs stats --by attribute:team.name --csv`,
		Args: rejectArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := a.computeStatistics(settings)
			switch {
			case err != nil:
				return err
			case asJSON:
				return a.stdout.PrintJSON(result, true)
			case asCSV && settings.CostKey != "":
				return render.WriteCostsCSV(cmd.OutOrStdout(), settings.CostKey, result.Costs)
			case asCSV:
				return render.WriteToolsCSV(cmd.OutOrStdout(), settings.ToolKey, result.Tools)
			}
			if len(result.Tools) > 0 {
				render.PrintToolStats(a.stdout, settings.ToolKey, result.Tools)
			}
			if len(result.Tools) > 0 && len(result.Costs) > 0 {
				a.stdout.PrintLine()
			}
			if len(result.Costs) > 0 {
				render.PrintCostStats(a.stdout, strings.TrimPrefix(settings.CostKey, stats.AttributeKeyPrefix),
					result.Costs)
			}
			return nil
		},
	}
	addGroupFlag(cmd, &settings)
	addScopeFilters(cmd, &settings.Filter)
	addFormatFlags(cmd, &asJSON, &asCSV)
	return cmd
}

func addGroupFlag(cmd *cobra.Command, settings *stats.Settings) {
	keys := slices.Concat(stats.ToolKeys, stats.CostKeys, []string{stats.AttributeKeyPrefix})
	choices := strings.Join(keys, ", ") + "KEY"
	cmd.Flags().Func("by", "the `key` to group by: "+choices, func(key string) error {
		attribute, isAttribute := strings.CutPrefix(key, stats.AttributeKeyPrefix)
		switch {
		case slices.Contains(stats.ToolKeys, key):
			settings.ToolKey, settings.CostKey = key, ""
		case slices.Contains(stats.CostKeys, key) || isAttribute && attribute != "":
			settings.ToolKey, settings.CostKey = "", key
		default:
			return errors.New("expected one of " + choices)
		}
		return nil
	})
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("by",
		cobra.FixedCompletions(keys, cobra.ShellCompDirectiveNoFileComp)))
}

func (a *app) computeStatistics(settings stats.Settings) (result statistics, err error) {
	if err := a.openOptionalIndex(); err != nil {
		return result, err
	}
	var (
		tools stats.ToolAggregator
		costs stats.CostAggregator
	)
	err = a.readDigests(settings, func(digest *stats.Digest) {
		tools.Add(digest)
		costs.Add(digest)
	})
	if err != nil {
		return result, err
	}
	if settings.ToolKey != "" {
		result.Tools = tools.ListGroups()
	}
	if settings.CostKey != "" {
		result.Costs = costs.ListGroups()
	}
	if settings.CostKey == "day" {
		slices.SortFunc(result.Costs, func(a, b *stats.CostGroup) int { return strings.Compare(a.Name, b.Name) })
	}
	attribute, isAttribute := strings.CutPrefix(settings.CostKey, stats.AttributeKeyPrefix)
	if len(result.Tools)+len(result.Costs) == 0 && a.index != nil {
		a.stderr.PrintLinef(term.Plain, "No matching calls in %s.", a.directory)
	} else if isAttribute && len(result.Costs) == 1 && result.Costs[0].Name == stats.NoGroupName {
		const hint = `Add it to "attributes" of the gen_ai_runs exporter, or pass it to import --attribute.`
		a.stderr.PrintLinef(term.Yellow, "No record has %s. %s", attribute, hint)
	}
	return result, nil
}
