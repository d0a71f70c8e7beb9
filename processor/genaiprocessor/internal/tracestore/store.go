// Package tracestore holds the per-trace state of the correlate and analyze stages: the span tree, the indexed
// observations of calls, and their totals. The store is sharded by trace, has a memory limit, and can be saved to a
// storage extension.
package tracestore

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

const (
	// DefaultMaxBytes is the memory limit of a processor's store.
	DefaultMaxBytes = 96 << 20
	// maxIdleTime is how long a trace is kept after its last update.
	maxIdleTime = 24 * time.Hour
	// lateSpanWindow is how long after its last update a trace with a root span is expected to receive more spans.
	lateSpanWindow = time.Minute
	// conversationIdleTime is how long an idle conversation has the eviction priority of an open trace.
	conversationIdleTime = 10 * time.Minute

	shardsPerKind = 64
)

// Store is safe for concurrent use.
type Store struct {
	maxBytes  int64
	sizeBytes atomic.Int64
	// Runs use the first half of shards and conversations the second, so that locks are always taken in that order.
	shards [2 * shardsPerKind]shard

	evictionMutex                          sync.Mutex
	earlyEvictionCount, truncatedScanCount atomic.Int64
}

type shard struct {
	mutex  sync.Mutex
	traces map[item.RunKey]*Trace
	// The padding keeps each mutex in a cache line of its own.
	_ [48]byte
}

// New returns an empty store that keeps about maxBytes of state.
func New(maxBytes int64) *Store {
	s := &Store{maxBytes: maxBytes}
	for i := range s.shards {
		s.shards[i].traces = map[item.RunKey]*Trace{}
	}
	return s
}

func (s *Store) getShard(key item.RunKey) *shard {
	index := xxhash.Sum64(key.ID[:]) % shardsPerKind
	if key.Kind == item.RunKindConversation {
		index += shardsPerKind
	}
	return &s.shards[index]
}

// Update calls update with the locked trace for key, which it creates if necessary. While it holds a run, update
// may call Update for a conversation.
func (s *Store) Update(key item.RunKey, update func(*Trace)) { s.updateTrace(key, true, update) }

// UpdateIfPresent is Update, except that it does nothing for an unknown key.
func (s *Store) UpdateIfPresent(key item.RunKey, update func(*Trace)) {
	if s.sizeBytes.Load() > 0 {
		s.updateTrace(key, false, update)
	}
}

func (s *Store) updateTrace(key item.RunKey, create bool, update func(*Trace)) {
	shard := s.getShard(key)
	shard.mutex.Lock()
	defer shard.mutex.Unlock()
	t := shard.traces[key]
	if t == nil {
		if !create {
			return
		}
		t = &Trace{generation: rand.Uint64()}
		shard.traces[key] = t
	}
	t.updatedAt, t.isUnsaved = time.Now(), true
	update(t)
	if t.isScanTruncated {
		t.isScanTruncated = false
		s.truncatedScanCount.Add(1)
	}
	s.updateSize(t)
}

func (s *Store) updateSize(t *Trace) {
	if size := t.estimateSize(); size != t.sizeBytes {
		s.sizeBytes.Add(size - t.sizeBytes)
		t.sizeBytes = size
	}
}

// visitTraces calls visit for each trace, with its shard locked.
func (s *Store) visitTraces(visit func(item.RunKey, *Trace)) {
	for i := range s.shards {
		shard := &s.shards[i]
		shard.mutex.Lock()
		for key, t := range shard.traces {
			visit(key, t)
		}
		shard.mutex.Unlock()
	}
}

// TakeCounts returns, since its last call, the number of evicted traces that could still receive spans, and the
// number of updates in which a search ran out of its scan budget. Either can make a total inexact.
func (s *Store) TakeCounts() (earlyEvictions, truncatedScans int64) {
	if s.earlyEvictionCount.Load() == 0 && s.truncatedScanCount.Load() == 0 {
		return 0, 0
	}
	return s.earlyEvictionCount.Swap(0), s.truncatedScanCount.Swap(0)
}

// EnforceLimit evicts traces if the store exceeds its memory limit: first those that are complete, and then the
// least recently updated. It frees an eighth of the limit, which amortizes the sort and needs no LRU list.
func (s *Store) EnforceLimit() {
	if s.sizeBytes.Load() <= s.maxBytes || !s.evictionMutex.TryLock() {
		return
	}
	defer s.evictionMutex.Unlock()
	type candidate struct {
		key      item.RunKey
		priority time.Duration
	}
	var candidates []candidate
	now := time.Now()
	s.visitTraces(func(key item.RunKey, t *Trace) {
		priority := t.updatedAt.Sub(now)
		if t.isComplete(now) || key.Kind == item.RunKindConversation && -priority > conversationIdleTime {
			priority -= maxIdleTime
		}
		candidates = append(candidates, candidate{key, priority})
	})
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.priority, b.priority) })
	for _, c := range candidates {
		if s.sizeBytes.Load() <= s.maxBytes/8*7 {
			return
		}
		shard := s.getShard(c.key)
		shard.mutex.Lock()
		s.evictTrace(c.key, now)
		shard.mutex.Unlock()
	}
}

// EvictIdleTraces evicts the traces that have had no update for maxIdleTime.
func (s *Store) EvictIdleTraces() {
	now := time.Now()
	s.visitTraces(func(key item.RunKey, t *Trace) {
		if now.Sub(t.updatedAt) > maxIdleTime {
			s.evictTrace(key, now)
		}
	})
}

// evictTrace requires the lock of the key's shard.
func (s *Store) evictTrace(key item.RunKey, now time.Time) {
	traces := s.getShard(key).traces
	if t := traces[key]; t != nil {
		if key.Kind != item.RunKindConversation && !t.isComplete(now) {
			s.earlyEvictionCount.Add(1)
		}
		s.sizeBytes.Add(-t.sizeBytes)
		delete(traces, key)
	}
}

func (t *Trace) isComplete(now time.Time) bool {
	return t.Run.HasRoot && now.Sub(t.updatedAt) > lateSpanWindow
}
