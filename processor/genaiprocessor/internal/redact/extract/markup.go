package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

var (
	tagNameBytes           = lex.ParseByteSet("a-zA-Z0-9_.:-")
	unquotedAttributeBytes = lex.Whitespace.Invert()
	cellTags               = lex.NewWordSet("th td")
	// labelTags are the elements whose content labels the next element's.
	labelTags = lex.NewWordSet("th td dt key name label b strong span div")
)

// extractMarkup handles a label that is an element's name, an attribute's value or an element's content.
func (c *Context) extractMarkup(l textLabel) bool {
	const maxTagBytes = 1024
	text := c.Text
	if !lex.IsOneOf(lex.ByteAt(text, l.End), "<>\"' :") {
		return false
	}
	before := lex.SliceBefore(text, l.Start, maxTagBytes)
	open := lex.LastIndexByte(before, '<')
	if open < 0 {
		return false
	}
	isInsideTag := !strings.Contains(before[open:], ">")
	open += l.Start - len(before)
	nameEnd := lex.Skip(text, open+1, tagNameBytes)
	tagEnd := open + strings.IndexByte(lex.SliceAfter(text, open, 2*maxTagBytes), '>')
	switch {
	case nameEnd == open+1 || tagEnd < open:
		return lex.HasPrefixAt(text, open, "</") && isInsideTag
	case isInsideTag && (nameEnd >= l.End || lex.Quotes[text[l.End]]):
		for _, attribute := range [...]string{" value=", " content=", " default="} {
			if index := strings.Index(text[open:tagEnd], attribute); index >= 0 {
				start := open + index + len(attribute)
				value := lex.Range{Start: start, End: lex.Skip(text[:tagEnd], start, unquotedAttributeBytes)}
				if lex.Quotes[text[start]] {
					value = findQuotedValue(text, start)
				}
				return c.yield(l.column, value.Start, value.End, classify.SyntaxLiteral)
			}
		}
		// A label in an attribute applies to the content of a configuration element, not of a form's caption.
		if nameEnd < l.End && labelTags.Contains(text[open+1:nameEnd]) || text[tagEnd-1] == '/' {
			return true
		}
		content := findElementContent(text, tagEnd+1, true)
		next := lex.Skip(text, content.End, lex.Whitespace)
		isClosed := lex.SkipAny(text, next, "</", "]]>") > next
		// Only a <value> child holds the value of its parent.
		nested := text[tagEnd+1 : content.Start]
		isOwnContent := !strings.Contains(nested, "<") || strings.Contains(nested, "<value") ||
			strings.Contains(nested, "<![")
		return isClosed && isOwnContent && c.yield(l.column, content.Start, content.End, classify.SyntaxLiteral) ||
			nameEnd >= l.End
	case isInsideTag || l.Start-tagEnd > 48:
		return false
	}
	closing := lex.SkipAtMost(text, lex.SkipAny(text, l.End, ":"), lex.Whitespace, 64)
	if !lex.HasPrefixAt(text, closing, "</") || !labelTags.Contains(text[open+1:nameEnd]) {
		return false
	}
	if c.extractHTMLTable(open) {
		return true
	}
	content := findElementContent(text, closing, false)
	syntax := classify.SyntaxLiteral
	if tag := strings.ToLower(text[open+1 : nameEnd]); tag != "key" && tag != "name" && tag != "th" {
		syntax = classify.SyntaxExpression
	}
	// Only an inline caption has its value outside an element.
	between := text[closing:content.Start]
	if (strings.Count(between, "<") > 1 || syntax == classify.SyntaxExpression) && !strings.Contains(between, "</tr") &&
		!strings.Contains(between, "</prop") {
		c.yield(l.column, content.Start, content.End, syntax)
	}
	return true
}

// findElementContent returns the text of the element that is open at offset, or else of the next element.
// It advances over a few nested tags.
func findElementContent(text string, offset int, isOpen bool) lex.Range {
	const maxSkippedTags = 5
	for range maxSkippedTags {
		offset = min(len(text), lex.Skip(text, offset, lex.Whitespace))
		if content, isCDATA := strings.CutPrefix(text[offset:], "<![CDATA["); isCDATA {
			content, _, _ = strings.Cut(content, "]]>")
			return lex.Range{Start: offset + len("<![CDATA["), End: offset + len("<![CDATA[") + len(content)}
		}
		isClosingTag := lex.HasPrefixAt(text, offset, "</")
		if lex.ByteAt(text, offset) != '<' || isOpen && isClosingTag {
			break
		}
		offset, isOpen = min(len(text), lex.IndexFrom(text, offset, '>')+1), !isClosingTag
	}
	return lex.Range{Start: offset, End: lex.IndexFrom(text, offset, '<')}.Trim(text, lex.Whitespace)
}

// extractHTMLTable yields the cells below a header row that contains offset. It returns false for another row.
func (c *Context) extractHTMLTable(offset int) bool {
	text := c.Text
	if offset < c.tableEnd {
		return false
	}
	rowStart := offset
	for !lex.HasPrefixFoldAt(text, rowStart, "<tr") {
		rowStart = strings.LastIndexByte(text[:rowStart], '<')
		if rowStart < max(0, offset-maxHeaderBytes) || lex.HasPrefixFoldAt(text, rowStart, "</tr") {
			return false
		}
	}
	header, end := readHTMLRow(text, rowStart, nil)
	c.ReadBytes += end - rowStart
	columns := c.newColumns(header)
	row := strings.ToLower(text[rowStart:end])
	if columns == nil || strings.Contains(row, "<td") && (len(header) < 3 || strings.Contains(row, "<th")) {
		return false
	}
	for cells := header; end < len(text) && !lex.HasPrefixFoldAt(text, end, "</table"); {
		cells, end = readHTMLRow(text, end, cells[:0])
		c.yieldRow(columns, cells)
	}
	c.tableEnd = end
	return true
}

// readHTMLRow appends the cells of the row that starts at offset, and returns the start of the next row or </table>.
func readHTMLRow(text string, offset int, cells []cell) (_ []cell, end int) {
	for end = lex.IndexFrom(text, offset+1, '<'); end < len(text); end = lex.IndexFrom(text, end+1, '<') {
		name := text[end+1 : lex.Skip(text, end+1, tagNameBytes)]
		if strings.EqualFold(name, "tr") || lex.HasPrefixFoldAt(text, end, "</table") {
			break
		}
		if cellTags.Contains(name) {
			cells = append(cells, cell{Range: findElementContent(text, lex.IndexFrom(text, end, '>')+1, true)})
		}
	}
	return cells, end
}
