// Package runs_test drives the built collector and genai-runs as a user would.
package runs_test

import (
	"encoding/json/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
)

func runCLI(t *testing.T, directory string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), repo.ResolvePath("_build", "genai-runs"),
		append([]string{"--dir", directory}, args...)...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "genai-runs %v: %s", args, &stderr)
	return string(out)
}

type summary struct {
	ID         string  `json:"id"`
	ModelCalls int     `json:"model_calls"`
	ToolCalls  int     `json:"tool_calls"`
	Failures   int     `json:"failures"`
	Cost       float64 `json:"cost_usd"`
}

func listRuns(t *testing.T, directory string) (runs []summary) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(runCLI(t, directory, "list", "--json")), &runs))
	return runs
}

func sumRuns(runs []summary) (sum summary) {
	for _, run := range runs {
		sum.ModelCalls, sum.ToolCalls = sum.ModelCalls+run.ModelCalls, sum.ToolCalls+run.ToolCalls
		sum.Failures, sum.Cost = sum.Failures+run.Failures, sum.Cost+run.Cost
	}
	return sum
}

// concatFiles returns the text of the directory's files that match a pattern, as cat would.
func concatFiles(t *testing.T, directory, pattern string) string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(directory, pattern))
	require.NoError(t, err)
	var all strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		all.Write(text)
	}
	return all.String()
}

func writeTempFile(t *testing.T, name string, text []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, text, 0o600))
	return path
}
