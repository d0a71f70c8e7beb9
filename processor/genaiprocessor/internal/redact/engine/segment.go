package engine

import (
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/decode"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

var (
	percentSegmentBytes = lex.ParseByteSet("\x00- \"'<>&@").Invert()
	entitySegmentBytes  = lex.ParseByteSet("\r\n\"<>").Invert()
	notQuoteOrBackslash = lex.ParseByteSet("\"'\\").Invert()
	// subscriptedBytes end an expression that a bracket after it subscripts.
	subscriptedBytes = lex.ParseByteSet("a-zA-Z0-9_)]")
)

// scanSegments scans the parts of f.text that are documents or are encoded, each as a string of its own.
func (s *Scanner) scanSegments(f *frame) {
	if len(f.hits) > 0 {
		s.scanEmbeddedDocuments(f)
	}
	if strings.IndexByte(f.text, '\\') >= 0 {
		f.forEachGap(func(gap lex.Range) { s.scanBackslashSegments(f, gap) })
	}
	if len(f.text) >= bytescan.Base64RunBytes {
		f.forEachGap(func(gap lex.Range) { s.scanBase64Segments(f, gap) })
	}
	if strings.IndexByte(f.text, '%') >= 0 {
		f.forEachGap(func(gap lex.Range) { s.scanEscapedSegments(f, gap, decode.Percent, percentSegmentBytes) })
	}
	if strings.IndexByte(f.text, '&') >= 0 {
		f.forEachGap(func(gap lex.Range) { s.scanEscapedSegments(f, gap, decode.Entity, entitySegmentBytes) })
	}
}

// forEachGap calls visit with each range between the segments. visit can append segments.
func (f *frame) forEachGap(visit func(gap lex.Range)) {
	start, count := 0, len(f.segments)
	for _, segment := range f.segments {
		visit(lex.Range{Start: start, End: segment.Start})
		start = segment.End
	}
	visit(lex.Range{Start: start, End: len(f.text)})
	if count > 0 && len(f.segments) > count {
		slices.SortFunc(f.segments, func(a, b lex.Range) int { return a.Start - b.Start })
	}
}

// scanEmbeddedDocuments scans the literals in a text, such as JSON lines or a repr after a log prefix.
// One with expressions, as in source code, contributes only its labeled values.
func (s *Scanner) scanEmbeddedDocuments(f *frame) {
	text, lastAnchor := f.text, int(f.hits[len(f.hits)-1].Start)
	nextBrace, nextBracket := -1, -1
	for offset := 0; ; {
		if nextBrace < offset {
			nextBrace = lex.IndexFrom(text, offset, '{')
		}
		if nextBracket < offset {
			nextBracket = lex.IndexFrom(text, offset, '[')
		}
		start := min(nextBrace, nextBracket)
		if start > lastAnchor {
			return
		}
		if offset = start + 1; !startsLiteral(text, start) {
			continue
		}
		result := f.tree.Parse(text, start)
		offset, s.remainingWork = max(offset, result.End), s.remainingWork-(result.End-start)
		switch literal := (lex.Range{Start: start, End: result.End}); {
		case result.Status == document.TooLarge:
			s.remainingWork = -1
			return
		case len(f.tree.Nodes) < 3 && f.tree.Nodes[0].Kind == document.Array:
		case result.Status == document.Complete && !result.HasExpressions:
			inner := s.pushFrame()
			inner.tree, f.tree = f.tree, inner.tree
			s.scanTree(inner, text, classify.Label{})
			s.depth--
			f.segments = append(f.segments, literal)
		default:
			f.extraction.ExtractTree(&f.tree)
		}
	}
}

// startsLiteral distinguishes the bracket of a list or map from that of a block, a subscript or a placeholder.
func startsLiteral(text string, start int) bool {
	next := lex.SkipAtMost(text, start+1, lex.Whitespace, 256)
	first := lex.ByteAt(text, next)
	if text[start] == '[' {
		return lex.IsOneOf(first, `"'{[(`) && !subscriptedBytes[lex.ByteAt(text, start-1)]
	}
	keyEnd := lex.SkipAtMost(text, lex.SkipAny(text, next, ":"), lex.WordBytes, 64)
	return first == '"' || first == '\'' || keyEnd > next && lex.SkipAny(text, keyEnd, ": ", " => ", "=>") > keyEnd
}

// scanBackslashSegments scans each string literal that has escapes. A line with escapes outside quotes is
// scanned both as it is and decoded, since its backslashes can be literal.
func (s *Scanner) scanBackslashSegments(f *frame, gap lex.Range) {
	text := f.text[:gap.End]
	for offset := decode.Backslash.FindEscape(text, gap.Start); offset < len(text); {
		line := f.extraction.FindLine(offset)
		line = lex.Range{Start: max(line.Start, gap.Start), End: min(line.End, gap.End)}
		first, hasUnquotedEscape := len(f.segments), false
		lineText := text[:line.End]
		for i := lex.Skip(lineText, line.Start, notQuoteOrBackslash); i < line.End; i = lex.Skip(lineText, i+1,
			notQuoteOrBackslash) {
			if text[i] == '\\' {
				hasUnquotedEscape = hasUnquotedEscape ||
					decode.Backslash.FindEscape(text[:min(line.End, i+len(`\u0000`))], i) == i
				i++
				continue
			}
			// An apostrophe opens no string, except after a prefix such as b.
			if text[i] == '\'' && !lex.StartsWord(text, i) && !lex.StartsWord(text, i-1) {
				continue
			}
			content := lex.Range{Start: i + 1, End: lex.FindClosingQuote(lineText, i)}
			if s.remainingWork -= content.End - content.Start; content.End < line.End {
				if i = content.End; decode.Backslash.FindEscape(text[:content.End], content.Start) < content.End {
					f.segments = append(f.segments, content)
				}
			}
		}
		if hasUnquotedEscape {
			f.segments = f.segments[:first]
			s.scanQuoted(text, line, classify.Label{})
		}
		for _, content := range f.segments[first:] {
			s.scanQuoted(text, content, classify.Label{})
		}
		offset = decode.Backslash.FindEscape(text, max(offset+1, line.End))
	}
}

// scanBase64Segments scans the base64 that encodes text, and excludes long binary data from the search for anchors.
func (s *Scanner) scanBase64Segments(f *frame, gap lex.Range) {
	// A token's prefix, or the constant part of a key, can be at the start of the data.
	const minBinaryBytes, headBytes = 256, 64
	text := f.text[:gap.End]
	for run := decode.FindBase64(text, gap.Start); !run.IsEmpty(); run = decode.FindBase64(text, run.End) {
		if f.view.DecodeBase64(text, run) {
			s.scanView(&f.view, classify.Label{})
		} else if run.End-run.Start >= minBinaryBytes && isMixedCase(text[run.End-minBinaryBytes:run.End]) {
			f.segments = append(f.segments, lex.Range{Start: run.Start + headBytes, End: run.End - headBytes})
		}
	}
}

func isMixedCase(text string) bool {
	return lex.Uppercase.Count(text)*5 > len(text) && lex.Lowercase.Count(text)*5 > len(text)
}

// scanEscapedSegments scans the decoded form of each run of segmentBytes that has an escape.
func (s *Scanner) scanEscapedSegments(f *frame, gap lex.Range, escaping *decode.Escaping, segmentBytes *lex.ByteSet) {
	text := f.text[:gap.End]
	for offset := escaping.FindEscape(text, gap.Start); offset < len(text); {
		segment := lex.Range{
			Start: lex.SkipBack(text, offset, segmentBytes, offset-gap.Start),
			End:   lex.Skip(text, offset, segmentBytes),
		}
		if f.view.Unescape(text, segment, escaping) {
			s.scanView(&f.view, classify.Label{})
		}
		offset = escaping.FindEscape(text, segment.End)
	}
}
