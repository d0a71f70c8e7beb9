package tracestore

import (
	"errors"
	"slices"
	"time"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

// traceDelta holds the changes to one trace since it was last saved. It is stored with encoding/gob.
type traceDelta struct {
	Key        item.RunKey
	Generation uint64
	UpdatedAt  int64
	Run        RunState
	// Links alternates span IDs and their parents' IDs.
	Links []uint64
	// Observations and Snapshots replace the trace's elements from the given indexes on.
	FirstObservation, FirstSnapshot int
	Observations                    []Observation
	Snapshots                       []Snapshot
}

// takeDelta returns a copy of the unsaved state, or of all state if isFull is true, and marks it as saved.
func (t *Trace) takeDelta(key item.RunKey, isFull bool) traceDelta {
	if isFull {
		t.firstUnsavedNode, t.firstUnsavedObservation, t.firstUnsavedSnapshot = 0, 0, 0
	}
	delta := traceDelta{
		Key: key, Generation: t.generation, UpdatedAt: t.updatedAt.UnixNano(), Run: t.Run,
		FirstObservation: t.firstUnsavedObservation, FirstSnapshot: t.firstUnsavedSnapshot,
		Observations: slices.Clone(t.observations[t.firstUnsavedObservation:]),
		Snapshots:    slices.Clone(t.snapshots[t.firstUnsavedSnapshot:]),
		Links:        make([]uint64, 0, 2*(len(t.nodes)-t.firstUnsavedNode)),
	}
	delta.Run.Prompts = slices.Clone(t.Run.Prompts)
	for i := t.firstUnsavedNode; i < len(t.nodes); i++ {
		if n := &t.nodes[i]; n.parent != noIndex {
			delta.Links = append(delta.Links, n.id, t.nodes[n.parent].id)
		}
	}
	t.markSaved()
	return delta
}

func (t *Trace) markSaved() {
	t.firstUnsavedNode, t.firstUnsavedObservation = len(t.nodes), len(t.observations)
	t.firstUnsavedSnapshot, t.isUnsaved = len(t.snapshots), false
}

// appendDelta applies a later delta of the same trace to d.
func (d *traceDelta) appendDelta(later *traceDelta) error {
	if uint(later.FirstObservation) > uint(len(d.Observations)) || uint(later.FirstSnapshot) > uint(len(d.Snapshots)) {
		return errors.New("a trace's changes do not follow its earlier state")
	}
	d.Generation, d.UpdatedAt, d.Run = later.Generation, later.UpdatedAt, later.Run
	d.Links = append(d.Links, later.Links...)
	d.Observations = append(d.Observations[:later.FirstObservation], later.Observations...)
	d.Snapshots = append(d.Snapshots[:later.FirstSnapshot], later.Snapshots...)
	return nil
}

// restoreTrace rebuilds the indexes and totals of a trace from all of its deltas, merged.
func (d *traceDelta) restoreTrace() (*Trace, error) {
	t := &Trace{
		generation: d.Generation, Run: d.Run, updatedAt: time.Unix(0, d.UpdatedAt), observations: d.Observations,
	}
	for i := 0; i+1 < len(d.Links); i += 2 {
		t.Link(d.Links[i], d.Links[i+1])
	}
	// The groups are circular lists if and only if NextInGroup is a permutation.
	isLinked := make([]bool, len(t.observations))
	for i := range t.observations {
		o := &t.observations[i]
		if uint(o.NextInGroup) >= uint(len(isLinked)) || isLinked[o.NextInGroup] {
			return nil, errors.New("a trace has an invalid call group")
		}
		isLinked[o.NextInGroup] = true
		if t.indexObservation(i); o.Allocation.IsResolved {
			t.Resolve(o)
		}
	}
	for i := range d.Snapshots {
		t.AddSnapshot(&d.Snapshots[i])
	}
	t.markSaved()
	return t, nil
}
