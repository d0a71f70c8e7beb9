// Package propagate keeps the values that were redacted under a label, so that a copy without one is redacted too.
//
// The state is per trace, bounded in bytes, and only in memory.
package propagate

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	shardCount = 8
	// MaxBytes bounds the values of all traces. The least recently used trace is evicted first.
	MaxBytes = 32 << 20
)

// Store holds the values of recent traces. It is safe for concurrent use.
type Store struct {
	shards [shardCount]shard
}

type shard struct {
	mutex     sync.Mutex
	traces    *simplelru.LRU[uint64, *Values]
	byteCount int
}

// NewStore returns an empty store.
func NewStore() *Store {
	var s Store
	for i := range s.shards {
		s.shards[i].traces, _ = simplelru.NewLRU[uint64, *Values](math.MaxInt32, nil) // The size is positive.
	}
	return &s
}

// GetValues returns the values of the trace with the given hash, or nil.
func (s *Store) GetValues(traceHash uint64) *Values {
	shard := &s.shards[traceHash%shardCount]
	shard.mutex.Lock()
	defer shard.mutex.Unlock()
	values, _ := shard.traces.Get(traceHash)
	return values
}

// AddValues adds the distinctive candidates to a trace, and returns the number of values that a limit evicted or
// refused.
func (s *Store) AddValues(traceHash uint64, candidates []Candidate) (droppedCount int64) {
	shard := &s.shards[traceHash%shardCount]
	shard.mutex.Lock()
	defer shard.mutex.Unlock()
	values, isStored := shard.traces.Get(traceHash)
	if !isStored {
		values = new(Values)
	}
	previousBytes := values.byteCount
	if droppedCount = values.Add(candidates); !isStored && len(values.values) > 0 {
		shard.traces.Add(traceHash, values)
	}
	for shard.byteCount += values.byteCount - previousBytes; shard.byteCount > MaxBytes/shardCount; {
		_, evicted, _ := shard.traces.RemoveOldest()
		shard.byteCount, droppedCount = shard.byteCount-evicted.byteCount, droppedCount+int64(len(evicted.values))
	}
	return droppedCount
}
