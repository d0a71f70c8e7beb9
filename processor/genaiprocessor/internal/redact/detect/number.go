package detect

import (
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var (
	groupedDigitBytes = lex.ParseByteSet("0-9 ./)+\xc2\xa0-")
	labelSeparators   = lex.ParseByteSet("\"':=# [")
	uppercaseOrDigits = lex.ParseByteSet("A-Z0-9")
)

func newNumberDetectors() []Detector {
	digit, upper, boundary := lex.Digits, lex.Uppercase, lex.WordBoundary
	// The shortest number that needs no label has 11 bytes.
	longNumber := append(prefilter.Pattern{boundary, digit, digit},
		slices.Repeat(prefilter.Pattern{groupedDigitBytes}, 9)...)
	plus := prefilter.NewLiteralPattern("+",
		lex.ParseByteSet("1-9("), lex.ParseByteSet("0-9 .(+\xc2-"), lex.ParseByteSet("0-9 .()+\xa0-"))
	countryCode := prefilter.Pattern{boundary, lex.Letters, lex.Letters, digit, digit, lex.ParseByteSet("A-Za-z0-9 +-")}
	return []Detector{
		{Anchors: []prefilter.Pattern{longNumber}, Check: checkUnlabeledNumber},
		{Anchors: []prefilter.Pattern{plus}, Check: checkInternationalPhone},
		{Anchors: []prefilter.Pattern{countryCode}, Check: checkIBAN},
		{
			Anchors: []prefilter.Pattern{
				{upper, upper, digit, digit, upper, digit, digit, upper},
				{upper, upper, digit, digit, digit, digit, digit, digit, upper},
			},
			Check: checkAlphanumericID,
		},
	}
}

const maxGroups = 8

// digitGroups is a run of groups of digits with one separator between each two.
type digitGroups struct {
	count int
	// ends[g] is the offset at which group g ends, and totals[g] the number of digits up to there.
	ends, totals [maxGroups]int
	digits       [24]byte
}

// read reads as many groups at offset as a card or phone number can have.
func (n *digitGroups) read(text string, offset int) {
	for total := 0; n.count < maxGroups; {
		end := lex.SkipAtMost(text, offset, lex.Digits, len(n.digits)+1)
		if end == offset || total+end-offset > len(n.digits) {
			return
		}
		total += copy(n.digits[total:], text[offset:end])
		n.ends[n.count], n.totals[n.count] = end, total
		n.count++
		offset = lex.SkipAny(text, end, " - ", " (", " ", "-", ".", ") ", ")-", ")", "(", "/", "+", "\u00a0", "\u2011",
			"\u2013")
		if offset == end {
			return
		}
	}
}

// endsNumber reports whether a number can end at offset, which is not inside a word, an ID or a decimal.
func endsNumber(text string, offset int) bool {
	next := lex.ByteAt(text, offset)
	return !lex.WordBytes[next] && (next != '.' && next != '-' || !lex.Digits[lex.ByteAt(text, offset+1)])
}

// numberLayouts are the ways to write a number that identify it. # is a digit.
var numberLayouts = []struct {
	layout, rule string
	isValid      func(digits []byte) bool
}{
	{"###-##-####", rules.NationalID, isValidSSN},
	{"###.###.###-##", rules.NationalID, isValidCPF},
	{"##.###.###/####-##", rules.NationalID, isValidCNPJ},
	{"######-#######", rules.NationalID, isValidKoreanRRN},
	{"##################", rules.NationalID, isValidChineseID},
	{"#################X", rules.NationalID, isValidChineseID},
	{"###.####.####.##", rules.NationalID, isValidSwissAHV},
	{"(###) ###-####", rules.Phone, isValidNorthAmerican},
	{"(###)###-####", rules.Phone, isValidNorthAmerican},
	{"(###) ### ####", rules.Phone, isValidNorthAmerican},
	{"###-###-####", rules.Phone, isValidNorthAmerican},
	{"1-###-###-####", rules.Phone, func(digits []byte) bool { return isValidNorthAmerican(digits[1:]) }},
	{"(##) 9####-####", rules.Phone, func(digits []byte) bool { return digits[0] != '0' }},
	{"0#0-####-####", rules.Phone, func(digits []byte) bool { return digits[1] == '1' || digits[1] >= '7' }},
}

// checkUnlabeledNumber finds numbers by their layout and checksum. offset is the byte before the first digit.
func checkUnlabeledNumber(c *Context, offset int) int {
	text, start := c.Text, offset+1
	switch before := lex.ByteAt(text, offset); {
	case before == '(':
		checkLayouts(c, offset)
	case before == '-' && lex.ByteAt(text, offset-1) == '1' && lex.StartsWord(text, offset-1):
		checkLayouts(c, offset-1)
		return offset
	case before == '_', lex.IsOneOf(before, ".-") && lex.Digits[lex.ByteAt(text, offset-1)]:
		return offset
	}
	checkLayouts(c, start)
	var number digitGroups
	number.read(text, start)
	if end := findCardEnd(text, start, &number, classify.ConfidenceMinimal); end > 0 && !isIdentifier(c, start) {
		c.report(start, end, rules.Card)
		return end
	}
	return offset
}

func checkLayouts(c *Context, start int) {
	for i := range numberLayouts {
		l := &numberLayouts[i]
		end := start + len(l.layout)
		if end > len(c.Text) || !matchesLayout(c.Text[start:end], l.layout) || !endsNumber(c.Text, end) {
			continue
		}
		digits := slices.DeleteFunc([]byte(c.Text[start:end]), func(b byte) bool { return !lex.Alphanumerics[b] })
		if l.isValid(digits) && !isIdentifier(c, start) {
			c.report(start, end, l.rule)
			return
		}
	}
}

func matchesLayout(text, layout string) bool {
	for i := range len(layout) {
		if layout[i] == '#' && !lex.Digits[text[i]] || layout[i] != '#' && text[i] != layout[i] {
			return false
		}
	}
	return true
}

// isIdentifier reports whether the value at offset is under a label such as trace_id or order_number.
func isIdentifier(c *Context, offset int) bool {
	if offset == 0 {
		return c.Label.IsIdentifier
	}
	end := lex.SkipBack(c.Text, offset, labelSeparators, 8)
	start := lex.SkipBack(c.Text, end, lex.DottedName, 64)
	if lex.ByteAt(c.Text, start-1) == ' ' {
		start = lex.SkipBack(c.Text, start-1, lex.Letters, 16)
	}
	return end < offset && c.Classify(c.Text[start:end]).IsIdentifier
}

func matchLabeledNumber(text string, start int, label classify.Label) lex.Range {
	var number digitGroups
	number.read(text, lex.SkipAny(text, start, "+(", "(+", "+", "("))
	end := 0
	switch isCertain := label.Confidence == classify.ConfidenceHigh; label.Kind {
	case classify.KindPhone:
		end = findLabeledPhoneEnd(text, &number, isCertain)
	case classify.KindCard:
		end = findCardEnd(text, start, &number, label.Confidence)
	case classify.KindPIN:
		length := number.totals[0]
		if (length >= 4 || length == 3 && isCertain) && length <= 8 && lex.Digits[text[start]] &&
			endsNumber(text, number.ends[0]) {
			end = number.ends[0]
		}
	default:
		end = findDocumentNumberEnd(text, start, label)
	}
	return lex.Range{Start: start, End: end}
}

// findDocumentNumberEnd returns the end of the document or account number at start, or 0.
// Its groups can have capitals, as in AB 12 34 56 C.
func findDocumentNumberEnd(text string, start int, label classify.Label) int {
	const maxGroupBytes, maxNumberBytes = 34, 42
	end := start
	for offset := start; offset-start < maxNumberBytes; offset++ {
		group := text[offset:lex.SkipAtMost(text, offset, lex.Alphanumerics, maxGroupBytes)]
		isWord := lex.Digits.Count(group) == 0 &&
			(len(group) > 4 || !lex.Uppercase.ContainsAll(group) ||
				end > start && len(group) > 1 && text[offset-1] == ' ')
		if group == "" || isWord {
			break
		}
		offset += len(group)
		if end = offset; !lex.IsOneOf(lex.ByteAt(text, offset), " .-/+") {
			break
		}
	}
	value, minDigits := text[start:end], 4
	if label.Confidence < classify.ConfidenceHigh {
		minDigits = 8
	}
	digitCount, lowercaseCount := lex.Digits.Count(value), lex.Lowercase.Count(value)
	isDate := len(value) >= 10 && value[4] == '-' && value[7] == '-'
	isDecimal := strings.Count(value, ".") == 1 && digitCount == len(value)-1
	isHash := lowercaseCount > 2 && digitCount < 2*lowercaseCount ||
		len(value) > 30 && label.Kind != classify.KindBankAccount
	const maxUncertainDigits = 17
	if digitCount < minDigits || label.Confidence < classify.ConfidenceHigh && digitCount > maxUncertainDigits ||
		lex.Alphanumerics.Count(value) < 7 || isDate || isDecimal || isHash ||
		lex.WordBytes[lex.ByteAt(text, end)] {
		return 0
	}
	return end
}

// checkIBAN finds an account number of its country's length that passes the mod 97 check.
func checkIBAN(c *Context, offset int) int {
	text, start := c.Text, offset+1
	var account [34]byte
	end, length := start, getIBANLength(text[start]&^0x20, text[start+1]&^0x20)
	for count := 0; count < length; end++ {
		if b := lex.ByteAt(text, end); lex.Alphanumerics[b] {
			account[count] = b
			count++
		} else if !lex.IsOneOf(b, " -+") || lex.StartsWord(text, end) {
			return offset
		}
	}
	isDigest := lex.Lowercase[account[0]] && lex.HexDigits.ContainsAll(string(account[:length]))
	if length > 0 && !lex.Alphanumerics[lex.ByteAt(text, end)] && !isDigest && isValidIBAN(account[:length]) &&
		!isInsideBase64(text, start) {
		c.report(start, end, rules.IBAN)
	}
	return offset
}

// checkAlphanumericID finds an Italian fiscal code or a Mexican CURP around offset.
func checkAlphanumericID(c *Context, offset int) int {
	start, end := lex.SkipBack(c.Text, offset, lex.Alphanumerics, 8),
		lex.SkipAtMost(c.Text, offset, lex.Alphanumerics, 24)
	if id := c.Text[start:end]; uppercaseOrDigits.ContainsAll(id) && (isValidFiscalCode(id) || isValidCURP(id)) {
		c.report(start, end, rules.NationalID)
	}
	return offset
}
