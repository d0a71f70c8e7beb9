// Package series aggregates counters and histograms, and schedules their export. The number of series is limited,
// and idle ones expire. Any goroutine can record values, while one goroutine collects them.
package series

import (
	"strings"
	"unicode/utf8"
)

const (
	// OverflowLabel is true on the series that aggregate all those over the limit.
	OverflowLabel = "otel.metric.overflow"
	// OtherStatus is the conventions' value for an error that has no name.
	OtherStatus = "_OTHER"

	maxValueBytes = 256
	// separator never occurs in UTF-8.
	separator = "\xff"
)

// Family describes metrics that share their labels, and whose series begin and end together.
type Family struct {
	// Labels follow those of [Settings].
	Labels []string
	// Status names a last label with few values, which overflow series keep.
	Status  string
	Metrics []Metric
}

// Metric describes a counter, or a histogram if it has Bounds.
type Metric struct {
	Name, Unit, Description string
	Bounds                  []float64
	// Variants are the values of VariantLabel, all of which are exported from the start.
	VariantLabel string
	Variants     []string
	// IsCost marks a floating-point counter that accepts negative corrections.
	IsCost bool
}

// getPointWidth returns the number of values in one point: a count, or a sum and then the buckets.
func (m *Metric) getPointWidth() int {
	if m.Bounds == nil {
		return 1
	}
	return len(m.Bounds) + 2
}

func (m *Metric) countPoints() int {
	return max(len(m.Variants), 1)
}

// Key holds label values in the order of their labels.
type Key []byte

// NewKey returns a key with the given label values.
func NewKey(values ...string) Key {
	size := len(values)
	for _, value := range values {
		size += min(len(value), maxValueBytes)
	}
	key := make(Key, 0, size)
	for _, value := range values {
		key = key.Append(value)
	}
	return key
}

// CloneValue returns a copy of the part of value that a key keeps, which does not retain value's memory.
func CloneValue(value string) string { return strings.Clone(value[:min(len(value), maxValueBytes)]) }

// Append adds a value, truncated and made valid UTF-8, since one invalid value can fail a whole export.
func (k Key) Append(value string) Key {
	value = value[:min(len(value), maxValueBytes)]
	if !utf8.ValidString(value) {
		value = strings.ToValidUTF8(value, string(utf8.RuneError))
	}
	return append(append(k, value...), separator...)
}
