package engine

import (
	"sort"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/decode"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/detect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/extract"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
)

// frame is the reusable state of one layer: a document, a text, or the view that decodes into the next layer.
type frame struct {
	tree   document.Tree
	labels []classify.Label
	view   decode.View

	text       string
	hits       []prefilter.Hit
	detection  detect.Context
	extraction extract.Context
	// markers are the placeholders and size markers in text, which no rule may read or change.
	markers []lex.Range
	// segments are the ranges that a deeper layer has scanned, whose anchors this layer ignores.
	segments []lex.Range
	// resumeOffsets holds base plus each trigger's resume offset. Advancing base resets them all.
	resumeOffsets []int
	base          int
}

func (s *Scanner) pushFrame() *frame {
	if s.depth == len(s.frames) {
		f := &frame{resumeOffsets: make([]int, len(s.engine.triggers))}
		f.detection = detect.Context{
			Classify: s.ClassifyLabel, Report: func(r lex.Range, rule string) { s.addDetected(f, r, rule) },
		}
		f.extraction = extract.Context{
			Classify: s.ClassifyLabel, Yield: func(field extract.Field) bool { return s.addField(f, field) },
		}
		s.frames = append(s.frames, f)
	}
	s.depth++
	return s.frames[s.depth-1]
}

// begin prepares the frame for text.
func (f *frame) begin(text string, label classify.Label) {
	const maxResumeOvershootBytes = 1024
	f.base += len(f.text) + maxResumeOvershootBytes
	f.text, f.detection.Text, f.detection.Label = text, text, label
	f.markers, f.segments = f.markers[:0], f.segments[:0]
	f.extraction.Reset(text)
}

func (f *frame) release() {
	const maxRetainedElements = 1 << 16
	f.begin("", classify.Label{})
	f.tree.Reset()
	f.extraction.Tree.Reset()
	f.view.Release()
	if max(cap(f.hits), cap(f.labels), cap(f.markers), cap(f.segments)) > maxRetainedElements {
		f.hits, f.labels, f.markers, f.segments = nil, nil, nil, nil
	}
}

// findMarkers fills f.markers. A placeholder of an unknown rule can come from another collector,
// but counts only if its name cannot be a secret.
func (f *frame) findMarkers(hits []prefilter.Hit, engine *Engine) {
	for _, hit := range hits {
		if engine.triggers[engine.anchorTriggers[hit.Pattern]].structure != structureMarker {
			continue
		}
		rest := f.text[hit.Start:]
		rule, length := marker.ParseRedacted(rest)
		if length > 0 && engine.rules[rule] == nil && (lex.Digits.Count(rule) > 0 || classify.IsRandom(rule)) {
			continue
		}
		if length == 0 {
			rest = rest[:strings.IndexByte(lex.SliceAfter(rest, 0, marker.MaxTruncatedBytes), '>')+1]
			if kept, _ := marker.CutTruncated(rest); kept == "" || marker.IsOmitted(rest) {
				length = len(rest)
			}
		}
		if length > 0 {
			f.markers = append(f.markers, lex.Range{Start: int(hit.Start), End: int(hit.Start) + length})
		}
	}
}

// findOverlapping returns the ranges that overlap r. ranges must be ordered and disjoint.
func findOverlapping(ranges []lex.Range, r lex.Range) []lex.Range {
	if len(ranges) == 0 {
		return nil
	}
	ranges = ranges[sort.Search(len(ranges), func(i int) bool { return ranges[i].End > r.Start }):]
	return ranges[:sort.Search(len(ranges), func(i int) bool { return ranges[i].Start >= r.End })]
}
