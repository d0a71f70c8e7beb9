package run

import (
	"cmp"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// maxAncestors limits the search for a record's agent, because parent references can form a cycle.
const maxAncestors = 256

// AgentResolver finds the agent that made a call. The zero value is ready to use.
type AgentResolver struct {
	spans map[string]spanLink
}

type spanLink struct{ parentID, agent string }

// Add stores the parent of r, and its name if it is an agent span.
func (a *AgentResolver) Add(r *runrecord.Record) {
	if a.spans == nil {
		a.spans = map[string]spanLink{}
	}
	link := spanLink{parentID: r.ParentID}
	if r.Kind == runrecord.KindAgent {
		link.agent = r.Agent
	}
	a.spans[r.ID] = link
	for _, id := range r.Merged {
		a.spans[id] = link
	}
}

// FindAgent returns the name of the nearest agent span at or above r. It returns r.Agent instead if no such span has
// that name: some emitters name a sub-agent only on its calls, and others copy the outermost name to every span.
func (a *AgentResolver) FindAgent(r *runrecord.Record) string {
	var nearest string
	link, found := a.spans[r.ID]
	for depth := 0; found && depth < maxAncestors; depth++ {
		if nearest = cmp.Or(nearest, link.agent); nearest != "" && (r.Agent == "" || r.Agent == link.agent) {
			return nearest
		}
		link, found = a.spans[link.parentID]
	}
	return r.Agent
}

// Subtotal holds the totals of a sub-agent, including its own sub-agents.
type Subtotal struct {
	ModelCalls int `json:"model_calls"`
	ToolCalls  int `json:"tool_calls"`
	CostTotal
}

func (s *Subtotal) merge(other *Subtotal) {
	s.ModelCalls, s.ToolCalls = s.ModelCalls+other.ModelCalls, s.ToolCalls+other.ToolCalls
	s.Merge(other.CostTotal)
}

// assignSubAgents sets Subtotal on each sub-agent, and SubAgent on its descendants. A sub-agent is an agent span, or a
// tool call that calls a model without one, that has some but not all of the calls of the enclosing agent or run.
func (r *Run) assignSubAgents() {
	subtotals := computeSubtotals(r.Nodes)
	// hasModelCall is true for a node with a model call below it, and no agent or tool call in between.
	hasModelCall := map[*Node]bool{}
	for _, node := range slices.Backward(r.Nodes) {
		isModelCall := node.IsModelCall() && node.Operation != attr.OperationEmbeddings
		if node.Depth > 0 && (isModelCall || hasModelCall[node] && !node.isAgentOrTool()) {
			hasModelCall[node.parent] = true
		}
	}
	for _, node := range r.Nodes {
		enclosingCalls := r.ModelCalls + r.ToolCalls
		if node.Depth > 0 {
			if node.SubAgent = node.parent.SubAgent; node.parent.Subtotal != nil {
				node.SubAgent = node.parent
			}
		}
		if node.SubAgent != nil {
			enclosingCalls = node.SubAgent.Subtotal.countCalls()
		}
		isAgent := node.Kind == runrecord.KindAgent && !node.continuesAgent() ||
			IsToolCall(node.Record) && hasModelCall[node]
		if calls := subtotals[node].countCalls(); isAgent && calls > 0 && calls < enclosingCalls {
			node.Subtotal = subtotals[node]
		}
	}
}

// computeSubtotals returns the totals of each node's descendants, including its own cost. nodes is in depth-first
// order.
func computeSubtotals(nodes []*Node) map[*Node]*Subtotal {
	subtotals := make(map[*Node]*Subtotal, len(nodes))
	for _, node := range nodes {
		subtotals[node] = new(Subtotal)
	}
	for _, node := range slices.Backward(nodes) {
		if subtotals[node].Add(node.Record); node.Depth == 0 {
			continue
		}
		parent := subtotals[node.parent]
		if parent.merge(subtotals[node]); node.IsModelCall() {
			parent.ModelCalls++
		} else if node.IsPrimary {
			parent.ToolCalls++
		}
	}
	return subtotals
}

func (s *Subtotal) countCalls() int { return s.ModelCalls + s.ToolCalls }

func (n *Node) isAgentOrTool() bool { return n.Kind == runrecord.KindAgent || IsToolCall(n.Record) }

// continuesAgent reports whether n is directly inside another span of the same agent, such as one turn of it.
func (n *Node) continuesAgent() bool {
	for ancestor := n; ancestor.Depth > 0; {
		if ancestor = ancestor.parent; ancestor.isAgentOrTool() {
			return ancestor.Kind == runrecord.KindAgent && ancestor.Agent == n.Agent
		}
	}
	return false
}

// buildAgentSteps builds the steps of each sub-agent separately, and returns all steps in order of start time.
func buildAgentSteps(nodesByTime []*Node) (steps []*Step) {
	var agents []*Node
	nodesByAgent := map[*Node][]*Node{}
	for _, node := range nodesByTime {
		if nodesByAgent[node.SubAgent] == nil {
			agents = append(agents, node.SubAgent)
		}
		nodesByAgent[node.SubAgent] = append(nodesByAgent[node.SubAgent], node)
	}
	for _, agent := range agents {
		steps = append(steps, buildSteps(nodesByAgent[agent])...)
	}
	slices.SortStableFunc(steps, func(a, b *Step) int { return compareStarts(a.Nodes[0], b.Nodes[0]) })
	for i, step := range steps {
		if agent := step.Nodes[0].SubAgent; agent != nil {
			step.Agent = agent.GetAgentName()
		}
		for _, node := range step.Nodes {
			node.StepIndex = &i
		}
	}
	return steps
}

// GetAgentName returns the display name of a sub-agent.
func (n *Node) GetAgentName() string {
	if n.Kind != runrecord.KindAgent {
		return "in tool " + n.Tool
	}
	return cmp.Or(n.Agent, n.GetTitle())
}
