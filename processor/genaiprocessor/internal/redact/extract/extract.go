// Package extract pairs labels with values. It never decides whether a value is sensitive.
//
// On a tree, LabelTree gives each node its label. On text, an Extractor reads the syntax around an anchor,
// which is usually a term, and yields fields.
package extract

import (
	"maps"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
)

// Field is a range of text that is the value of a label.
type Field struct {
	lex.Range
	Label  classify.Label
	Syntax classify.Syntax
	// Name is the label as written, if there is one.
	Name string
}

// Context is the text that extractors read, and the receiver of their fields.
type Context struct {
	Text string
	// Classify returns the label of a key or phrase.
	Classify func(key string) classify.Label
	// Yield receives each field, and returns true if its value is sensitive.
	Yield func(Field) bool
	// Tree is scratch space for the literals in Text.
	Tree document.Tree

	// ReadBytes counts the bytes that extractors read beyond the bounded context of an anchor.
	ReadBytes int
	// HasSensitiveLabel is set when an anchor proves to be a label or a statement that can have sensitive values.
	HasSensitiveLabel bool

	// line caches the current anchor's line. tableEnd and literalEnd are the ends of the last ones that were read.
	line                 lex.Range
	tableEnd, literalEnd int
	// tableColumns has the columns of each CREATE TABLE statement so far.
	tableColumns map[string][]column
	labels       []classify.Label
}

// Reset prepares the context for text.
func (c *Context) Reset(text string) {
	c.Text, c.ReadBytes, c.line, c.tableEnd, c.literalEnd, c.tableColumns = text, 0, lex.Range{End: -1}, 0, 0, nil
}

// FindLine returns the line that contains offset. It is quick for offsets in the same line as the last one.
func (c *Context) FindLine(offset int) lex.Range {
	if offset < c.line.Start || offset > c.line.End {
		c.line = lex.FindLine(c.Text, offset)
		c.ReadBytes += c.line.End - c.line.Start
	}
	return c.line
}

// column is a label with its name as written.
type column struct {
	name  string
	label classify.Label
}

func (c *Context) newColumn(name string) column { return column{name, c.Classify(name)} }

func (c *Context) yield(under column, start, end int, syntax classify.Syntax) bool {
	c.ReadBytes += max(0, end-start)
	return start < end && under.label.Kind != classify.KindNone &&
		c.Yield(Field{lex.Range{Start: start, End: end}, under.label, syntax, under.name})
}

// Extractor reads the text around each match of one of its anchors.
type Extractor struct {
	Anchors []prefilter.Pattern
	// Extract receives the offset of an anchor, and returns the offset before which later anchors need no check.
	Extract func(c *Context, offset int) (resumeOffset int)
	// IsLabel marks the extractors of terms, which share one resume offset.
	IsLabel bool
}

// NewExtractors returns the extractors of the built-in terms, of configuredKeys, and of commands and statements.
func NewExtractors(configuredKeys []string) []Extractor {
	return slices.Concat(newLabelExtractors(configuredKeys), newCommandExtractors(), newSQLExtractors(),
		newManifestExtractors(), newContactExtractors())
}

// shortStemBytes is the length up to which a stem must end a word, since it is common inside other words.
const shortStemBytes = 4

// stemSet maps the text that anchors a label to the bytes that can follow it. A dash in a stem is any separator.
type stemSet map[string]*lex.ByteSet

func (s stemSet) addWord(stem string) {
	following := lex.AnyByte
	if len(stem) <= shortStemBytes {
		following = lex.Lowercase.Invert()
	}
	s[stem] = following.Union(s[stem])
}

// addTerm adds the stems of a term. A phrase needs none if one of its words is a term.
func (s stemSet) addTerm(term string, label classify.Label) {
	words, joined := strings.Split(term, "-"), strings.ReplaceAll(term, "-", "")
	termIndex := slices.IndexFunc(words, func(word string) bool {
		own := classify.ClassifyLabel(word, nil)
		return own.IsSensitive() && !own.IsAmbiguousPersonal()
	})
	switch {
	case label.Kind == classify.KindSignature:
		s[term] = lex.ParseByteSet("=").Union(s[term])
	case label.IsAmbiguousPersonal() && label.Confidence == classify.ConfidenceMinimal:
		// Words such as "user" are too common in text, and count only as keys and column names.
	case label.IsAmbiguousPersonal() && len(words) == 1:
		// These are common in prose, so a space must precede an operator, a gap or "is".
		s[term], s[term+" "], s[term+" is"] = lex.ParseByteSet(":=\"'<>*,;|\t\r\n"), lex.ParseByteSet(" =:|\xe2"),
			lex.Blanks
	case termIndex < 0:
		s.addWord(term)
		s.addWord(joined)
	case len(words) == 1 || len(words[termIndex]) <= shortStemBytes && termIndex < len(words)-1:
		s.addWord(joined)
	}
}

func newLabelExtractors(configuredKeys []string) (extractors []Extractor) {
	stems := stemSet{}
	for term, label := range classify.Terms() {
		stems.addTerm(term, label)
	}
	stems.addWord("sessionid")
	for _, key := range configuredKeys {
		words := classify.SplitWords(key)
		stems.addWord(words[len(words)-1])
	}
	wordSeparators := lex.ParseByteSet(" _.'-")
	for _, stem := range slices.Sorted(maps.Keys(stems)) {
		if singular := stems[stem[:len(stem)-1]]; singular != nil && *singular == *lex.AnyByte {
			continue
		}
		anchor := prefilter.NewCaseInsensitivePattern(stem)
		for i := range anchor {
			if stem[i] == '-' {
				anchor[i] = wordSeparators
			}
		}
		if *stems[stem] != *lex.AnyByte {
			anchor = append(anchor, stems[stem])
		}
		stem, _, _ = strings.Cut(stem, " ")
		extractors = append(extractors, Extractor{
			Anchors: []prefilter.Pattern{anchor},
			Extract: func(c *Context, offset int) int { return c.extractLabel(offset, offset+len(stem)) },
			IsLabel: true,
		})
	}
	return extractors
}
