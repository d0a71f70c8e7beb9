package run

import (
	"cmp"
	"slices"
	"time"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// Run is the analysis of one run.
type Run struct {
	Summary
	Usage []*Usage `json:"usage"`
	Steps []*Step  `json:"steps"`
	// Nodes is the tree in depth-first order: each node is followed by its descendants.
	Nodes []*Node `json:"records"`
	// SubAgents holds the nodes that have a Subtotal, in order of start time.
	SubAgents []*Node `json:"-"`
}

// Node is a record with its position in the run's tree.
type Node struct {
	*runrecord.Record
	Depth   int    `json:"depth"`
	Outcome string `json:"outcome"`
	// IsPrimary is true for the primary record of a model or tool call.
	IsPrimary bool `json:"counts"`
	// StepIndex is the index in Run.Steps of the record's step, if it has one.
	StepIndex *int   `json:"step_index,omitzero"`
	Notes     []Note `json:"notes,omitzero"`
	// PreviousLine is the line of the previous system prompt that CacheMiss.Change replaced, if the run has it.
	PreviousLine string `json:"previous_line,omitzero"`
	// Subtotal is set on a sub-agent's span, and SubAgent is the nearest such ancestor.
	Subtotal *Subtotal `json:"subtotal,omitzero"`
	SubAgent *Node     `json:"-"`

	parent    *Node
	children  []*Node
	isVisited bool
	// round is the Step field of this record or an ancestor, so one round's nodes share the pointer.
	round *int64
}

// GetTitle returns the record's display name.
func (n *Node) GetTitle() string {
	if n.Model != nil && n.Model.Name != "" {
		return n.Model.Name
	}
	return cmp.Or(n.Tool, n.Name, n.Operation, string(n.Kind))
}

// New builds a run from its records, whose tool calls are complete.
func New(records []*runrecord.Record) *Run {
	r := new(Run)
	nodesByTime := make([]*Node, len(records))
	for i, record := range records {
		nodesByTime[i] = &Node{
			Record: record, Outcome: GetOutcome(record), IsPrimary: IsToolCall(record) || record.IsModelCall(),
		}
	}
	slices.SortStableFunc(nodesByTime, compareStarts)
	usages := map[string]*Usage{}
	for _, node := range nodesByTime {
		r.Add(node.Record)
		if name, isCounted := GetUsageKey(node.Record); isCounted {
			if usages[name] == nil {
				usages[name] = &Usage{Model: name}
				r.Usage = append(r.Usage, usages[name])
			}
			usages[name].Add(node.Record)
		}
	}
	r.Nodes = buildTree(nodesByTime)
	r.assignSubAgents()
	r.SubAgents = slices.DeleteFunc(slices.Clone(nodesByTime), func(n *Node) bool { return n.Subtotal == nil })
	r.Steps, r.IsRunning = buildAgentSteps(nodesByTime), r.IsRunningAt(time.Now())
	annotateNodes(nodesByTime)
	annotateAnomalies(nodesByTime)
	return r
}

// compareStarts orders nodes by start time. Ties, which are common with millisecond clocks, are ordered wrapper first,
// then tool call, then model call.
func compareStarts(a, b *Node) int {
	getRank := func(n *Node) int {
		return slices.Index([]runrecord.Kind{runrecord.KindToolPart, runrecord.KindTool, runrecord.KindModel}, n.Kind)
	}
	startA, startB := runrecord.ConvertToTime(a.GetStartTime()), runrecord.ConvertToTime(b.GetStartTime())
	if order := startA.Compare(startB); order != 0 {
		return order
	}
	return cmp.Or(getRank(a)-getRank(b), cmp.Compare(b.DurationMillis, a.DurationMillis))
}

// buildTree orders the nodes depth first. A node whose parent was not recorded is a root.
func buildTree(nodesByTime []*Node) []*Node {
	byID := make(map[string]*Node, len(nodesByTime))
	for _, node := range nodesByTime {
		byID[node.ID] = node
		for _, id := range node.Merged {
			byID[id] = node
		}
	}
	for _, node := range nodesByTime {
		if parent := byID[node.ParentID]; parent != nil && parent != node {
			node.parent, parent.children = parent, append(parent.children, node)
		}
	}
	ordered := make([]*Node, 0, len(nodesByTime))
	var visitNode func(node *Node, depth int, round *int64)
	visitNode = func(node *Node, depth int, round *int64) {
		if node.isVisited {
			return
		}
		if node.Step != nil && (round == nil || *round != *node.Step || node.Kind == runrecord.KindStep) {
			round = node.Step
		}
		node.isVisited, node.Depth, node.round = true, depth, round
		ordered = append(ordered, node)
		for _, child := range node.children {
			visitNode(child, depth+1, round)
		}
	}
	for _, node := range nodesByTime {
		if node.parent == nil {
			visitNode(node, 0, nil)
		}
	}
	// The remaining nodes have cyclic parent references.
	for _, node := range nodesByTime {
		visitNode(node, 0, nil)
	}
	return ordered
}
