package genaimetricsconnector

import (
	"slices"
	"sync"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/series"
)

const (
	// maxHeldMeasurements is the number of waiting measurements above which each shard that has more than its share
	// releases its oldest early.
	maxHeldMeasurements = 1 << 16
	// maxLinkCount bounds a chain of duplicates, which grows by one for each tier of collectors.
	maxLinkCount = 4
)

// shard holds the measurements of some traces. Counters are monotonic, so it holds each for Config.CorrectionDelay,
// merges the other observations of the call into it, and then passes it to the recorder.
// Its methods require mutex to be locked, except for releaseWhile.
type shard struct {
	*sharedState
	mutex    sync.Mutex
	recorder recorder
	// queue holds the waiting measurements in order of arrival, and held indexes them by ID.
	queue []*measurement
	held  map[uint64]*measurement
}

func (s *shard) holdMeasurement(m *measurement) {
	s.mergeIntoPrimary(m)
	// A trace can have several spans with no parent. It is one run, with the totals of the last one that is held.
	if m.run != nil && m.traceHash != 0 {
		if earlier := s.held[m.traceHash]; earlier != nil {
			earlier.run = nil
		} else if !s.deliveredIDs.PutIfAbsent(m.traceHash, struct{}{}) {
			m.run = nil
		}
		if m.run != nil {
			s.held[m.traceHash] = m
		}
	}
	if s.inheritDimensions(m); !slices.Contains(m.dimensions, "") {
		s.recorder.reserveSeries(m)
	}
	s.enqueueMeasurement(m)
	for s.heldCount.Load() > maxHeldMeasurements && len(s.queue) > maxHeldMeasurements/shardCount {
		s.releaseOldest()
	}
}

func (s *shard) enqueueMeasurement(m *measurement) {
	s.queue, s.held[m.id] = append(s.queue, m), m
	s.heldCount.Add(1)
}

// removeMeasurement returns nil if id is not held. It leaves an empty measurement in the queue.
func (s *shard) removeMeasurement(id uint64) *measurement {
	m := s.held[id]
	if m == nil {
		return nil
	}
	delete(s.held, id)
	removed := *m
	*m = measurement{}
	return &removed
}

// mergeIntoPrimary merges a duplicate into its primary, if that is held.
func (s *shard) mergeIntoPrimary(m *measurement) {
	if m.primaryID == 0 {
		return
	}
	primary := m
	for range maxLinkCount {
		if primary = s.held[primary.primaryID]; primary == nil || primary == m {
			return
		}
		if primary.primaryID == 0 {
			primary.mergeDuplicate(m)
			m.primaryID = primary.id
			return
		}
	}
}

// inheritDimensions fills the dimensions that an item and its resource lack from the other spans of its trace.
func (s *shard) inheritDimensions(m *measurement) {
	if slices.Contains(m.dimensions, "") {
		fillEmptyValues(m.dimensions, s.traceDimensions.Get(m.traceHash))
	}
}

func (s *shard) releaseWhile(isDue func(*measurement) bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for len(s.queue) > 0 && isDue(s.queue[0]) {
		s.releaseOldest()
	}
}

func (s *shard) releaseOldest() {
	m := s.queue[0]
	defer measurementPool.Put(m)
	s.queue[0], s.queue = nil, s.queue[1:]
	s.heldCount.Add(-1)
	delete(s.held, m.id)
	if m.run != nil {
		delete(s.held, m.traceHash)
	}
	// The primary can have arrived after its duplicate.
	s.mergeIntoPrimary(m)
	s.inheritDimensions(m)
	costSeries := s.recorder.recordMeasurement(m, s.findCorrectedSeries(m))
	if costSeries == nil {
		return
	}
	// A later call's negative cost corrects the cost of a wrapper span in its trace, so index the wrapper's series.
	if s.costSeries.Put(m.id, costSeries); m.isWrapper {
		s.costSeries.Put(m.traceHash, costSeries)
	}
}

// findCorrectedSeries returns the series that a late correction goes to, or nil. That can differ from m's own, since
// two libraries often spell a model differently.
func (s *shard) findCorrectedSeries(m *measurement) (corrected *series.Series) {
	if m.primaryID != 0 {
		corrected = s.costSeries.Get(m.primaryID)
	}
	if corrected == nil && m.cost.Total < 0 {
		corrected = s.costSeries.Get(m.traceHash)
	}
	return corrected
}
