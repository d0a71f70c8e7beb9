package engine

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/decode"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/detect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/extract"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// scanText appends the findings of a text that is not a document, ordered and disjoint.
func (s *Scanner) scanText(text string, label classify.Label) {
	if s.remainingWork -= len(text); s.remainingWork < 0 {
		return
	}
	f, first := s.pushFrame(), len(s.findings)
	if strings.IndexByte(text, decode.ANSI.Introducer) >= 0 &&
		f.view.Unescape(text, lex.Range{End: len(text)}, decode.ANSI) {
		s.scanView(&f.view, label)
		s.depth--
		return
	}
	f.begin(text, label)
	f.hits = s.engine.finder.AppendHits(f.hits[:0], text, &s.chunk)
	f.findMarkers(f.hits, s.engine)
	if label.IsSensitive() {
		value := lex.Range{Start: min(int(label.ValueOffset), len(text)), End: len(text)}.Trim(text, lex.Whitespace)
		s.addField(f, extract.Field{Range: value, Label: label, Syntax: classify.SyntaxLiteral})
	}
	s.scanSegments(f)
	s.checkAnchors(f)
	detect.CheckAnswer(&f.detection)
	for _, detector := range s.engine.unanchored {
		detector.Check(&f.detection, 0)
	}
	if s.options.Known != nil {
		s.options.Known.FindValues(text, f.detection.Report)
	}
	s.depth--
	s.mergeFindings(text, first)
}

// checkAnchors runs the detector or extractor of each hit that is not in a marker or a segment.
func (s *Scanner) checkAnchors(f *frame) {
	prefixedEnd := 0
	for _, hit := range f.hits {
		t, offset := &s.engine.triggers[s.engine.anchorTriggers[hit.Pattern]], int(hit.Start)
		resumeOffset := &f.resumeOffsets[t.resumeIndex]
		// An anchor can start with the byte before the text that it marks.
		position := lex.Range{Start: offset + 1, End: offset + 2}
		if f.base+offset < *resumeOffset || len(findOverlapping(f.markers, position)) > 0 ||
			len(findOverlapping(f.segments, position)) > 0 && !t.detector.SpansStrings {
			continue
		}
		f.extraction.HasSensitiveLabel = t.detector.SpansStrings || t.structure == structureJWK
		switch {
		case t.detector.Check != nil:
			*resumeOffset = f.base + t.detector.Check(&f.detection, offset)
		case t.extractor.Extract != nil:
			*resumeOffset = f.base + t.extractor.Extract(&f.extraction, offset)
		case t.structure == structureHexDump:
			start := lex.SkipBack(f.text, offset, lex.Digits, 12)
			if end := f.view.DecodeHexDump(f.text, start); end > start {
				s.scanView(&f.view, classify.Label{})
				*resumeOffset = f.base + end
			}
		}
		if f.extraction.HasSensitiveLabel && offset >= prefixedEnd {
			prefixedEnd = s.scanWithoutLinePrefixes(f, offset)
		}
		s.remainingWork -= f.extraction.ReadBytes
		if f.extraction.ReadBytes = 0; s.remainingWork < 0 {
			return
		}
	}
}

// scanWithoutLinePrefixes scans the lines around offset again without the prefix that they share, which breaks up
// tables, blocks and documents. It returns the end of the lines.
func (s *Scanner) scanWithoutLinePrefixes(f *frame, offset int) (end int) {
	// A log of a numbered diff has three.
	const maxPrefixLayers = 3
	line := f.extraction.FindLine(offset)
	if s.prefixLayers == maxPrefixLayers || line.End-line.Start == len(f.text) {
		return len(f.text)
	}
	lines := f.view.RemoveLinePrefixes(f.text, line)
	if s.remainingWork -= lines.End - lines.Start; f.view.GetText() != "" {
		s.prefixLayers++
		s.scanView(&f.view, classify.Label{})
		s.prefixLayers--
	}
	return lines.End
}
