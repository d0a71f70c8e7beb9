package document

import (
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// MaxNodes bounds the memory of one tree, at about 100 MB.
const MaxNodes = 1 << 22

// Status is the outcome of parsing.
type Status uint8

// The statuses. The tree holds the nodes before Result.End in every case.
const (
	// Complete means that the root value is closed.
	Complete Status = iota
	// Truncated means that the text ends inside the root value.
	Truncated
	// Invalid means that the text at Result.End is not part of a literal.
	Invalid
	// TooLarge means that the value has more than MaxNodes nodes.
	TooLarge
)

// Result describes a parsed value.
type Result struct {
	Status Status
	// End is the offset at which parsing stopped.
	End int
	// HasExpressions is true if the value contains unquoted text other than numbers, constants and keys.
	HasExpressions bool
	// HasPythonSyntax is true if the value contains single quotes or a tuple.
	HasPythonSyntax bool
}

var (
	separators  = lex.ParseByteSet(" \t\r\n,")
	tokenBytes  = lex.ParseByteSet(" \t\r\n,:=()[]{}\"'").Invert()
	numberBytes = lex.ParseByteSet("0-9.eE+-")
	constants   = lex.NewWordSet("null true false none nil undefined nan")
	// stringPrefixes mark byte, raw and Unicode strings in Python and SQL.
	stringPrefixes = lex.NewWordSet("b u r n e")
)

// Parse reads the value that starts at text[start], without recursion. Beyond JSON it accepts single quotes,
// unquoted keys, = and => after a key, tuples, constructors such as Row(id=1), and missing or trailing commas.
func (t *Tree) Parse(text string, start int) Result {
	t.Reset()
	t.text, t.openContainers = text, t.openContainers[:0]
	result := t.parseNodes(start)
	for _, index := range t.openContainers {
		t.Nodes[index].End, t.Nodes[index].Next = int32(result.End), int32(len(t.Nodes))
	}
	return result
}

func (t *Tree) parseNodes(offset int) (result Result) {
	text := t.text
	// key is the pending key. previousKey lets adjacent strings, which Python concatenates, share theirs.
	var key, previousKey lex.Range
	hasKey := false
	for {
		if offset < len(text) && separators[text[offset]] {
			if text[offset] == ',' {
				previousKey = lex.Range{}
			}
			offset++
			continue
		}
		if result.End = offset; offset >= len(text) {
			result.Status = Truncated
			return result
		}
		node := Node{Start: int32(offset), Next: int32(len(t.Nodes) + 1)}
		result.HasPythonSyntax = result.HasPythonSyntax || text[offset] == '\'' || text[offset] == '('
		switch text[offset] {
		case '"', '\'':
			end := lex.FindClosingQuote(text, offset)
			node.Kind, node.Start, node.End, offset = String, int32(offset+1), int32(end), end+1
		case '{':
			node.Kind, offset = Object, offset+1
		case '[', '(':
			node.Kind, offset = Array, offset+1
		case '}', ']', ')':
			depth := len(t.openContainers) - 1
			if depth < 0 || hasKey {
				result.Status = Invalid
				return result
			}
			closed := &t.Nodes[t.openContainers[depth]]
			offset++
			closed.End, closed.Next = int32(offset), int32(len(t.Nodes))
			if t.openContainers, result.End = t.openContainers[:depth], offset; depth == 0 {
				return result
			}
			continue
		default:
			// A Ruby symbol starts with a colon.
			end := lex.Skip(text, lex.SkipAny(text, offset, ":"), tokenBytes)
			token, next := text[offset:end], lex.ByteAt(text, end)
			if token == "" || token == ":" {
				result.Status = Invalid
				return result
			}
			if offset = end; lex.Quotes[next] && stringPrefixes.Contains(token) {
				continue
			}
			if node.Kind, node.End = classifyToken(token), int32(end); node.Kind == Expression && next == '(' {
				node.Kind, offset, result.HasExpressions = Array, end+1, true
			}
		}

		if !hasKey && !node.IsContainer() && len(t.openContainers) > 0 {
			if valueStart := skipKeyOperator(text, offset); valueStart > offset {
				key, hasKey, offset = lex.Range{Start: int(node.Start), End: int(node.End)}, true, valueStart
				t.Nodes[t.openContainers[len(t.openContainers)-1]].Kind = Object
				continue
			}
		}
		if !hasKey {
			key = previousKey
		}
		node.KeyStart, node.KeyEnd, hasKey, previousKey = int32(key.Start), int32(key.End), false, lex.Range{}
		// A redacted number is a string, and a second pass must read its neighbor in the same way.
		if node.Kind == String || node.Kind == Number {
			previousKey = key
		}
		result.HasExpressions = result.HasExpressions || node.Kind == Expression
		if len(t.Nodes) == MaxNodes {
			result.Status = TooLarge
			return result
		}
		t.Nodes = append(t.Nodes, node)
		if node.IsContainer() {
			t.openContainers = append(t.openContainers, int32(len(t.Nodes)-1))
		} else if len(t.openContainers) == 0 && offset <= len(text) {
			result.End = offset
			return result
		}
		offset = min(offset, len(text))
	}
}

// skipKeyOperator advances over the :, = or => that makes the preceding token a key.
func skipKeyOperator(text string, offset int) int {
	operator := lex.Skip(text, offset, lex.Whitespace)
	switch lex.ByteAt(text, operator) {
	case ':':
		return operator + 1
	case '=':
		return lex.SkipAny(text, operator+1, ">")
	}
	return offset
}

func classifyToken(token string) Kind {
	switch {
	case (lex.Digits[token[0]] || token[0] == '-') && numberBytes.ContainsAll(token):
		return Number
	case constants.Contains(token):
		return Constant
	}
	return Expression
}
