package detect

import (
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// findCardEnd returns the end of the card number that number starts with, or 0. confidence is that of its label.
func findCardEnd(text string, start int, number *digitGroups, confidence classify.Confidence) int {
	const minDigits, maxDigits, maxCardGroups = 13, 19, 5
	for last := min(number.count, maxCardGroups) - 1; last >= 0; last-- {
		card, end := number.digits[:number.totals[last]], number.ends[last]
		if len(card) < minDigits || len(card) > maxDigits || !endsNumber(text, end) {
			continue
		}
		isGrouped := last >= 2 && number.totals[0] == 4 && (number.totals[1] == 8 || number.totals[1] == 10)
		isCertain := confidence == classify.ConfidenceHigh
		// A mistyped number under a card's label is still redacted.
		if confidence > classify.ConfidenceMinimal && (last == 0 || isGrouped) &&
			(isCertain && len(card) == 16 || (isCertain || hasIssuer(card)) && isValidLuhn(card)) {
			return end
		}
		// IDs and timestamps have the lengths that few cards have.
		hasCommonLength := last == 0 && len(card) >= 14 && len(card) <= 16
		if (hasCommonLength || isGrouped && isEvenlySeparated(text, start, number, last)) && hasIssuer(card) &&
			isValidLuhn(card) && (!isGrouped || !isInsideHexTable(text, start, number.ends[last])) {
			return end
		}
	}
	return 0
}

// isEvenlySeparated distinguishes a card from a list of four-digit numbers and from the tail of a longer ID.
func isEvenlySeparated(text string, start int, number *digitGroups, last int) bool {
	separator := text[number.ends[0]]
	for group := 1; group < last; group++ {
		if text[number.ends[group]] != separator || group > 1 && number.totals[group]-number.totals[group-1] != 4 {
			return false
		}
	}
	followsGroup := lex.ByteAt(text, start-1) == separator && lex.SkipBack(text, start-1, lex.Digits, 5) == start-5 &&
		lex.StartsWord(text, start-5)
	precedesGroup := last+1 < number.count && text[number.ends[last]] == separator
	return separator != '/' && (!followsGroup || !precedesGroup)
}

// isInsideHexTable reports whether [start, end) is part of a run of four-digit groups that are not all decimal.
func isInsideHexTable(text string, start, end int) bool {
	const groupBytes, maxGroupCount = len(" 0000"), 24
	for _, step := range [...]int{-groupBytes, groupBytes} {
		offset := end + 1
		if step < 0 {
			offset = start - groupBytes
		}
		for range maxGroupCount {
			group := lex.SliceAfter(text, offset, groupBytes-1)
			if len(group) < groupBytes-1 || !lex.HexDigits.ContainsAll(group) ||
				!lex.Whitespace[lex.ByteAt(text, offset-1)] || !lex.Whitespace[lex.ByteAt(text, offset+len(group))] {
				break
			}
			if lex.Digits[group[0]] && !lex.Digits.ContainsAll(group) {
				return true
			}
			offset += step
		}
	}
	return false
}
