// Package envdefaultprovider is the Collector's env provider with two additions from the shell. ${env:NAME:-default}
// also gives the default when NAME is set to the empty string; with the stock provider, an empty variable turns a size
// limit into 0 and a listen address into all interfaces. ${env:NAME:?} stops start-up when NAME is unset or empty.
package envdefaultprovider

import (
	"context"
	"fmt"
	"os"
	"strings"

	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/confmap/provider/envprovider"
)

// NewFactory returns the factory of the provider, whose scheme is env. List it in place of envprovider.
func NewFactory() confmap.ProviderFactory {
	return confmap.NewProviderFactory(func(settings confmap.ProviderSettings) confmap.Provider {
		return provider{envprovider.NewFactory().Create(settings)}
	})
}

type provider struct{ confmap.Provider }

func (p provider) Retrieve(ctx context.Context, uri string, watcher confmap.WatcherFunc) (*confmap.Retrieved, error) {
	if requiredURI, isRequired := strings.CutSuffix(uri, ":?"); isRequired {
		if name := strings.TrimPrefix(requiredURI, "env:"); strings.TrimSpace(os.Getenv(name)) == "" {
			return nil, fmt.Errorf("the environment variable %s is required, but is unset or empty", name)
		}
		uri = requiredURI
	}
	name, defaultValue, _ := strings.Cut(strings.TrimPrefix(uri, "env:"), ":-")
	if value, isSet := os.LookupEnv(name); isSet && strings.TrimSpace(value) == "" && defaultValue != "" {
		return confmap.NewRetrievedFromYAML([]byte(defaultValue))
	}
	return p.Provider.Retrieve(ctx, uri, watcher)
}
