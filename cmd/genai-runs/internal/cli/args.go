package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
)

func requireArguments(description string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || slices.Contains(args, "") {
			return errors.New(cmd.Name() + " requires " + description)
		}
		return nil
	}
}

const runArgumentDescription = "a run ID or ID prefix; `genai-runs list` shows the IDs"

func limitArguments(count int, description string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > count {
			return errors.New(cmd.Name() + " takes " + description)
		}
		return nil
	}
}

var rejectArguments = limitArguments(0, "only flags; --dir names the directory, and `genai-runs show RUN` shows "+
	"one run")
