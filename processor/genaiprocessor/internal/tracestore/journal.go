package tracestore

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json/v2"
	"errors"
	"fmt"
	"slices"

	"go.opentelemetry.io/collector/extension/xextension/storage"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

const (
	// stateVersion is the version of the stored state. Raise it if a stored field changes its meaning.
	stateVersion = 1
	manifestKey  = "correlate"

	// The journal is rewritten once it has this many segments, or is larger than the store's memory limit.
	maxSegmentCount = 2048
	// tracesPerSegment bounds the size of one stored value.
	tracesPerSegment = 1024
)

// manifest names the segments that hold the state: First up to, but not including, Next.
type manifest struct {
	Version int    `json:"version"`
	First   uint64 `json:"first_segment"`
	Next    uint64 `json:"next_segment"`
}

// Journal saves a store as a sequence of segments, each with the changes since the previous one, so that the cost
// of saving does not depend on the length of a trace. It is not safe for concurrent use.
type Journal struct {
	store    *Store
	client   storage.Client
	manifest manifest
	// sizeBytes is the size of the segments that the manifest names.
	sizeBytes int64
	// needsRewrite is true if the stored segments lack changes that the traces no longer mark as unsaved.
	needsRewrite bool
}

// NewJournal returns a journal that saves store through client.
func NewJournal(store *Store, client storage.Client) *Journal {
	return &Journal{store: store, client: client, manifest: manifest{Version: stateVersion}}
}

func formatSegmentKey(number uint64) string { return fmt.Sprintf("%s/%d", manifestKey, number) }

// Load fills the empty store from storage. After an error the store stays empty, and the next Save replaces the
// stored state.
func (j *Journal) Load(ctx context.Context) error {
	deltas, err := j.readSegments(ctx)
	traces := make(map[item.RunKey]*Trace, len(deltas))
	for key, delta := range deltas {
		if err == nil {
			traces[key], err = delta.restoreTrace()
		}
	}
	if err != nil {
		j.needsRewrite = true
		return err
	}
	for key, t := range traces {
		j.store.getShard(key).traces[key] = t
		j.store.updateSize(t)
	}
	// The segments also hold traces that had been evicted, and counted, before the restart.
	j.store.EvictIdleTraces()
	j.store.EnforceLimit()
	j.store.TakeCounts()
	return nil
}

func (j *Journal) readSegments(ctx context.Context) (map[item.RunKey]*traceDelta, error) {
	encoded, err := j.client.Get(ctx, manifestKey)
	if err != nil || encoded == nil {
		return nil, err
	}
	var stored manifest
	if err := json.Unmarshal(encoded, &stored); err != nil {
		return nil, fmt.Errorf("invalid manifest: %w", err)
	}
	if stored.Next-stored.First > 2*maxSegmentCount {
		return nil, errors.New("invalid manifest: too many segments")
	}
	j.manifest.First, j.manifest.Next = stored.First, stored.Next
	if stored.Version != stateVersion {
		return nil, fmt.Errorf("the state has version %d, and this release reads version %d",
			stored.Version, stateVersion)
	}
	merged := map[item.RunKey]*traceDelta{}
	for number := stored.First; number < stored.Next; number++ {
		if err := j.readSegment(ctx, number, merged); err != nil {
			return nil, fmt.Errorf("segment %d: %w", number, err)
		}
	}
	return merged, nil
}

func (j *Journal) readSegment(ctx context.Context, number uint64, merged map[item.RunKey]*traceDelta) error {
	encoded, err := j.client.Get(ctx, formatSegmentKey(number))
	if err != nil {
		return err
	}
	j.sizeBytes += int64(len(encoded))
	var deltas []traceDelta
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&deltas); err != nil {
		return err
	}
	for i := range deltas {
		delta := &deltas[i]
		if earlier := merged[delta.Key]; earlier == nil || earlier.Generation != delta.Generation {
			merged[delta.Key] = &traceDelta{}
		}
		if err := merged[delta.Key].appendDelta(delta); err != nil {
			return err
		}
	}
	return nil
}

// Save writes the changes since the last call, in one transaction.
func (j *Journal) Save(ctx context.Context) error {
	next, sizeBytes := j.manifest, j.sizeBytes
	isRewrite := j.needsRewrite || sizeBytes > j.store.maxBytes || next.Next-next.First >= maxSegmentCount
	var deltas []traceDelta
	j.store.visitTraces(func(key item.RunKey, t *Trace) {
		if t.isUnsaved || isRewrite {
			deltas = append(deltas, t.takeDelta(key, isRewrite))
		}
	})
	if len(deltas) == 0 && !isRewrite {
		return nil
	}

	j.needsRewrite = true
	var operations []*storage.Operation
	for ; isRewrite && next.First < next.Next; next.First++ {
		operations, sizeBytes = append(operations, storage.DeleteOperation(formatSegmentKey(next.First))), 0
	}
	for chunk := range slices.Chunk(deltas, tracesPerSegment) {
		var segment bytes.Buffer
		if err := gob.NewEncoder(&segment).Encode(chunk); err != nil {
			return err
		}
		operations = append(operations, storage.SetOperation(formatSegmentKey(next.Next), segment.Bytes()))
		next.Next, sizeBytes = next.Next+1, sizeBytes+int64(segment.Len())
	}
	encoded, err := json.Marshal(next)
	if err != nil {
		return err
	}
	if err := j.client.Batch(ctx, append(operations, storage.SetOperation(manifestKey, encoded))...); err != nil {
		return err
	}
	j.manifest, j.sizeBytes, j.needsRewrite = next, sizeBytes, false
	return nil
}
