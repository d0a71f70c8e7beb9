// Package detect recognizes values by their shape and checksum: tokens, key blocks, addresses, numbers and names.
//
// A Detector needs no label. MatchLabeledValue applies the same shapes, more leniently, to a value under a label.
package detect

import (
	"slices"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
)

// Context is the text that detectors read, and the receiver of their findings.
type Context struct {
	Text string
	// Label is the label that the whole of Text is under.
	Label classify.Label
	// Classify returns the label of a key.
	Classify func(key string) classify.Label
	// Report receives each finding. It ignores an empty range.
	Report func(r lex.Range, rule string)
}

func (c *Context) report(start, end int, rule string) {
	c.Report(lex.Range{Start: start, End: end}, rule)
}

// Detector checks the text around each match of one of its anchors.
type Detector struct {
	Anchors []prefilter.Pattern
	// Check receives the offset of an anchor, and returns the offset before which later anchors need no check.
	Check func(c *Context, offset int) (resumeOffset int)
	// SpansStrings is true if a finding can continue across string literals, as a key does in source code.
	SpansStrings bool
}

// NewBuiltInDetectors returns the detectors of all built-in rules.
func NewBuiltInDetectors() []Detector {
	return slices.Concat(newTokenDetectors(), newKeyBlockDetectors(), newCredentialDetectors(),
		newNumberDetectors(), newNameDetectors(), newStreetDetectors())
}

// MatchLabeledValue returns the part of value that is a PIN or personal data of the label's kind, or an empty range.
// Unless syntax is SyntaxLiteral, value can extend past the data, to the end of its line.
func MatchLabeledValue(text string, value lex.Range, label classify.Label, syntax classify.Syntax) lex.Range {
	text = text[:value.End]
	switch label.Kind {
	case classify.KindEmail:
		return matchLabeledEmail(text, value.Start)
	case classify.KindPersonName:
		return matchLabeledName(text, value.Start, label.Confidence, syntax)
	case classify.KindStreetAddress:
		return matchLabeledStreet(text, value.Start, label.Confidence, syntax)
	case classify.KindBirthDate:
		return matchBirthDate(text, value.Start, syntax)
	default:
		return matchLabeledNumber(text, lex.SkipAny(text, value.Start, "tel:"), label)
	}
}
