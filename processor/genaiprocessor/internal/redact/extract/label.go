package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var (
	labelClosers  = lex.ParseByteSet("\"'`]*?")
	labelSuffixes = rules.GetWords("label_suffixes")
)

// textLabel is a word or dotted name that contains a term.
type textLabel struct {
	lex.Range
	// after is the offset past the quotes, brackets or emphasis that close the label.
	after int
	column
}

// extractLabel reads the label around the stem at [stemStart, stemEnd), and tries each syntax that can link it to a
// value.
func (c *Context) extractLabel(stemStart, stemEnd int) int {
	const maxLabelBytes = 96
	text := c.Text
	l := textLabel{
		Start: lex.SkipWordBack(text, stemStart, lex.DottedName, maxLabelBytes), End: stemEnd,
	}
	if text[l.Start] == '-' && l.Start < stemStart && lex.ByteAt(text, l.Start-1) == '\n' && text[l.Start+1] != '-' {
		l.Start++ // The first column of a diff.
	}
	if !lex.IsWide(text, stemStart) {
		l.End = lex.SkipWord(text, stemEnd, lex.DottedName, maxLabelBytes)
	}
	for l.End > stemEnd && text[l.End-1] == '.' {
		l.End--
	}
	// "Passport number" is one label.
	if end := lex.SkipAtMost(text, l.End+1, lex.Letters, 8); lex.ByteAt(text, l.End) == ' ' && text[l.Start] != '-' &&
		!lex.WordBytes[lex.ByteAt(text, end)] && labelSuffixes.Contains(lex.SliceAfter(text, l.End+1, end-l.End-1)) {
		l.End = end
	}
	if l.column = c.classifyPhrase(l, l.End); l.label.Kind == classify.KindNone {
		return l.End
	}
	l.after = lex.SkipAtMost(text, skipVisibility(text, l.End), labelClosers, 4)
	l.after = lex.SkipAny(text, l.after, "」", "】", "</b>", "</strong>", "</label>", "</span>", "%5D", "%5d")
	next := lex.SkipAtMost(text, l.after, lex.Blanks, 64)
	isAssignment := skipOperator(text, next) > next
	isCell := !isAssignment && c.mayBeCell(l, next)
	c.HasSensitiveLabel = isCell || l.label.Confidence > classify.ConfidenceLow ||
		isAssignment && !l.label.IsAmbiguousPersonal()
	if isAssignment {
		if !c.extractAssignment(l, next, false) {
			c.extractSiblingValue(l)
		}
		return l.End
	}
	_ = c.extractMarkup(l) || c.extractSeries(l) || c.extractValidationInput(l) || isCell && c.extractTable(l, next) ||
		c.extractArgument(l, next) || c.extractNextElement(l) || c.extractSiblingValue(l) || c.extractProse(l)
	return l.End
}

var phpClassBytes = lex.ParseByteSet(`a-zA-Z0-9_":\`)

// skipVisibility advances over what PHP prints after the name of a property: [password:User:private].
func skipVisibility(text string, offset int) int {
	if lex.SkipAny(text, offset, ":", `":`) > offset {
		end := lex.SkipAtMost(text, offset, phpClassBytes, 128)
		if strings.HasSuffix(text[offset:end], ":private") || strings.HasSuffix(text[offset:end], ":protected") {
			return end
		}
	}
	return offset
}

// classifyPhrase classifies a label together with up to three words before it, and the text after it up to end.
func (c *Context) classifyPhrase(l textLabel, end int) column {
	text, start := c.Text, l.Start
	for range classify.MaxPhraseWords - 1 {
		before := lex.ByteAt(text, start-1)
		if text[l.Start] == '-' || before != ' ' && (before != '\'' || !lex.Letters[lex.ByteAt(text, start-2)]) {
			break
		}
		wordStart := lex.SkipWordBack(text, start-1, lex.Letters, 20)
		if wordStart == start-1 {
			break
		}
		start = wordStart
	}
	return column{l.Slice(text), c.Classify(text[start:end])}
}

// skipOperator advances over an operator that assigns or compares a value.
func skipOperator(text string, offset int) int {
	switch next := lex.ByteAt(text, offset+1); lex.ByteAt(text, offset) {
	case ':':
		if next == ':' || lex.HasPrefixAt(text, offset, "://") {
			return offset
		}
		if next == '-' && lex.ByteAt(text, lex.SkipBack(text, offset, lex.WordBytes, 64)-1) == '{' {
			return offset + 2 // The shell's ${NAME:-default}.
		}
		return lex.SkipAny(text, offset+1, "=")
	case '=':
		return lex.SkipAny(text, offset+1, ">", "==", "=")
	}
	return lex.SkipAny(text, offset, "：", "＝", "?=", "-> ", "→", "<- ")
}

// startsEntry reports whether only indentation, punctuation or a line prefix precedes the label on its line.
func (c *Context) startsEntry(l textLabel) bool {
	start := lex.SkipBack(c.Text, l.Start, lex.Blanks, 256)
	if start == l.Start {
		return !lex.IsOneOf(lex.ByteAt(c.Text, start-1), "(,{")
	}
	before := lex.ByteAt(c.Text, start-1)
	return l.Start-start > 1 || c.Text[start] == '\t' || !lex.Letters[before] && !lex.IsOneOf(before, "(,{.") ||
		before == 'Z' || strings.HasSuffix(c.Text[:start], "export")
}

// isInPersonalRecord reports whether the text near offset has another label that describes a person.
func (c *Context) isInPersonalRecord(offset int) bool {
	const maxDistanceBytes = 200
	near := strings.ToLower(c.Text[max(0, offset-maxDistanceBytes):min(len(c.Text), offset+maxDistanceBytes)])
	for _, word := range [...]string{"email", "e-mail", "phone", "birth", "address", "ssn"} {
		if strings.Contains(near, word) {
			return true
		}
	}
	return false
}
