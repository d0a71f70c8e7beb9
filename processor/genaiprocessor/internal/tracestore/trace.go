package tracestore

import (
	"iter"
	"slices"
	"strings"
	"time"
	"unsafe"
)

// scanBudgetPerObservation is the average number of candidates that may be examined for one observation. It keeps
// the time linear for a trace with very many concurrent calls.
const scanBudgetPerObservation = 4096

// Trace is the state of one run or conversation. A pointer to an observation is valid until the next Add.
type Trace struct {
	Totals Totals
	Run    RunState

	nodes        []node
	observations []Observation
	snapshots    []Snapshot
	nodeIndexes  map[uint64]int32
	// keyIndexes holds the index of the newest observation with each lookup key.
	keyIndexes map[uint64]int32
	timelines  [durationClassCount]timeline

	// serverNames maps a server's hash to its key. It is not stored, since it holds text.
	serverNames map[uint32]string

	scanBudget      int
	isScanTruncated bool

	// generation separates a trace from an evicted one with the same key.
	generation uint64
	updatedAt  time.Time
	sizeBytes  int64
	// The elements from these indexes on have changed since the trace was last saved.
	firstUnsavedNode, firstUnsavedObservation, firstUnsavedSnapshot int
	isUnsaved                                                       bool
}

// Grow reserves memory for observationCount more observations.
func (t *Trace) Grow(observationCount int) {
	t.observations = slices.Grow(t.observations, observationCount)
	t.nodes = slices.Grow(t.nodes, observationCount+1)
	if t.nodeIndexes == nil {
		t.nodeIndexes = make(map[uint64]int32, observationCount+1)
	}
}

// Find returns the observation with the given ID, or nil.
func (t *Trace) Find(id uint64) *Observation {
	if index, found := t.nodeIndexes[id]; found && t.nodes[index].observation != noIndex {
		return &t.observations[t.nodes[index].observation]
	}
	return nil
}

// Add stores a copy of observation in a group of its own, and returns the copy.
func (t *Trace) Add(observation *Observation) *Observation {
	t.observations = append(t.observations, *observation)
	index := len(t.observations) - 1
	t.observations[index].NextInGroup = int32(index)
	t.indexObservation(index)
	return &t.observations[index]
}

func (t *Trace) indexObservation(index int) {
	o := &t.observations[index]
	o.index, o.previousWithKey = int32(index), noIndex
	nodeIndex := t.getNode(o.ID)
	t.nodes[nodeIndex].observation = o.index
	t.scanBudget += scanBudgetPerObservation
	if key := o.getLookupKey(); key != 0 {
		if previous, found := t.keyIndexes[key]; found {
			o.previousWithKey = previous
		} else if t.keyIndexes == nil {
			t.keyIndexes = map[uint64]int32{}
		}
		t.keyIndexes[key] = o.index
	}
	if o.UpstreamPrimaryID == 0 && o.Role <= RoleTool {
		t.addToTimeline(o)
	}
}

// MarkModified schedules o to be saved again.
func (t *Trace) MarkModified(o *Observation) {
	t.firstUnsavedObservation = min(t.firstUnsavedObservation, int(o.index))
}

// Resolve makes the allocation of o final, and adds it to the totals.
func (t *Trace) Resolve(o *Observation) {
	o.Allocation.IsResolved = true
	t.MarkModified(o)
	totals := o.computeTotals()
	t.Totals.add(&totals)
	t.addToSubtrees(t.nodeIndexes[o.ID], &totals)
}

// ListByKey yields, newest first, the model calls whose CallIDHash is key, and the upstream duplicates whose
// UpstreamPrimaryID is key. It stops early if the trace's scan budget runs out.
func (t *Trace) ListByKey(key uint64) iter.Seq[*Observation] {
	return func(yield func(*Observation) bool) {
		index, found := t.keyIndexes[key]
		for found && index != noIndex && t.consumeScanBudget() && yield(&t.observations[index]) {
			index = t.observations[index].previousWithKey
		}
	}
}

func (t *Trace) consumeScanBudget() bool {
	if t.scanBudget <= 0 {
		t.isScanTruncated = true
		return false
	}
	t.scanBudget--
	return true
}

// ListGroup yields the observations of one call, starting with o.
func (t *Trace) ListGroup(o *Observation) iter.Seq[*Observation] {
	return func(yield func(*Observation) bool) {
		for member := o; yield(member) && member.NextInGroup != o.index; {
			member = &t.observations[member.NextInGroup]
		}
	}
}

// maxGroupSize is more libraries than report any one call. It bounds every walk through a group.
const maxGroupSize = 32

// MergeGroups records that a and b observe one call. It does nothing if the result would exceed maxGroupSize.
func (t *Trace) MergeGroups(a, b *Observation) {
	size := 0
	for member := range t.ListGroup(a) {
		if size++; member == b {
			return
		}
	}
	for range t.ListGroup(b) {
		size++
	}
	if size <= maxGroupSize {
		a.NextInGroup, b.NextInGroup = b.NextInGroup, a.NextInGroup
		t.MarkModified(a)
		t.MarkModified(b)
	}
}

// AddServerName records the key of a tool server.
func (t *Trace) AddServerName(hash uint32, name string) {
	if t.serverNames == nil {
		t.serverNames = map[uint32]string{}
	}
	if t.serverNames[hash] == "" {
		t.serverNames[hash] = strings.Clone(name)
	}
}

// GetServerName returns the key of a tool server, or "" if it is unknown.
func (t *Trace) GetServerName(hash uint32) string { return t.serverNames[hash] }

// estimateSize returns the approximate number of bytes that the trace keeps alive.
func (t *Trace) estimateSize() int64 {
	const fixedBytes, mapEntryBytes, serverNameBytes = 512, 32, 192
	return int64(fixedBytes + int(unsafe.Sizeof(*t)) +
		cap(t.nodes)*int(unsafe.Sizeof(node{})) +
		cap(t.observations)*int(unsafe.Sizeof(Observation{})) +
		cap(t.snapshots)*int(unsafe.Sizeof(Snapshot{})) +
		cap(t.Run.Prompts)*int(unsafe.Sizeof(Prompt{})) +
		(len(t.nodeIndexes)+len(t.keyIndexes))*mapEntryBytes + len(t.serverNames)*serverNameBytes)
}
