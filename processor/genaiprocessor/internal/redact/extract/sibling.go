package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var (
	inputMethods   = rules.GetWords("input_methods")
	labelPathBytes = lex.ParseByteSet("a-zA-Z0-9_./#\"'[]-")
	nameOperators  = lex.ParseByteSet(" \t:=\"'(")
)

// passwordCalls take a password as the argument at an index, under no label.
var passwordCalls = map[string]int{
	".login(": 1, ".getConnection(": 2, "BasicAuth(": 1, "DigestAuth(": 1, "NetworkCredential(": 1,
	"bcrypt.hash(": 0, "bcrypt.hashSync(": 0, "bcrypt.hashpw(": 0,
}

// extractCallArgument yields the string at index among the arguments that open at offset open.
func (c *Context) extractCallArgument(under column, open, index int) {
	cells, _ := c.readTuple(open, nil)
	if index < len(cells) && cells[index].isQuoted {
		c.yield(under, cells[index].Start, cells[index].End, classify.SyntaxExpression)
	}
}

// extractArgument yields the argument of a setter, and the argument after a quoted label: define("DB_PASSWORD", "x").
func (c *Context) extractArgument(l textLabel, next int) bool {
	text := c.Text
	isQuoted := l.after > l.End && lex.Quotes[text[l.End]]
	switch {
	case lex.ByteAt(text, l.End) == '(' && lex.Quotes[lex.ByteAt(text, l.End+1)]:
		if words := classify.SplitWords(l.name); words[0] != "get" && l.label.Confidence == classify.ConfidenceHigh {
			c.extractCallArgument(l.column, l.End, 0)
		}
		return true
	case !isQuoted:
		// A constant or a Ruby symbol names the next argument: setopt(handle, CURLOPT_USERPWD, "x"), [:password, "x"].
		isConstant := lex.Lowercase.Count(l.name) == 0 || lex.HasPrefixAt(text, l.Start-2, "[:")
		return isConstant && l.label.Confidence == classify.ConfidenceHigh && lex.HasPrefixAt(text, l.End, `, "`) &&
			c.extractValue(newValueContext(l.column, classify.SyntaxExpression, classify.SyntaxExpression),
				l.End+len(", "))
	case lex.HasPrefixAt(text, next, ";s:"):
		return c.extractValue(newValueContext(l.column, classify.SyntaxProse, classify.SyntaxLiteral), next+1)
	case lex.HasPrefixAt(text, next, ")."):
		method := text[next+2 : lex.SkipAtMost(text, next+2, lex.WordBytes, 24)]
		if open := next + 2 + len(method); inputMethods.Contains(method) && lex.ByteAt(text, open) == '(' {
			c.extractCallArgument(l.column, open, 0)
			return true
		}
	case lex.ByteAt(text, next) == ',':
		// The label must be the first argument or a flag, or it is an entry in a list of labels.
		open := lex.SkipBack(text, l.Start, labelPathBytes, 64)
		isFirst := strings.Contains(text[open:l.Start], "[") ||
			lex.IsOneOf(lex.ByteAt(text, lex.SkipBack(text, open, lex.Whitespace, 64)-1), "({")
		start := skipWrapper(text, min(len(text)-1, lex.SkipAtMost(text, next+1, lex.Whitespace, 64)))
		isCertain := l.label.Kind != classify.KindPassword || l.label.Confidence == classify.ConfidenceHigh
		if lex.Quotes[text[start]] && isCertain && (isFirst || text[l.Start] == '-') {
			value := findQuotedValue(text, start)
			if c.yield(l.column, value.Start, value.End, classify.SyntaxExpression) {
				return true
			}
		}
	}
	return c.extractAlternative(newValueContext(l.column, classify.SyntaxExpression, classify.SyntaxExpression),
		l.after)
}

// extractNextElement yields the element after a label in a flat list of labels and values, as Redis prints a hash, or
// after a flag in an unquoted list of arguments.
func (c *Context) extractNextElement(l textLabel) bool {
	text := c.Text
	start := lex.SkipAny(text, l.after, ", ", ",", "\n")
	if start == l.after || !l.label.Kind.IsCredential() || l.label.Confidence < classify.ConfidenceMedium {
		return false
	}
	if strings.HasPrefix(l.name, "--") && l.after == l.End && text[l.End] == ',' {
		return c.extractValue(newValueContext(l.column, classify.SyntaxProse, classify.SyntaxProse), start)
	}
	if number := lex.Skip(text, lex.SkipAtMost(text, start, spaces, 8), lex.Digits); number > start {
		start = lex.SkipAny(text, number, ") ")
	}
	if lex.ByteAt(text, l.Start-1) != '"' || l.after != l.End+1 || lex.ByteAt(text, start) != '"' {
		return false
	}
	value := findQuotedValue(text, start)
	return !isFieldName(value.Slice(text)) && c.yield(l.column, value.Start, value.End, classify.SyntaxProse)
}

// isFieldName distinguishes the next element of a list of names from a value.
func isFieldName(text string) bool {
	return !classify.HasPasswordComplexity(text, classify.SyntaxProse) ||
		lex.DottedName.ContainsAll(text) && lex.Digits.Count(text) < 3 && !classify.IsRandom(text)
}

// extractSiblingValue handles a label that is the value of a name field or a command's argument. It yields the value
// field that follows: name: DB_PASSWORD / value: x, --name db-password --value x, variable "token" { default = "x" }.
func (c *Context) extractSiblingValue(l textLabel) bool {
	const maxRecordBytes = 4096
	text := c.Text
	start := lex.SkipBack(text, l.Start, labelPathBytes, 96)
	keyEnd := lex.SkipBack(text, start, nameOperators, 32)
	key := text[lex.SkipBack(text, keyEnd, lex.WordBytes, 32):keyEnd]
	keyLabel := c.Classify(key)
	isNameField := keyLabel.Role == classify.RoleName && keyLabel.Confidence < classify.ConfidenceMedium
	if l.label.IsAmbiguousPersonal() || !l.label.IsSensitive() ||
		!isNameField && !strings.Contains(lex.SliceBefore(text, start, 24), "secret set ") {
		return false
	}
	if strings.HasSuffix(text[:start], "form-data; name=") {
		valueStart := lex.SkipAny(text, l.after, "\n\n", "\r\n\r\n")
		return valueStart > l.after &&
			c.yield(l.column, valueStart, lex.FindLine(text, valueStart).End, classify.SyntaxLiteral)
	}
	for offset, end := l.after, min(len(text), l.after+maxRecordBytes); offset < end; offset++ {
		c.ReadBytes++
		if lex.SkipAny(text, offset, "\n\n", "}", "\n- ", " - ", " && ", ">") > offset {
			break
		}
		if !lex.Letters[text[offset]] {
			continue
		}
		word := lex.Range{Start: offset, End: lex.SkipAtMost(text, offset, lex.URLSafe, 32)}
		operator := lex.SkipAtMost(text, lex.SkipAtMost(text, word.End, lex.Quotes, 1), lex.Blanks, 32)
		valueStart, isFlag := skipOperator(text, operator), lex.HasPrefixAt(text, word.Start-2, "--")
		if offset = word.End - 1; valueStart == operator && !isFlag {
			continue
		}
		if word.Slice(text) == key {
			break
		}
		if c.Classify(word.Slice(text)).Role == classify.RoleValue {
			valueStart = lex.SkipAtMost(text, valueStart, lex.Blanks, 64)
			v := newValueContext(l.column, classify.SyntaxConfig, classify.SyntaxLiteral)
			v.mayHaveSpaces = !isFlag
			return c.extractBlock(textLabel{Range: word, column: l.column}, valueStart) || c.extractValue(v, valueStart)
		}
	}
	return false
}
