package propagate

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/detect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

// Candidate is a redacted value and the rule that redacted it.
type Candidate struct{ Value, Rule string }

// selectValues yields the parts of a candidate that are distinctive enough to redact wherever they occur.
// needsFullName marks a name that is also an ordinary word.
func selectValues(c Candidate, yield func(text string, needsFullName bool)) {
	const minSecretBytes, minPhraseBytes, minDigits, minStreetBytes = 6, 12, 7, 8
	switch digitCount := lex.Digits.Count(c.Value); c.Rule {
	case rules.PersonName:
		for word := range strings.FieldsSeq(strings.ReplaceAll(c.Value, ",", " ")) {
			first, _ := utf8.DecodeRuneInString(word)
			if word = strings.TrimSuffix(word, "."); len(word) >= gramBytes && !unicode.IsLower(first) {
				yield(word, !detect.IsDistinctiveName(word))
			}
		}
	case rules.StreetAddress:
		street, _, _ := strings.Cut(c.Value, ",")
		if street, _, _ = strings.Cut(street, "\n"); len(street) >= minStreetBytes && lex.Digits.Count(street) > 0 {
			yield(street, false)
		}
	default:
		const ascendingDigits = "01234567890"
		isNumber := lex.Letters.Count(c.Value) == 0 && digitCount > 0
		isPhrase := len(c.Value) >= minPhraseBytes && strings.ContainsAny(c.Value, " @-")
		if isNumber && digitCount >= minDigits && !strings.Contains(ascendingDigits, c.Value) || isPhrase ||
			!isNumber && len(c.Value) >= minSecretBytes &&
				classify.HasPasswordComplexity(c.Value, classify.SyntaxLiteral) {
			yield(c.Value, false)
		}
	}
}
