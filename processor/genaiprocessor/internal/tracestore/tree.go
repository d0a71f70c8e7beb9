package tracestore

import (
	"iter"
)

const (
	noIndex = -1
	// maxDepth bounds every walk toward the root. Real traces are far shallower.
	maxDepth = 1024
)

// node is a span in the tree of a trace. It is created when the span, or its first child, arrives.
type node struct {
	id uint64
	// subtree holds the totals of the span and its known descendants.
	subtree Totals
	// These index Trace.nodes, Trace.observations and Trace.snapshots, or are noIndex.
	parent, firstChild, nextSibling int32
	observation, snapshot           int32
}

// getNode returns the index of the node for id, and creates it if necessary.
func (t *Trace) getNode(id uint64) int32 {
	index, found := t.nodeIndexes[id]
	if !found {
		index = int32(len(t.nodes))
		t.nodes = append(t.nodes, node{
			id: id, parent: noIndex, firstChild: noIndex, nextSibling: noIndex, observation: noIndex, snapshot: noIndex,
		})
		if t.nodeIndexes == nil {
			t.nodeIndexes = map[uint64]int32{}
		}
		t.nodeIndexes[id] = index
	}
	return index
}

// Link records that span id is a child of parentID, which is 0 for a root. A link that forms a cycle is ignored.
func (t *Trace) Link(id, parentID uint64) {
	if parentID == 0 {
		t.Run.HasRoot = true
		return
	}
	child, parent := t.getNode(id), t.getNode(parentID)
	if t.nodes[child].parent != noIndex || child == parent {
		return
	}
	if t.nodes[child].firstChild != noIndex && t.IsDescendant(parentID, id) {
		return
	}
	n := &t.nodes[child]
	n.parent, n.nextSibling, t.nodes[parent].firstChild = parent, t.nodes[parent].firstChild, child
	t.firstUnsavedNode = min(t.firstUnsavedNode, int(child))
	if n.subtree != (Totals{}) {
		t.addToSubtrees(parent, new(n.subtree))
	}
}

// listPath yields the node at index and then its ancestors.
func (t *Trace) listPath(index int32) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for depth := 0; index != noIndex && depth < maxDepth && yield(&t.nodes[index]); depth++ {
			index = t.nodes[index].parent
		}
	}
}

func (t *Trace) addToSubtrees(index int32, totals *Totals) {
	for n := range t.listPath(index) {
		n.subtree.add(totals)
	}
}

// IsDescendant reports whether the known links lead from span id up to span ancestorID.
func (t *Trace) IsDescendant(id, ancestorID uint64) bool {
	index := t.getNode(id)
	for n := range t.listPath(t.nodes[index].parent) {
		if t.scanBudget--; n.id == ancestorID {
			return true
		}
	}
	return false
}

// GetSubtreeTotals returns the totals of span id and its known descendants.
func (t *Trace) GetSubtreeTotals(id uint64) Totals {
	index := t.getNode(id)
	return t.nodes[index].subtree
}

// ListChildren yields the observations of the children of o.
func (t *Trace) ListChildren(o *Observation) iter.Seq[*Observation] {
	return func(yield func(*Observation) bool) {
		for child := t.nodes[t.nodeIndexes[o.ID]].firstChild; child != noIndex; child = t.nodes[child].nextSibling {
			if index := t.nodes[child].observation; index != noIndex && !yield(&t.observations[index]) {
				return
			}
		}
	}
}

// ListAncestors yields the observations of the ancestors of o, nearest first.
func (t *Trace) ListAncestors(o *Observation) iter.Seq[*Observation] {
	return func(yield func(*Observation) bool) {
		for n := range t.listPath(t.nodes[t.nodeIndexes[o.ID]].parent) {
			if n.observation != noIndex && !yield(&t.observations[n.observation]) {
				return
			}
		}
	}
}

// FindSnapshot returns the snapshot of span id, or nil.
func (t *Trace) FindSnapshot(id uint64) *Snapshot {
	if index, found := t.nodeIndexes[id]; found && t.nodes[index].snapshot != noIndex {
		return &t.snapshots[t.nodes[index].snapshot]
	}
	return nil
}

// AddSnapshot stores a snapshot, and adds its OwnCost to the AgentCost of the totals.
func (t *Trace) AddSnapshot(snapshot *Snapshot) {
	index := t.getNode(snapshot.ID)
	t.nodes[index].snapshot = int32(len(t.snapshots))
	t.snapshots = append(t.snapshots, *snapshot)
	t.Totals.AgentCost += snapshot.OwnCost
	t.addToSubtrees(index, &Totals{AgentCost: snapshot.OwnCost})
}
