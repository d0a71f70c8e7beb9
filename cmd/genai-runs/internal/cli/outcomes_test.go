package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRejectedCallsAreNotFailures(t *testing.T) {
	// Codex reports a rejection only in its log records, and opencode gives the span an error status.
	for _, name := range []string{"codex-rejected", "opencode-rejected", "claude-code-rejected"} {
		paths, _ := filepath.Glob("../../../../testdata/recordings/coding-agents/" + name + ".*.json")
		directory := t.TempDir()
		runCommand(t, directory, append([]string{"import"}, paths...)...)
		assert.Equal(t, "0", queryJSON(t, directory, "0.failures", "list"), name)
		runID := strings.Trim(queryJSON(t, directory, "0.id", "list"), `"`)
		assert.Contains(t, runCommand(t, directory, "show", runID), "rejected", name)
	}
}
