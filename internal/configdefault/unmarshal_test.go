package configdefault_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/configdefault"
	"github.com/otelcol-genai/otelcol-genai/internal/configdefault/configdefaulttest"
)

type testConfig struct {
	Enabled bool   `mapstructure:"enabled"`
	Secret  string `mapstructure:"secret"`
}

func TestVariableThatYAMLReadsAsNull(t *testing.T) {
	t.Setenv("COMMENT", "#abc")
	actual := testConfig{Enabled: true}
	for _, key := range []string{"enabled", "secret"} {
		require.NoError(t, configdefault.Unmarshal(configdefaulttest.ResolveKey(t, key, "${env:COMMENT}"), &actual))
	}
	assert.Equal(t, testConfig{Enabled: true, Secret: "#abc"}, actual)
}

func TestExplicitFalseAndUnknownKeysAreNotEmpty(t *testing.T) {
	actual := testConfig{Enabled: true}
	require.NoError(t, configdefault.Unmarshal(configdefaulttest.ResolveKey(t, "enabled", false), &actual))
	assert.False(t, actual.Enabled)
	err := configdefault.Unmarshal(configdefaulttest.ResolveKey(t, "enable", nil), &actual)
	assert.ErrorContains(t, err, "invalid keys: enable")
}
