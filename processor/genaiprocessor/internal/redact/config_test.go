package redact

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestValidateNamesTheKeyAndTheFix(t *testing.T) {
	for _, test := range []struct {
		change   func(*Config)
		expected string
	}{
		{func(c *Config) { c.Capture = "all" }, `capture is "all"; use headers_only, truncated or full`},
		{func(c *Config) { c.MaxStringBytes = 0 }, "max_string_bytes is 0; use at least 128, or capture: full"},
		{func(c *Config) { c.MaxPayloadBytes = -1 }, "max_payload_bytes is -1; use at least 128, or capture: full"},
		{func(c *Config) { c.MaxPromptStringBytes = 9 }, "max_prompt_string_bytes is 9; use at least 128, or 0"},
		{func(c *Config) { c.HashKey = "hunter2" }, "hash_key is too short; use at least 16 random bytes"},
		{func(c *Config) { c.Keys = []string{"a", "x-*"} }, `keys[1] is "x-*"; give a key's name, without wildcards`},
		{func(c *Config) { c.Allow = []string{".*"} }, "allow[0] matches the empty string, and so every value"},
		{
			func(c *Config) { c.Disable = []string{"phones"} },
			`disable[0] is "phones", which is not a built-in rule; use one of`,
		},
		{
			func(c *Config) { c.Patterns = []PatternConfig{{"My rule", "x"}} },
			`patterns[0].name is "My rule"; use 1 to 40 lower-case letters`,
		},
		{
			func(c *Config) { c.Patterns = []PatternConfig{{"own", "(x"}} },
			"patterns[0].regex: error parsing regexp: missing closing )",
		},
		{
			func(c *Config) { c.Disable, c.Patterns = []string{"phone"}, []PatternConfig{{"phone", "x"}} },
			`patterns[0].name is "phone", which is also in disable; choose a`,
		},
	} {
		config := NewDefaultConfig()
		require.NoError(t, config.Validate())
		test.change(&config)
		require.ErrorContains(t, config.Validate(), test.expected)
		_, err := New(config)
		require.ErrorContains(t, err, test.expected)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
