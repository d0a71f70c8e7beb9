package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

const maxStreetWords, maxStreetWordBytes, maxHouseNumberDigits = 4, 40, 6

var (
	streetSuffixes  = rules.GetWords("street_suffixes")
	unitWords       = rules.GetWords("unit_words")
	streetWordBytes = lex.ParseByteSet("a-zA-Z0-9'.-")
	addressBytes    = lex.ParseByteSet("a-zA-Z0-9 ,.'#/\n\x80-\xff-")
	// nonStreetWords make "2 TB Hard Drive" or "3 Google Drive" a product.
	nonStreetWords = lex.NewWordSet("hard flash disk usb google state thumb optical wheel test tape the supreme")
)

func newStreetDetectors() (detectors []Detector) {
	var suffixAnchors, prefixAnchors, endingAnchors []prefilter.Pattern
	notLetter := lex.ParseByteSet("a-zA-Z0-9_\xc3-\xdf").Invert()
	for suffix := range streetSuffixes {
		suffixAnchors = append(suffixAnchors, prefilter.NewLiteralPattern(" "+capitalize(suffix), notLetter))
	}
	for prefix := range rules.GetWords("street_prefixes") {
		prefixAnchors = append(prefixAnchors,
			prefilter.NewLiteralPattern(capitalize(prefix)+" ").Prepend(lex.WordBoundary))
	}
	prefixAnchors = append(prefixAnchors, prefilter.NewLiteralPattern(" rue "), prefilter.NewLiteralPattern(" ul. "))
	for ending := range rules.GetWords("street_endings") {
		endingAnchors = append(endingAnchors, prefilter.NewCaseInsensitivePattern(ending+" ", lex.Digits))
	}
	return []Detector{
		{Anchors: suffixAnchors, Check: checkStreetSuffix},
		{Anchors: prefixAnchors, Check: checkStreetPrefix},
		{Anchors: endingAnchors, Check: checkStreetEnding},
		{
			Anchors: []prefilter.Pattern{prefilter.NewLiteralPattern("PO Box ", lex.Digits),
				prefilter.NewLiteralPattern("P.O. Box ", lex.Digits)},
			Check: func(c *Context, start int) int {
				c.report(start, skipHouseNumber(c.Text, lex.IndexFrom(c.Text, start, 'x')+2), rules.StreetAddress)
				return start
			},
		},
	}
}

func capitalize(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func isCapitalized(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// checkStreetSuffix finds "221B Baker Street". offset is the space before the suffix.
func checkStreetSuffix(c *Context, offset int) int {
	text, end := c.Text, lex.Skip(c.Text, offset+1, lex.Letters)
	for wordEnd, count := offset, 0; count <= maxStreetWords && lex.ByteAt(text, wordEnd) == ' '; count++ {
		start := lex.SkipWordBack(text, wordEnd, streetWordBytes, maxStreetWordBytes)
		word := text[start:wordEnd]
		if count > 0 && skipHouseNumber(text, start) == wordEnd && word != "" {
			if before := lex.SliceBefore(text, start, 10); strings.HasSuffix(before, "opyright ") ||
				strings.HasSuffix(before, "(c) ") || strings.HasSuffix(before, "© ") {
				break // A year and a name.
			}
			c.report(start, skipUnit(text, lex.SkipAny(text, end, " NE", " NW", " SE", " SW")), rules.StreetAddress)
			break
		}
		isOrdinal := word != "" && lex.Digits[word[0]] &&
			lex.SkipAny(word, len(word)-2, "st", "nd", "rd", "th") == len(word)
		isAcronym := len(word) > 2 && lex.Lowercase.Count(word) == 0 || lex.HasPrefixAt(word, 1, "B")
		if !isOrdinal && !nameParticles[word] && (!isCapitalized(word) || isAcronym || nonStreetWords.Contains(word)) {
			break
		}
		wordEnd = start - 1
	}
	return offset
}

// checkStreetPrefix finds "Calle Mayor 12" and "12 rue de la Paix". offset is the byte before the prefix.
func checkStreetPrefix(c *Context, offset int) int {
	text, start := c.Text, offset+1
	numberEnd := lex.SkipBack(text, offset, namePunctuation, 1)
	numberStart := lex.SkipBack(text, numberEnd, lex.Digits, maxHouseNumberDigits)
	end := 0
	for next, count := lex.IndexFrom(text, start, ' '), 0; count <= maxStreetWords &&
		lex.ByteAt(text, next) == ' '; count++ {
		word := text[next+1 : lex.SkipWord(text, next+1, nameWordBytes, maxStreetWordBytes)]
		if next += 1 + len(word); isCapitalized(word) && lex.Uppercase.Count(word) < 3 {
			end = next
		} else if word == "" || len(word) > len("della") {
			break
		}
	}
	if end == 0 {
		return offset
	}
	if afterSeparator := lex.SkipAny(text, end, " ", ", "); skipHouseNumber(text, afterSeparator) > afterSeparator {
		c.report(start, skipUnit(text, skipHouseNumber(text, afterSeparator)), rules.StreetAddress)
	} else if numberStart < numberEnd && lex.ByteAt(text, offset) == ' ' && lex.StartsWord(text, numberStart) {
		c.report(numberStart, skipUnit(text, end), rules.StreetAddress)
	}
	return offset
}

// checkStreetEnding finds "Lindenstraße 48" and "Berliner Straße 3". offset is the start of the ending.
func checkStreetEnding(c *Context, offset int) int {
	const minStemBytes = 3
	text := c.Text
	start, numberStart := lex.SkipWordBack(text, offset, nameWordBytes, maxStreetWordBytes),
		lex.IndexFrom(text, offset, ' ')+1
	if start == offset && lex.ByteAt(text, offset-1) == ' ' && numberStart-offset > len("tie ") {
		start = lex.SkipWordBack(text, offset-1, nameWordBytes, maxStreetWordBytes)
	}
	if end := skipHouseNumber(text, numberStart); offset-start >= minStemBytes && end > numberStart &&
		isNameWord(strings.TrimSpace(text[start:offset])) && !rules.GivenNames.Contains(text[start:numberStart-1]) {
		c.report(start, skipUnit(text, end), rules.StreetAddress)
	}
	return offset
}

// skipHouseNumber advances over 12, 221B or 12-14.
func skipHouseNumber(text string, start int) int {
	end := lex.SkipAtMost(text, start, lex.Digits, maxHouseNumberDigits)
	if end > start && lex.ByteAt(text, end) == '-' {
		end = lex.SkipBack(text, lex.SkipAtMost(text, end+1, lex.Digits, 4), dash, 1)
	}
	if end > start && lex.Letters[lex.ByteAt(text, end)] {
		end++
	}
	if !endsNumber(text, end) {
		return start
	}
	return end
}

var dash = lex.ParseByteSet("-")

// skipUnit advances over ", Apt. 4B".
func skipUnit(text string, offset int) int {
	start := lex.SkipAny(text, offset, ", ", " ", "., ")
	wordEnd := lex.SkipAtMost(text, start, lex.Letters, len("apartment"))
	numberStart := lex.SkipAny(text, wordEnd, ". ", " #", " ")
	if end := skipHouseNumber(text, numberStart); unitWords.Contains(text[start:wordEnd]) && end > numberStart {
		return end
	}
	return offset
}

func matchLabeledStreet(text string, start int, confidence classify.Confidence, syntax classify.Syntax) lex.Range {
	const maxAddressBytes = 200
	end := lex.SkipAtMost(text, start, addressBytes, maxAddressBytes)
	if syntax < classify.SyntaxLiteral {
		end = findAddressEnd(text[:end], start)
	} else if end < len(text) && text[end] != '(' {
		return lex.Range{}
	}
	value := strings.TrimRight(text[start:end], " ,\n")
	hasNumber, capitalizedCount, wordCount := false, 0, 0
	for word := range strings.FieldsSeq(value) {
		word = strings.TrimRight(word, ",.")
		hasNumber = hasNumber || word != "" && skipHouseNumber(word, 0) == len(word)
		if wordCount++; len(word) > 2 && isCapitalized(word) && !nonNameWords.Contains(word) &&
			lex.Digits.Count(word) == 0 ||
			streetSuffixes.Contains(word) || unitWords.Contains(word) {
			capitalizedCount++
		}
	}
	isUnspaced := lex.HasUnspacedScript(value) && utf8.RuneCountInString(value) >= 6 &&
		strings.ContainsFunc(value, unicode.IsDigit)
	isAddress := isUnspaced ||
		hasNumber && capitalizedCount > 0 && (confidence > classify.ConfidenceLow || wordCount > 2 ||
			lex.Lowercase.Count(value) > 4)
	if !isAddress && confidence == classify.ConfidenceHigh && syntax >= classify.SyntaxConfig {
		isCamelCase := wordCount == 1 && !isNameWord(value)
		isAddress = (hasNumber && wordCount > 1 || capitalizedCount > 0) && !isCamelCase &&
			!classify.IsSentence(value) &&
			!classify.IsDummyValue(value) && classify.ClassifyLabel(value, nil).Kind != classify.KindStreetAddress
	}
	if !isAddress {
		return lex.Range{}
	}
	return lex.Range{Start: start, End: start + len(value)}
}

// findAddressEnd returns the end of the numbers and capitalized words at start, which is where prose resumes.
func findAddressEnd(text string, start int) int {
	end := start
	for offset := start; offset < len(text); {
		wordEnd := lex.Skip(text, offset, nonWhitespace)
		word := strings.TrimRight(text[offset:wordEnd], ",.")
		switch {
		case word == "":
			return end
		case lex.Digits[word[0]], word[0] == '#', lex.IsWide(word, 0), isCapitalized(word), streetSuffixes[word]:
			end = offset + len(word)
		case len(word) > len("della") || classify.IsSentence(word) && !nameParticles[word]:
			return end
		}
		isAbbreviation := len(word) <= len("Blvd")
		if text[wordEnd-1] == '.' && !isAbbreviation || lex.ByteAt(text, wordEnd) != ' ' {
			break
		}
		offset = wordEnd + 1
	}
	return end
}

var nonWhitespace = lex.Whitespace.Invert()
