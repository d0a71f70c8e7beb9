// Package deploy tests the deployment files: the configurations and their documented
// variants, and under the deploy tag the packages, the manifests and the Kafka example.
package deploy

import (
	"encoding/json/v2"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
)

// tryCommand runs a command in a directory, with more NAME=value pairs, and returns its standard
// output. An error holds its standard error.
func tryCommand(dir string, env []string, command ...string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	var stderr strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%v: %w\n%s", command, err, &stderr)
	}
	return string(out), err
}

func runCommand(t require.TestingT, dir string, command ...string) string {
	out, err := tryCommand(dir, nil, command...)
	require.NoError(t, err)
	return out
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// requiredVariables has a value for each variable that has no default.
var requiredVariables = []string{
	"OTELCOL_GENAI_ENDPOINT=http://127.0.0.1:1", "OTELCOL_GENAI_GATEWAYS=127.0.0.1:1,127.0.0.1:2",
	"OTELCOL_GENAI_TOKEN=token", "OTELCOL_GENAI_FILES=*.jsonl", "OTELCOL_GENAI_NODE_NAME=node",
}

// runCollectorCommand runs a subcommand that reads configuration and starts nothing.
func runCollectorCommand(t *testing.T, env []string, subcommand string, args ...string) (string, error) {
	t.Helper()
	return tryCommand(t.TempDir(), env, append([]string{repo.ResolvePath("_build", "otelcol-genai"), subcommand},
		args...)...)
}

// buildConfigFlags names files of config/, such as "agent backend".
func buildConfigFlags(names string) (flags []string) {
	for name := range strings.FieldsSeq(names) {
		flags = append(flags, "--config="+repo.ResolvePath("config", name+".yaml"))
	}
	return flags
}

type runTotals struct {
	ToolCalls int     `json:"tool_calls"`
	Cost      float64 `json:"cost_usd"`
}

// sumRecordedRuns adds up the runs that a genai-runs binary finds in the runs directory under dir.
func sumRecordedRuns(t require.TestingT, binary, dir string) (sum runTotals) {
	var runs []runTotals
	require.NoError(t, json.Unmarshal([]byte(runCommand(t, dir, binary, "list", "--json")), &runs))
	for _, run := range runs {
		sum.ToolCalls, sum.Cost = sum.ToolCalls+run.ToolCalls, sum.Cost+run.Cost
	}
	return sum
}
