package stats

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// ToolGroup holds the statistics of one tool, server or host.
type ToolGroup struct {
	Name  string `json:"name"`
	Calls int    `json:"calls"`
	// Failures includes Timeouts.
	Failures int `json:"failures"`
	Timeouts int `json:"timeouts"`
	Suspects int `json:"suspects"`
	// The percentiles are by nearest rank, and nil if no call has a duration.
	P50 *float64 `json:"p50_ms"`
	P95 *float64 `json:"p95_ms"`
	Max *float64 `json:"max_ms"`

	durationsMillis []float64
}

// ToolAggregator groups tool calls by Settings.ToolKey. The zero value is ready to use.
type ToolAggregator struct {
	groups map[string]*ToolGroup
}

// Add adds the tool calls of a run.
func (a *ToolAggregator) Add(digest *Digest) {
	if a.groups == nil {
		a.groups = map[string]*ToolGroup{}
	}
	for _, call := range digest.toolCalls {
		group := a.groups[call.group]
		if group == nil {
			group = &ToolGroup{Name: call.group}
			a.groups[call.group] = group
		}
		group.addCall(call)
	}
}

// ListGroups returns the groups in descending order of call count. Call it once, after the last Add.
func (a *ToolAggregator) ListGroups() []*ToolGroup {
	groups := slices.AppendSeq([]*ToolGroup{}, maps.Values(a.groups))
	for _, group := range groups {
		if count := len(group.durationsMillis); count > 0 {
			slices.Sort(group.durationsMillis)
			getPercentile := func(percent int) *float64 { return new(group.durationsMillis[(count*percent+99)/100-1]) }
			group.P50, group.P95, group.Max = getPercentile(50), getPercentile(95), getPercentile(100)
			group.durationsMillis = nil
		}
	}
	slices.SortFunc(groups, func(a, b *ToolGroup) int {
		return cmp.Or(b.Calls-a.Calls, strings.Compare(a.Name, b.Name))
	})
	return groups
}

func (g *ToolGroup) addCall(call toolCall) {
	g.Calls++
	if call.isFailed {
		g.Failures++
	}
	if call.isSuspect {
		g.Suspects++
	}
	if call.timedOut {
		g.Timeouts++
	}
	if call.durationMillis > 0 {
		g.durationsMillis = append(g.durationsMillis, call.durationMillis)
	}
}
