package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

var typeBytes = lex.ParseByteSet("a-zA-Z_[]|")

// extractAssignment yields the value after the operator at offset operator. hasFillerWords is true if words
// separate the label from it. The result is false if the label is not the subject of the operator.
func (c *Context) extractAssignment(l textLabel, operator int, hasFillerWords bool) bool {
	text := c.Text
	before, operatorEnd, isColon := lex.ByteAt(text, l.Start-1), skipOperator(text, operator), text[operator] == ':'
	isInQuery := text[operator] == '=' &&
		(lex.IsOneOf(before, "?&#") || lex.HasPrefixAt(text, l.Start-len("&amp;"), "&amp;"))
	switch label := &l.label; {
	case label.Kind == classify.KindSignature && !isInQuery, l.name == "PASS" && isColon,
		before == ':' && strings.Contains(lex.SliceBefore(text, l.Start, 64), ":secretsmanager:"),
		hasFillerWords && label.Kind == classify.KindPassword && label.Confidence < classify.ConfidenceMedium,
		l.name == "pass" && lex.HasPrefixAt(text, l.End, " to "):
		return true
	case isInQuery && label.Confidence == classify.ConfidenceMinimal:
		label.Confidence = classify.ConfidenceLow
	case before == ':' && isColon && operator == l.End && label.Kind == classify.KindSecret &&
		operatorEnd < len(text) &&
		text[operatorEnd] != ' ':
		*label = label.LimitConfidence(classify.ConfidenceLow) // A segment of a cache key.
	}
	start := lex.SkipAtMost(text, lex.SkipAny(text, operatorEnd, "**", "</b>", "</strong>"), lex.Blanks, 64)
	first := lex.ByteAt(text, start)
	if l.label.IsAmbiguousPersonal() {
		initial := lex.ByteAt(text, lex.SkipAtMost(text, start, lex.Quotes, 1))
		if lex.Lowercase[initial] {
			return true
		}
		if (lex.Uppercase[initial] || initial >= 0x80) && c.isInPersonalRecord(start) {
			l.label = l.label.InPersonalRecord()
		}
	}
	switch {
	case lex.Quotes[first]:
		if l.after == l.End && closesPrompt(text, l, start) {
			return true
		}
	case isColon:
		// A YAML anchor or tag, or a type, can precede the value: api_key: str = "x".
		if end := lex.SkipAtMost(text, start+1, lex.URLSafe, 64); lex.IsOneOf(first, "&!") && end > start+1 &&
			lex.ByteAt(text, end) == ' ' && lex.ByteAt(text, end+1) != '=' {
			start = end + 1
		}
		if c.extractBlock(l, start) {
			return true
		}
		if end := lex.SkipAtMost(text, lex.SkipAny(text, start, "&"), typeBytes, 32); end > start &&
			lex.HasPrefixAt(text, end, " = ") {
			start = end + len(" = ")
		}
	case start > operatorEnd && operator == l.after &&
		lex.ByteAt(text, lex.SkipAtMost(text, start, lex.WordBytes, 64)) == '=':
		return true // An empty value, followed by the next label.
	case first == '\n' && start < len(text):
		// A long string can start on the next line.
		if next := lex.SkipAtMost(text, start+1, lex.Blanks, 64); next > start+1 && next < len(text) &&
			lex.Quotes[text[skipWrapper(text, next)]] {
			start, first = next, '"'
		}
	case lex.HasPrefixAt(text, start, "<<"):
		return c.extractBlock(l, start)
	}

	v := valueContext{
		column: l.column, unquoted: classify.SyntaxExpression, quoted: classify.SyntaxLiteral, isInQuery: isInQuery,
	}
	isComparison, isCertain := lex.HasPrefixAt(text, operator, "=="), l.label.Confidence == classify.ConfidenceHigh
	switch {
	case isComparison && (!isCertain || !l.label.Kind.IsCredential()):
		v.unquoted, v.quoted = classify.SyntaxProse, classify.SyntaxProse
	case isComparison, hasFillerWords && !isCertain:
		v.unquoted = classify.SyntaxProse
	case lex.Quotes[first]:
	case l.label.Kind == classify.KindConfigured, c.isConfigEntry(l, operator, start):
		v.unquoted, v.mayHaveSpaces = classify.SyntaxConfig, !isInQuery && c.startsEntry(l)
	}
	if lex.Quotes[before] && l.after == l.End {
		v.enclosingQuote = before
	}
	v.isAfterQuotedLabel = l.after > l.End && lex.Quotes[text[l.after-1]]
	return c.extractValue(v, start) || lex.Quotes[first] || !isColon
}

// closesPrompt reports whether the quote at offset closes a string that contains the label, as in input("Password: ").
func closesPrompt(text string, l textLabel, offset int) bool {
	return lex.ByteAt(text, l.Start-1) == text[offset] && !lex.Alphanumerics[lex.ByteAt(text, offset+1)] ||
		lex.SkipAny(text, offset+1, ")\n", ");", ").", "))", ") ", "),", ", ", ",\n", " + ", " % ", "\n") > offset+1 ||
		offset+2 >= len(text)
}

var plainValueBytes = lex.ParseByteSet("!#-(*+-:<-~\x80-\xff")

// isConfigEntry distinguishes NAME=value and a line of YAML or INI from an argument, a field or an assignment in code.
func (c *Context) isConfigEntry(l textLabel, operator, start int) bool {
	text := c.Text
	end := lex.SkipAtMost(text, start, plainValueBytes, classify.MaxClassifiedBytes)
	next := lex.ByteAt(text, end)
	endsLine := lex.LineEnds[next] || next == '"' || next == '\t' || lex.SkipAny(text, end, " #", "  ") > end
	if text[operator] == '=' && start == operator+1 && operator == l.End {
		return lex.ByteAt(text, l.Start-1) != '(' && next != ',' && next != ')' &&
			(lex.ByteAt(text, l.Start-2) != ',' || !endsLine)
	}
	if l.after != l.End && !strings.HasSuffix(text[:start], "** ") || start == operator+1 || !c.startsEntry(l) {
		return false
	}
	if next == ' ' && (isPassphraseLabel(l.column) || l.label.Kind > classify.KindEmail) {
		return findPassphraseEnd(text, start) > end
	}
	return text[operator] == ':' && endsLine && lex.ByteAt(text, end-1) != ','
}

func isPassphraseLabel(under column) bool {
	return under.label.Kind == classify.KindPassword && under.label.Confidence == classify.ConfidenceHigh
}
