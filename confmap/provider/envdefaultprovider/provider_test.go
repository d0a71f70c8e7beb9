package envdefaultprovider

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap/confmaptest"
)

func TestEmptyVariableGivesTheDefault(t *testing.T) {
	t.Setenv("EMPTY", "")
	t.Setenv("BLANK", " \r")
	t.Setenv("ZERO", "0")
	provider := NewFactory().Create(confmaptest.NewNopProviderSettings())
	for uri, expected := range map[string]any{
		"env:EMPTY:-1024":           1024,
		"env:EMPTY:-localhost:4317": "localhost:4317",
		"env:BLANK:-1024":           1024,
		"env:UNSET:-1024":           1024,
		"env:ZERO:-1024":            0,
		"env:ZERO:?":                0,
		"env:EMPTY":                 nil,
	} {
		retrieved, err := provider.Retrieve(t.Context(), uri, nil)
		require.NoError(t, err)
		actual, err := retrieved.AsRaw()
		require.NoError(t, err)
		assert.Equal(t, expected, actual, uri)
	}
}

func TestRequiredVariableMustHaveAValue(t *testing.T) {
	t.Setenv("EMPTY", "")
	provider := NewFactory().Create(confmaptest.NewNopProviderSettings())
	for _, name := range []string{"EMPTY", "UNSET"} {
		_, err := provider.Retrieve(t.Context(), "env:"+name+":?", nil)
		assert.ErrorContains(t, err, name+" is required")
	}
}
