package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// extractSeries yields the values of a pandas Series, whose label follows them: "Name: password, dtype: object".
func (c *Context) extractSeries(l textLabel) bool {
	text := c.Text
	if !lex.HasPrefixAt(text, l.Start-len("\nName: "), "\nName: ") ||
		lex.SkipAny(text, l.End, ", dtype: ", ", Length: ") == l.End {
		return false
	}
	for line, hasLine := lex.PreviousLine(text, c.FindLine(l.Start)); hasLine; {
		_, value, hasIndex := strings.Cut(line.Slice(text), "   ")
		if c.ReadBytes += line.End - line.Start; !hasIndex {
			break
		}
		c.yield(l.column, line.End-len(strings.TrimLeft(value, " ")), line.End, classify.SyntaxLiteral)
		line, hasLine = lex.PreviousLine(text, line)
	}
	return true
}

// extractValidationInput yields the input_value of a Pydantic error, whose field is alone on the previous line.
func (c *Context) extractValidationInput(l textLabel) bool {
	const maxMessageBytes, key = 256, ", input_value="
	if !lex.HasPrefixAt(c.Text, l.End, "\n  ") || lex.ByteAt(c.Text, l.Start-1) != '\n' {
		return false
	}
	message, _, _ := strings.Cut(lex.SliceAfter(c.Text, l.End+1, maxMessageBytes), "\n")
	before, _, hasInput := strings.Cut(message, key)
	// The input of a missing field is the object that lacks it.
	if !hasInput || strings.HasSuffix(before, "type=missing") {
		return false
	}
	v := newValueContext(l.column, classify.SyntaxConfig, classify.SyntaxLiteral)
	return c.extractValue(v, l.End+1+len(before)+len(key))
}

// skipIndexName returns the line after line, if line has only the name of a DataFrame's index, padded to the width of
// header. Otherwise it returns line.
func skipIndexName(text string, header, line lex.Range) lex.Range {
	name := strings.TrimRight(line.Slice(text), " ")
	if line.End-line.Start == header.End-header.Start && name != "" &&
		len(name) <= lex.Skip(text, header.Start, spaces)-header.Start {
		line, _ = lex.NextLine(text, line)
	}
	return line
}
