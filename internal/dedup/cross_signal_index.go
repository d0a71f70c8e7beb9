package dedup

import (
	"sync"
	"sync/atomic"

	"go.opentelemetry.io/collector/pdata/pcommon"
)

const (
	// crossSignalWindow is the number of later calls after which a call is no longer matched.
	crossSignalWindow = 1 << 16
	// maxCandidates bounds the search among calls with an equal bucket hash.
	maxCandidates       = 4096
	mutexesPerChainKind = 256
)

// A key is in one chain for each of its buckets, and first in a chain by its ID, which maxCandidates does not limit
// in a long conversation.
const (
	byID           = 0
	chainKindCount = 1 + bucketCount
)

// computeChainHashes returns 0 for each kind of chain that k is not in.
func (k *CrossSignalKey) computeChainHashes() [chainKindCount]uint64 {
	hashes := [...]uint64{0, k.Buckets[byContent], k.Buckets[byConversation]}
	if k.ID != 0 && k.Buckets[byContent] != 0 {
		hashes[byID] = k.ID ^ k.Buckets[byContent]
	}
	return hashes
}

// CrossSignalIndex holds the recent calls that have arrived in one signal only, each with a value. The zero value
// is ready to use.
//
// Most calls are never matched, so adding one is cheap: entries fill a ring, and each links to the previous entry
// of each of its chains in its signal. A link is a sequence number, and those start at 1.
type CrossSignalIndex[V any] struct {
	ring [crossSignalWindow]atomic.Pointer[indexEntry[V]]
	// heads links to each chain's newest entry. A chain's links are guarded by the mutex of its hash.
	heads      [chainKindCount][crossSignalWindow]uint64
	mutexes    [chainKindCount][mutexesPerChainKind]sync.Mutex
	entryCount atomic.Uint64
}

// UnmatchedCall is a call in a [CrossSignalIndex].
type UnmatchedCall[V any] struct {
	Key   CrossSignalKey
	Value V
}

type indexEntry[V any] struct {
	UnmatchedCall[V]
	sequenceNumber uint64
	previous       [chainKindCount]uint64
	isTaken        atomic.Bool
}

// Put adds a call that has no match.
func (x *CrossSignalIndex[V]) Put(key *CrossSignalKey, value V) {
	x.applyToMutexes(key, (*sync.Mutex).Lock)
	defer x.applyToMutexes(key, (*sync.Mutex).Unlock)
	x.addEntry(key, value)
}

// Match removes the call of the other signal that best matches key, and returns its value. isMoreComplete is true if
// the cost and the counts of key's call should replace those of that call. If none matches, it adds key and value.
func (x *CrossSignalIndex[V]) Match(key *CrossSignalKey, value V) (first V, isMoreComplete, found bool) {
	x.applyToMutexes(key, (*sync.Mutex).Lock)
	defer x.applyToMutexes(key, (*sync.Mutex).Unlock)
	for kind, hash := range key.computeChainHashes() {
		for entry := x.findNearest(key, kind, hash); entry != nil; entry = x.findNearest(key, kind, hash) {
			// Another goroutine can take the entry through another chain.
			if !entry.isTaken.Swap(true) {
				return entry.Value, key.CostRank > entry.Key.CostRank, true
			}
		}
	}
	x.addEntry(key, value)
	return first, false, false
}

// ListUnmatched returns the calls in the index, oldest first.
func (x *CrossSignalIndex[V]) ListUnmatched() (calls []UnmatchedCall[V]) {
	last := x.entryCount.Load()
	for number := last - min(last, crossSignalWindow) + 1; number <= last; number++ {
		if entry := x.getEntry(number); entry != nil && !entry.isTaken.Load() {
			calls = append(calls, entry.UnmatchedCall)
		}
	}
	return calls
}

// applyToMutexes visits the mutexes of key's chains in the order of their kinds, which prevents a deadlock.
func (x *CrossSignalIndex[V]) applyToMutexes(key *CrossSignalKey, action func(*sync.Mutex)) {
	for kind, hash := range key.computeChainHashes() {
		if hash != 0 {
			action(&x.mutexes[kind][hash/2%mutexesPerChainKind])
		}
	}
}

func (x *CrossSignalIndex[V]) addEntry(key *CrossSignalKey, value V) {
	entry := &indexEntry[V]{UnmatchedCall: UnmatchedCall[V]{*key, value}, sequenceNumber: x.entryCount.Add(1)}
	for kind, hash := range key.computeChainHashes() {
		if hash != 0 {
			head := x.getHead(kind, hash, key.IsLog)
			entry.previous[kind], *head = *head, entry.sequenceNumber
		}
	}
	x.ring[entry.sequenceNumber%crossSignalWindow].Store(entry)
}

func (x *CrossSignalIndex[V]) findNearest(key *CrossSignalKey, kind int, hash uint64) (nearest *indexEntry[V]) {
	if hash == 0 {
		return nil
	}
	var nearestDistance pcommon.Timestamp
	link := x.getHead(kind, hash, !key.IsLog)
	for range maxCandidates {
		entry := x.getEntry(*link)
		if entry == nil {
			break
		}
		if entry.isTaken.Load() {
			*link = entry.previous[kind]
			continue
		}
		distance, matches := entry.Key.measureDistance(key, max(kind-1, byContent))
		if matches && (kind != byID || entry.Key.ID == key.ID) && (nearest == nil || distance < nearestDistance) {
			if nearest, nearestDistance = entry, distance; distance == 0 {
				break
			}
		}
		link = &entry.previous[kind]
	}
	return nearest
}

// getEntry returns nil if the ring has no entry with sequenceNumber.
func (x *CrossSignalIndex[V]) getEntry(sequenceNumber uint64) *indexEntry[V] {
	if sequenceNumber == 0 {
		return nil
	}
	entry := x.ring[sequenceNumber%crossSignalWindow].Load()
	if entry != nil && entry.sequenceNumber == sequenceNumber {
		return entry
	}
	return nil
}

// getHead gives spans the even slots and log records the odd ones, so a search never visits its own signal.
func (x *CrossSignalIndex[V]) getHead(kind int, hash uint64, isLog bool) *uint64 {
	slot := hash % crossSignalWindow &^ 1
	if isLog {
		slot++
	}
	return &x.heads[kind][slot]
}
