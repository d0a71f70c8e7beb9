// Package configdefaulttest checks how a component decodes empty configuration values.
package configdefaulttest

import (
	"context"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/confmap/provider/envprovider"

	"github.com/otelcol-genai/otelcol-genai/internal/configdefault"
)

// CheckEmptyValues sets each key of the factory's configuration to each kind of empty value. It requires the
// default configuration as the result, and an error for an empty list element.
func CheckEmptyValues(t *testing.T, factory component.Factory) {
	t.Helper()
	t.Setenv("EMPTY_VARIABLE", "")
	keyCount := 0
	for key, field := range configdefault.ListFields(factory.CreateDefaultConfig()) {
		keyCount++
		for _, value := range []any{nil, "", "${env:UNSET_VARIABLE}", "${env:UNSET_VARIABLE:-}",
			"${env:EMPTY_VARIABLE}"} {
			actual := factory.CreateDefaultConfig()
			require.NoError(t, ResolveKey(t, key, value).Unmarshal(actual), "%s: %#v", key, value)
			assert.Equal(t, factory.CreateDefaultConfig(), actual, "%s: %#v", key, value)
			if field.Kind() == reflect.Slice {
				require.ErrorContains(t, ResolveKey(t, key, []any{value}).Unmarshal(actual), key+"[0] is empty")
			}
		}
	}
	require.Positive(t, keyCount)
}

// ResolveKey returns a configuration that sets key to value, with environment variables expanded.
func ResolveKey(t *testing.T, key string, value any) *confmap.Conf {
	t.Helper()
	resolver, err := confmap.NewResolver(confmap.ResolverSettings{
		URIs: []string{"static:"},
		ProviderFactories: []confmap.ProviderFactory{
			envprovider.NewFactory(),
			confmap.NewProviderFactory(func(confmap.ProviderSettings) confmap.Provider {
				return staticProvider{key: value}
			}),
		},
	})
	require.NoError(t, err)
	conf, err := resolver.Resolve(t.Context())
	require.NoError(t, err)
	return conf
}

type staticProvider map[string]any

func (p staticProvider) Retrieve(context.Context, string, confmap.WatcherFunc) (*confmap.Retrieved, error) {
	return confmap.NewRetrieved(map[string]any(p))
}

func (staticProvider) Scheme() string { return "static" }

func (staticProvider) Shutdown(context.Context) error { return nil }
