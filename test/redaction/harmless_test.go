package redaction

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func findGoRoot(tb testing.TB) string {
	tb.Helper()
	root, err := exec.CommandContext(tb.Context(), "go", "env", "GOROOT").Output()
	require.NoError(tb, err)
	return strings.TrimSpace(string(root))
}

// TestFalseFindingsInSourceCode measures false findings in the Go distribution, which mentions keys, tokens
// and passwords throughout and holds almost none. It does hold people's names and email addresses.
func TestFalseFindingsInSourceCode(t *testing.T) {
	p := newProcessor(t, settings{"capture": "full", "disable": []string{"email", "person_name"}})
	placeholder := regexp.MustCompile(`.{0,40}\[REDACTED:\w+\]`)
	files, changed, findings, size := 0, 0, 0, 0
	require.NoError(t, filepath.WalkDir(filepath.Join(findGoRoot(t), "src")+"/",
		func(path string, entry fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || entry.IsDir() || strings.HasSuffix(path, "_test.go") ||
				strings.Contains(path, "/testdata/") {
				return err
			}
			text, err := os.ReadFile(path)
			files, size = files+1, size+len(text)
			if actual := redactResult(t, p, string(text)); actual != string(text) {
				found := placeholder.FindAllString(actual, -1)
				changed, findings = changed+1, findings+len(found)
				t.Logf("%s: %q", entry.Name(), found[:min(len(found), 3)])
			}
			return err
		}))
	t.Logf("%d findings in %d of %d files, %d MB", findings, changed, files, size/1e6)
	assert.Greater(t, files, 1000)
	assert.Less(t, float64(findings), 0.3*float64(size)/1e6)
}
