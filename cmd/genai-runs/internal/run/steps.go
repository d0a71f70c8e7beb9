package run

import (
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// Step is one turn of the agent's loop: a model call and the tools that it requested.
type Step struct {
	// Number is the emitter's own if it numbers its rounds, and otherwise counts from 1.
	Number         int64   `json:"number"`
	DurationMillis float64 `json:"duration_ms"`
	CostTotal
	// Agent is the name of the sub-agent that the step belongs to, if any.
	Agent string `json:"agent,omitzero"`
	// Nodes holds the step's calls, and whatever else carries a cost, by time.
	Nodes []*Node `json:"-"`

	isNumbered, hasModel bool
}

// buildSteps follows the emitter's rounds or, where there are none, starts a step at each model call.
func buildSteps(nodesByTime []*Node) []*Step {
	var all []*Step
	byRound := map[*int64]*Step{}
	for _, node := range nodesByTime {
		if !node.IsPrimary && node.Cost == nil && node.Step == nil {
			continue
		}
		step := byRound[node.round]
		if step == nil {
			step = findContinuedStep(all, node)
		}
		if step == nil {
			step = &Step{Number: 1}
			if len(all) > 0 {
				step.Number = all[len(all)-1].Number + 1
			}
			all = append(all, step)
		}
		if node.round != nil {
			byRound[node.round], step.Number, step.isNumbered = step, *node.round, true
		}
		step.hasModel = step.hasModel || node.IsModelCall()
		step.Nodes = append(step.Nodes, node)
	}
	moveCostCorrections(all)
	for _, step := range all {
		var stepSummary Summary
		for _, node := range step.Nodes {
			stepSummary.Add(node.Record)
		}
		step.DurationMillis, step.CostTotal = stepSummary.DurationMillis, stepSummary.CostTotal
	}
	return all
}

// findContinuedStep returns the latest step if node belongs to it.
func findContinuedStep(all []*Step, node *Node) *Step {
	if len(all) == 0 {
		return nil
	}
	latest := all[len(all)-1]
	continuesStep := !latest.hasModel || !node.IsModelCall()
	if node.round != nil && latest.isNumbered {
		continuesStep = latest.Number == *node.round
	} else if node.round != nil && node.Kind == runrecord.KindStep {
		continuesStep = false
	}
	if !continuesStep {
		return nil
	}
	return latest
}

// moveCostCorrections moves a duplicate that wraps a step's model call, and so starts before it, into that step.
func moveCostCorrections(all []*Step) {
	for i := 1; i < len(all); i++ {
		before, step := all[i-1], all[i]
		last := len(before.Nodes) - 1
		if node := before.Nodes[last]; last > 0 && node.IsDuplicate && node.round == nil &&
			node.EndTime > step.Nodes[0].GetStartTime() {
			before.Nodes, step.Nodes = before.Nodes[:last], slices.Insert(step.Nodes, 1, node)
		}
	}
}
