package extract

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// alignedCell is a cell with the display columns that it occupies.
type alignedCell struct {
	cell
	left, right int
}

// splitAligned appends the runs of line that gaps of at least minGap spaces separate.
func splitAligned(text string, line lex.Range, minGap int, cells []alignedCell) []alignedCell {
	text = text[:line.End]
	gap, position := "  "[:minGap], 0
	for previousEnd := line.Start; ; {
		start := lex.Skip(text, previousEnd, spaces)
		if start == len(text) {
			return cells
		}
		content, _, _ := strings.Cut(text[start:], gap)
		content = strings.TrimRight(content, " ")
		left := position + start - previousEnd
		position, previousEnd = left+utf8.RuneCountInString(content), start+len(content)
		cells = append(cells, alignedCell{cell{Start: start, End: previousEnd}, left, position})
	}
}

// extractAlignedTable yields the rows below header, if spaces align its columns at their left or right edge,
// or if it is the only column.
func (c *Context) extractAlignedTable(header lex.Range) bool {
	text := c.Text
	next, hasNext := lex.NextLine(text, header)
	if !hasNext || !columnNameBytes.ContainsAll(header.Slice(text)) {
		return false
	}
	hasGap := strings.Contains(strings.TrimSpace(header.Slice(text)), "  ")
	if !hasGap && text[header.Start] != ' ' && strings.Count(strings.TrimSpace(header.Slice(text)), " ") > 2 {
		return false
	}
	firstLine := next
	next = skipIndexName(text, header, next)
	headings, isUnderlined := splitAligned(text, header, 2, nil), isRule(next.Slice(text))
	words := splitAligned(text, header, 1, nil)
	// pandas can separate headings by one space, which is then also how far apart the values are.
	minGap := 2
	if values := splitAligned(text, next, 1, nil); len(words) > len(headings) && len(words) > 1 &&
		len(values) >= len(words) &&
		countAligned(words, values) == len(words) &&
		(hasGap || len(values) == len(words)+1 && lex.Digits[text[values[0].Start]]) {
		headings, minGap = words, 1
	}
	cells := make([]cell, len(headings))
	for i := range headings {
		cells[i] = headings[i].cell
	}
	columns := c.newColumns(cells)
	// The fields of a struct are aligned too.
	if columns == nil || len(columns) == 2 && classify.IsDummyValue(columns[1].name) {
		return false
	}
	// A line below another with the same columns is a row.
	if previous, hasPrevious := lex.PreviousLine(text, header); hasPrevious && !isUnderlined && len(headings) > 1 &&
		!isRule(previous.Slice(text)) && countAligned(headings, splitAligned(text, previous, 2, nil)) == len(headings) {
		return false
	}
	// A single column is aligned only if an index precedes its values.
	if len(columns) == 1 && next == firstLine {
		return len(words) <= 3 && columns[0].label.Confidence >= classify.ConfidenceMedium &&
			c.extractSingleColumn(columns[0], header, isUnderlined)
	}
	end := header.End
	var values []alignedCell
	for line, hasLine := next, true; hasLine && !line.IsEmpty(); line, hasLine = lex.NextLine(text, line) {
		if c.ReadBytes += line.End - line.Start; isRule(line.Slice(text)) {
			continue
		}
		if values = splitAligned(text, line, minGap, values[:0]); countAligned(headings, values)*2 <= len(headings) {
			if values = splitAligned(text, line, 1, values[:0]); countAligned(headings, values)*2 <= len(headings) {
				break
			}
		}
		for _, value := range values {
			if index := slices.IndexFunc(headings, value.isAlignedWith); index >= 0 {
				syntax := classify.SyntaxConfig
				if columns[index].label.Kind.IsCredential() && !isUnderlined && len(headings) < 3 {
					syntax = classify.SyntaxExpression
				}
				c.yield(columns[index], value.Start, value.End, syntax)
			}
		}
		c.ReadBytes += len(values) * len(headings) / 8
		end = line.End
	}
	c.tableEnd = end
	return end > header.End
}

func (a alignedCell) isAlignedWith(b alignedCell) bool { return a.left == b.left || a.right == b.right }

func countAligned(headings, values []alignedCell) (count int) {
	for _, heading := range headings {
		for len(values) > 0 && values[0].right < heading.left {
			values = values[1:]
		}
		for i := 0; i < len(values) && values[i].left <= heading.right; i++ {
			if heading.isAlignedWith(values[i]) {
				count++
				break
			}
		}
	}
	return count
}

// extractSingleColumn yields the lines below a heading. A document's section also has a heading, so each line must be
// one value, after an optional row number, and must look like one.
func (c *Context) extractSingleColumn(under column, header lex.Range, isUnderlined bool) bool {
	text, end := c.Text, header.End
	syntax := classify.SyntaxProse
	if isUnderlined || under.label.Kind >= classify.KindPIN && under.label.Confidence == classify.ConfidenceHigh {
		syntax = classify.SyntaxExpression
	}
	for line, hasLine := lex.NextLine(text, header); hasLine &&
		!line.IsEmpty(); line, hasLine = lex.NextLine(text, line) {
		if isRule(line.Slice(text)) {
			continue
		}
		value := line.Trim(text, cellPadding)
		if numberEnd := lex.Skip(text, value.Start, lex.Digits); lex.HasPrefixAt(text, numberEnd, "  ") {
			value.Start = lex.Skip(text, numberEnd, spaces)
		}
		value = value.Trim(text, lex.Quotes)
		if under.label.Kind.IsCredential() && strings.ContainsAny(value.Slice(text), " ,") {
			break
		}
		if !c.yield(under, value.Start, value.End, syntax) && !isUnderlined {
			break
		}
		end = line.End
	}
	c.tableEnd = end
	return end > header.End
}
