package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
)

// vCardProperty is the label of a vCard property, which applies to its first componentCount components.
type vCardProperty struct {
	kind           classify.Kind
	componentCount int
}

var vCardProperties = map[string]vCardProperty{
	"FN": {classify.KindPersonName, 1}, "N": {classify.KindPersonName, 3}, "NICKNAME": {classify.KindPersonName, 1},
	"ADR": {classify.KindStreetAddress, 3}, "BDAY": {classify.KindBirthDate, 1},
}

func newCertainColumn(name string, kind classify.Kind) column {
	return column{name, classify.Label{Kind: kind, Confidence: classify.ConfidenceHigh}}
}

func newContactExtractors() []Extractor {
	postal := Extractor{Extract: (*Context).extractPostalBlock}
	for _, heading := range []string{"ship to:", "bill to:", "deliver to:", "sold to:"} {
		postal.Anchors = append(postal.Anchors, prefilter.NewCaseInsensitivePattern(heading, lex.ParseByteSet("\r\n")))
	}
	return []Extractor{
		postal,
		{Anchors: []prefilter.Pattern{prefilter.NewLiteralPattern("BEGIN:VCARD")}, Extract: (*Context).extractVCard},
		{Anchors: []prefilter.Pattern{prefilter.NewLiteralPattern("\nsn: ")}, Extract: (*Context).extractSurname},
	}
}

// extractVCard yields the names, street and birthday of the vCard that starts at offset.
func (c *Context) extractVCard(offset int) int {
	text := c.Text
	c.HasSensitiveLabel = true
	line, hasLine := lex.NextLine(text, c.FindLine(offset))
	for ; hasLine && !lex.HasPrefixAt(text, line.Start, "END:VCARD"); line, hasLine = lex.NextLine(text, line) {
		parameters, value, _ := strings.Cut(line.Slice(text), ":")
		name, _, _ := strings.Cut(parameters, ";")
		name = name[strings.LastIndexByte(name, '.')+1:] // A group can precede the name: item1.ADR.
		property := vCardProperties[name]
		for start, index := line.End-len(value), 0; index < property.componentCount && start < line.End; index++ {
			end := lex.IndexFrom(text[:line.End], start, ';')
			c.yield(newCertainColumn(name, property.kind), start, end, classify.SyntaxLiteral)
			start = end + 1
		}
	}
	return line.Start
}

// extractSurname yields the sn of an LDAP entry, on the line after offset, and the entry's cn.
func (c *Context) extractSurname(offset int) int {
	const maxDistanceBytes = 1024
	text, surname := c.Text, c.FindLine(offset+1)
	before := lex.SliceBefore(text, offset, maxDistanceBytes)
	entryStart := strings.LastIndex(before, "dn: ")
	if entryStart < 0 || strings.Contains(before[entryStart:], "\n\n") {
		return offset
	}
	entryStart += offset - len(before)
	entry, _, _ := strings.Cut(lex.SliceAfter(text, entryStart, 2*maxDistanceBytes), "\n\n")
	c.ReadBytes += len(entry)
	if index := strings.Index(entry, "\ncn: "); index >= 0 {
		name := lex.FindLine(text, entryStart+index+1)
		name.Start += len("cn: ")
		c.yield(newCertainColumn("cn", classify.KindPersonName), name.Start, name.End, classify.SyntaxLiteral)
	}
	c.yield(newCertainColumn("sn", classify.KindPersonName), offset+len("\nsn: "), surname.End, classify.SyntaxLiteral)
	return surname.End
}

// extractPostalBlock yields the two lines below a heading such as "Ship to:", if they are a name and a street.
func (c *Context) extractPostalBlock(offset int) int {
	text, heading := c.Text, c.FindLine(offset)
	name, _ := lex.NextLine(text, heading)
	street, _ := lex.NextLine(text, name)
	name, street = name.Trim(text, lex.Blanks), street.Trim(text, lex.Blanks)
	if lex.Digits.Count(name.Slice(text)) == 0 && lex.Digits.Count(street.Slice(text)) > 0 &&
		!strings.Contains(text[name.Start:street.End], ":") &&
		c.yield(newCertainColumn("", classify.KindStreetAddress), street.Start, street.End, classify.SyntaxLiteral) {
		c.yield(newCertainColumn("", classify.KindPersonName), name.Start, name.End, classify.SyntaxLiteral)
	}
	return heading.End
}
