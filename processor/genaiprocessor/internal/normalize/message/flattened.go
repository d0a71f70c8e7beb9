package message

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/valuetext"
)

// maxPathSegments bounds the nesting of a flattened key. The remainder of a longer key is one segment.
const maxPathSegments = 12

type leaf struct {
	segments []string
	value    pcommon.Value
}

// Unflattener rebuilds JSON from flattened attributes. It reuses its buffers.
type Unflattener struct {
	leaves   []leaf
	segments []string
}

// Unflatten returns the JSON of the attributes that containsKey accepts, such as <prefix>0.role. Array elements are
// ordered by index, and gaps are skipped.
func (u *Unflattener) Unflatten(attributes pcommon.Map, prefix string, containsKey func(string) bool) rawjson.Value {
	leaves, segments, size := u.leaves, u.segments, 0
	for key, value := range attributes.All() {
		if strings.HasPrefix(key, prefix) && containsKey(key) {
			start := len(segments)
			segments = appendSegments(segments, key[len(prefix):])
			leaves = append(leaves, leaf{segments[start:], value})
			size += estimateMemberSize(key[len(prefix):], value)
		}
	}
	if len(leaves) == 0 {
		return ""
	}
	slices.SortFunc(leaves, func(a, b leaf) int { return slices.CompareFunc(a.segments, b.segments, compareSegments) })
	tree := appendTree(make([]byte, 0, size), leaves, 0)
	clear(leaves)
	clear(segments)
	u.leaves, u.segments = leaves[:0], segments[:0]
	return rawjson.WrapBuffer(tree)
}

// appendSegments appends at most maxPathSegments segments of path.
func appendSegments(segments []string, path string) []string {
	for range maxPathSegments - 1 {
		dot := strings.IndexByte(path, '.')
		if dot < 0 {
			break
		}
		segments, path = append(segments, path[:dot]), path[dot+1:]
	}
	return append(segments, path)
}

// compareSegments orders by length first, which puts indexes in numeric order.
func compareSegments(a, b string) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}

// estimateMemberSize returns the usual limit of the length of an attribute as a JSON member.
func estimateMemberSize(key string, value pcommon.Value) int {
	return len(key) + len(value.Str())*9/8 + len(`{"":""},`)
}

func isIndex(segment string) bool {
	return segment != "" && !strings.ContainsFunc(segment, func(r rune) bool { return r < '0' || r > '9' })
}

// appendTree appends the JSON of sorted leaves that share their first depth segments.
func appendTree(out []byte, leaves []leaf, depth int) []byte {
	if len(leaves[0].segments) == depth {
		return appendValue(out, leaves[0].value)
	}
	isList := isIndex(leaves[0].segments[depth])
	separator, closingBracket := byte('{'), byte('}')
	if isList {
		separator, closingBracket = '[', ']'
	}
	for len(leaves) > 0 {
		segment, groupSize := leaves[0].segments[depth], 1
		for groupSize < len(leaves) && leaves[groupSize].segments[depth] == segment {
			groupSize++
		}
		out, separator = append(out, separator), ','
		if !isList {
			out = append(rawjson.AppendQuote(out, segment), ':')
		}
		out, leaves = appendTree(out, leaves[:groupSize], depth+1), leaves[groupSize:]
	}
	return append(out, closingBracket)
}

func appendValue(out []byte, value pcommon.Value) []byte {
	text := valuetext.Format(value)
	if value.Type() != pcommon.ValueTypeStr && rawjson.Value(text).IsValid() {
		return append(out, text...)
	}
	return rawjson.AppendQuote(out, text)
}
