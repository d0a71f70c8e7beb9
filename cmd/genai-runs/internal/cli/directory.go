package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/render"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/stats"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// openIndex sets a.index to the runs whose ID starts with one of prefixes, or to all runs if prefixes is nil.
func (a *app) openIndex(prefixes []string) (err error) {
	a.index, err = runreader.Open(runreader.Settings{
		Directory: a.directory, RunIDPrefixes: prefixes, Progress: a.progress.Update,
	})
	return err
}

// openOptionalIndex is openIndex for all runs, but an empty directory produces a message and leaves a.index nil.
func (a *app) openOptionalIndex() error {
	err := a.openIndex(nil)
	if errors.Is(err, runreader.ErrEmpty) {
		a.stderr.PrintLinef(term.Plain, "There are %v. %s", err, emptyDirectoryHint)
		return nil
	}
	return err
}

// readDigests calls visit for each run in a.index that settings.Filter matches.
func (a *app) readDigests(settings stats.Settings, visit func(*stats.Digest)) error {
	if a.index == nil {
		return nil
	}
	for digest, err := range runreader.MapRuns(a.index, a.index.ListRunIDs(), settings.ReadDigest) {
		if err != nil {
			return err
		}
		if digest != nil && settings.Filter.Matches(&digest.Summary) {
			visit(digest)
		}
	}
	return nil
}

// selectRuns returns the first limit runs that filter matches, or all if limit is 0, and the number of matches.
func (a *app) selectRuns(filter run.Filter, order string, limit uint) (runs []*run.Summary, matchCount int, err error) {
	sortAndLimit := func() {
		slices.SortFunc(runs, func(a, b *run.Summary) int { return a.GetSortKey(order).Compare(b.GetSortKey(order)) })
		if limit > 0 && uint(len(runs)) > limit {
			runs = slices.Delete(runs, int(limit), len(runs))
		}
	}
	err = a.readDigests(stats.Settings{Filter: filter}, func(digest *stats.Digest) {
		if runs, matchCount = append(runs, &digest.Summary), matchCount+1; limit > 0 && uint(len(runs))/4 > limit {
			sortAndLimit()
		}
	})
	sortAndLimit()
	return runs, matchCount, err
}

func (a *app) describeDirectory() string {
	return render.FormatCount(len(a.index.ListRunIDs()), "run") + " in " + a.directory
}

// resolveRunIDs opens the index and returns the run ID of each of prefixes, without repetitions.
func (a *app) resolveRunIDs(prefixes []string) (ids []string, err error) {
	if err := a.openIndex(prefixes); err != nil {
		return nil, err
	}
	for _, prefix := range prefixes {
		id, err := a.index.ResolveRunID(prefix)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// findRuns returns the records of the runs that prefixes identify, with complete payloads.
func (a *app) findRuns(prefixes []string) (runs [][]*runrecord.Record, err error) {
	ids, err := a.resolveRunIDs(prefixes)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		records, err := a.index.LoadRun(id)
		if err != nil {
			return nil, err
		} else if len(records) == 0 {
			return nil, fmt.Errorf("run %s has no valid record", id)
		}
		for _, r := range records {
			if err := r.LoadBodies(a.directory); err != nil {
				a.stderr.PrintLinef(term.Yellow, "Showing only a preview of %v", err)
			}
		}
		runs = append(runs, records)
	}
	return runs, nil
}

func (a *app) warnAboutInvalidLines() {
	if a.index == nil {
		return
	}
	counts := a.index.CountInvalidLines()
	for _, path := range slices.Sorted(maps.Keys(counts)) {
		a.stderr.PrintLinef(term.Yellow, "Skipped %s in %s.", render.FormatCount(counts[path], "invalid line"), path)
	}
}

func (a *app) completeRuns(_ *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	const maxCompletions = 200
	// IDs come from telemetry, so those with shell metacharacters are omitted.
	ids := slices.DeleteFunc(runreader.ListManifestRunIDs(a.directory, prefix), func(id string) bool {
		return strings.Trim(id, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_.") != ""
	})
	return ids[:min(len(ids), maxCompletions)], cobra.ShellCompDirectiveNoFileComp
}
