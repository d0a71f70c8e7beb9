package classify

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var (
	vowels      = lex.ParseByteSet("aeiouyAEIOUY")
	rareLetters = lex.ParseByteSet("jqxzJQXZ")
	dashedHex   = lex.ParseByteSet("0-9a-fA-F-")
	separators  = lex.ParseByteSet("_.-")
	acronyms    = rules.GetWords("acronyms")
)

// IsRandom reports whether value looks machine-generated, and not composed of words.
func IsRandom(value string) bool {
	hasDigit := lex.Digits.Count(value) > 0
	if len(value) >= 16 && hasDigit && dashedHex.ContainsAll(value) && strings.Count(value, "-")*6 < len(value) {
		return true
	}
	if !hasDigit && !strings.ContainsAny(value, "+=") {
		return computeWordPercentage(value) < 50
	}
	return computeWordPercentage(value) < 70
}

// IsGenerated is the lenient test for the text after an issuer's prefix: it is neither words nor a mask.
func IsGenerated(value string) bool {
	value = value[:min(len(value), MaxClassifiedBytes)]
	if isMask(value) {
		return false
	}
	digitCount := lex.Digits.Count(value)
	if separators.Count(value)*12 >= len(value) {
		return digitCount >= 12 || IsRandom(value)
	}
	return digitCount >= 4 || computeWordPercentage(value) < 90 ||
		(digitCount > 0 || lex.Uppercase.Count(value)*4 > len(value)) && lex.Lowercase.Count(value) > 0 &&
			!hasDummyWord(value)
}

// computeWordPercentage returns the percentage of the letters of value that are in pronounceable words.
// It returns 0 if letters and digits alternate as they do in hex or base62.
func computeWordPercentage(value string) int {
	const maxAlternations = 3
	wordLetterCount, letterCount, alternationCount := 0, 0, 0
	for i := 0; i < len(value); {
		start := i
		switch {
		case lex.Digits[value[i]]:
			i = lex.Skip(value, i, lex.Digits)
		case lex.Letters[value[i]]:
			i = findWordEnd(value, i)
			if letterCount += i - start; isWord(value, start, i) {
				wordLetterCount += i - start
			}
		default:
			i++
			continue
		}
		if next := lex.ByteAt(value, i); lex.Alphanumerics[next] && lex.Digits[next] != lex.Digits[value[start]] {
			if alternationCount++; alternationCount > maxAlternations {
				return 0
			}
		}
	}
	if letterCount == 0 {
		return 100
	}
	return 100 * wordLetterCount / letterCount
}

// findWordEnd returns the end of the word at start, in any case style.
func findWordEnd(value string, start int) int {
	if !lex.Uppercase[value[start]] || !lex.Uppercase[lex.ByteAt(value, start+1)] {
		return lex.Skip(value, start+1, lex.Lowercase)
	}
	end := lex.Skip(value, start, lex.Uppercase)
	if lex.Lowercase[lex.ByteAt(value, end)] {
		return end - 1
	}
	return end
}

func isWord(value string, start, end int) bool {
	word, precedesLetter := value[start:end], lex.Letters[lex.ByteAt(value, end)]
	if len(word) <= 4 && lex.StartsWord(value, start) && !precedesLetter {
		return true
	}
	// Capitals that are adjacent to other letters are a word only if they are a known acronym.
	isAdjacent := precedesLetter || lex.Letters[lex.ByteAt(value, start-1)]
	return isPronounceable(word) && (!isAdjacent || lex.Lowercase[value[end-1]]) ||
		len(word) <= 5 && acronyms.Contains(word)
}

func isPronounceable(word string) bool {
	consonantRun, longestRun, vowelCount := 0, 0, 0
	for i := range len(word) {
		if consonantRun++; vowels[word[i]] {
			consonantRun, vowelCount = 0, vowelCount+1
		}
		longestRun = max(longestRun, consonantRun)
	}
	return len(word) >= 3 && longestRun <= 5 && vowelCount*7 >= len(word) && rareLetters.Count(word)*5 <= len(word)+1
}
