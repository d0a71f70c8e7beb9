package engine

import (
	"sort"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/extract"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// LabelTree returns the label of each node of a loaded tree. It reuses labels.
func (s *Scanner) LabelTree(tree *document.Tree, root classify.Label, labels []classify.Label) []classify.Label {
	labels = append(labels[:0], root)
	for index := 1; index < len(tree.Nodes); index++ {
		labels = append(labels, s.ClassifyLabel(tree.GetKey(index)))
	}
	extract.LabelTree(tree, labels, s.ClassifyLabel)
	return labels
}

// scanTree appends the findings of the keys and scalars of f.tree, which was parsed from source.
func (s *Scanner) scanTree(f *frame, source string, root classify.Label) {
	treeFirst, hasUnscannedKey := len(s.findings), false
	f.labels = append(f.labels[:0], root)
	for _, node := range f.tree.Nodes[1:] {
		label, isClean := classify.Label{}, true
		if node.KeyEnd > node.KeyStart {
			label, isClean = s.classifyKey(source[node.KeyStart:node.KeyEnd])
		}
		f.labels, hasUnscannedKey = append(f.labels, label), hasUnscannedKey || !isClean
	}
	extract.LabelTree(&f.tree, f.labels, f.extraction.Classify)

	keyEnd := int32(0)
	for index, node := range f.tree.Nodes {
		key, value := lex.Range{Start: int(node.KeyStart), End: int(node.KeyEnd)},
			lex.Range{Start: int(node.Start), End: int(node.End)}
		if (hasUnscannedKey || s.options.Known != nil) && node.KeyEnd > keyEnd {
			s.scanQuoted(source, key, classify.Label{})
			keyEnd = node.KeyEnd
		}
		first := len(s.findings)
		switch node.Kind {
		case document.String:
			s.scanQuoted(source, value, f.labels[index])
		case document.Number:
			const minUnlabeledDigits = 11
			if value.End-value.Start >= minUnlabeledDigits || f.labels[index].IsSensitive() ||
				s.engine.minFindingBytes == 1 ||
				s.options.Known != nil {
				s.scanString(value.Slice(source), f.labels[index])
				s.quoteNumber(value, first)
			}
		default:
		}
		for i := first; i < len(s.findings); i++ {
			if s.findings[i].Field == "" {
				s.findings[i].Field = s.GetFieldName(key.Slice(source))
			}
		}
	}
	if len(s.engine.spanning) > 0 {
		s.scanAcrossStrings(f, source, treeFirst)
	}
}

// quoteNumber turns the findings from index first on into one that replaces a whole number with a string.
func (s *Scanner) quoteNumber(number lex.Range, first int) {
	if len(s.findings) > first {
		s.findings = s.findings[:first+1]
		s.findings[first].Range, s.findings[first].Replacement = number, `"`+s.findings[first].Replacement+`"`
	}
}

// scanAcrossStrings applies the user's patterns that contain a quote, such as "mrn":\s*"\w+", to a document's source.
// It redacts the part of each value that a match covers.
func (s *Scanner) scanAcrossStrings(f *frame, source string, first int) {
	nodes, start := f.tree.Nodes, len(s.findings)
	f.begin(source[:min(len(source), int(nodes[0].End))], classify.Label{})
	f.findMarkers(s.engine.finder.AppendHits(f.hits[:0], f.text, &s.chunk), s.engine)
	for _, detector := range s.engine.spanning {
		for offset := int(nodes[0].Start); offset < len(f.text); {
			offset = detector.Check(&f.detection, offset) + 1
		}
	}
	matches := append([]Finding(nil), s.findings[start:]...)
	s.findings = s.findings[:start]
	for _, match := range matches {
		index := max(0, sort.Search(len(nodes), func(i int) bool { return int(nodes[i].Start) > match.Start })-1)
		for ; index < len(nodes) && int(nodes[index].Start) < match.End; index++ {
			value := lex.Range{Start: int(nodes[index].Start), End: int(nodes[index].End)}
			covered, count := lex.Range{Start: max(value.Start, match.Start), End: min(value.End, match.End)},
				len(s.findings)
			switch kind := nodes[index].Kind; {
			case covered.IsEmpty():
			case kind == document.Number:
				s.addDetected(f, value, match.Rule)
				s.mergeFindings(source, count)
				s.quoteNumber(value, count)
			case kind == document.String && strings.Contains(value.Slice(source), `\`):
				s.addDetected(f, value, match.Rule) // A partial range could split an escape.
			case kind == document.String:
				s.addDetected(f, covered, match.Rule)
			}
		}
	}
	s.mergeFindings(source, first)
}
