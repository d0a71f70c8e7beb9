package genaimetricsconnector

import (
	"cmp"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/series"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
)

const (
	// recentCacheSize is the number of recent calls whose cost series, and of traces whose dimensions, are cached.
	recentCacheSize = 1 << 16
	shardCount      = 16
)

// aggregator counts each call once. It drops redeliveries, matches the two signals, and passes each measurement to
// the shard of its trace. It is safe for concurrent use, and has no lock of its own.
type aggregator struct {
	*sharedState
	correctionDelay time.Duration
	store           *series.Store
	shards          [shardCount]*shard
	crossSignal     *dedup.CrossSignalIndex[firstObservation]

	// These are the connector's internal counts since the last export.
	redeliveredCount, crossSignalDuplicateCount, outOfRangeCount atomic.Int64
}

// sharedState is the state that all shards use.
type sharedState struct {
	// deliveredIDs holds the IDs of items, and the hashes of the traces that have been counted as runs.
	deliveredIDs *dedup.ShardedCache[struct{}]
	// costSeries holds the series that each released item, and the latest wrapper of each trace, added its cost to.
	costSeries      *dedup.ShardedCache[*series.Series]
	traceDimensions *dedup.ShardedCache[[]string]
	heldCount       atomic.Int64
}

// firstObservation is a call that has arrived in one signal. Its fields are stored.
type firstObservation struct {
	ID, ShardKey uint64
	Charge       dedup.Charge
}

func newAggregator(config *Config) *aggregator {
	groups := newSeriesGroups(config)
	a := &aggregator{
		sharedState: &sharedState{
			deliveredIDs:    dedup.NewShardedCache[struct{}](config.RememberedCalls),
			costSeries:      dedup.NewShardedCache[*series.Series](recentCacheSize),
			traceDimensions: dedup.NewShardedCache[[]string](recentCacheSize),
		},
		correctionDelay: config.CorrectionDelay, store: groups.store,
		crossSignal: new(dedup.CrossSignalIndex[firstObservation]),
	}
	for i := range a.shards {
		a.shards[i] = &shard{sharedState: a.sharedState, recorder: newRecorder(groups), held: map[uint64]*measurement{}}
	}
	return a
}

func (a *aggregator) lockShard(key uint64) *shard {
	s := a.shards[key%shardCount]
	s.mutex.Lock()
	return s
}

func (a *aggregator) addBatch(batch *batchReader, now time.Time) {
	for _, dimensions := range batch.traceDimensions {
		a.addTraceDimensions(dimensions)
	}
	releaseAt := now.Add(a.correctionDelay)
	for i := range batch.items {
		batch.items[i].releaseAt = releaseAt
		a.addItem(&batch.items[i])
	}
}

// addTraceDimensions keeps the first value that a trace has for each dimension.
func (a *aggregator) addTraceDimensions(dimensions traceDimensions) {
	defer a.lockShard(dimensions.traceHash).mutex.Unlock()
	merged := make([]string, len(dimensions.values))
	copy(merged, a.traceDimensions.Get(dimensions.traceHash))
	fillEmptyValues(merged, dimensions.values)
	a.traceDimensions.Put(dimensions.traceHash, merged)
}

func (a *aggregator) addItem(item *batchItem) {
	if item.id == 0 {
		item.id = rand.Uint64()
	} else if !a.deliveredIDs.PutIfAbsent(item.id, struct{}{}) {
		a.redeliveredCount.Add(1)
		return
	}
	if item.isOutOfRange {
		a.outOfRangeCount.Add(1)
	}
	shardKey := cmp.Or(item.traceHash, item.primaryID, item.id)
	// The shard is locked before the match, so that whoever finds this item in the index also finds it in the shard.
	s := a.lockShard(shardKey)
	if item.hasCrossSignalKey {
		observation := firstObservation{ID: item.id, ShardKey: shardKey, Charge: item.charge}
		if first, isMoreComplete, found := a.crossSignal.Match(&item.crossSignalKey, observation); found {
			a.crossSignalDuplicateCount.Add(1)
			s = a.switchToSpanShard(s, first, item.crossSignalKey.IsLog)
			item.mergeIntoFirst(s.held[first.ID], first.ID,
				dedup.ComputeCorrection(first.Charge, item.charge, isMoreComplete), isMoreComplete)
		}
	}
	s.holdMeasurement(item.measurement)
	s.mutex.Unlock()
}

// switchToSpanShard takes the locked shard of a call's second observation, and returns the locked shard of its span,
// where the span's duplicates arrive. If first is a log record in another shard, it moves there.
func (a *aggregator) switchToSpanShard(current *shard, first firstObservation, isSecondLogRecord bool) *shard {
	if a.shards[first.ShardKey%shardCount] == current {
		return current
	}
	current.mutex.Unlock()
	source := a.lockShard(first.ShardKey)
	if isSecondLogRecord {
		return source
	}
	moved := source.removeMeasurement(first.ID)
	source.mutex.Unlock()
	current.mutex.Lock()
	if moved != nil {
		current.enqueueMeasurement(moved)
	}
	return current
}

// collectSeries releases the measurements that are due, and returns the series to export.
func (a *aggregator) collectSeries(now time.Time, isFinal bool) series.Batch {
	for _, s := range a.shards {
		s.releaseWhile(func(m *measurement) bool { return !now.Before(m.releaseAt) })
	}
	return a.store.Collect(now, isFinal)
}

// releaseAll ends the wait of every measurement.
func (a *aggregator) releaseAll() {
	for _, s := range a.shards {
		s.releaseWhile(func(*measurement) bool { return true })
	}
}
