// Package runreader reads a runs directory. An Index locates the lines of each run without decoding them, so runs can
// be decoded one at a time, in parallel, and again after they change.
package runreader

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// ErrEmpty means that the directory does not exist or has no session.
var ErrEmpty = errors.New("no runs")

// Settings configure an Index.
type Settings struct {
	Directory string
	// RunIDPrefixes, if not nil, limits the index to the runs whose ID starts with one of them.
	RunIDPrefixes []string
	// Progress, if not nil, receives the number of bytes or runs that are done, and their total.
	Progress func(done, total int64)
}

// Index maps run IDs to byte ranges in the session files. It is safe for concurrent use.
type Index struct {
	Settings

	mu       sync.RWMutex
	sessions map[string]*sessionFiles
	runs     map[string]*runEntry
	// runsByLogID detects a log record that was stored again under another run.
	runsByLogID map[uint64]*runEntry
	// logLines and tracesByLogID assign a log record with no trace ID to the trace of its span.
	logLines      *simplelru.LRU[uint64, logLine]
	tracesByLogID map[uint64]string
	nextSequence  int

	invalidMu sync.Mutex
	// invalidLines holds the offsets of the lines that are not records, by path.
	invalidLines map[string]map[int64]struct{}
}

// sessionFiles holds a session's steps file and calls file, or nothing if the session is excluded.
type sessionFiles []*recordFile

type recordFile struct {
	session runrecord.Session
	path    string
	isCalls bool
	// indexedBytes is the offset after the last indexed line, and size is the file's size at that time.
	indexedBytes, size int64
}

type runEntry struct {
	id string
	// sequence orders runs by their first line, which makes reads sequential.
	sequence  int
	extents   []extent
	lineCount int
}

// extent is a sequence of adjacent lines of one run.
type extent struct {
	file           *recordFile
	offset, length int64
}

// NewIndex returns an empty Index. Call Refresh to fill it.
func NewIndex(settings Settings) *Index {
	logLines, _ := simplelru.NewLRU[uint64, logLine](maxLogLines, nil) // Only a size below 1 fails.
	return &Index{
		Settings: settings, sessions: map[string]*sessionFiles{}, runs: map[string]*runEntry{},
		logLines: logLines, tracesByLogID: map[uint64]string{},
		runsByLogID: map[uint64]*runEntry{}, invalidLines: map[string]map[int64]struct{}{},
	}
}

// Open returns an Index of the directory's current contents, or ErrEmpty.
func Open(settings Settings) (*Index, error) {
	index := NewIndex(settings)
	if _, err := index.Refresh(); err != nil {
		return nil, err
	}
	if len(index.sessions) == 0 {
		return nil, fmt.Errorf("%w in %s", ErrEmpty, settings.Directory)
	}
	return index, nil
}

// Refresh indexes appended lines and drops deleted files. It returns the IDs of the runs that changed or were removed,
// also with an error.
func (x *Index) Refresh() (changedIDs []string, err error) {
	sessions, err := runrecord.ListSessions(x.Directory)
	if errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%s is a file; --dir takes a directory of runs, and `genai-runs import` takes a file",
			x.Directory)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	changed := map[*runEntry]struct{}{}
	err = x.updateSessions(sessions, changed)
	if err == nil {
		err = x.indexAppendedLines(sessions, changed)
	}
	return listIDsInOrder(slices.Collect(maps.Keys(changed))), err
}

// updateSessions adds new sessions, and removes those that were deleted or truncated. The latter are added again.
func (x *Index) updateSessions(sessions []runrecord.Session, changed map[*runEntry]struct{}) error {
	removed := maps.Clone(x.sessions)
	for _, session := range sessions {
		if files := x.sessions[session.ID]; files != nil && !slices.ContainsFunc(*files, hasShrunk) {
			delete(removed, session.ID)
		}
	}
	if len(removed) > 0 {
		x.removeSessions(removed, changed)
	}
	for _, session := range sessions {
		if x.sessions[session.ID] != nil {
			continue
		}
		manifest, isCurrent, err := session.ReadManifest()
		if err != nil {
			return err
		}
		files := new(sessionFiles)
		// A record of a run with no trace ID can belong to any trace.
		if !isCurrent || x.RunIDPrefixes == nil || len(manifest.OtherRunIDs) > 0 ||
			slices.ContainsFunc(listManifestRuns(manifest), x.includesRun) {
			*files = sessionFiles{
				{session: session, path: session.GetStepsPath()},
				{session: session, path: session.GetCallsPath(), isCalls: true},
			}
		}
		x.sessions[session.ID] = files
	}
	return nil
}

func hasShrunk(file *recordFile) bool { return runrecord.GetFileSize(file.path) < file.indexedBytes }

func (x *Index) removeSessions(removed map[string]*sessionFiles, changed map[*runEntry]struct{}) {
	isRemoved := func(e extent) bool { return removed[e.file.session.ID] != nil }
	for id, entry := range x.runs {
		if !slices.ContainsFunc(entry.extents, isRemoved) {
			continue
		}
		// A concurrent Source may still be reading the old slice.
		entry.extents, changed[entry] = slices.DeleteFunc(slices.Clone(entry.extents), isRemoved), struct{}{}
		if len(entry.extents) == 0 {
			delete(x.runs, id)
		}
	}
	maps.DeleteFunc(x.runsByLogID, func(_ uint64, entry *runEntry) bool { return len(entry.extents) == 0 })
	for _, key := range x.logLines.Keys() {
		if line, _ := x.logLines.Peek(key); isRemoved(line.extent) {
			x.logLines.Remove(key)
		}
	}
	maps.DeleteFunc(x.sessions, func(id string, _ *sessionFiles) bool { return removed[id] != nil })
}

func (x *Index) includesRun(id string) bool {
	return x.RunIDPrefixes == nil || slices.ContainsFunc(x.RunIDPrefixes,
		func(prefix string) bool { return strings.HasPrefix(id, prefix) })
}

// ListRunIDs returns the IDs of all runs, in the order of their first lines.
func (x *Index) ListRunIDs() []string {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return listIDsInOrder(slices.Collect(maps.Values(x.runs)))
}

func listIDsInOrder(entries []*runEntry) []string {
	slices.SortFunc(entries, func(a, b *runEntry) int { return cmp.Compare(a.sequence, b.sequence) })
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.id
	}
	return ids
}

// ResolveRunID returns the ID that equals prefix, or else the only ID that starts with it.
func (x *Index) ResolveRunID(prefix string) (string, error) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if x.runs[prefix] != nil {
		return prefix, nil
	}
	var ids []string
	for id := range x.runs {
		if strings.HasPrefix(id, prefix) {
			ids = append(ids, id)
		}
	}
	switch slices.Sort(ids); len(ids) {
	case 0:
		return "", fmt.Errorf("no run in %s has an ID that starts with %q; `genai-runs list` shows the IDs",
			x.Directory, prefix)
	case 1:
		return ids[0], nil
	}
	return "", fmt.Errorf("run ID prefix %q is ambiguous: it matches %s and %s; use a longer prefix", prefix, ids[0],
		ids[1])
}

// CountInvalidLines returns, by path, the number of lines read so far that are not records.
func (x *Index) CountInvalidLines() map[string]int {
	x.invalidMu.Lock()
	defer x.invalidMu.Unlock()
	counts := map[string]int{}
	for path, offsets := range x.invalidLines {
		counts[path] = len(offsets)
	}
	return counts
}

func (x *Index) addInvalidLine(file *recordFile, offset int64) {
	x.invalidMu.Lock()
	defer x.invalidMu.Unlock()
	if x.invalidLines[file.path] == nil {
		x.invalidLines[file.path] = map[int64]struct{}{}
	}
	x.invalidLines[file.path][offset] = struct{}{}
}

// ListManifestRunIDs returns the sorted run IDs that start with prefix. It reads only manifests, and ignores errors.
func ListManifestRunIDs(directory, prefix string) (ids []string) {
	sessions, _ := runrecord.ListSessions(directory)
	for _, session := range sessions {
		manifest, _, _ := session.ReadManifest()
		for _, id := range listManifestRuns(manifest) {
			if strings.HasPrefix(id, prefix) {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func listManifestRuns(manifest runrecord.Manifest) []string {
	return slices.Concat(manifest.TraceIDs, manifest.OtherRunIDs)
}
