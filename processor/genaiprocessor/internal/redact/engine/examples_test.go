package engine

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules/rulestest"
)

var defaultEngine = New(Settings{})

func redact(s *Scanner, text string) string { return Apply(text, s.Scan(text, Options{})) }

// quoteJSON also escapes <, > and &, as some encoders do.
func quoteJSON(text string) string {
	quoted, _ := json.Marshal(text, jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true))
	return string(quoted)
}

func wrapInJSON(text string) string { return `{"output":` + quoteJSON(text) + `,"n":1}` }

func TestExamplesAtEveryDepthOfEscaping(t *testing.T) {
	s := defaultEngine.NewScanner()
	for _, example := range rulestest.LoadExamples(1) {
		input, expected := example.Input, example.Expected
		for range 4 {
			if actual := redact(s, input); actual != expected {
				t.Errorf("\n input: %q\nactual: %q", input, actual)
				break
			}
			if actual := redact(s, expected); actual != expected {
				t.Errorf("second pass\n input: %q\nactual: %q", expected, actual)
				break
			}
			input, expected = wrapInJSON(input), wrapInJSON(expected)
		}
	}
}

// TestExamplesWithRandomValues measures how often chance makes a secret look like words, or an ID like a secret.
func TestExamplesWithRandomValues(t *testing.T) {
	s, baseline := defaultEngine.NewScanner(), rulestest.LoadExamples(1)
	totalCount, errorCount := map[bool]int{}, map[bool]int{}
	for seed := range uint64(100) {
		for i, example := range rulestest.LoadExamples(seed + 2) {
			if isSensitive := example.Input != example.Expected; example.Input != baseline[i].Input {
				totalCount[isSensitive]++
				if actual := redact(s, example.Input); actual != example.Expected {
					errorCount[isSensitive]++
					t.Logf("%q", actual)
				}
			}
		}
	}
	t.Logf("%d examples; errors in %d of %d sensitive draws and %d of %d harmless draws",
		len(baseline), errorCount[true], totalCount[true], errorCount[false], totalCount[false])
	assert.Less(t, errorCount[true]*500, totalCount[true])
	assert.Less(t, errorCount[false]*500, totalCount[false])
}

func TestEveryRuleAndPrefixHasExamples(t *testing.T) {
	for _, rule := range rules.BuiltIn {
		assert.Regexp(t, "[⟦⟪]", rule.Redacts, "rule %s has no true example", rule.Name)
		assert.NotEmpty(t, rule.Keeps, "rule %s has no false example", rule.Name)
		assert.NotRegexp(t, "[⟦⟪]", rule.Keeps, rule.Name)
		for _, format := range rule.Formats {
			for prefix := range format.Prefixes {
				assert.Contains(t, rule.Redacts, "⟦"+prefix, "rule %s has no example of this prefix", rule.Name)
			}
		}
	}
}

func TestEveryTermHasAKindAndAConfidence(t *testing.T) {
	for term, label := range classify.Terms() {
		assert.NotEqual(t, classify.KindNone, label.Kind, term)
		assert.LessOrEqual(t, label.Confidence, classify.ConfidenceHigh, term)
		assert.Equal(t, strings.ToLower(term), term)
	}
}
