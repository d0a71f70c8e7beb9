package tracestore

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"
)

// timeline indexes the observations of one duration class by start time. Within a class, the longest duration
// tightly bounds how far back an overlapping observation can start.
type timeline struct {
	maxDuration pcommon.Timestamp
	indexes     []int32
}

// durationClassCount classes cover durations up to about 1 second, 17 seconds, 5 minutes, 1 hour, and above.
const durationClassCount = 5

func (t *Trace) findTimelineOffset(line *timeline, start pcommon.Timestamp) int {
	offset, _ := slices.BinarySearchFunc(line.indexes, start, func(index int32, start pcommon.Timestamp) int {
		return cmp.Compare(t.observations[index].Start, start)
	})
	return offset
}

func (t *Trace) addToTimeline(o *Observation) {
	duration := max(o.End, o.Start) - o.Start
	line := &t.timelines[min((bits.Len64(uint64(duration>>30))+3)/4, durationClassCount-1)]
	line.maxDuration = max(line.maxDuration, duration)
	line.indexes = slices.Insert(line.indexes, t.findTimelineOffset(line, o.Start+1), o.index)
}

// ListOverlapping yields the other observations that ran at the same time as o, apart from upstream duplicates.
// It stops early if the trace's scan budget runs out.
func (t *Trace) ListOverlapping(o *Observation) iter.Seq[*Observation] {
	return func(yield func(*Observation) bool) {
		for i := range t.timelines {
			line := &t.timelines[i]
			for _, index := range line.indexes[t.findTimelineOffset(line, o.Start-min(o.Start, line.maxDuration)):] {
				other := &t.observations[index]
				if other.Start > o.End {
					break
				}
				if !t.consumeScanBudget() || other != o && other.End >= o.Start && !yield(other) {
					return
				}
			}
		}
	}
}
