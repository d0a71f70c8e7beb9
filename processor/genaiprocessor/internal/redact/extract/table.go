package extract

import (
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

const maxHeaderBytes, maxColumnNameBytes = 16384, 64

var (
	drawnDelimiters = []string{"|", "│", "┃", "║", "┆"}
	delimiters      = slices.Concat([]string{"\t"}, drawnDelimiters, []string{",", ";"})
	// ruleBytes make up the lines that a table is drawn with. The high bytes are those of the box-drawing characters.
	ruleBytes        = lex.ParseByteSet(" \t+=:|*_\xe2\x80-\xbf-")
	headingWordBytes = lex.ParseByteSet("a-zA-Z0-9()#")
	cellPadding      = lex.ParseByteSet(" \t\r")
	cellDecoration   = lex.ParseByteSet("`*")
	columnNameBytes  = lex.ParseByteSet("a-zA-Z0-9 _./#()?\x80-\xff-")
)

// cell is the content of a table's cell or of a tuple's element.
type cell struct {
	lex.Range
	isQuoted bool
}

// newColumns classifies a header's cells. It returns nil if they are not all column names, or none is sensitive.
func (c *Context) newColumns(header []cell) []column {
	columns := make([]column, len(header))
	for i := range header {
		name := header[i].Slice(c.Text)
		isValue := name != "" && (len(name) > 6 && lex.Digits.Count(name) > 0 && !strings.Contains(name, " ") &&
			classify.IsRandom(name) ||
			lex.Digits.ContainsAll(name) || strings.Count(name, " ") > 4)
		isCode := strings.Count(name, "(") != strings.Count(name, ")") ||
			strings.Contains(name, "_") && (strings.Contains(name, " ") || isMangledName(name))
		if len(name) > maxColumnNameBytes || !columnNameBytes.ContainsAll(name) || isValue || isCode {
			return nil
		}
		columns[i] = c.newColumn(name)
	}
	return finishColumns(columns)
}

// isMangledName recognizes an identifier such as XXH3_64bits_withSecret, which mixes digits and case styles.
func isMangledName(name string) bool {
	return lex.Digits.Count(name) > 1 && lex.Uppercase.Count(name) > 2 && lex.Lowercase.Count(name) > 2
}

// finishColumns resolves ambiguous labels by the other columns. It returns nil if no column is sensitive.
func finishColumns(columns []column) []column {
	if slices.ContainsFunc(columns, func(other column) bool { return other.label.IndicatesPerson() }) {
		for i := range columns {
			columns[i].label = columns[i].label.InPersonalRecord()
		}
	}
	if !slices.ContainsFunc(columns, func(other column) bool { return other.label.IsSensitive() }) {
		return nil
	}
	return columns
}

func (c *Context) yieldRow(columns []column, cells []cell) {
	for i := 0; i < len(cells) && len(cells) == len(columns); i++ {
		c.yield(columns[i], cells[i].Start, cells[i].End, classify.SyntaxLiteral)
	}
}

// mayBeCell reports whether a delimiter, a gap or the end of the line follows the label, or its next word,
// or whether a gap precedes it.
func (c *Context) mayBeCell(l textLabel, next int) bool {
	text := c.Text
	endsCell := func(end int) bool {
		next := lex.SkipAtMost(text, end, lex.Blanks, 2)
		return next > end+1 || lex.ByteAt(text, end) == '\t' || lex.IsOneOf(lex.ByteAt(text, next), "\r\n") ||
			lex.SkipAny(text, next, delimiters...) > next
	}
	return endsCell(l.after) || lex.HasPrefixAt(text, l.Start-2, "  ") || lex.ByteAt(text, l.after) == ')' ||
		l.label.Confidence > classify.ConfidenceLow && endsCell(lex.SkipAtMost(text, next, headingWordBytes, 16))
}

// extractTable handles a label that is a cell: of a header, with its values below, or of a row, with its value beside
// it.
func (c *Context) extractTable(l textLabel, next int) bool {
	line := c.FindLine(l.Start)
	if line.End-line.Start > maxHeaderBytes {
		return false
	}
	if c.extractNextCell(l, next, line) {
		return true
	}
	if line.Start < c.tableEnd {
		return false
	}
	c.ReadBytes += line.End - line.Start
	if c.extractTupleTable(l, line) || c.extractDelimitedTable(line) || c.extractAlignedTable(line) {
		return true
	}
	c.tableEnd = line.End
	return false
}

// extractNextCell yields the x of "| password | x |", and of "password   x" in a list of settings.
// It returns true if that is sensitive, so that line is not a header.
func (c *Context) extractNextCell(l textLabel, next int, line lex.Range) bool {
	text := c.Text
	start := lex.SkipAny(text, next, drawnDelimiters...)
	isDelimited := start > next || lex.ByteAt(text, l.after) == '\t'
	if separator := lex.SliceAfter(text, next, 1); (separator == "," || separator == ";") && l.Start == line.Start {
		start, isDelimited = next+1, strings.Count(line.Slice(text), separator) == 1
	}
	if !isDelimited && (next < l.after+2 || !c.startsEntry(l)) || start >= line.End {
		return false
	}
	start = lex.Skip(text, start, lex.Blanks)
	// The next cell of a header is another label.
	word := text[start:lex.SkipAtMost(text, start, lex.DottedName, maxColumnNameBytes)]
	if lex.Digits.Count(word) < 2 && (c.Classify(word).Kind != classify.KindNone || l.label.Kind > classify.KindEmail) {
		return false
	}
	if !c.extractValue(newValueContext(l.column, classify.SyntaxExpression, classify.SyntaxExpression), start) {
		return false
	}
	// A transposed table has one more value in each further cell.
	if line.Start >= c.tableEnd && lex.Skip(text, line.Start, ruleBytes) == l.Start && l.label.Kind.IsCredential() {
		for _, value := range splitAligned(text, lex.Range{Start: start, End: line.End}, 1, nil) {
			isCell := lex.HasPrefixAt(text, value.Start-2, "  ") || !lex.Alphanumerics[lex.ByteAt(text, value.Start-2)]
			if value.Start > start && isCell &&
				classify.HasPasswordComplexity(value.Slice(text), classify.SyntaxProse) {
				c.yield(l.column, value.Start, value.End, classify.SyntaxProse)
			}
		}
	}
	return true
}

func isRule(line string) bool {
	return ruleBytes.ContainsAll(line) && (strings.ContainsAny(line, "-=─━═") && len(line) > 2)
}
