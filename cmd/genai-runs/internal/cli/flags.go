package cli

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

func addRunFilters(cmd *cobra.Command, filter *run.Filter) {
	flags := cmd.Flags()
	flags.BoolVar(&filter.Failed, "failed", false, "only runs that failed or have a failed call")
	flags.BoolVar(&filter.Suspect, "suspect", false, "only runs with a tool call that reported success but looks wrong")
	flags.BoolVar(&filter.HasTools, "has-tools", false, "only runs with a tool call")
	flags.StringVar(&filter.Tool, "tool", "", "only runs that called a tool with this `text` in its name")
	flags.StringVar(&filter.Model, "model", "", "only runs that called a model with this `text` in its name")
	flags.StringVar(&filter.Agent, "agent", "", "only runs with an agent or sub-agent with this `text` in its name")
	flags.Func("slower-than", "only runs that took longer than this `duration`, such as 30s",
		func(text string) (err error) {
			if filter.SlowerThan, err = time.ParseDuration(text); err != nil {
				return errors.New("expected a duration with its unit, such as 500ms, 30s or 2m")
			}
			return nil
		})
	addScopeFilters(cmd, filter)
}

func addScopeFilters(cmd *cobra.Command, filter *run.Filter) {
	flags := cmd.Flags()
	flags.StringVar(&filter.Service, "service", "", "only services with this `text` in their name")
	flags.StringVar(&filter.User, "user", "", "only the user with this `ID`")
	flags.StringVar(&filter.Conversation, "conversation", "", "only the conversation with this `ID`")
	flags.StringVar(&filter.Environment, "environment", "", "only the deployment environment with this `name`")
	addEnumFlag(cmd, &filter.Anomaly, "anomaly", "only runs with this `anomaly`", attr.AnomalyToolLoop,
		attr.AnomalyCacheMiss, attr.AnomalyOverBudget, run.AnyAnomaly)
	addTimeFlag(cmd, &filter.Since, "since", `90m, 7d, 2026-12-01, "2026-12-01 14:30" or RFC 3339`, "from")
	addTimeFlag(cmd, &filter.Until, "until", "the same formats as --since", "before")
}

func addTimeFlag(cmd *cobra.Command, target *time.Time, name, formats, preposition string) {
	cmd.Flags().Func(name, "only "+preposition+" this `time`: "+formats, func(text string) (err error) {
		*target, err = run.ParseTimeBound(text, time.Now())
		return err
	})
}

func addFormatFlags(cmd *cobra.Command, asJSON, asCSV *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(asCSV, "csv", false, "print CSV, with formulas escaped for spreadsheets")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
}

// addEnumFlag adds a flag that accepts, and completes, one of choices.
func addEnumFlag(cmd *cobra.Command, target *string, name, usage string, choices ...string) {
	selector := strings.Join(choices, ", ")
	cmd.Flags().Func(name, usage+": "+selector, func(value string) error {
		if !slices.Contains(choices, value) {
			return errors.New("expected one of " + selector)
		}
		*target = value
		return nil
	})
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name,
		cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
