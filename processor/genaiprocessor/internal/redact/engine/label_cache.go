package engine

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/decode"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

const maxCachedLabelBytes = 128

// labelCache holds the classification of recent keys and phrases. A new entry replaces the one in its slot.
type labelCache [4096]labelEntry

type labelEntry struct {
	text  string
	label classify.Label
	// isClean is true once a scan of text has found nothing.
	isClean bool
}

func (s *Scanner) lookUpLabel(text string) *labelEntry {
	entry := &s.labels[lex.HashEnds(text)%uint32(len(s.labels))]
	if entry.text != text {
		*entry = labelEntry{text: strings.Clone(text), label: s.classifyEscaped(text)}
	}
	return entry
}

func (s *Scanner) classifyEscaped(text string) classify.Label {
	var view decode.View
	if view.Unescape(text, lex.Range{End: len(text)}, decode.Backslash) {
		text = view.GetText()
	}
	return classify.ClassifyLabel(text, s.engine.configuredKeys)
}

// ClassifyLabel returns the label of a key or phrase, which can have backslash escapes.
func (s *Scanner) ClassifyLabel(text string) classify.Label {
	switch {
	case text == "":
		return classify.Label{}
	case len(text) > maxCachedLabelBytes:
		return s.classifyEscaped(text)
	}
	return s.lookUpLabel(text).label
}

// classifyKey returns the label of a document's key, and true if the key is known to have no findings of its own.
func (s *Scanner) classifyKey(key string) (label classify.Label, isClean bool) {
	if len(key) > maxCachedLabelBytes {
		return s.classifyEscaped(key), false
	}
	entry := s.lookUpLabel(key)
	if entry.isClean {
		return entry.label, true
	}
	options, first, label := s.options, len(s.findings), entry.label
	s.options = Options{}
	s.scanQuoted(key, lex.Range{End: len(key)}, classify.Label{})
	isClean = len(s.findings) == first && s.remainingWork >= 0
	s.options, s.findings = options, s.findings[:first]
	// The scan can have replaced the entry.
	if entry.text == key {
		if entry.isClean = isClean; !isClean {
			*entry = labelEntry{}
		}
	}
	return label, isClean
}

var fieldNameBytes = lex.ParseByteSet("a-zA-Z_.-")

// GetFieldName returns a copy of name if it is a plain name, which cannot hold a value, or else nothing.
func (s *Scanner) GetFieldName(name string) string {
	const maxFieldNameBytes = 40
	if name == "" || len(name) > maxFieldNameBytes || !fieldNameBytes.ContainsAll(strings.TrimRight(name, "123")) {
		return ""
	}
	if _, isClean := s.classifyKey(name); !isClean {
		return ""
	}
	return s.lookUpLabel(name).text
}
