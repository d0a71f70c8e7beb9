package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
)

var (
	yamlIndentation = lex.ParseByteSet(" \t-")
	memberKeyBytes  = lex.ParseByteSet("a-zA-Z0-9_./\"'-")
)

// extractBlock yields the values below a label whose line ends at offset, or there has only the header of a
// YAML block scalar or a heredoc. It returns false if the line has a value.
func (c *Context) extractBlock(l textLabel, offset int) bool {
	text := c.Text
	headerEnd, terminator := lex.SkipAny(text, lex.SkipAny(text, offset, "|", ">"), "-", "+"), ""
	if start := lex.SkipAny(text, offset, "<<-", "<<~", "<<"); start > offset {
		headerEnd = lex.SkipAtMost(text, start, memberKeyBytes, 32)
		terminator = strings.Trim(text[start:headerEnd], `"'`)
	}
	if headerEnd >= len(text) || !lex.IsOneOf(text[headerEnd], "\r\n") {
		return false
	}
	line := c.FindLine(offset)
	indentation, isScalar := measureIndentation(text, line), headerEnd > offset
	for isFirstLine := true; ; isFirstLine = false {
		var hasLine bool
		if line, hasLine = lex.NextLine(text, line); !hasLine {
			return true
		}
		c.ReadBytes += line.End - line.Start
		content := line.Trim(text, lex.Blanks)
		isNested := content.Start-line.Start > indentation
		switch value := content.Slice(text); {
		case terminator != "" && value != terminator, isScalar && isNested:
			if !strings.HasPrefix(value, "-----") {
				c.yield(l.column, content.Start, content.End, classify.SyntaxConfig)
			}
		case isScalar:
			return true
		case strings.HasPrefix(value, "- ") && !strings.Contains(value, ": "):
			c.extractValue(newValueContext(l.column, classify.SyntaxExpression, classify.SyntaxLiteral),
				content.Start+2)
		case isNested && c.extractMember(l.column, content):
		case isNested && l.label.Kind == classify.KindPrivateKey:
			c.yield(l.column, content.Start, content.End, classify.SyntaxConfig)
		default:
			if isFirstLine && isValueLine(value, l.label) {
				c.extractValue(newValueContext(l.column, classify.SyntaxProse, classify.SyntaxProse), content.Start)
			}
			return true
		}
	}
}

// isValueLine reports whether the line after a label can be its value, and not the next statement or sentence.
func isValueLine(line string, label classify.Label) bool {
	return line != "" && (lex.Quotes[line[0]] || line[0] == '[' ||
		!strings.ContainsAny(strings.TrimRight(line, "="), " =:") ||
		label.Kind >= classify.KindPIN && !lex.Letters[line[0]])
}

// extractMember yields the value of a "key: value" line that is nested under parent. It returns false for another line.
func (c *Context) extractMember(parent column, line lex.Range) bool {
	key, valueStart, isMember := parseMember(c.Text, line)
	if own := c.Classify(key); isMember && valueStart < line.End && !own.IsSensitive() {
		member := column{key, parent.label.LabelMember(key, own)}
		c.extractValue(newValueContext(member, classify.SyntaxConfig, classify.SyntaxLiteral), valueStart)
	}
	return isMember
}

func parseMember(text string, line lex.Range) (key string, valueStart int, isMember bool) {
	keyStart := lex.Skip(text[:line.End], line.Start, yamlIndentation)
	keyEnd := lex.SkipAtMost(text, keyStart, memberKeyBytes, 256)
	if keyEnd == keyStart || lex.ByteAt(text, keyEnd) != ':' || !lex.Whitespace[lex.ByteAt(text, keyEnd+1)] {
		return "", 0, false
	}
	return strings.Trim(text[keyStart:keyEnd], `"'`), lex.Skip(text[:line.End], keyEnd+1, lex.Blanks), true
}

// measureIndentation counts a list item's dash as indentation.
func measureIndentation(text string, line lex.Range) int {
	end := lex.Skip(text[:line.End], line.Start, lex.Blanks)
	return lex.SkipAny(text, end, "- ") - line.Start
}

func newManifestExtractors() []Extractor {
	anchors := []prefilter.Pattern{
		prefilter.NewLiteralPattern("kind: Secret", lex.Letters.Invert()),
		prefilter.NewLiteralPattern(`kind: "Secret"`),
	}
	return []Extractor{{Anchors: anchors, Extract: (*Context).extractSecretManifest}}
}

// extractSecretManifest yields the data of the Kubernetes Secret whose kind is at offset, before or after it.
func (c *Context) extractSecretManifest(offset int) int {
	text := c.Text
	c.HasSensitiveLabel = true
	line := c.FindLine(offset)
	indentation := measureIndentation(text, line)
	if offset-line.Start != indentation {
		return offset
	}
	// The mapping starts at its list item's dash, or after a document separator or a line with less indentation.
	endsMapping := func(line lex.Range) bool {
		return lex.HasPrefixAt(text, line.Start, "---") ||
			!line.IsEmpty() && measureIndentation(text, line) < indentation
	}
	startsItem := func(line lex.Range) bool {
		return lex.HasPrefixAt(text, line.Start+indentation-2, "- ") && indentation >= 2
	}
	for !startsItem(line) {
		previous, hasPrevious := lex.PreviousLine(text, line)
		if !hasPrevious || endsMapping(previous) {
			break
		}
		line = previous
	}
	first, isData := line, false
	for hasLine := true; hasLine &&
		(line == first || !endsMapping(line) && !startsItem(line)); line, hasLine = lex.NextLine(text, line) {
		key, valueStart, isMember := parseMember(text, line)
		switch content := line.Trim(text, lex.Blanks); {
		case isMember && measureIndentation(text, line) == indentation:
			isData = key == "data" || key == "stringData"
		case isData && isMember:
			c.extractValue(newValueContext(column{key, classify.SecretData}, classify.SyntaxConfig,
				classify.SyntaxLiteral), valueStart)
		case isData:
			c.yield(column{"data", classify.WeakSecret}, content.Start, content.End, classify.SyntaxConfig)
		}
	}
	c.ReadBytes += line.Start - first.Start
	return line.Start
}
