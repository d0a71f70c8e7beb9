package series

import (
	"slices"
	"sync"
	"time"
)

// Series holds the values of one family for one set of label values.
type Series struct {
	group *Group
	// mutex is that of the series' table. It guards values and isModified.
	mutex    *sync.Mutex
	key      string
	overflow bool

	// values are the true totals, and exported the totals as of the last export.
	values, exported []float64
	// start is when the total began, or for deltas when the last one ended.
	start time.Time
	// zeroUntil is unset before the first export.
	zeroUntil, lastActive        time.Time
	isZeroPeriodOver, isModified bool
}

// Record adds a value to a counter, or observes it in a histogram. It does nothing if s is nil.
func (s *Series) Record(metric, variant int, value float64) {
	if s == nil {
		return
	}
	m := &s.group.family.Metrics[metric]
	s.mutex.Lock()
	defer s.mutex.Unlock()
	point := s.values[s.group.offsets[metric]+variant*m.getPointWidth():]
	point[0] += value
	if m.Bounds != nil {
		bucket, _ := slices.BinarySearch(m.Bounds, value)
		point[1+bucket]++
	}
	s.isModified = true
}

// AddToVariants adds a value to each variant of a counter, so that no export has only some of them. It does nothing
// if s is nil.
func (s *Series) AddToVariants(metric int, values ...float64) {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for variant, value := range values {
		s.values[s.group.offsets[metric]+variant] += value
	}
	s.isModified = true
}

// DeferExpiration restarts the series' idle time. It returns false if the series has expired, and takes no values.
func (s *Series) DeferExpiration() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.isModified = true
	return s.values != nil
}

// computeExportValues returns the totals to export next.
func (s *Series) computeExportValues() []float64 {
	next := slices.Clone(s.values)
	for i := range s.group.family.Metrics {
		if m := &s.group.family.Metrics[i]; m.IsCost {
			from := s.group.offsets[i]
			enforceMonotonicity(next[from:from+m.countPoints()], s.exported[from:from+m.countPoints()])
		}
	}
	return next
}

// enforceMonotonicity replaces true totals with the nearest that are no lower than those exported.
// The excess of one variant is deducted from the increase of the others, so that their sum is exact again as soon
// as possible, even if that variant never increases again.
func enforceMonotonicity(totals, exported []float64) {
	var increase, excess float64
	for i := range totals {
		increase += max(totals[i]-exported[i], 0)
		excess += max(exported[i]-totals[i], 0)
	}
	if excess == 0 {
		return
	}
	share := max(1-excess/increase, 0)
	for i := range totals {
		totals[i] = exported[i] + max(totals[i]-exported[i], 0)*share
	}
}

func sumValues(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}
