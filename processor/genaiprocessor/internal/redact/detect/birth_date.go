package detect

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var monthNames = rules.GetWords("months")

// matchBirthDate returns the date at start: three numbers, a month's name with numbers, or a whole numeric value.
func matchBirthDate(text string, start int, syntax classify.Syntax) lex.Range {
	end, partCount, digitCount := start, 0, 0
	hasMonthName := false
	for offset := start; partCount < 3; partCount++ {
		partEnd := lex.SkipAtMost(text, offset, lex.Digits, 14)
		if digitCount += partEnd - offset; partEnd > offset {
			partEnd = lex.SkipAny(text, partEnd, "st", "nd", "rd", "th", "年", "月", "日")
		} else if partEnd = lex.SkipWord(text, offset, lex.Letters, 12); hasMonthName || partEnd-offset < 3 ||
			partCount == 0 && !monthNames.Contains(text[offset:partEnd]) {
			break
		} else {
			hasMonthName = true
		}
		offset = lex.SkipAny(text, partEnd, " of ", " de ", ", ", ". ", " ", "-", "/", ".")
		if lex.Digits.Count(text[end:partEnd]) > 0 ||
			partCount == 1 && monthNames.Contains(strings.TrimLeft(text[end:partEnd], " of")) {
			end = partEnd
		}
	}
	isWholeNumber := syntax >= classify.SyntaxConfig && end == len(text) && text[start:end] != "0"
	if digitCount == 0 || !isWholeNumber && (partCount < 3 || digitCount < 4) && digitCount != 8 &&
		(!hasMonthName || partCount != 2) {
		return lex.Range{}
	}
	return lex.Range{Start: start, End: end}
}
