package cli

import (
	"compress/gzip"
	"encoding/json/jsontext"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

const (
	searchRecord = `{"ts":1797000000,"trace_id":"44a3f2e1d0c9","call_id":"01","tool":"search","args":{"q":"Zoë ` +
		`EMP-123456"},"ok":true,"duration_ms":5}`
	fetchRecord = `{"ts":1797000001,"trace_id":"44a3f2e1d0c9","call_id":"02","tool":"fetch","args":{},"ok":false,` +
		`"error":"down","duration_ms":7}`
	spanRequest = `{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"5b8aa5a2d2c872e8321cf37308d69df2",` +
		`"spanId":"051581bf3cb55c13","name":"x",` +
		`"attributes":[{"key":"gen_ai.operation.name","value":{"stringValue":"execute_tool"}},` +
		`{"key":"gen_ai.tool.name","value":{"stringValue":"lookup"}}]}]}]}]}`
)

func indentJSON(t *testing.T, text string) string {
	t.Helper()
	value := jsontext.Value(text)
	require.NoError(t, value.Indent())
	return string(value)
}

func compressGzip(t *testing.T, text string) string {
	t.Helper()
	var compressed strings.Builder
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write([]byte(text))
	require.NoError(t, errors.Join(err, writer.Close()))
	return compressed.String()
}

func TestImportAcceptsEncodingsAndLayouts(t *testing.T) {
	clean := searchRecord + "\n" + spanRequest + "\n" + fetchRecord + "\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean":           clean,
		"Windows":         "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"CR alone":        strings.ReplaceAll(clean, "\n", "\r"),
		"PowerShell":      utf16,
		"joined with cat": searchRecord + spanRequest + "\n\ufeff" + fetchRecord,
		"printed by jq": indentJSON(t, searchRecord) + "\n" + indentJSON(t, spanRequest) + "\n" +
			indentJSON(t, fetchRecord),
		"an array":             indentJSON(t, "["+searchRecord+","+spanRequest+","+fetchRecord+"]"),
		"after a partial line": `{"ts":1,"args":` + "\n" + clean,
		"gzip":                 compressGzip(t, clean),
		"log prefixes": "[INFO] call " + searchRecord + "\n2026-12-11T14:40:00Z stdout F " + spanRequest +
			"\napp-1  | " + fetchRecord,
		"a truncated last line": clean + strings.Replace(fetchRecord[:len(fetchRecord)-30], "02", "03", 1),
		"a truncated log line":  clean + "app-1 | " + strings.Replace(fetchRecord[:len(fetchRecord)-30], "02", "03", 1),
		"imported twice":        clean + clean,
	} {
		directory := t.TempDir()
		runCommand(t, directory, "import", writeFile(t, t.TempDir(), "saved.log", text))
		assert.Equal(t, `[["fetch",1,1],["lookup",1,0],["search",1,0]]`,
			queryJSON(t, directory, "tools.#.[name,calls,failures]", "stats"), name)
		assert.Contains(t, runCommand(t, directory, "show", "44a3f2e1d0c9"), "Zoë", name)
	}
}

func TestImportReportsSkippedLines(t *testing.T) {
	text := strings.Join([]string{
		"[INFO] starting", `{"level":"debug"}`, "", searchRecord, "stopping", `{"resourceMetrics":[]}`,
		`{"resourceSpans":[`, fetchRecord,
		`{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"not hex"}]}]}]}`,
	}, "\n")
	result := executeCommand(t.Context(), text, t.TempDir(), "import", "-")
	assert.Equal(t, "-: imported 2 records\n", result.stdout)
	for _, expected := range []string{
		"skipped 3 lines (1-2, 5): not a trace export", "skipped 1 line (6): metrics",
		"skipped 1 line (7): invalid or truncated JSON", "skipped 1 line (9): not valid OTLP",
	} {
		assert.Contains(t, result.stderr, expected)
	}
}

func TestImportContinuesAfterInvalidFile(t *testing.T) {
	files, directory := t.TempDir(), t.TempDir()
	result := executeCommand(t.Context(), "", directory, "import", filepath.Join(files, "missing"),
		writeFile(t, files, "broken.json", "{\n \"resourceSpans\": [],\n}"), writeFile(t, files, "good", searchRecord))
	assert.Equal(t, 1, result.status)
	assert.Contains(t, result.stderr, "missing")
	assert.Contains(t, result.stderr, "broken.json: invalid or truncated JSON at line 3")
	assert.Equal(t, "1", queryJSON(t, directory, "#", "list"))
}

func TestEachSavedStreamIsARun(t *testing.T) {
	stream := func(query string) string {
		return writeFile(t, t.TempDir(), "stream.txt", `event: tool_call
data: {"type":"tool_call","id":"call_1","name":"search","input":{"q":"`+query+`"}}

data: {"type":"tool_result","id":"call_1","name":"search","output":"found"}
data: [DONE]`)
	}
	directory, first := t.TempDir(), stream("a")
	runCommand(t, directory, "import", first, stream("b"))
	runCommand(t, directory, "import", first)
	assert.Equal(t, "[1,1]", queryJSON(t, directory, "#.tool_calls", "list"))
	id := strings.Trim(queryJSON(t, directory, "0.id", "list"), `"`)
	assert.Regexp(t, `^\[\[\{"q":"[ab]"\},"found"\]\]$`,
		queryJSON(t, directory, "records.#.[args,response,duration_ms]", "show", id))
}

func TestCallsWithNoTimeKeepTheirOrder(t *testing.T) {
	directory := t.TempDir()
	runCommand(t, directory, "import", writeFile(t, t.TempDir(), "calls.log", `
{"trace_id":"44a3f2e1d0c9","call_id":"1","tool":"a","args":{},"ok":false,"duration_ms":5}
{"trace_id":"44a3f2e1d0c9","call_id":"2","tool":"a","args":{},"ok":true,"duration_ms":9000}`))
	assert.Equal(t, `[["1",["failure"]],["2",["retry"]]]`,
		queryJSON(t, directory, "records.#.[call_id,notes.#.kind]", "show", "44a3"))
}

func TestImportTakesProcessorSettings(t *testing.T) {
	t.Setenv("RULE", "employee_id")
	const settings = `{redact: {patterns: [{name: "${env:RULE}", regex: 'EMP-\d{6}'}]}}`
	for _, config := range []string{
		settings, "gen_ai: " + settings, "receivers: {otlp: {}}\nprocessors: {batch: {}, gen_ai/main: " + settings +
			"}",
	} {
		directory := t.TempDir()
		result := executeCommand(t.Context(), searchRecord, directory, "import", "--config",
			writeFile(t, t.TempDir(), "config.yaml", config), "-")
		require.Zero(t, result.status, result.stderr)
		assert.Contains(t, runCommand(t, directory, "show", "44a3"), "Zoë [REDACTED:employee_id]")
	}
	for config, expected := range map[string]string{
		"redact: {capture: some}": "capture", "redcat: {}": "redcat",
		"processors: {batch: {}}":                  "do not include gen_ai",
		"processors: {gen_ai/a: {}, gen_ai/b: {}}": "several gen_ai processors (gen_ai/a, gen_ai/b)",
	} {
		directory := t.TempDir()
		result := executeCommand(t.Context(), searchRecord, directory, "import", "--config",
			writeFile(t, t.TempDir(), "config.yaml", config), "-")
		assert.Contains(t, result.stderr, expected)
		written, err := os.ReadDir(directory)
		require.NoError(t, err)
		assert.Empty(t, written)
	}
}

func TestStreamImportIsIdempotent(t *testing.T) {
	const call = `data: {"type":"tool_call","id":"1","name":"search","input":{}}
data: {"type":"tool_result","id":"1","name":"search","output":"found"}
`
	directory := t.TempDir()
	for _, calls := range []int{1, 1, 2} {
		require.Zero(t, executeCommand(t.Context(), strings.Repeat(call, calls), directory, "import", "-").status)
	}
	assert.Equal(t, "[2]", queryJSON(t, directory, "#.tool_calls", "list"))
}

func TestImportReportsUnsupportedInput(t *testing.T) {
	directory, files := writeRunsDirectory(t, buildSampleRuns()...), t.TempDir()
	own, err := filepath.Glob(filepath.Join(directory, "*.jsonl"))
	require.NoError(t, err)
	before := runCommand(t, directory, "list")
	for path, expected := range map[string]string{
		own[0]: "already a run record", own[1]: "already a run record", directory: "is a directory; pass its files",
		writeFile(t, files, "traces.pb", "\x12\x00\xff"):                             "not text",
		writeFile(t, files, "truncated.gz", compressGzip(t, searchRecord)[:20]):      "truncated.gz: unexpected EOF",
		writeFile(t, files, "truncated.json", "["+searchRecord+","+fetchRecord[:50]): "invalid or truncated JSON",
	} {
		result := executeCommand(t.Context(), "", directory, "import", path)
		assert.Equal(t, 1, result.status, path)
		assert.Contains(t, result.stderr, expected)
	}
	assert.Equal(t, before, runCommand(t, directory, "list"))
}

func TestUnexpectedArgumentsReturnErrors(t *testing.T) {
	file := writeFile(t, t.TempDir(), "traces.json", spanRequest)
	for expected, args := range map[string][]string{
		"list takes only flags": {"list", "runs"}, "show takes one run": {"show", "a", "b"},
		"with its unit": {"list", "--slower-than", "30"}, "traces.json is a file": {"list"},
	} {
		result := executeCommand(t.Context(), "", file, args...)
		assert.Equal(t, 1, result.status)
		assert.Contains(t, result.stderr, expected)
	}
}

func TestACallWithNoTimeHasNoDay(t *testing.T) {
	directory := t.TempDir()
	request := strings.NewReplacer("execute_tool", "chat", "gen_ai.tool.name", "gen_ai.request.model").
		Replace(spanRequest)
	runCommand(t, directory, "import", writeFile(t, t.TempDir(), "traces.json", request))
	assert.Equal(t, `[["(none)",1]]`, queryJSON(t, directory, "costs.#.[name,calls]", "stats", "--by", "day"))
}
