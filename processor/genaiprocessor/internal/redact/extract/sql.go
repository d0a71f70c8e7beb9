package extract

import (
	"slices"
	"strconv"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
)

const maxParameters = 1024

var (
	identifierQuotes = lex.ParseByteSet("\"'`[] \t\r\n")
	tableNameBytes   = lex.ParseByteSet("a-zA-Z0-9_.\"`[]")
	comparisonBytes  = lex.ParseByteSet(" \t=<>!(\"`]")
	sqlVerbs         = []string{"insert into ", "replace into ", "update ", "select ", "delete from "}
)

func newSQLExtractors() []Extractor {
	newExtractor := func(extract func(*Context, int) int, keywords ...string) (e Extractor) {
		for _, keyword := range keywords {
			e.Anchors = append(e.Anchors, prefilter.NewLiteralPattern(keyword),
				prefilter.NewLiteralPattern(strings.ToUpper(keyword)))
		}
		e.Extract = extract
		return e
	}
	return []Extractor{
		newExtractor((*Context).recordTableColumns, "create table "),
		newExtractor((*Context).extractInsert, "insert into ", "replace into ", "or ignore into "),
		{
			Anchors: []prefilter.Pattern{prefilter.NewCaseInsensitivePattern(") from stdin;")},
			Extract: (*Context).extractCopy,
		},
		newExtractor((*Context).extractParameters, sqlVerbs...),
	}
}

// readTableName returns the unqualified, lowercase name at offset, and the offset of the next token.
func readTableName(text string, offset int) (name string, next int) {
	end := lex.SkipAtMost(text, offset, tableNameBytes, 256)
	name = text[offset:end]
	name = strings.ToLower(strings.Trim(name[strings.LastIndexByte(name, '.')+1:], "\"`[]"))
	return name, lex.Skip(text, end, lex.Whitespace)
}

// readColumns classifies the first word of each element of the list at offset open, and returns the offset after it.
func (c *Context) readColumns(open int) (columns []column, end int) {
	if lex.ByteAt(c.Text, open) != '(' {
		return nil, open
	}
	cells, end := c.readTuple(open, nil)
	for _, definition := range cells {
		name, _, _ := strings.Cut(definition.Trim(c.Text, identifierQuotes).Slice(c.Text), " ")
		columns = append(columns, c.newColumn(strings.TrimRight(name, "]")))
	}
	columns = finishColumns(columns)
	c.HasSensitiveLabel = c.HasSensitiveLabel || columns != nil
	return columns, end
}

func (c *Context) recordTableColumns(offset int) int {
	offset += len("create table ")
	if lex.HasPrefixFoldAt(c.Text, offset, "if not exists ") {
		offset += len("if not exists ")
	}
	name, open := readTableName(c.Text, offset)
	columns, end := c.readColumns(open)
	if columns != nil {
		if c.tableColumns == nil {
			c.tableColumns = map[string][]column{}
		}
		c.tableColumns[name] = columns
	}
	return end
}

// readInsertHead returns the columns of the INSERT statement at offset, and the offset after VALUES.
func (c *Context) readInsertHead(offset int) (columns []column, end int) {
	into := strings.Index(strings.ToLower(lex.SliceAfter(c.Text, offset, len("or ignore into "))), "into ")
	if into < 0 {
		return nil, offset
	}
	name, open := readTableName(c.Text, offset+into+len("into "))
	if columns, end = c.readColumns(open); end == open {
		columns = c.tableColumns[name]
	}
	if end = lex.Skip(c.Text, end, lex.Whitespace); !lex.HasPrefixFoldAt(c.Text, end, "values") {
		return nil, end
	}
	return columns, end + len("values")
}

func (c *Context) extractInsert(offset int) int {
	columns, end := c.readInsertHead(offset)
	if columns == nil {
		return end
	}
	return c.extractTuples(columns, end)
}

// extractCopy yields the tab-separated rows of COPY table (columns) FROM stdin. offset is the closing parenthesis.
func (c *Context) extractCopy(offset int) int {
	line := c.FindLine(offset)
	open := strings.LastIndexByte(c.Text[line.Start:offset], '(')
	if open < 0 {
		return offset
	}
	columns, _ := c.readColumns(line.Start + open)
	var cells []cell
	for hasLine := columns != nil; hasLine && line.Slice(c.Text) != `\.`; {
		line, hasLine = lex.NextLine(c.Text, line)
		cells, _ = splitRow(c.Text[:line.End], line, "\t", cells[:0])
		c.yieldRow(columns, cells)
	}
	c.tableEnd = line.End
	return line.End
}

// startsStatement reports whether text is a SQL statement that can have parameters.
func startsStatement(text string) bool {
	start := lex.Skip(text, 0, lex.Whitespace)
	return slices.ContainsFunc(sqlVerbs, func(verb string) bool { return lex.HasPrefixFoldAt(text, start, verb) })
}

// labelParameters returns the column of each parameter of the statement in r, and the end of the last parameter.
// The columns are nil if none is sensitive.
func (c *Context) labelParameters(statement lex.Range) (parameters []column, end int) {
	text := c.Text[:statement.End]
	insertColumns, valuesStart := c.readInsertHead(statement.Start)
	position, count := 0, 0
	for offset, depth := statement.Start, 0; offset < len(text); offset++ {
		index, next := count, offset+1
		switch b := text[offset]; {
		case b == '\'':
			offset = lex.FindClosingQuote(text, offset)
			continue
		case b == '(' && offset >= valuesStart:
			if depth++; depth == 1 {
				position = 0
			}
			continue
		case b == ')' && depth > 0:
			depth--
			continue
		case b == ',' && depth == 1:
			position++
			continue
		case b == '?' || b == '%' && lex.ByteAt(text, next) == 's':
			count++
		case lex.IsOneOf(b, "$:") && lex.Digits[lex.ByteAt(text, next)] && lex.IsOneOf(text[offset-1], " (,="):
			next = lex.SkipAtMost(text, next, lex.Digits, 4)
			number, _ := strconv.Atoi(text[offset+1 : next])
			index = number - 1
		default:
			continue
		}
		if index < 0 || index >= maxParameters {
			continue
		}
		parameters, end = append(parameters, make([]column, max(0, index+1-len(parameters)))...), next
		nameEnd := lex.SkipBack(text, offset, comparisonBytes, 8)
		if strings.Contains(text[nameEnd:offset], "=") {
			parameters[index] = c.newColumn(text[lex.SkipBack(text, nameEnd, lex.WordBytes,
				maxColumnNameBytes):nameEnd])
		} else if depth > 0 && position < len(insertColumns) {
			parameters[index] = insertColumns[position]
		}
	}
	c.ReadBytes += statement.End - statement.Start
	return finishColumns(parameters), end
}

// extractParameters yields the arguments that follow a prepared statement, as a driver's call or a log has them,
// and the rows that follow a query.
func (c *Context) extractParameters(offset int) int {
	const maxStatementBytes, maxGapBytes = 4096, 160
	text := c.Text
	statement := lex.Range{Start: offset, End: min(c.FindLine(offset).End, offset+maxStatementBytes)}
	if quote := lex.ByteAt(text, offset-1); lex.Quotes[quote] {
		statement.End = lex.FindClosingQuote(text[:min(len(text), offset+maxStatementBytes)], offset-1)
	}
	columns, end := c.labelParameters(statement)
	if end == 0 {
		columns, end = c.readSelectList(statement), statement.End
	}
	if columns == nil {
		return max(end, offset)
	}
	for limit := min(len(text), max(end, statement.End)+maxGapBytes); end < limit; end++ {
		switch {
		case lex.IsOneOf(text[end], "([") && lex.IsOneOf(lex.ByteAt(text, end+1), "'\"([0123456789"):
			c.extractTuples(columns, end)
			return end
		case text[end] == '$' && end > statement.End:
			// PostgreSQL logs "parameters: $1 = 'x'".
			numberEnd := lex.SkipAtMost(text, end+1, lex.Digits, 4)
			if number, _ := strconv.Atoi(text[end+1 : numberEnd]); number > 0 && number <= len(columns) &&
				lex.HasPrefixAt(text, numberEnd, " = '") {
				value := findQuotedValue(text, numberEnd+len(" = "))
				c.yield(columns[number-1], value.Start, value.End, classify.SyntaxLiteral)
				end, limit = value.End, min(len(text), value.End+maxGapBytes)
			}
		}
	}
	return offset
}

// readSelectList returns the columns that a SELECT statement names, or nil if none is sensitive.
func (c *Context) readSelectList(statement lex.Range) (columns []column) {
	list, isSelect := strings.CutPrefix(strings.ToLower(statement.Slice(c.Text)), "select ")
	list, _, hasFrom := strings.Cut(list, " from ")
	if !isSelect || !hasFrom {
		return nil
	}
	for name := range strings.SplitSeq(list, ",") {
		columns = append(columns, c.newColumn(name[strings.LastIndexAny(name, " .")+1:]))
	}
	return finishColumns(columns)
}
