package redact

import (
	"encoding/json/v2"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules/rulestest"
)

func quoteJSON(text string) string { return string(rawjson.Quote(text)) }

func countPlaceholders(text string) int { return strings.Count(text, marker.RedactedOpening) }

func TestCopiesGiveProportionalFindings(t *testing.T) {
	redactor := newTestRedactor(t, nil)
	for i, example := range rulestest.LoadExamples(3) {
		copyCount := 3
		if i%40 == 0 {
			copyCount = 1000
		}
		input := strings.Repeat("\n\n---\n\n"+example.Input, copyCount)
		expected := countPlaceholders(redactor.RedactText(input[:len(input)/copyCount]))
		assert.Equal(t, copyCount*expected, countPlaceholders(redactor.RedactText(input)), example.Input)
	}
}

func TestAdjacentStringsAreIndependent(t *testing.T) {
	redactor, examples, source := newTestRedactor(t, nil), rulestest.LoadExamples(4), rand.New(rand.NewPCG(4, 0))
	formatMessages := func(a, b string) string {
		return `[{"content":` + quoteJSON(a) + `},{"content":` + quoteJSON(b) + `}]`
	}
	for range 5000 {
		a, b := examples[source.IntN(len(examples))].Input, examples[source.IntN(len(examples))].Input
		require.Equal(t, formatMessages(redactor.RedactText(a), redactor.RedactText(b)),
			redactor.RedactText(formatMessages(a, b)))
	}
}

func TestMapAgreesWithItsJSONText(t *testing.T) {
	redactor, comparedCount := newTestRedactor(t, func(c *Config) { c.Capture = CaptureFull }), 0
	for _, example := range rulestest.LoadExamples(5) {
		var decoded any
		if json.Unmarshal([]byte(example.Input), &decoded) != nil {
			decoded = []any{example.Input}
		}
		comparedCount++
		asText, _ := redactAttributes(t, redactor, toolCall, rawMap{"result": formatJSON(t, rawMap{"value": decoded})})
		asMap, _ := redactAttributes(t, redactor, toolCall, rawMap{"result": rawMap{"value": decoded}})
		assert.JSONEq(t, asText["result"].(string), formatJSON(t, asMap["result"].(rawMap)))
	}
	assert.Greater(t, comparedCount, 500)
}

func TestLinePrefixChangesNothing(t *testing.T) {
	redactor := newTestRedactor(t, nil)
	// # is the line's number.
	for _, format := range []string{
		"    #\t", "#→", "src/app.cfg:#:", "> ", "-", "2030-01-02T03:04:#Z ", "web-1  | ", "\x1b[32m#\x1b[0m: ",
		"[INFO] 12:00:# ",
	} {
		prefix := regexp.MustCompile("(?m)^" + strings.Replace(regexp.QuoteMeta(format), "#", `\d\d`, 1))
		for _, example := range rulestest.LoadExamples(6) {
			var input strings.Builder
			for index, line := range strings.Split(example.Input+"\n", "\n") {
				input.WriteString(strings.Replace(format, "#", strconv.Itoa(index+18), 1) + line + "\n")
			}
			actual := prefix.ReplaceAllString(redactor.RedactText(input.String()), "")
			assert.Equal(t, redactor.RedactText(example.Input+"\n\n"), actual, "prefix %q", format)
		}
	}
}

func TestTruncationExposesNothingThatFullCaptureRedacts(t *testing.T) {
	const limit = 256
	full := newTestRedactor(t, func(c *Config) { c.Capture = CaptureFull })
	truncated := newTestRedactor(t, func(c *Config) { c.MaxStringBytes = limit })
	source := rand.New(rand.NewPCG(7, 0))
	for _, example := range rulestest.LoadExamples(7) {
		input := strings.Repeat(".", source.IntN(limit)) + "\n\n" + example.Input + "\n\n" + strings.Repeat(".", limit)
		expected, _ := redactAttributes(t, full, toolCall, rawMap{"result": input})
		actual, _ := redactAttributes(t, truncated, toolCall, rawMap{"result": input})
		kept, _ := marker.CutTruncated(actual["result"].(string))
		// Truncation can cause one more finding.
		if !strings.HasPrefix(expected["result"].(string), kept) {
			kept = kept[:max(0, strings.LastIndex(kept, marker.RedactedOpening))]
		}
		assert.True(t, strings.HasPrefix(expected["result"].(string), kept), "%q is not a prefix of %q", kept,
			expected["result"])
	}
}

// TestCacheDoesNotChangeOutput sends conversations that repeat their history.
func TestCacheDoesNotChangeOutput(t *testing.T) {
	examples := rulestest.LoadExamples(8)
	runConversations := func(cacheSlots int) (outputs []any) {
		redactor, err := newRedactor(NewDefaultConfig(), cacheSlots)
		require.NoError(t, err)
		source := rand.New(rand.NewPCG(8, 0))
		for trace := range byte(20) {
			var history []string
			for range 12 {
				text := examples[source.IntN(len(examples))].Input + "\n\n" + examples[source.IntN(len(examples))].Input
				history = append(history, `{"content":`+quoteJSON(text+"\n\nIngrid typed first-Pw1 twice.")+`}`)
				span := ptrace.NewSpan()
				span.SetTraceID(pcommon.TraceID{trace + 1})
				span.Attributes().PutStr("content", "["+strings.Join(history, ",")+"]")
				span.Attributes().PutStr("user.note", text)
				batch := redactor.BeginBatch()
				batch.RedactSpan(span, modelCall)
				outputs = append(outputs, batch.EndBatch(), span.Attributes().AsRaw())
			}
		}
		return outputs
	}
	expected := runConversations(0)
	assert.Contains(t, expected[len(expected)-1], attr.Redacted)
	assert.Equal(t, expected, runConversations(2))
	assert.Equal(t, expected, runConversations(resultCacheSlots))
}
