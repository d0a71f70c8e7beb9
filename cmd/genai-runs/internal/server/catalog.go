package server

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/stats"
)

const pollInterval = 200 * time.Millisecond

// Catalog holds a digest of every run in a directory, and no payloads. It is safe for concurrent use.
type Catalog struct {
	index *runreader.Index

	mu   sync.RWMutex
	runs map[string]*catalogEntry
	// version increases with every change. It starts at the time of opening, so it also changes after a restart.
	version int64
	// staleIDs holds the runs that changed or could not be read, and lastError the reason for the latter.
	staleIDs  []string
	lastError error
}

// catalogEntry is an immutable digest and the version at which it was read.
type catalogEntry struct {
	digest  stats.PackedDigest
	version int64
}

// OpenCatalog reads directory, which need not exist yet. progress receives the state of this first read.
func OpenCatalog(ctx context.Context, directory string, progress func(done, total int64)) (*Catalog, error) {
	c := &Catalog{
		index: runreader.NewIndex(runreader.Settings{Directory: directory, Progress: progress}),
		runs:  map[string]*catalogEntry{}, version: time.Now().UnixMilli(),
	}
	err := c.refresh(ctx)
	c.index.Progress = nil
	return c, err
}

// pollDirectory refreshes the catalog until ctx is done.
func (c *Catalog) pollDirectory(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
		}
		err := c.refresh(ctx)
		c.mu.Lock()
		c.lastError = err
		c.mu.Unlock()
	}
}

// refresh must not be called concurrently with itself.
func (c *Catalog) refresh(ctx context.Context) error {
	changedIDs, err := c.index.Refresh()
	ids := slices.Concat(c.staleIDs, changedIDs)
	if c.staleIDs = nil; len(ids) == 0 {
		return err
	}
	digests := make([]stats.PackedDigest, 0, len(ids))
	for digest, readErr := range runreader.MapRuns(c.index, ids, readPackedDigest) {
		if ctx.Err() != nil {
			return ctx.Err()
		} else if readErr != nil {
			c.staleIDs, err = append(c.staleIDs, ids[len(digests)]), readErr
		}
		digests = append(digests, digest)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.version++
	for i, digest := range digests {
		if digest == "" {
			delete(c.runs, ids[i])
		} else {
			c.runs[ids[i]] = &catalogEntry{digest, c.version}
		}
	}
	return err
}

// readPackedDigest returns "" for a run without valid records.
func readPackedDigest(source *runreader.Source) (stats.PackedDigest, error) {
	digest, err := stats.OverviewSettings.ReadDigest(source)
	if digest == nil {
		return "", err
	}
	return digest.Pack(), nil
}

func (c *Catalog) listEntries() (entries []*catalogEntry, version int64) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.AppendSeq(make([]*catalogEntry, 0, len(c.runs)), maps.Values(c.runs)), c.version
}

// unpackSummary returns a new copy of the run's summary, with the current value of IsRunning.
func (e *catalogEntry) unpackSummary() *run.Summary {
	summary := new(stats.Unpacker).UnpackSummary(e.digest)
	summary.IsRunning = summary.IsRunningAt(time.Now())
	return summary
}

func (c *Catalog) countCalls(runID string) int {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if c.runs[runID] == nil {
		return 0
	}
	summary := c.runs[runID].unpackSummary()
	return summary.ModelCalls + summary.ToolCalls
}

// status lets the page detect changes with one small request.
type status struct {
	Directory string `json:"directory"`
	Version   int64  `json:"version"`
	// RunVersion and IsRunning describe the run that the page shows.
	RunVersion int64  `json:"run_version"`
	IsRunning  bool   `json:"running"`
	Error      string `json:"error,omitzero"`
}

func (c *Catalog) getStatus(runID string) status {
	c.mu.RLock()
	defer c.mu.RUnlock()
	result := status{Directory: c.index.Directory, Version: c.version}
	if entry, found := c.runs[runID]; found {
		result.RunVersion, result.IsRunning = entry.version, entry.unpackSummary().IsRunning
	}
	if c.lastError != nil {
		result.Error = c.lastError.Error()
	}
	return result
}
