package truncate

import (
	"strings"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/decode"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// maxJSONLayers is the deepest layer of JSON in strings that is truncated as JSON, and not as plain text.
const maxJSONLayers = 4

// Truncator keeps its buffers, and is not safe for concurrent use.
type Truncator struct {
	layers [maxJSONLayers + 1]struct {
		tree document.Tree
		view decode.View
	}
}

// Release drops the references to truncated text, and frees the buffers that an unusually large text has grown.
func (t *Truncator) Release() {
	for i := range t.layers {
		t.layers[i].tree.Reset()
		t.layers[i].view.Release()
	}
}

// edit replaces a range of a text.
type edit struct {
	lex.Range
	replacement string
}

// TruncateText returns text within limits. JSON is truncated value by value, and anything else is one string.
func (t *Truncator) TruncateText(text string, limits Limits) string {
	edits := t.planEdits(text, limits, 0)
	if len(edits) == 0 {
		return text
	}
	var output strings.Builder
	output.Grow(measureEdited(len(text), edits))
	copiedEnd := 0
	for _, e := range edits {
		output.WriteString(text[copiedEnd:e.Start])
		output.WriteString(e.replacement)
		copiedEnd = e.End
	}
	output.WriteString(text[copiedEnd:])
	return output.String()
}

func measureEdited(size int, edits []edit) int {
	for _, e := range edits {
		size += len(e.replacement) - (e.End - e.Start)
	}
	return size
}

func (t *Truncator) planEdits(text string, limits Limits, layer int) []edit {
	limit := min(limits.String, limits.Payload)
	if len(text) <= limit {
		return nil
	}
	if start, mayBeJSON := findDocumentStart(text); mayBeJSON && layer <= maxJSONLayers {
		result := t.layers[layer].tree.Parse(text, start)
		budget := limits.Payload - (len(text) - (result.End - start))
		if result.Status == document.Complete && !result.HasExpressions && !result.HasPythonSyntax &&
			budget >= MinBytes &&
			lex.Skip(text, result.End, lex.Whitespace) == len(text) {
			return t.planJSONEdits(limits.String, budget, layer)
		}
	}
	offset, ending := findTruncationOffset(text, limit)
	return []edit{{lex.Range{Start: offset, End: len(text)}, ending}}
}

// findDocumentStart finds where a JSON array, object or string can begin: at the start, or as a server-sent event's
// data.
func findDocumentStart(text string) (start int, mayBeJSON bool) {
	if data := strings.Index(lex.SliceAfter(text, 0, MinBytes), "data:"); data >= 0 &&
		lex.ByteAt(text, data-1) == '\n' {
		start = data + len("data:")
	}
	start = lex.Skip(text, start, lex.Whitespace)
	return start, lex.IsOneOf(lex.ByteAt(text, start), `[{"`)
}

// planJSONEdits returns the edits that fit the layer's tree into budget.
func (t *Truncator) planJSONEdits(stringLimit, budget, layer int) (edits []edit) {
	tree := &t.layers[layer].tree
	getRange := func(index int) lex.Range {
		node := &tree.Nodes[index]
		if node.Kind == document.String {
			return lex.Range{Start: int(node.Start) - 1, End: int(node.End) + 1}
		}
		return lex.Range{Start: int(node.Start), End: int(node.End)}
	}
	p := planner{tree: tree, sizes: make([]nodeSize, len(tree.Nodes))}
	for index, node := range tree.Nodes {
		r, size := getRange(index), &p.sizes[index]
		previousEnd := r.Start + 1
		for _, child := range tree.Children(index) {
			p.sizes[child].prefix, previousEnd = getRange(child).Start-previousEnd, getRange(child).End
		}
		size.original = 1 + r.End - previousEnd
		if size.limited = size.original; node.Kind == document.String && int(node.End-node.Start) > stringLimit {
			size.limited = decode.Backslash.MeasurePrefix(tree.GetText(index), stringLimit) + len(`""`)
			size.hasLongString = size.limited < size.original
		}
	}
	p.sumSizes()
	p.shortenString = func(index, budget int) {
		for _, e := range t.planStringEdits(tree.GetText(index), stringLimit, budget-len(`""`), layer) {
			start := int(tree.Nodes[index].Start)
			edits = append(edits, edit{lex.Range{Start: start + e.Start, End: start + e.End}, e.replacement})
		}
	}
	p.dropChildren = func(index, keptCount, lastKept int) {
		dropped := edit{Start: getRange(index).Start + 1, End: getRange(index).End - 1}
		if keptCount < tree.CountChildren(index) {
			if dropped.replacement = `"` + marker.FormatTruncated(p.sizes[index].original) +
				`"`; tree.Nodes[index].Kind == document.Object {
				dropped.replacement = `"` + restKey + `":` + dropped.replacement
			}
		}
		if keptCount > 0 {
			if dropped.Start = getRange(lastKept).End; dropped.replacement != "" {
				dropped.replacement = "," + dropped.replacement
			}
		}
		if !dropped.IsEmpty() {
			edits = append(edits, dropped)
		}
	}
	p.fitNode(0, budget, 0)
	return edits
}

// planStringEdits truncates a string's content as a payload of its own, so that JSON inside it stays valid.
// limit applies to the decoded content, and budget to its source.
func (t *Truncator) planStringEdits(source string, limit, budget, layer int) []edit {
	view, content := &t.layers[layer].view, source
	hasEscapes := view.Unescape(source, lex.Range{End: len(source)}, decode.Backslash)
	if hasEscapes {
		content = view.GetText()
	}
	for attempt := 0; ; attempt++ {
		innerLayer := layer + 1
		if attempt > 1 {
			innerLayer = maxJSONLayers + 1
		}
		edits := t.planEdits(content, Limits{limit, limit}, innerLayer)
		for i := range edits {
			if edits[i].replacement = strings.ReplaceAll(strings.ReplaceAll(edits[i].replacement, `\`, `\\`), `"`,
				`\"`); hasEscapes {
				edits[i].Range = view.MapToSource(edits[i].Range)
			}
		}
		size := measureEdited(len(source), edits)
		if size <= budget || limit == 0 {
			return edits
		}
		limit = max(0, min(limit, len(content))*budget/size-1-attempt*attempt)
	}
}

// findTruncationOffset returns how many bytes of text fit limit together with the returned marker.
// It never splits a character or a placeholder, nor a short word.
func findTruncationOffset(text string, limit int) (offset int, ending string) {
	const maxWordBytes = 24
	kept, size := marker.CutTruncated(text)
	ending = marker.FormatTruncated(size)
	if offset = max(0, min(len(kept), limit-len(ending))); offset == len(kept) {
		return offset, ending
	}
	from := max(0, offset-maxWordBytes)
	if space := strings.LastIndexAny(kept[from:offset+1], " \n"); space >= 0 {
		return from + space, ending
	}
	from = max(0, offset-marker.MaxRedactedBytes)
	if open := strings.LastIndexByte(kept[from:offset], '['); open >= 0 {
		if _, length := marker.ParseRedacted(kept[from+open:]); from+open+length > offset {
			return from + open, ending
		}
	}
	for count := 0; count < utf8.UTFMax && offset > 0 && !utf8.RuneStart(kept[offset]); count++ {
		offset--
	}
	return offset, ending
}
