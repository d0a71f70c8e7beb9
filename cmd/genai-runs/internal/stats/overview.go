package stats

import (
	"maps"
	"slices"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
)

const (
	maxOverviewGroups = 100
	maxIntervals      = 60
)

// OverviewSettings produce the digests that OverviewBuilder requires.
var OverviewSettings = Settings{ToolKey: "tool", CostKey: "user"}

// Overview holds the totals of a set of runs.
type Overview struct {
	Runs       int `json:"runs"`
	ModelCalls int `json:"model_calls"`
	ToolCalls  int `json:"tool_calls"`
	Failures   int `json:"failures"`
	Suspects   int `json:"suspects"`
	run.CostTotal
	run.CacheTotal
	// Terminations counts runs by how they ended, and Anomalies by the anomalies that they have.
	Terminations map[run.TerminationReason]int `json:"endings"`
	Anomalies    map[string]*CostGroup         `json:"anomalies"`
	// Each of these holds at most maxOverviewGroups groups.
	Tools  []*ToolGroup `json:"tools"`
	Models []*CostGroup `json:"models"`
	Users  []*CostGroup `json:"users"`
	Agents []*CostGroup `json:"agents"`
	// Intervals is the cost over time, in consecutive intervals of equal length.
	Intervals []Interval `json:"intervals"`
}

// Interval is the cost of the calls that ended in a range of Unix seconds.
type Interval struct {
	Start int64   `json:"start"`
	End   int64   `json:"end"`
	USD   float64 `json:"usd"`
}

// OverviewBuilder totals digests. The zero value is ready to use.
type OverviewBuilder struct {
	overview              Overview
	tools                 ToolAggregator
	models, users, agents CostAggregator
	costsByTime           map[int64]float64
}

// Add adds a run.
func (b *OverviewBuilder) Add(d *Digest) {
	o := &b.overview
	if o.Runs++; o.Runs == 1 {
		o.Terminations, o.Anomalies = map[run.TerminationReason]int{}, map[string]*CostGroup{}
		b.costsByTime = map[int64]float64{}
	}
	o.ModelCalls, o.ToolCalls = o.ModelCalls+d.ModelCalls, o.ToolCalls+d.ToolCalls
	o.Failures, o.Suspects = o.Failures+d.Failures, o.Suspects+d.Suspects
	o.Merge(d.CostTotal)
	o.Terminations[d.Termination]++
	for _, anomaly := range d.Anomalies {
		if o.Anomalies[anomaly] == nil {
			o.Anomalies[anomaly] = &CostGroup{Name: anomaly}
		}
		o.Anomalies[anomaly].Runs++
		o.Anomalies[anomaly].Merge(d.CostTotal)
	}
	b.tools.Add(d)
	b.users.Add(d)
	for i := range d.costs {
		entry := &d.costs[i]
		b.models.addUsage(entry.usage.Model, d.ID, &entry.usage)
		b.agents.addUsage(entry.agent, d.ID, &entry.usage)
		if o.MergeCache(entry.usage.CacheTotal); entry.usage.USD != nil && entry.intervalStart > 0 {
			b.costsByTime[entry.intervalStart] += *entry.usage.USD
		}
	}
}

// Build returns the overview. Call it once, after the last Add.
func (b *OverviewBuilder) Build() *Overview {
	o := b.overview
	o.Tools, o.Models = limitGroups(b.tools.ListGroups()), limitGroups(b.models.ListGroups())
	o.Users, o.Agents = limitGroups(b.users.ListGroups()), limitGroups(b.agents.ListGroups())
	o.Intervals = buildIntervals(b.costsByTime)
	return &o
}

func limitGroups[T any](groups []T) []T {
	return slices.Clone(groups[:min(len(groups), maxOverviewGroups)])
}

// buildIntervals sums costs, which are keyed by time, into at most maxIntervals intervals aligned to local midnight.
func buildIntervals(costs map[int64]float64) []Interval {
	const hour, day = 3600, 86400
	times := slices.Sorted(maps.Keys(costs))
	if len(times) == 0 {
		return nil
	}
	first, last := times[0], times[len(times)-1]
	length := ((last-first)/(day*(maxIntervals-2)) + 1) * day
	for _, shorter := range []int64{6 * hour, hour, intervalSeconds} {
		if (last-first)/shorter < maxIntervals-1 {
			length = shorter
		}
	}
	_, zoneOffset := time.Unix(last, 0).Zone()
	start := first - (first+int64(zoneOffset))%min(length, day)
	intervals := make([]Interval, (last-start)/length+1)
	for i := range intervals {
		intervals[i].Start, intervals[i].End = start+int64(i)*length, start+int64(i+1)*length
	}
	for _, seconds := range times {
		intervals[(seconds-start)/length].USD += costs[seconds]
	}
	return intervals
}
