package engine

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/decode"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

const (
	// MaxBytes is the length of the longest string that can be scanned.
	MaxBytes = 1<<31 - 1
	// maxLayers limits the nesting of encodings and of documents in strings.
	maxLayers = 64
)

// KnownValues finds the values that were redacted elsewhere.
type KnownValues interface {
	FindValues(text string, report func(r lex.Range, rule string))
}

// Options are all that the findings of a string depend on, besides the string and the engine's settings.
type Options struct {
	// Label is the label that the whole string is under.
	Label classify.Label
	// IsIdentity exempts the string from the rules for personal data.
	IsIdentity bool
	// IsIdentifier adds a keyed hash to placeholders, so that different identifiers stay different.
	IsIdentifier bool
	// Known can be nil.
	Known KnownValues
	// CacheScope separates cached results. It must change when Known does. 0 disables the cache.
	CacheScope uint64
}

// Scanner scans one string at a time. It keeps its buffers, and is not safe for concurrent use.
type Scanner struct {
	engine   *Engine
	options  Options
	findings []Finding
	labels   labelCache
	clean    cleanCache
	hasher   placeholderHasher
	chunk    bytescan.Chunk

	// frames has the state of each layer, and depth is the number of layers in use.
	frames []*frame
	depth  int
	// isInsideText is true while a text is being scanned. remainingWork is then its budget, in bytes to read.
	isInsideText  bool
	remainingWork int
	prefixLayers  int
}

// NewScanner returns a scanner.
func (e *Engine) NewScanner() *Scanner { return &Scanner{engine: e} }

// Scan returns the findings of text, ordered and disjoint. They are valid until the next call.
func (s *Scanner) Scan(text string, options Options) []Finding {
	s.options, s.findings, s.depth, s.isInsideText, s.prefixLayers = options, s.findings[:0], 0, false, 0
	if len(text) > MaxBytes {
		s.addUnscannable(text, 0)
	} else {
		s.scanString(text, options.Label)
	}
	return s.findings
}

// Release drops the references to scanned text, and frees the buffers that an unusually large text has grown.
func (s *Scanner) Release() {
	const maxRetainedFindings, maxRetainedFrames = 1 << 12, 12
	if clear(s.findings); cap(s.findings) > maxRetainedFindings {
		s.findings = nil
	}
	s.options = Options{}
	s.frames = s.frames[:min(len(s.frames), maxRetainedFrames)]
	for _, f := range s.frames {
		f.release()
	}
}

// scanString appends the findings of text, which is a whole value, ordered and disjoint.
func (s *Scanner) scanString(text string, label classify.Label) {
	if s.options.Known == nil && s.IsKnownClean(text, label) {
		return
	}
	first := len(s.findings)
	key, isCached := s.loadCached(text, label, 0)
	if isCached {
		return
	}
	switch {
	case s.depth >= maxLayers:
		s.addUnscannable(text, first)
	case s.scanDocument(text, label):
	case s.isInsideText:
		s.scanText(text, label)
	default:
		s.scanToFixedPoint(text, label)
	}
	if len(s.findings) == first {
		s.markClean(text, label)
	}
	s.storeCached(key, text, first)
}

// scanQuoted appends the findings of source[content.Start:content.End], which is the inside of a string literal.
func (s *Scanner) scanQuoted(source string, content lex.Range, label classify.Label) {
	text := content.Slice(source)
	first := len(s.findings)
	if strings.IndexByte(text, '\\') < 0 {
		s.scanString(text, label)
	} else if key, isCached := s.loadCached(text, label, '\\'); !isCached {
		f := s.pushFrame()
		if f.view.Unescape(text, lex.Range{End: len(text)}, decode.Backslash) {
			s.scanView(&f.view, label)
		} else {
			s.scanString(text, label)
		}
		s.depth--
		s.storeCached(key, text, first)
	}
	for i := first; i < len(s.findings); i++ {
		finding := &s.findings[i]
		finding.Start, finding.End = finding.Start+content.Start, finding.End+content.Start
		if finding.Replacement[0] != '[' && lex.ByteAt(source, content.Start-1) != '\'' {
			finding.Replacement = quoteEscaper.Replace(finding.Replacement)
		}
	}
}

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// scanView appends the findings of a view's text, in the offsets of its source.
func (s *Scanner) scanView(view *decode.View, label classify.Label) {
	first := len(s.findings)
	s.scanString(view.GetText(), label)
	s.mapFindings(view, first)
}

func (s *Scanner) mapFindings(view *decode.View, first int) {
	previousEnd := 0
	for i := first; i < len(s.findings); i++ {
		// Two findings can lie in one escape.
		r := view.MapToSource(s.findings[i].Range)
		s.findings[i].Range = lex.Range{Start: max(r.Start, previousEnd), End: r.End}
		previousEnd = r.End
	}
}

// scanDocument scans text as a tree, if all of it is a literal, which can be truncated.
func (s *Scanner) scanDocument(text string, label classify.Label) bool {
	start := lex.Skip(text, 0, lex.Whitespace)
	if first := lex.ByteAt(text, start); first != '{' && first != '[' && first != '"' {
		return false
	}
	f := s.pushFrame()
	result := f.tree.Parse(text, start)
	isDocument := !result.HasExpressions && len(f.tree.Nodes) > 0 &&
		(result.Status == document.Truncated && text[start] != '"' ||
			result.Status == document.Complete && lex.Skip(text, result.End, lex.Whitespace) == len(text))
	if result.Status == document.TooLarge {
		s.addUnscannable(text, len(s.findings))
		isDocument = true
	} else if isDocument {
		s.scanTree(f, text, label)
	}
	s.depth--
	return isDocument
}

// scanToFixedPoint scans text, and then the redacted text until that has no more findings, so that a second pass
// changes nothing. A placeholder can change how the text around it reads.
func (s *Scanner) scanToFixedPoint(text string, label classify.Label) {
	const maxRounds, workPerByte, minWork = 8, 128, 1 << 16
	first := len(s.findings)
	s.isInsideText, s.remainingWork = true, workPerByte*len(text)+minWork
	s.scanText(text, label)
	for round := 0; len(s.findings) > first && s.findings[first].End-s.findings[first].Start < len(text); round++ {
		if round == maxRounds {
			s.remainingWork = -1
			break
		}
		f := s.pushFrame()
		f.view.Reset(0)
		for _, finding := range s.findings[first:] {
			f.view.Substitute(text, finding.Start, finding.End, finding.Replacement)
		}
		f.view.Finish(text, len(text))
		count := len(s.findings)
		s.scanView(&f.view, label)
		if s.depth--; len(s.findings) == count {
			break
		}
		s.mergeFindings(text, first)
	}
	if s.isInsideText = false; s.remainingWork < 0 {
		s.addUnscannable(text, first)
	}
}

// addUnscannable replaces the findings from index first on with one that covers text.
func (s *Scanner) addUnscannable(text string, first int) {
	s.findings = append(s.findings[:first], Finding{
		End: len(text), Rule: rules.Unscannable,
		Replacement: s.engine.rules[rules.Unscannable].placeholder,
	})
}
