package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestConvertedPricesApplyToImportedCalls(t *testing.T) {
	const source = "\ufeff" + `[{"id":"acme","api_pattern":"https://api\\.acme\\.example",
		"model_match":{"equals":"owl"},
		"models":[{"id":"owl","match":{"equals":"owl"},"prices":{"input_mtok":2,"output_mtok":10}}]}]`
	directory, tablePath := t.TempDir(), filepath.Join(t.TempDir(), "prices.json")
	result := executeCommand(t.Context(), source, directory, "prices", "-", "-o", tablePath, "--date", "2027-02-03")
	require.Zero(t, result.status, result.stderr)
	assert.Contains(t, result.stderr, "dated 2027-02-03")

	configPath := filepath.Join(t.TempDir(), "config.yaml")
	config := "processors: {gen_ai: {cost: {price_file: '" + tablePath + "'}}}"
	require.NoError(t, os.WriteFile(configPath, []byte(config), 0o600))
	const request = `{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"0102030405060708090a0b0c0d0e0f10",` +
		`"spanId":"0102030405060708","startTimeUnixNano":"1797000000000000000","attributes":[` +
		`{"key":"gen_ai.request.model","value":{"stringValue":"owl"}},` +
		`{"key":"gen_ai.usage.input_tokens","value":{"intValue":"1000"}}]}]}]}]}`
	result = executeCommand(t.Context(), request, directory, "import", "--config", configPath, "-")
	require.Zero(t, result.status, result.stderr)
	assert.Contains(t, runCommand(t, directory, "list", "--json"), "0.002")
}

func TestPricesRejectsOtherFiles(t *testing.T) {
	tablePath := filepath.Join(t.TempDir(), "prices.json")
	result := executeCommand(t.Context(), "<html>", t.TempDir(), "prices", "-", "-o", tablePath)
	assert.NotZero(t, result.status)
	assert.Contains(t, result.stderr, "is not a genai-prices data file")
	assert.NoFileExists(t, tablePath)
}
