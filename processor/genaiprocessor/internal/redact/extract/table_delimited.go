package extract

import (
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// extractDelimitedTable yields the rows below header, if it is the header of CSV, TSV, Markdown or a drawn table.
func (c *Context) extractDelimitedTable(header lex.Range) bool {
	text := c.Text
	index := slices.IndexFunc(delimiters,
		func(delimiter string) bool { return strings.Contains(header.Slice(text), delimiter) })
	if index < 0 {
		return false
	}
	delimiter := delimiters[index]
	// The table can be inside a string, or follow a caption or a tag.
	line := header.Slice(text)
	if firstCell, _, _ := strings.Cut(line, delimiter); strings.Count(line, `"`) == 1 {
		header.Start += strings.IndexByte(line, '"') + 1
		text = text[:lex.FindClosingQuote(text, header.Start-1)]
	} else if caption := strings.LastIndexAny(firstCell, ":>"); caption >= 0 {
		header.Start = lex.Skip(text, header.Start+caption+1, spaces)
	}
	if header.End > len(text) {
		return false
	}
	next, _ := lex.NextLine(text, header)
	isUnderlined := isRule(next.Slice(text))
	if !isUnderlined && !strings.Contains(next.Slice(text), delimiter) {
		return false
	}
	cells, _ := splitRow(text, header, delimiter, nil)
	// A first cell that the next line repeats is a line prefix.
	hasPrefix := !cells[0].IsEmpty() && len(cells) > 1 &&
		lex.HasPrefixAt(text, next.Start, text[header.Start:cells[0].End+1])
	if hasPrefix || !isUnderlined &&
		(len(cells) < 2 || isListInCode(text, header, cells, delimiter) ||
			c.continuesTable(header, delimiter, len(cells))) {
		return false
	}
	columns := c.newColumns(cells)
	if columns == nil {
		return false
	}
	const maxMalformedRows = 3
	end, malformedCount := header.End, 0
	for line, hasLine := next, next.Start < len(text); hasLine &&
		!line.IsEmpty(); line, hasLine = lex.NextLine(text, line) {
		if isRule(line.Slice(text)) {
			continue
		}
		// rich draws a header's borders heavier than a row's.
		rowDelimiter := delimiter
		if (delimiter == "┃" || delimiter == "┆") && !strings.Contains(line.Slice(text), delimiter) {
			rowDelimiter = "│"
		}
		if cells, line.End = splitRow(text, line, rowDelimiter, cells[:0]); len(cells) == len(columns) {
			c.yieldRow(columns, cells)
			end, malformedCount = line.End, 0
		} else if malformedCount++; malformedCount > maxMalformedRows {
			break
		}
		c.ReadBytes += line.End - line.Start
	}
	c.tableEnd = end
	return end > header.End
}

// isListInCode distinguishes source code and prose from a header. They are indented, end in punctuation, or have
// phrases.
func isListInCode(text string, line lex.Range, cells []cell, delimiter string) bool {
	if delimiter != "," && delimiter != ";" {
		return cells[len(cells)-2].IsEmpty() && delimiter == "\t"
	}
	hasPhrase := slices.ContainsFunc(cells, func(c cell) bool {
		return !c.isQuoted && lex.ByteAt(text, c.Start-1) == ' ' && strings.Contains(c.Slice(text), " ") &&
			lex.Lowercase[text[c.Start]]
	})
	return hasPhrase || lex.Blanks[lex.ByteAt(text, line.Start)] || lex.IsOneOf(lex.ByteAt(text, line.End-1), ",;.?")
}

// continuesTable reports whether the line above is a row of the same table, so that line is not its header.
func (c *Context) continuesTable(line lex.Range, delimiter string, cellCount int) bool {
	previous, hasPrevious := lex.PreviousLine(c.Text, c.FindLine(line.Start))
	cells, _ := splitRow(c.Text[:previous.End], previous, delimiter, nil)
	return hasPrevious && len(cells) == cellCount
}

// splitRow appends the cells of line. A quoted cell can extend the row past the line, so it also returns the row's end.
func splitRow(text string, line lex.Range, delimiter string, cells []cell) (_ []cell, end int) {
	isDrawn := len(delimiter) > 1 || delimiter == "|"
	for start := line.Start; start <= line.End; start += len(delimiter) {
		first := lex.Skip(text[:line.End], start, spaces)
		if closing := findCSVQuote(text, first, delimiter); closing > first && !isDrawn {
			cells = append(cells, cell{lex.Range{Start: first + 1, End: closing}, true})
			if start = closing + 1; closing >= line.End {
				line.End = lex.FindLine(text, closing).End
			}
			continue
		}
		length := indexUnescaped(text[start:line.End], delimiter)
		content := lex.Range{Start: start, End: start + length}.Trim(text, cellPadding).Trim(text, cellDecoration)
		if value := content.Slice(text); len(value) > 1 && lex.Quotes[value[0]] && value[len(value)-1] == value[0] {
			content = lex.Range{Start: content.Start + 1, End: content.End - 1}
		}
		cells, start = append(cells, cell{Range: content}), start+length
	}
	return cells, line.End
}

var spaces = lex.ParseByteSet(" ")

// findCSVQuote returns the offset of the quote that closes a cell that opens at offset open, or 0.
func findCSVQuote(text string, open int, delimiter string) int {
	if lex.ByteAt(text, open) != '"' {
		return 0
	}
	for end := lex.IndexFrom(text, open+1, '"'); end < len(text); end = lex.IndexFrom(text, end+2, '"') {
		if next := lex.ByteAt(text, end+1); next != '"' {
			if lex.LineEnds[next] || lex.HasPrefixAt(text, end+1, delimiter) {
				return end
			}
			break
		}
	}
	return 0
}

// indexUnescaped returns the index of the first delimiter that no backslash precedes, or len(text).
func indexUnescaped(text, delimiter string) int {
	for offset := 0; ; offset++ {
		index := strings.Index(text[offset:], delimiter)
		if index < 0 {
			return len(text)
		}
		if offset += index; delimiter != "|" || lex.ByteAt(text, offset-1) != '\\' {
			return offset
		}
	}
}
