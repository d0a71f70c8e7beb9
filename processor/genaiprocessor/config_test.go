package genaiprocessor

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

func parseSettings(t *testing.T, text string) (settings values) {
	t.Helper()
	require.NoError(t, yaml.Unmarshal([]byte(text), &settings))
	return settings
}

func TestInvalidConfigErrors(t *testing.T) {
	for text, expected := range map[string]string{
		`normalize: {rename: false}`:                    "'normalize' has invalid keys: rename",
		`normalize: {cache_write_attributes: [writes]}`: "normalize: cache_write_attributes must include",
		`normalize: {dialect_files: [absent.yaml]}`:     "normalize: dialect_files: open absent.yaml: no such file",
		`tools: {servers: {a.example: my__key}}`:        `tools: servers::a.example: "my__key" is not a valid`,
		`tools: {servers: {"https://a.example/x": a}}`:  "tools: servers: write the host alone, a.example",
		`cost: {attributes: [""]}`:                      "cost::attributes[0] is empty; set its environment variable",
		`cost: {attributes: [otelcol_genai.step]}`:      "cost: attributes[0]: otelcol_genai.step is reserved",
		`cost: {prices: [{input: 1}]}`:                  "cost: prices[0]: model is missing",
		`redact: {capture: all}`:                        "headers_only",
	} {
		_, err := loadConfig(parseSettings(t, text))
		assert.ErrorContains(t, err, expected, text)
	}
}

func TestInvalidDialectFileErrors(t *testing.T) {
	const head = "name: acme\nmatch: {keys: [acme.kind]}\n"
	for text, expected := range map[string]string{
		"":                                  "the file is empty",
		"match: {keys: [a]}":                "name is missing",
		"name: acme":                        "match is missing",
		"name: otel\nmatch: {keys: [a]}":    `line 1: name "otel" is already in use`,
		"name: acme\nmatch: {keys: [a.*]}":  `line 2: match::keys requires exact attribute keys`,
		head + "models: {}":                 "line 3: unknown key models",
		head + "model:\n\tx: y":             "line 4: found character that cannot start any token",
		head + "model: [a]":                 "line 3: expected lines of the form FIELD: SOURCE",
		head + "---\nname: b":               "line 3: unexpected second YAML document",
		head + "tool:\n  gen_ai.tool.name:": "line 4: gen_ai.tool.name has no source",

		head + "model:\n  gen_ai.request.modell: a":             `the closest are gen_ai.request.model,`,
		head + "model:\n  gen_ai.tool.name: a":                  "line 4: gen_ai.tool.name is not valid under model",
		head + "tool:\n  failed: a\n  failed: b":                `line 5: duplicate key "failed"`,
		head + "tool:\n  failed: $span":                         `line 4: invalid source "$span"`,
		head + "tool:\n  failed: a#b..c":                        `line 4: the path of "a#b..c" has an empty segment`,
		head + "tool:\n  failed: a ~ b*":                        `line 4: the pattern of "a ~ b*" requires`,
		head + "tool:\n  failed: {from: a, value: b}":           `line 4: a source has the keys from, values`,
		head + "tool:\n  failed: {from: a, values: {b: [c]}}":   `line 4: the result for "b" must be`,
		head + "operation: {from: acme.kind, values: {a: llm}}": `line 3: "llm" is not an operation`,
	} {
		path := filepath.Join(t.TempDir(), "acme.yaml")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := loadConfig(values{"normalize": values{"dialect_files": []string{path}}})
		require.ErrorContains(t, err, "normalize: dialect_files: "+path+": ", text)
		assert.ErrorContains(t, err, expected, text)
	}
}
