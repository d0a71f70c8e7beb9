// Package rulestest expands the examples of the built-in rules for tests.
package rulestest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

// Example is a text and its redacted form, which are equal for a false example.
type Example struct{ Rule, Input, Expected string }

var (
	alphabets = map[string]string{
		"b62": "a-zA-Z0-9", "hex": "0-9a-f", "b64": "a-zA-Z0-9+/", "url": "a-zA-Z0-9_-", "upper": "A-Z0-9",
		"digits": "0-9",
	}
	randomRun      = regexp.MustCompile(`\{(b62|hex|b64|url|upper|digits):(\d+)\}`)
	redactedRange  = regexp.MustCompile(`(?s)⟦.*?⟧`)
	redactedNumber = regexp.MustCompile(`⟪.*?⟫`)
	controlSymbols = strings.NewReplacer("\n", "", "↵", "\n", "⇥", "\t", "␛", "\x1b")
	rangeBrackets  = strings.NewReplacer("⟦", "", "⟧", "", "⟪", "", "⟫", "")
)

// LoadExamples returns every example, with random runs drawn from seed.
func LoadExamples(seed uint64) (examples []Example) {
	source := rand.New(rand.NewPCG(seed, 0))
	for _, rule := range rules.BuiltIn {
		placeholder := marker.FormatRedacted(rule.Name, "")
		for line := range strings.Lines(rule.Redacts + rule.Keeps) {
			line = randomRun.ReplaceAllStringFunc(controlSymbols.Replace(line), func(notation string) string {
				parts := randomRun.FindStringSubmatch(notation)
				length, _ := strconv.Atoi(parts[2]) // The pattern admits only digits.
				alphabet, run := slices.Collect(lex.ParseByteSet(alphabets[parts[1]]).All()), make([]byte, length)
				for i := range run {
					run[i] = alphabet[source.IntN(len(alphabet))]
				}
				return string(run)
			})
			expected := redactedNumber.ReplaceAllString(redactedRange.ReplaceAllString(line, placeholder),
				`"`+placeholder+`"`)
			examples = append(examples, Example{rule.Name, rangeBrackets.Replace(line), expected})
		}
	}
	return examples
}
