package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRedactFiltersStandardInput(t *testing.T) {
	padding := strings.Repeat("\x1b[1mline\x1b[0m\r\n", 5000)
	input := "DB_PASSWORD=plum-Harbor-71\n" + padding + "EMP-123456 typed plum-Harbor-71"
	result := executeCommand(t.Context(), input, t.TempDir(), "redact")
	require.Zero(t, result.status, result.stderr)
	assert.Equal(t, "DB_PASSWORD=[REDACTED:password]\n"+padding+"EMP-123456 typed [REDACTED:password]", result.stdout)
	assert.Equal(t, "Matched: (password), DB_PASSWORD (password)\n", result.stderr)

	configPath := filepath.Join(t.TempDir(), "config.yaml")
	config := `redact: {capture: headers_only, disable: [password], patterns: [{name: employee, regex: 'EMP-\d+'}]}`
	require.NoError(t, os.WriteFile(configPath, []byte(config), 0o600))
	result = executeCommand(t.Context(), input, t.TempDir(), "redact", "--config", configPath)
	assert.Equal(t, strings.Replace(input, "EMP-123456", "[REDACTED:employee]", 1), result.stdout)
}

func TestRedactDecodesUTF16(t *testing.T) {
	input := "\xff\xfe" + strings.Join(strings.Split("pwd=Harbor71", ""), "\x00") + "\x00"
	assert.Equal(t, "pwd=[REDACTED:password]", executeCommand(t.Context(), input, t.TempDir(), "redact").stdout)
}
