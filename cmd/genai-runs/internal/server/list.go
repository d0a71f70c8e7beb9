package server

import (
	"context"
	"errors"
	"iter"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/search"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/stats"
)

const defaultLimit, maxLimit = 100, 10_000

// runList is the first runs that match a query.
type runList struct {
	Runs    []search.Result `json:"runs"`
	HasMore bool            `json:"has_more"`
	// MatchCount is nil if a text search stopped at the limit.
	MatchCount *int `json:"match_count"`
	TotalCount int  `json:"total_count"`
}

// searchCache holds the results of the last text search, so that a live update searches only the runs that changed.
type searchCache struct {
	mu    sync.Mutex
	terms []string
	// matches has nil for a run that does not match. A run that changes gets a new entry, and so a new key.
	matches map[*catalogEntry]*[]search.Match
}

// candidate is a run that passes the filter of a query.
type candidate struct {
	key   run.SortKey
	entry *catalogEntry
}

func (a *api) listRuns(r *http.Request) (any, error) {
	var query search.Query
	if err := query.AddText(r.FormValue("q")); err != nil {
		return nil, requestError{err}
	}
	limit, err := strconv.Atoi(r.FormValue("limit"))
	if err != nil || limit < 1 {
		limit = defaultLimit
	}
	limit = min(limit, maxLimit)
	entries, _ := a.catalog.listEntries()
	list, sortedCount := runList{TotalCount: len(entries)}, limit+1
	if len(query.Terms) > 0 {
		sortedCount = len(entries)
	}
	candidates, matchCount := listCandidates(entries, &query.Filter, r.FormValue("sort"), sortedCount)
	if len(query.Terms) == 0 {
		for _, candidate := range candidates {
			list.Runs = append(list.Runs, search.Result{Summary: candidate.entry.unpackSummary()})
		}
		list.MatchCount = &matchCount
	} else if list.Runs, err = a.searchText(r.Context(), query.Terms, candidates, limit+1); err != nil {
		return nil, err
	}
	if list.HasMore = len(list.Runs) > limit; list.HasMore {
		list.Runs = list.Runs[:limit]
	} else {
		list.MatchCount = new(len(list.Runs))
	}
	return list, nil
}

// listCandidates returns the first limit entries that filter matches, and the number of matches.
func listCandidates(
	entries []*catalogEntry, filter *run.Filter, order string, limit int,
) (candidates []candidate, matchCount int) {
	sortAndLimit := func() {
		slices.SortFunc(candidates, func(a, b candidate) int { return a.key.Compare(b.key) })
		candidates = candidates[:min(len(candidates), limit)]
	}
	var (
		unpacker stats.Unpacker
		// lastKey is that of the last candidate, once there have been enough.
		lastKey *run.SortKey
	)
	for _, entry := range entries {
		summary := unpacker.UnpackSummary(entry.digest)
		if !filter.Matches(summary) {
			continue
		}
		matchCount++
		if key := summary.GetSortKey(order); lastKey == nil || key.Compare(*lastKey) < 0 {
			candidates = append(candidates, candidate{key, entry})
		}
		if len(candidates) >= 2*limit {
			sortAndLimit()
			lastKey = new(candidates[limit-1].key)
		}
	}
	sortAndLimit()
	return candidates, matchCount
}

// searchText returns the first limit of candidates that contain all terms.
func (a *api) searchText(
	ctx context.Context, terms []string, candidates []candidate, limit int,
) (results []search.Result, err error) {
	cache := &a.searchCache
	cache.mu.Lock()
	defer cache.mu.Unlock()
	previous := cache.matches
	if !slices.Equal(cache.terms, terms) {
		previous = nil
	}
	cache.terms, cache.matches = terms, make(map[*catalogEntry]*[]search.Match, len(previous))
	var uncachedIDs []string
	for _, candidate := range candidates {
		if matches, isCached := previous[candidate.entry]; isCached {
			cache.matches[candidate.entry] = matches
		} else {
			uncachedIDs = append(uncachedIDs, candidate.key.ID)
		}
	}
	query, index := search.Query{Terms: terms}, a.catalog.index
	searchRun := func(source *runreader.Source) (*search.Result, error) {
		return query.SearchRun(source, index.Directory)
	}
	next, stop := iter.Pull2(runreader.MapRuns(index, uncachedIDs, searchRun))
	defer stop()
	for _, candidate := range candidates {
		matches, isCached := cache.matches[candidate.entry]
		if !isCached {
			result, err, _ := next()
			if err != nil || ctx.Err() != nil {
				return nil, errors.Join(err, ctx.Err())
			} else if result != nil {
				matches = new(result.Matches)
			}
			cache.matches[candidate.entry] = matches
		}
		if matches == nil {
			continue
		}
		if results = append(results, search.Result{Summary: candidate.entry.unpackSummary(),
			Matches: *matches}); len(results) == limit {
			break
		}
	}
	return results, nil
}
