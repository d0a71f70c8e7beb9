package dedup

import "sync"

const cacheShardCount = 16

// ShardedCache is a [Cache] that is safe for concurrent use. Its keys must be hashes, so that they spread evenly.
type ShardedCache[V any] struct {
	shards [cacheShardCount]cacheShard[V]
}

type cacheShard[V any] struct {
	mutex sync.Mutex
	cache *Cache[V]
	// The padding keeps each mutex in a cache line of its own.
	_ [48]byte
}

// NewShardedCache returns a cache that holds about the last size entries that were stored, and at most twice that.
func NewShardedCache[V any](size int) *ShardedCache[V] {
	c := &ShardedCache[V]{}
	for i := range c.shards {
		c.shards[i].cache = NewCache[V]((size-1)/cacheShardCount + 1)
	}
	return c
}

func (c *ShardedCache[V]) lockShard(key uint64) *cacheShard[V] {
	shard := &c.shards[key%cacheShardCount]
	shard.mutex.Lock()
	return shard
}

// Get returns the value for key, or the zero value.
func (c *ShardedCache[V]) Get(key uint64) V {
	shard := c.lockShard(key)
	defer shard.mutex.Unlock()
	value, _ := shard.cache.Get(key)
	return value
}

// Put stores value under key.
func (c *ShardedCache[V]) Put(key uint64, value V) {
	shard := c.lockShard(key)
	defer shard.mutex.Unlock()
	shard.cache.Put(key, value)
}

// PutIfAbsent stores value under key and returns true, unless key has a value.
func (c *ShardedCache[V]) PutIfAbsent(key uint64, value V) bool {
	shard := c.lockShard(key)
	defer shard.mutex.Unlock()
	_, found := shard.cache.Get(key)
	if !found {
		shard.cache.Put(key, value)
	}
	return !found
}

// VisitEntries calls visit for each entry, in an order in which Put restores the cache. visit must not use the cache.
func (c *ShardedCache[V]) VisitEntries(visit func(key uint64, value V)) {
	for i := range uint64(cacheShardCount) {
		shard := c.lockShard(i)
		for _, generation := range [...]map[uint64]V{shard.cache.previous, shard.cache.current} {
			for key, value := range generation {
				visit(key, value)
			}
		}
		shard.mutex.Unlock()
	}
}
