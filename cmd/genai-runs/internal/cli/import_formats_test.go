package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

func readFormatSample(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "formats", name))
	require.NoError(t, err)
	return string(text)
}

// wrapInDockerLog returns text as Docker's json-file driver stores it.
func wrapInDockerLog(text string) string {
	var log strings.Builder
	for line := range strings.Lines(text) {
		for fragment := range slices.Chunk([]byte(line), 16<<10) {
			fmt.Fprintf(&log, `{"log":%s,"stream":"stdout","time":"2026-12-01T00:00:00Z"}`+"\n",
				rawjson.Quote(string(fragment)))
		}
	}
	return log.String()
}

func TestTraceFormatsImportAsTheSameRun(t *testing.T) {
	tempo, jaeger, python := readFormatSample(t, "tempo.json"), readFormatSample(t, "jaeger.json"),
		readFormatSample(t, "python.log")
	otlp := strings.NewReplacer("batches", "resourceSpans", "instrumentationLibrarySpans", "scopeSpans").Replace(tempo)
	for name, text := range map[string]string{
		"Tempo":             tempo,
		"Tempo API v2":      `{"trace":` + otlp + "}",
		"base64 IDs":        otlp,
		"with metrics":      `{"resourceMetrics":[],` + otlp[1:],
		"Jaeger":            jaeger,
		"one Jaeger trace":  string(rawjson.Value(jaeger).GetPath("data", "0")),
		"Jaeger API v3":     `{"result":` + otlp + "}",
		"Python":            python,
		"Python in Docker":  wrapInDockerLog(python),
		"long Docker lines": wrapInDockerLog(strings.ReplaceAll(otlp, "\n", strings.Repeat(" ", 2000)) + "\n"),
	} {
		directory := t.TempDir()
		runCommand(t, directory, "import", writeFile(t, t.TempDir(), "export", text))
		assert.Equal(t, `["00000000000000000a0b0c0d0e0f1011",1797000000,"support",1,1,1]`,
			queryJSON(t, directory, "[id,start,service,model_calls,tool_calls,failures]", "show", "0"), name)
		assert.Equal(t, `[[0,2000,1000],[1,500,"no such order"]]`,
			queryJSON(t, directory, "records.#.[depth,duration_ms,model.tokens.input,error]", "show", "0"), name)
	}
}

func TestImportReadsPythonLogRecord(t *testing.T) {
	const record = `{"body":"","severity_number":9,"attributes":{"gen_ai.operation.name":"chat",` +
		`"gen_ai.request.model":"m"},"timestamp":"2026-12-11T14:40:00Z","trace_id":"0x0b",` +
		`"span_id":"0x01","resource":{}}`
	directory := t.TempDir()
	runCommand(t, directory, "import", writeFile(t, t.TempDir(), "output.log", record))
	assert.Equal(t, `[["0000000000000000000000000000000b",1797000000,["m"]]]`,
		queryJSON(t, directory, "#.[id,start,models]", "list"))
}

// priceAgeWarning depends on today's date.
var priceAgeWarning = regexp.MustCompile(`The list prices are outdated.*\n`)

func TestImportGivesCorrectValueOrMessage(t *testing.T) {
	for _, test := range []struct{ members, expected, message string }{
		{`"ts":1797000000000000,"ok":0`, "[1797000000,1]", ""},
		{`"ts":"2026-12-11 15:40:00+0100","ok":1`, "[1797000000,0]", ""},
		{`"ts":"2026-12-11T14:40:00","ok":true`, "[1797000000,0]", "ts has no time zone"},
		{`"ts":"11/12/2026","ok":true`, "[1796083200,0]", "ts is neither a Unix time nor ISO 8601"},
		{`"ok":true`, "[1796083200,0]", ""},
	} {
		directory := t.TempDir()
		result := executeCommand(t.Context(), wrapInDockerLog(`{"tool":"a",`+test.members+"}\n"), directory, "import",
			"-")
		assert.Equal(t, test.expected, queryJSON(t, directory, "0.[start,failures]", "list"), test.members)
		assert.Equal(t, test.message == "", priceAgeWarning.ReplaceAllString(result.stderr, "") == "", result.stderr)
		assert.Contains(t, result.stderr, test.message)
	}
	result := executeCommand(t.Context(), `{"tool":"a","args":"caf`+"\xe9\"}", t.TempDir(), "import", "-")
	assert.Equal(t, 1, result.status)
	assert.Contains(t, result.stderr, "not UTF-8")
}
