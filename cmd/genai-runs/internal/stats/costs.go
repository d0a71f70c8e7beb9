package stats

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
)

// CostGroup holds the cost of one value of a key, in total and by model.
type CostGroup struct {
	Name  string `json:"name"`
	Runs  int    `json:"runs"`
	Calls int    `json:"calls"`
	run.CostTotal
	run.CacheTotal
	Models []*run.Usage `json:"models"`

	lastRunID string
}

// CostAggregator groups costs by Settings.CostKey. The zero value is ready to use.
type CostAggregator struct {
	groups map[string]*CostGroup
}

// Add adds the costs of a run.
func (a *CostAggregator) Add(digest *Digest) {
	for i := range digest.costs {
		a.addUsage(digest.costs[i].group, digest.ID, &digest.costs[i].usage)
	}
}

func (a *CostAggregator) addUsage(name, runID string, usage *run.Usage) {
	if a.groups == nil {
		a.groups = map[string]*CostGroup{}
	}
	group := a.groups[name]
	if group == nil {
		group = &CostGroup{Name: name}
		a.groups[name] = group
	}
	if group.lastRunID != runID {
		group.Runs, group.lastRunID = group.Runs+1, runID
	}
	group.addUsage(usage)
}

// ListGroups returns the groups, and the models in each, in descending order of cost.
func (a *CostAggregator) ListGroups() []*CostGroup {
	groups := slices.AppendSeq([]*CostGroup{}, maps.Values(a.groups))
	for _, group := range groups {
		slices.SortFunc(group.Models, func(a, b *run.Usage) int {
			return cmp.Or(run.CompareCostDescending(a.CostTotal, b.CostTotal), strings.Compare(a.Model, b.Model))
		})
	}
	slices.SortFunc(groups, func(a, b *CostGroup) int {
		return cmp.Or(run.CompareCostDescending(a.CostTotal, b.CostTotal), strings.Compare(a.Name, b.Name))
	})
	return groups
}

func (g *CostGroup) addUsage(usage *run.Usage) {
	index := slices.IndexFunc(g.Models, func(other *run.Usage) bool { return other.Model == usage.Model })
	if index < 0 {
		index, g.Models = len(g.Models), append(g.Models, &run.Usage{Model: usage.Model})
	}
	g.Models[index].MergeUsage(usage)
	g.Calls += usage.Calls
	g.Merge(usage.CostTotal)
	g.MergeCache(usage.CacheTotal)
}
