// Package document represents JSON text, the literals of Python and JavaScript, and OTLP values as one kind of tree.
package document

import (
	"iter"

	"go.opentelemetry.io/collector/pdata/pcommon"
)

// Kind is the type of a node.
type Kind uint8

// The kinds of node.
const (
	// Constant is null, true or false, in any language's spelling.
	Constant Kind = iota
	Number
	String
	// Expression is unquoted source code, such as a variable.
	Expression
	Array
	Object
)

// Node is one value. Offsets refer to the parsed text, and exclude the quotes of a string or key.
type Node struct {
	KeyStart, KeyEnd int32
	Start, End       int32
	// Next is the index of the first node after this node's descendants.
	Next int32
	Kind Kind
}

// IsContainer reports whether the node is an array or an object.
func (n *Node) IsContainer() bool { return n.Kind >= Array }

// MaxDepth is the deepest nesting of an OTLP value that Load accepts.
const MaxDepth = 100

// Tree holds nodes in depth-first order, with the root at index 0. It can be reused.
type Tree struct {
	Nodes []Node

	// text is the source of a parsed tree. keys and values are parallel to Nodes in a loaded tree.
	text   string
	keys   []string
	values []pcommon.Value
	// openContainers is the parser's stack of node indexes.
	openContainers []int32
}

// Reset empties the tree and drops its references to the source.
func (t *Tree) Reset() {
	const maxRetainedNodes = 1 << 16
	if cap(t.Nodes) > maxRetainedNodes {
		*t = Tree{}
	}
	clear(t.keys)
	clear(t.values)
	t.Nodes, t.text, t.keys, t.values = t.Nodes[:0], "", t.keys[:0], t.values[:0]
}

// GetKey returns the key of an object's member, as written.
func (t *Tree) GetKey(index int) string {
	if len(t.values) > 0 {
		return t.keys[index]
	}
	return t.text[t.Nodes[index].KeyStart:t.Nodes[index].KeyEnd]
}

// GetText returns a node's source text. A parsed string still has its escapes. In a loaded tree only strings have text.
func (t *Tree) GetText(index int) string {
	if len(t.values) > 0 {
		return t.values[index].Str()
	}
	return t.text[t.Nodes[index].Start:t.Nodes[index].End]
}

// GetValue returns the OTLP value of a loaded tree's node.
func (t *Tree) GetValue(index int) pcommon.Value { return t.values[index] }

// Children yields the position and the node index of each child of parent.
func (t *Tree) Children(parent int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		position := 0
		for child := parent + 1; child < int(t.Nodes[parent].Next) && yield(position, child); position++ {
			child = int(t.Nodes[child].Next)
		}
	}
}

// CountChildren returns the number of children of parent.
func (t *Tree) CountChildren(parent int) int {
	count := 0
	for range t.Children(parent) {
		count++
	}
	return count
}

// Load builds the tree of an OTLP value. It calls replaceTooDeep with each container below MaxDepth,
// which must turn it into a scalar.
func (t *Tree) Load(value pcommon.Value, replaceTooDeep func(pcommon.Value)) {
	t.Reset()
	t.loadValue("", value, 0, replaceTooDeep)
}

func (t *Tree) loadValue(key string, value pcommon.Value, depth int, replaceTooDeep func(pcommon.Value)) {
	if kind := value.Type(); depth >= MaxDepth && (kind == pcommon.ValueTypeMap || kind == pcommon.ValueTypeSlice) {
		replaceTooDeep(value)
	}
	index, kind := len(t.Nodes), Constant
	t.Nodes, t.keys, t.values = append(t.Nodes, Node{}), append(t.keys, key), append(t.values, value)
	switch value.Type() {
	case pcommon.ValueTypeStr, pcommon.ValueTypeBytes:
		kind = String
	case pcommon.ValueTypeInt, pcommon.ValueTypeDouble:
		kind = Number
	case pcommon.ValueTypeSlice:
		kind = Array
		for _, element := range value.Slice().All() {
			t.loadValue("", element, depth+1, replaceTooDeep)
		}
	case pcommon.ValueTypeMap:
		kind = Object
		for memberKey, member := range value.Map().All() {
			t.loadValue(memberKey, member, depth+1, replaceTooDeep)
		}
	case pcommon.ValueTypeBool, pcommon.ValueTypeEmpty:
	}
	t.Nodes[index] = Node{Kind: kind, Next: int32(len(t.Nodes))}
}

// GetString returns the content of an OTLP string or bytes value, and nothing for another type.
func GetString(value pcommon.Value) string {
	if value.Type() == pcommon.ValueTypeBytes {
		return string(value.Bytes().AsRaw())
	}
	return value.Str()
}

// SetString replaces the content of an OTLP value. Bytes stay bytes, and any other type becomes a string.
func SetString(value pcommon.Value, text string) {
	if value.Type() == pcommon.ValueTypeBytes {
		value.Bytes().FromRaw([]byte(text))
	} else {
		value.SetStr(text)
	}
}
