package dedup

// Cache maps the most recently stored hashes to values. It keeps two generations and evicts the older one whole,
// which takes a fraction of the memory and time of an LRU list.
type Cache[V any] struct {
	generationSize, putCount int
	current, previous        map[uint64]V
}

// NewCache returns a cache that holds the entries of at least the last size calls of Put, and at most twice that.
func NewCache[V any](size int) *Cache[V] {
	return &Cache[V]{generationSize: size, current: map[uint64]V{}, previous: map[uint64]V{}}
}

// Get returns the value for key.
func (c *Cache[V]) Get(key uint64) (value V, found bool) {
	if value, found = c.current[key]; !found {
		value, found = c.previous[key]
	}
	return value, found
}

// Put stores value under key.
func (c *Cache[V]) Put(key uint64, value V) {
	c.current[key] = value
	if c.putCount++; c.putCount >= c.generationSize {
		clear(c.previous)
		c.current, c.previous, c.putCount = c.previous, c.current, 0
	}
}
