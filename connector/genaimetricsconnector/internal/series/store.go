package series

import (
	"slices"
	"sync/atomic"
	"time"
)

// Settings apply to every family of a store.
type Settings struct {
	// Labels are those with which every key begins.
	Labels  []string
	IsDelta bool
	// NewSeriesDelay is how long a new cumulative series reads zero.
	NewSeriesDelay       time.Duration
	Interval, Expiration time.Duration
	MaxSeries            int
}

// Store holds the series of several families.
type Store struct {
	settings Settings
	groups   []*Group
	// nextFullExport is the time of the next collection of all series.
	nextFullExport time.Time
	lastCollection atomic.Pointer[time.Time]
	overflowCount  atomic.Int64
}

// NewStore returns an empty store.
func NewStore(settings Settings, now time.Time) *Store {
	if settings.IsDelta {
		settings.NewSeriesDelay = 0
	}
	s := &Store{settings: settings, nextFullExport: now.Add(settings.Interval)}
	s.lastCollection.Store(&now)
	return s
}

// AddFamily returns a new group for the series of family. It must precede all other use of the store.
func (s *Store) AddFamily(family Family) *Group {
	g := newGroup(s, family)
	s.groups = append(s.groups, g)
	return g
}

// TakeOverflowCount returns how often an overflow series was used since the last call.
func (s *Store) TakeOverflowCount() int64 { return s.overflowCount.Swap(0) }

// Collect returns the series that are due: all of them once an interval, and in between any that is new or whose
// NewSeriesDelay has passed. If isFinal is true, it returns the true values of all series.
func (s *Store) Collect(now time.Time, isFinal bool) Batch {
	isFullExport := isFinal || !now.Before(s.nextFullExport)
	if isFullExport {
		s.nextFullExport = now.Add(s.settings.Interval - now.Sub(s.nextFullExport)%s.settings.Interval)
	}
	batch := Batch{isDelta: s.settings.IsDelta, time: now}
	for _, g := range s.groups {
		g.removeSeriesIf(func(series *Series) bool { return s.collectSeries(series, &batch, isFullExport, isFinal) })
	}
	s.lastCollection.Store(&now)
	return batch
}

// collectSeries adds a series to the batch if it is due, and reports whether it has expired.
func (s *Store) collectSeries(series *Series, batch *Batch, isFullExport, isFinal bool) (isExpired bool) {
	now, isDue := batch.time, isFullExport
	if series.isModified {
		series.isModified, series.lastActive = false, now
	}
	if !series.isZeroPeriodOver {
		isDueNow := isFullExport || s.settings.NewSeriesDelay > 0
		if series.zeroUntil.IsZero() {
			series.zeroUntil, isDue = now.Add(s.settings.NewSeriesDelay), isDueNow
		}
		if isFinal || !now.Before(series.zeroUntil) {
			series.isZeroPeriodOver, isDue = true, isDueNow
		}
	}
	if !isDue {
		return false
	}

	previous := series.exported
	if series.isZeroPeriodOver {
		series.exported = series.computeExportValues()
	}
	isUnchanged := slices.Equal(previous, series.exported)
	if isUnchanged && now.Sub(series.lastActive) >= s.settings.Expiration {
		return true
	}
	if !isUnchanged || !batch.isDelta {
		batch.samples = append(batch.samples, sample{
			series: series, start: series.start, previous: previous, totals: series.exported,
		})
	}
	if batch.isDelta {
		series.start = now
	}
	return false
}
