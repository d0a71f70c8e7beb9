package series

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
)

const (
	// maxOverflowStatuses limits the overflow series, since a sender controls the statuses.
	maxOverflowStatuses = 16
	tableCount          = 16
)

// Group holds the series of one family.
type Group struct {
	store  *Store
	family Family
	labels []string
	// offsets holds the index of each metric's first value, and then the total number of values.
	offsets []int
	// tables holds the series by the hash of their keys, and then the overflow series.
	tables [tableCount + 1]table
	// seriesCount excludes the overflow series.
	seriesCount atomic.Int64
}

type table struct {
	mutex  sync.Mutex
	series map[string]*Series
	// The padding keeps each mutex in a cache line of its own.
	_ [48]byte
}

func newGroup(store *Store, family Family) *Group {
	g := &Group{
		store: store, family: family, offsets: []int{0},
		labels: slices.Concat(store.settings.Labels, family.Labels, []string{family.Status}),
	}
	for i, m := range family.Metrics {
		g.offsets = append(g.offsets, g.offsets[i]+m.countPoints()*m.getPointWidth())
	}
	for i := range g.tables {
		g.tables[i].series = map[string]*Series{}
	}
	return g
}

// GetSeries returns the series for a key and a status, or an overflow series once there are MaxSeries.
func (g *Group) GetSeries(key Key, status string) *Series {
	fullKey := key.Append(status)
	if s := g.findSeries(fullKey, true); s != nil {
		return s
	}

	g.store.overflowCount.Add(1)
	t := &g.tables[tableCount]
	t.mutex.Lock()
	defer t.mutex.Unlock()
	statusKey := fullKey[len(key):]
	if status != "" && len(t.series) >= maxOverflowStatuses && t.series[string(statusKey)] == nil {
		statusKey = statusKey[:0].Append(OtherStatus)
	}
	if s := t.getActiveSeries(statusKey); s != nil {
		return s
	}
	return g.createSeries(t, statusKey, true)
}

// ReserveSeries creates the series for a key and a status, unless it exists or there are MaxSeries.
func (g *Group) ReserveSeries(key Key, status string) {
	g.findSeries(key.Append(status), g.store.settings.NewSeriesDelay > 0)
}

// findSeries returns nil if there is no series for key, and canCreate is false or there are MaxSeries.
func (g *Group) findSeries(key Key, canCreate bool) *Series {
	t := &g.tables[xxhash.Sum64(key)%tableCount]
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if s := t.getActiveSeries(key); s != nil || !canCreate {
		return s
	}
	if g.seriesCount.Add(1) > int64(g.store.settings.MaxSeries) {
		g.seriesCount.Add(-1)
		return nil
	}
	return g.createSeries(t, key, false)
}

// getActiveSeries marks the series as modified, so that it cannot expire before the caller records a value.
func (t *table) getActiveSeries(key Key) *Series {
	s := t.series[string(key)]
	if s != nil {
		s.isModified = true
	}
	return s
}

func (g *Group) createSeries(t *table, key Key, overflow bool) *Series {
	size := g.offsets[len(g.family.Metrics)]
	s := &Series{
		group: g, mutex: &t.mutex, key: string(key), overflow: overflow, isModified: true,
		values: make([]float64, size), exported: make([]float64, size), start: *g.store.lastCollection.Load(),
	}
	t.series[s.key] = s
	return s
}

// removeSeriesIf calls isExpired for each series, with its table locked.
func (g *Group) removeSeriesIf(isExpired func(*Series) bool) {
	for i := range g.tables {
		t := &g.tables[i]
		t.mutex.Lock()
		for key, s := range t.series {
			if !isExpired(s) {
				continue
			}
			delete(t.series, key)
			if s.values, s.exported = nil, nil; !s.overflow {
				g.seriesCount.Add(-1)
			}
		}
		t.mutex.Unlock()
	}
}
