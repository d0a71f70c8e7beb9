package truncate

import (
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
)

// TruncateValue brings an OTLP value within limits, and reports whether that changed it.
func (t *Truncator) TruncateValue(value pcommon.Value, limits Limits) (isChanged bool) {
	if kind := value.Type(); kind != pcommon.ValueTypeMap && kind != pcommon.ValueTypeSlice {
		return t.truncateScalar(value, limits)
	}
	p := newValuePlanner(value, limits.String)
	p.shortenString = func(index, budget int) {
		limit := min(limits.String, budget-len(`""`))
		isChanged = t.truncateScalar(p.tree.GetValue(index), Limits{limit, limit}) || isChanged
	}
	p.dropChildren = func(index, keptCount, _ int) {
		if keptCount == p.tree.CountChildren(index) {
			return
		}
		container, ending, position := p.tree.GetValue(index), marker.FormatTruncated(p.sizes[index].original), 0
		isDropped := func(pcommon.Value) bool {
			position++
			return position > keptCount
		}
		if isChanged = true; container.Type() == pcommon.ValueTypeSlice {
			container.Slice().RemoveIf(isDropped)
			container.Slice().AppendEmpty().SetStr(ending)
		} else {
			container.Map().RemoveIf(func(_ string, member pcommon.Value) bool { return isDropped(member) })
			container.Map().PutStr(restKey, ending)
		}
	}
	p.fitNode(0, limits.Payload, 0)
	return isChanged
}

func (t *Truncator) truncateScalar(value pcommon.Value, limits Limits) bool {
	text := document.GetString(value)
	truncated := t.TruncateText(text, limits)
	if truncated != text {
		document.SetString(value, truncated)
	}
	return truncated != text
}

// MeasureValue returns the length of a string or bytes, and the approximate size of another value as JSON.
func MeasureValue(value pcommon.Value) int {
	switch value.Type() {
	case pcommon.ValueTypeStr:
		return len(value.Str())
	case pcommon.ValueTypeBytes:
		return value.Bytes().Len()
	default:
		return newValuePlanner(value, Unlimited).sizes[0].original
	}
}

func newValuePlanner(value pcommon.Value, stringLimit int) *planner {
	p := &planner{tree: new(document.Tree)}
	p.tree.Load(value, func(tooDeep pcommon.Value) { tooDeep.SetStr(marker.FormatTruncated(0)) })
	p.sizes = make([]nodeSize, len(p.tree.Nodes))
	for index, node := range p.tree.Nodes {
		size := &p.sizes[index]
		if size.prefix = len(","); p.tree.GetKey(index) != "" {
			size.prefix += len(p.tree.GetKey(index)) + len(`"":`)
		}
		switch {
		case node.IsContainer():
			size.original, size.limited = len("[]"), len("[]")
		case node.Kind == document.String:
			length := MeasureValue(p.tree.GetValue(index))
			size.original, size.limited, size.hasLongString = length+len(`""`), min(length, stringLimit)+len(`""`),
				length > stringLimit
		default:
			size.original = len(p.tree.GetValue(index).AsString())
			size.limited = size.original
		}
	}
	p.sumSizes()
	return p
}
