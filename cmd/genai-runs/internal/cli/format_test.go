package cli

import (
	"encoding/json/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Every later release must read stored run records.
func TestReadFormat1Directory(t *testing.T) {
	directory := filepath.Join("..", "..", "..", "..", "testdata", "runs-format-1")
	var runs []map[string]any
	require.NoError(t, json.Unmarshal([]byte(runCommand(t, directory, "list", "--json")), &runs))
	require.Len(t, runs, 14)
	sums := map[string]float64{}
	for _, run := range runs {
		for _, key := range []string{"model_calls", "tool_calls", "failures", "suspects", "cost_usd"} {
			value, _ := run[key].(float64)
			sums[key] += value
		}
		for _, view := range []string{"summary", "steps", "tree", "raw"} {
			shown := executeCommand(t.Context(), "", directory, "show", run["id"].(string), "--view", view)
			assert.Contains(t, shown.stdout, run["id"].(string))
			assert.Empty(t, shown.stderr)
		}
	}
	assert.InDeltaMapValues(t, map[string]float64{
		"model_calls": 6, "tool_calls": 21, "failures": 5, "suspects": 1, "cost_usd": 0.0524796,
	}, sums, 1e-9)
	assert.Equal(t, "[20882,1240]", queryJSON(t, directory, "costs.0.models.0.tokens.[input,output]", "stats"))
	assert.Equal(t, 3600, strings.Count(runCommand(t, directory, "show", "7d1e", "--view", "raw"), "parcel in zone R2"))
	assert.Equal(t, "Wrote 14 runs", runCommand(t, directory, "report", "-o",
		filepath.Join(t.TempDir(), "runs.html"))[:13])
}
