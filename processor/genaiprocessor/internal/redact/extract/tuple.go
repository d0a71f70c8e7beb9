package extract

import (
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

var betweenTuples = lex.ParseByteSet(" \t\r\n,[")

// readTuple appends the elements of the parenthesized or bracketed list at offset open, in SQL or source code, and
// returns the offset after it. An element with a string, such as crypt('x'), is represented by its first string.
func (c *Context) readTuple(open int, cells []cell) (_ []cell, end int) {
	text := c.Text
	current, depth := cell{Start: open + 1}, 0
	for end = open + 1; end < len(text); end++ {
		switch b := text[end]; b {
		case '\'', '"', '`':
			closing := lex.FindClosingQuote(text, end)
			for lex.ByteAt(text, closing+1) == b {
				closing = lex.FindClosingQuote(text, closing+1)
			}
			if !current.isQuoted && skipWrapper(text, lex.Skip(text, current.Start, lex.Whitespace)) == end {
				current = cell{lex.Range{Start: end + 1, End: closing}, true}
			}
			end = closing
		case '(', '[', '{':
			depth++
		case ')', ']', '}', ',':
			if depth > 0 {
				if b != ',' {
					depth--
				}
				continue
			}
			if !current.isQuoted {
				current.Range = lex.Range{Start: current.Start, End: end}.Trim(text, lex.Whitespace)
			}
			if cells, current = append(cells, current), (cell{Start: end + 1}); b != ',' {
				c.ReadBytes += end - open
				return cells, end + 1
			}
		}
	}
	c.ReadBytes += len(text) - open
	if current.isQuoted {
		cells = append(cells, current)
	}
	return cells, len(text)
}

// extractTuples yields the strings and numbers of the consecutive tuples from offset on, and returns their end.
func (c *Context) extractTuples(columns []column, offset int) (end int) {
	var cells []cell
	for end = offset; ; {
		offset = lex.Skip(c.Text, end, betweenTuples)
		if lex.HasPrefixAt(c.Text, offset, "--") {
			offset = lex.Skip(c.Text, lex.IndexFrom(c.Text, offset, '\n'), betweenTuples)
		}
		if lex.ByteAt(c.Text, offset) != '(' {
			if offset = lex.SkipBack(c.Text, offset, lex.Whitespace, offset-end) - 1; offset < end ||
				c.Text[offset] != '[' {
				return end
			}
		}
		cells, end = c.readTuple(offset, cells[:0])
		for i := range min(len(cells), len(columns)) {
			if cells[i].isQuoted || lex.Digits.ContainsAll(cells[i].Slice(c.Text)) {
				c.yield(columns[i], cells[i].Start, cells[i].End, classify.SyntaxLiteral)
			}
		}
	}
}

// extractTupleTable yields the rows below a line that is a tuple or list of quoted column names.
func (c *Context) extractTupleTable(l textLabel, line lex.Range) bool {
	if !lex.Quotes[lex.ByteAt(c.Text, l.End)] || !lex.IsOneOf(c.Text[line.Start], "([") {
		return false
	}
	header, end := c.readTuple(line.Start, nil)
	columns := c.newColumns(header)
	if columns == nil || end != line.End {
		return false
	}
	c.tableEnd = c.extractTuples(columns, end)
	return c.tableEnd > end
}
