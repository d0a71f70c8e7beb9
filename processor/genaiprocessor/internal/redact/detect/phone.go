package detect

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

// checkInternationalPhone finds a number in the + form.
func checkInternationalPhone(c *Context, plus int) int {
	text := c.Text
	isIncrement := lex.ByteAt(text, plus-1) == '+' && lex.ByteAt(text, plus-2) != '\n'
	if !lex.StartsWord(text, plus) || isIncrement || isInsideBase64(text, plus) {
		return plus
	}
	// Numbers can be adjacent, with only their + between them.
	for lex.ByteAt(text, plus) == '+' {
		end := findInternationalPhoneEnd(text, plus)
		if end == 0 {
			break
		}
		c.report(plus, end, rules.Phone)
		plus = end
	}
	return plus
}

func findInternationalPhoneEnd(text string, plus int) int {
	var number digitGroups
	number.read(text, lex.SkipAny(text, plus+1, "("))
	end, total := findPhoneEnd(text, &number)
	if end == 0 || number.digits[0] == '0' || total < 10 {
		return 0
	}
	first := number.totals[0]
	isDate := first == 4 && number.totals[1] == 6
	isDecimal := strings.Count(text[plus:end], ".") == 1 && (first > 1 || number.digits[0] != '1')
	hasWrongLength := (number.digits[0] == '1' || number.digits[0] == '7') && total != 11
	// A 32-bit constant follows an operand, or is near 2^31, whose prefix 214 is not a country code.
	isInteger := end == plus+1+total && total == 10 && (lex.ByteAt(text, plus-1) == ')' || text[plus+1:plus+4] == "214")
	if isDate || isDecimal || isInteger || hasWrongLength ||
		first > 3 && end != number.ends[0] && number.totals[1]-first < 3 {
		return 0
	}
	return end
}

func findLabeledPhoneEnd(text string, number *digitGroups, isCertain bool) int {
	end, total := findPhoneEnd(text, number)
	isDate := number.totals[0] == 4 && number.totals[1] == 6 && number.totals[2] == 8 && number.digits[0] != '0'
	isDecimal := number.count == 2 && text[number.ends[0]] == '.'
	if isDate || isDecimal || total < 7 || total == 7 && number.count == 1 || !isCertain && (total < 9 || total > 13) {
		return 0
	}
	return end
}

// findPhoneEnd returns the end of the phone number that number starts with, or 0, and its digit count.
func findPhoneEnd(text string, number *digitGroups) (end, total int) {
	const maxDigits, typicalDigits = 15, 11
	for group := 0; group < number.count && number.totals[group] <= maxDigits; group++ {
		// After a complete number, a space starts another value.
		if total >= typicalDigits && text[number.ends[group-1]] == ' ' &&
			(number.digits[0] == '1' || number.totals[group] > typicalDigits+3 || number.totals[group]-total < 2) {
			break
		}
		groupEnd := number.ends[group]
		hasExtension := lex.ByteAt(text, groupEnd) == 'x' && lex.Digits[lex.ByteAt(text, groupEnd+1)]
		if hasExtension || endsNumber(text, groupEnd) {
			end, total = groupEnd, number.totals[group]
		}
	}
	return end, total
}
