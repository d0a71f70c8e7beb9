package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var (
	wrapperFunctions = rules.GetWords("wrapper_functions")
	calleeBytes      = lex.ParseByteSet("a-zA-Z0-9_.:[]")
	passphraseBytes  = lex.ParseByteSet("a-zA-Z0-9'\x80-\xff-")
	// wideQuotes lists each opening quote before its closing quote.
	wideQuotes = []string{
		"「", "」", "『", "』", "“", "”", "‘", "’", "«", "»", "„", "“", "【", "】",
	}
)

// valueContext holds the label and syntax that precede a value.
type valueContext struct {
	column
	// unquoted and quoted are the value's syntax without and with quotes.
	unquoted, quoted classify.Syntax
	// enclosingQuote is the quote of a string that contains both the label and the value, or 0.
	enclosingQuote                               byte
	isInQuery, isAfterQuotedLabel, mayHaveSpaces bool
}

func newValueContext(under column, unquoted, quoted classify.Syntax) valueContext {
	return valueContext{column: under, unquoted: unquoted, quoted: quoted}
}

// extractValue yields the value at start, and any default or replacement after it. It returns true if one is sensitive.
func (c *Context) extractValue(v valueContext, start int) bool {
	text := c.Text
	if start >= len(text) {
		return false
	}
	start = skipWrapper(text, start)
	switch first := text[start]; {
	case lex.Quotes[first]:
		value := findQuotedValue(text, start)
		isSensitive := c.yield(v.column, value.Start, value.End, v.quoted)
		return c.extractAlternative(v, value.End) || isSensitive
	case lex.SkipAny(text, start, "[-", "{+") > start:
		return c.extractWordDiff(v, start)
	case lex.IsOneOf(first, "[{(") && !lex.HasPrefixAt(text, start, marker.RedactedOpening):
		if isLiteral, isSensitive := c.extractLiteral(v.column, start); isLiteral {
			return isSensitive
		}
		if first == '[' && lex.ByteAt(text, start-1) == ':' && lex.Letters[lex.ByteAt(text, start-2)] {
			start++ // Go prints a header as Name:[value].
		}
	case first == '*' && v.unquoted == classify.SyntaxProse:
		start = lex.SkipAny(text, start, "**")
	case first >= 0x80:
		for i := 0; i < len(wideQuotes); i += 2 {
			if inside, isQuoted := strings.CutPrefix(lex.SliceAfter(text, start, classify.MaxClassifiedBytes),
				wideQuotes[i]); isQuoted {
				value, _, _ := strings.Cut(inside, wideQuotes[i+1])
				start += len(wideQuotes[i])
				return c.yield(v.column, start, start+len(value),
					max(v.unquoted, min(v.quoted, classify.SyntaxExpression)))
			}
		}
	}
	return c.extractUnquotedValue(v, start)
}

func (c *Context) extractUnquotedValue(v valueContext, start int) bool {
	text := c.Text
	switch kind := v.label.Kind; {
	case kind == classify.KindAuthorization, kind == classify.KindCookie, kind == classify.KindSeedPhrase:
		return c.yield(v.column, start, c.findPhraseEnd(v, start, len(text)), v.unquoted)
	case kind >= classify.KindPIN:
		return c.yield(v.column, start, c.findPhraseEnd(v, start, classify.MaxClassifiedBytes), v.unquoted)
	case kind == classify.KindSecret:
		start = lex.SkipAny(text, start, "Bearer ", "bearer ", "Token ", "Basic ")
	}
	end := findTokenEnd(v, text, start)
	if v.mayHaveSpaces && (isPassphraseLabel(v.column) || v.label.Kind == classify.KindConfigured) {
		if phraseEnd := findPassphraseEnd(text, start); phraseEnd > end {
			return c.yield(v.column, start, phraseEnd, v.unquoted)
		}
	}
	// The token ends inside a call whose argument is a string.
	if lex.Quotes[lex.ByteAt(text, end)] && lex.IsOneOf(lex.ByteAt(text, end-1), "([") ||
		!c.yield(v.column, start, end, v.unquoted) {
		return c.extractAlternative(v, start)
	}
	c.extractWrappedLines(v.column, lex.Range{Start: start, End: end})
	return true
}

// skipWrapper advances to the quote of a string that has a prefix or is a constructor's argument: b"x", SecretStr("x").
func skipWrapper(text string, start int) int {
	end := lex.SkipAtMost(text, lex.SkipAny(text, start, "new "), calleeBytes, 48)
	if end == start+1 && lex.IsOneOf(text[start], "burfNE") && lex.Quotes[lex.ByteAt(text, end)] ||
		lex.HasPrefixAt(text, start, "[]string{") {
		return end
	}
	function := text[lex.SkipBack(text, end, lex.WordBytes, end-start):end]
	if lex.ByteAt(text, end) == '(' && wrapperFunctions.Contains(function) {
		if argument := lex.SkipAny(text, end+1, "b"); lex.Quotes[lex.ByteAt(text, argument)] {
			return argument
		}
	}
	// PHP prints a string's length before it: string(3) "abc" and s:3:"abc".
	if length := lex.SkipAny(text, start, "string(", "s:"); length > start {
		if quote := lex.SkipAny(text, lex.Skip(text, length, lex.Digits), ") ", ":"); lex.ByteAt(text, quote) == '"' {
			return quote
		}
	}
	if lex.SkipAny(text, start, `@"`, "$'") > start {
		return start + 1
	}
	return start
}

// findQuotedValue returns the content of the string that opens at offset open. An unclosed one ends with its line.
func findQuotedValue(text string, open int) lex.Range {
	if triple := strings.Repeat(text[open:open+1], 3); lex.HasPrefixAt(text, open, triple) &&
		!lex.Quotes[lex.ByteAt(text, open+3)] {
		content, _, _ := strings.Cut(text[open+3:], triple)
		return lex.Range{Start: open + 3, End: open + 3 + len(content)}.Trim(text, lex.Whitespace)
	}
	end := open + 1
	for ; end < len(text) && !lex.LineEnds[text[end]]; end++ {
		switch {
		case text[end] == '\\' && !lex.LineEnds[lex.ByteAt(text, end+1)]:
			end++
		case text[end] != text[open]:
		case lex.ByteAt(text, end+1) == text[open] && end > open+1 && !lex.IsOneOf(lex.ByteAt(text, end+2), " \r\n)],"):
			end++ // SQL and CSV double a quote.
		case lex.HasPrefixAt(text, end, `'\''`):
			end += len(`\''`)
		default:
			return lex.Range{Start: open + 1, End: end}
		}
	}
	return lex.Range{Start: open + 1, End: end}
}

// findTokenEnd returns the end of an unquoted value without spaces.
func findTokenEnd(v valueContext, text string, start int) int {
	end, depth := start, 0
	for ; end < len(text); end++ {
		b, next := text[end], lex.ByteAt(text, end+1)
		isEnd := false
		switch b {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
			isEnd = depth < 0 && (v.isAfterQuotedLabel || !lex.Alphanumerics[next])
		case '&', ';', ',':
			// Elsewhere these are part of the value, unless the next field follows.
			nameEnd := lex.SkipAtMost(text, lex.SkipAny(text, end+1, "amp;"), lex.DottedName, 48)
			operator := lex.ByteAt(text, nameEnd)
			isEnd = v.isAfterQuotedLabel || b == '&' && (v.isInQuery || lex.HasPrefixAt(text, end, "&& ")) ||
				nameEnd > end+2 && (operator == '=' || operator == ':' && b == ',' ||
					lex.HasPrefixAt(text, nameEnd, "%5B"))
		case '\'', '`':
			isEnd = !lex.Alphanumerics[next] || end == start || depth > 0
		case '<':
			isEnd = next == '/' || end > start && lex.HasPrefixAt(text, end, "<br")
		case '\\':
			isEnd = lex.Quotes[next] || lex.HasPrefixAt(text, end, `\r\n`) ||
				next == 'n' && startsEscapedLine(text, end+2)
		case '.':
			if lex.HasPrefixAt(text, end, marker.TruncatedOpening) {
				return end
			}
		default:
			isEnd = b <= ' ' || b == '"' || b >= 0xe0 || b == 0xc2 && next == 0xbb
		}
		if isEnd {
			break
		}
	}
	return start + len(strings.TrimRight(text[start:end], ".,;:\\|"))
}

// startsEscapedLine reports whether the text after a backslash and an n continues with another entry, or ends.
func startsEscapedLine(text string, offset int) bool {
	end := lex.SkipAtMost(text, offset, lex.DottedName, 48)
	return end == offset || lex.IsOneOf(lex.ByteAt(text, end), "=:")
}

// findPhraseEnd returns the end of an unquoted value that can have spaces, within limit bytes: the end of its line,
// of its cell, or of the string around it.
func (c *Context) findPhraseEnd(v valueContext, start, limit int) int {
	text := c.Text[:start+min(limit, len(c.Text)-start)]
	end, isInsideQuotes := start, false
	for ; end < len(text); end++ {
		b := text[end]
		if b == '"' && b != v.enclosingQuote && (isInsideQuotes || lex.ByteAt(text, end-1) == '=') {
			isInsideQuotes = !isInsideQuotes
		} else if b < ' ' || b == '"' || b == '`' || b == v.enclosingQuote || b == '&' && v.isInQuery ||
			b == '\'' && !lex.Letters[lex.ByteAt(text, end+1)] ||
			lex.SkipAny(text, end, `\r`, `\n`, `\"`, "</", " | ", " │", "  ", marker.TruncatedOpening) > end {
			break
		}
	}
	return lex.Range{Start: start, End: end}.Trim(text, lex.Blanks).End
}

// findPassphraseEnd returns the end of the line at start if it has only words, or else start.
func findPassphraseEnd(text string, start int) int {
	for end := start; end-start < classify.MaxClassifiedBytes; end++ {
		wordStart := end
		if end = lex.Skip(text, end, passphraseBytes); end == wordStart || text[wordStart] == '-' {
			break
		}
		if lex.LineEnds[lex.ByteAt(text, end)] || lex.SkipAny(text, end, " #", "\t", "  ") > end {
			return end
		}
		// A first word with a digit is a complete password, which a command can follow.
		if text[end] != ' ' || wordStart == start && lex.Digits.Count(text[start:end]) > 0 {
			break
		}
	}
	return start
}

var alternativeOperators = []string{"|| ", "?? ", "?: ", "or ", "-> ", "default=", "orElse(", "unwrap_or(", ") { "}

// extractAlternative yields a string that follows within the same expression as a default or as a new value.
func (c *Context) extractAlternative(v valueContext, offset int) bool {
	const maxLookaheadBytes = 96
	if v.label.Confidence < classify.ConfidenceMedium || !v.label.Kind.IsCredential() {
		return false
	}
	text, depth := c.Text, 0
	for end := min(len(text), offset+maxLookaheadBytes); offset < end; offset++ {
		if next := lex.SkipAny(text, offset, alternativeOperators...); next > offset &&
			lex.Quotes[lex.ByteAt(text, next)] {
			value := findQuotedValue(text, next)
			return c.yield(v.column, value.Start, value.End, classify.SyntaxExpression)
		}
		switch text[offset] {
		case '(':
			depth++
		case ')':
			depth--
		case '\n', ';', ',':
			if text[offset] != ',' || depth <= 0 && !lex.HasPrefixAt(text, offset, ", default=") {
				return false
			}
		}
	}
	return false
}

// extractWordDiff yields both sides of git's [-old-]{+new+}.
func (c *Context) extractWordDiff(v valueContext, start int) (isSensitive bool) {
	for _, delimiters := range [...][2]string{{"[-", "-]"}, {"{+", "+}"}} {
		if inside, isOpened := strings.CutPrefix(c.Text[start:max(start, c.FindLine(start).End)],
			delimiters[0]); isOpened {
			content, _, _ := strings.Cut(inside, delimiters[1])
			value := lex.Range{Start: start + 2, End: start + 2 + len(content)}
			start = min(len(c.Text), value.End+2)
			value = value.Trim(c.Text, lex.Quotes)
			isSensitive = c.yield(v.column, value.Start, value.End, classify.SyntaxConfig) || isSensitive
		}
	}
	return isSensitive
}

// extractWrappedLines yields the following lines that continue a long token, as a terminal or a dump wraps it.
func (c *Context) extractWrappedLines(under column, token lex.Range) {
	const minWrappedLineBytes, minRestBytes = 60, 8
	line := c.FindLine(token.Start)
	for token.End == line.End && line.End-line.Start >= minWrappedLineBytes &&
		!strings.HasSuffix(c.Text[:token.End], "=") {
		line, _ = lex.NextLine(c.Text, line)
		token = line.Trim(c.Text, lex.Blanks)
		rest := strings.TrimRight(token.Slice(c.Text), "=")
		if len(rest) < minRestBytes || !tokenBytes.ContainsAll(rest) || strings.ContainsAny(rest, "=:") ||
			!classify.IsRandom(rest) ||
			!c.yield(column{under.name, classify.SecretData}, token.Start, token.End, classify.SyntaxLiteral) {
			return
		}
	}
}
