// Package truncate shortens payloads to the size limits. JSON stays valid, structured values stay structured,
// and each truncated part ends with a marker that has its original size.
package truncate

import (
	"math"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
)

// Limits are the maximum sizes of one string and of a whole payload, in bytes.
type Limits struct{ String, Payload int }

const (
	// Unlimited is a limit that truncates nothing.
	Unlimited = math.MaxInt32
	// MinBytes is the smallest limit that has room for a marker and some content.
	MinBytes = 128

	// restKey is the key of the member that replaces an object's dropped members.
	restKey = "..."
	// markerBytes is the size of a marker as a member, with its key, quotes and comma.
	markerBytes = marker.MaxTruncatedBytes + len(`,"":""`) + len(restKey)
)

// NoLimits truncates nothing.
var NoLimits = Limits{Unlimited, Unlimited}

// nodeSize has the sizes of a node as JSON.
type nodeSize struct {
	// prefix is the size of the key and punctuation before the value.
	prefix int
	// limited is the size of the value once its strings are within the string limit, and original its size before.
	limited, original int
	hasLongString     bool
}

// planner divides a byte budget among the nodes of a tree, whether it is parsed JSON or an OTLP value.
type planner struct {
	tree  *document.Tree
	sizes []nodeSize
	// shortenString must bring a string node within budget, and within the string limit.
	shortenString func(index, budget int)
	// dropChildren must remove the children of a container after the first keptCount. lastKept is a node index, or -1.
	dropChildren func(index, keptCount, lastKept int)
}

// sumSizes adds each node's size to its parent's. On entry a container has the size of its own punctuation.
func (p *planner) sumSizes() {
	for index := len(p.sizes) - 1; index >= 0; index-- {
		size := &p.sizes[index]
		for _, child := range p.tree.Children(index) {
			size.limited += p.sizes[child].prefix + p.sizes[child].limited
			size.original += p.sizes[child].prefix + p.sizes[child].original
			size.hasLongString = size.hasLongString || p.sizes[child].hasLongString
		}
	}
}

// fitNode shortens the node at index to budget. It handles a container's children before the container.
func (p *planner) fitNode(index, budget, depth int) {
	switch node, size := &p.tree.Nodes[index], &p.sizes[index]; {
	case !size.hasLongString && size.limited <= budget:
	case node.Kind == document.String:
		p.shortenString(index, budget)
	case !node.IsContainer():
	case depth >= document.MaxDepth:
		p.dropChildren(index, 0, -1)
	default:
		allocations, lastKept := p.allocateBudget(index, budget), -1
		for _, a := range allocations {
			p.fitNode(a.index, a.budget, depth+1)
			lastKept = a.index
		}
		if size.limited > budget {
			p.dropChildren(index, len(allocations), lastKept)
		}
	}
}

type allocation struct{ index, budget int }

// allocateBudget returns a budget for each of the first children of a container. The others are dropped.
func (p *planner) allocateBudget(container, budget int) (allocations []allocation) {
	if p.sizes[container].limited <= budget {
		for _, child := range p.tree.Children(container) {
			allocations = append(allocations, allocation{child, p.sizes[child].limited})
		}
		return allocations
	}
	// Each child first gets its minimum, so that short members survive a long one before them.
	remaining, unsatisfiedCount := budget-len("{}")-markerBytes, 0
	isArray := p.tree.Nodes[container].Kind == document.Array
	for position, child := range p.tree.Children(container) {
		size := &p.sizes[child]
		minimum, isScalar := min(size.limited, MinBytes), p.tree.Nodes[child].Kind < document.String
		if isScalar || isArray && (position > 0 && size.limited <= budget/4 || size.prefix+size.limited <= remaining) {
			minimum = size.limited
		}
		if size.prefix+minimum > remaining {
			break
		}
		remaining -= size.prefix + minimum
		if allocations = append(allocations, allocation{child, minimum}); minimum < size.limited {
			unsatisfiedCount++
		}
	}
	// The long children share the rest equally, and again while one needs less than its share.
	const maxRounds = 4
	for round := 0; round < maxRounds && unsatisfiedCount > 0; round++ {
		share := remaining / unsatisfiedCount
		for i := range allocations {
			if shortfall := p.sizes[allocations[i].index].limited - allocations[i].budget; shortfall > 0 {
				allocations[i].budget += min(shortfall, share)
				if remaining -= min(shortfall, share); shortfall <= share {
					unsatisfiedCount--
				}
			}
		}
	}
	return allocations
}
