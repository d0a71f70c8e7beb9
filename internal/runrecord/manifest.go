package runrecord

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"slices"
	"time"
)

// Format is the format version that this release writes, and the newest that it reads.
const Format = 1

// ErrNewerFormat marks a session that a later release wrote.
var ErrNewerFormat = errors.New("written in a newer format than this release reads; upgrade it")

// Manifest summarizes a session. It can always be rebuilt from the session's records.
type Manifest struct {
	Format        int       `json:"format"`
	SessionID     string    `json:"session_id"`
	ExportedAt    time.Time `json:"exported_at"`
	TotalCalls    int       `json:"total_calls"`
	FailedCalls   int       `json:"failed_calls"`
	ModelCalls    int       `json:"model_calls"`
	UnpricedCalls int       `json:"unpriced_calls"`
	CostUSD       float64   `json:"cost_usd"`
	// CallsBytes and StepsBytes are the sizes of the two record files when the manifest was written.
	CallsBytes int64    `json:"calls_bytes"`
	StepsBytes int64    `json:"steps_bytes"`
	Tools      []string `json:"tools"`
	TraceIDs   []string `json:"trace_ids"`
	// OtherRunIDs lists the runs that have no trace ID.
	OtherRunIDs []string `json:"other_run_ids"`
}

// ReadManifest returns the session's manifest. isCurrent is false if the manifest is missing, is invalid, or predates
// the last record.
func (s Session) ReadManifest() (manifest Manifest, isCurrent bool, err error) {
	text, err := os.ReadFile(s.GetManifestPath())
	if errors.Is(err, fs.ErrNotExist) {
		return Manifest{}, false, nil
	} else if err != nil {
		return Manifest{}, false, err
	}
	isValid := json.Unmarshal(text, &manifest, LenientOptions) == nil
	if manifest.Format > Format {
		return Manifest{}, false, fmt.Errorf("%s: %w", s.GetManifestPath(), ErrNewerFormat)
	}
	isCurrent = isValid && manifest.CallsBytes == GetFileSize(s.GetCallsPath()) &&
		manifest.StepsBytes == GetFileSize(s.GetStepsPath())
	return manifest, isCurrent, nil
}

// RebuildManifest writes the manifest of a session that has no open Writer.
func (s Session) RebuildManifest(mode fs.FileMode) error {
	builder := newManifestBuilder()
	for _, path := range s.ListRecordPaths() {
		file, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if err := errors.Join(s.ReadRecords(file, builder.addRecord), file.Close()); err != nil {
			return err
		}
	}
	return builder.writeManifest(s, mode)
}

// manifestBuilder accumulates a Manifest from records.
type manifestBuilder struct {
	counts                       Manifest
	tools, traceIDs, otherRunIDs map[string]struct{}
}

func newManifestBuilder() *manifestBuilder {
	return &manifestBuilder{
		tools: map[string]struct{}{}, traceIDs: map[string]struct{}{}, otherRunIDs: map[string]struct{}{},
	}
}

func (t *manifestBuilder) addRecord(r *Record) {
	if r.TraceID != "" {
		t.traceIDs[r.TraceID] = struct{}{}
	} else {
		t.otherRunIDs[r.GetRunID()] = struct{}{}
	}
	if r.Cost != nil {
		t.counts.CostUSD += r.Cost.USD
	}
	switch {
	case r.Kind == KindTool:
		t.tools[r.Tool] = struct{}{}
		t.counts.TotalCalls++
		if !r.OK {
			t.counts.FailedCalls++
		}
	case r.IsModelCall():
		t.counts.ModelCalls++
		if r.Cost == nil {
			t.counts.UnpricedCalls++
		}
	}
}

// writeManifest replaces the manifest file atomically.
func (t *manifestBuilder) writeManifest(s Session, mode fs.FileMode) error {
	manifest := t.counts
	manifest.Format, manifest.SessionID, manifest.ExportedAt = Format, s.ID, time.Now().UTC().Truncate(time.Second)
	manifest.CostUSD = math.Round(manifest.CostUSD*1e10) / 1e10
	manifest.CallsBytes, manifest.StepsBytes = GetFileSize(s.GetCallsPath()), GetFileSize(s.GetStepsPath())
	manifest.Tools = slices.Sorted(maps.Keys(t.tools))
	manifest.TraceIDs = slices.Sorted(maps.Keys(t.traceIDs))
	manifest.OtherRunIDs = slices.Sorted(maps.Keys(t.otherRunIDs))
	text, err := json.Marshal(manifest, LenientOptions, jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	temporaryPath := s.GetManifestPath() + ".tmp"
	if err := os.WriteFile(temporaryPath, append(text, '\n'), mode); err != nil {
		_ = os.Remove(temporaryPath) // It may not have been created.
		return err
	}
	return os.Rename(temporaryPath, s.GetManifestPath())
}
