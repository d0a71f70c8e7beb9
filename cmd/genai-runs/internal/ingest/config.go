package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/confmap/provider/fileprovider"

	"github.com/otelcol-genai/otelcol-genai/confmap/provider/envdefaultprovider"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor"
)

// loadProcessorConfig returns the settings in the file at path, or the defaults if path is empty.
func loadProcessorConfig(ctx context.Context, path string) (*genaiprocessor.Config, error) {
	factory := genaiprocessor.NewFactory()
	config := factory.CreateDefaultConfig().(*genaiprocessor.Config)
	if path == "" {
		return config, nil
	}
	if err := loadConfig(ctx, path, factory.Type(), config); err != nil {
		return nil, fmt.Errorf("--config %s: %w", path, err)
	}
	// The command has no extensions, and must not share the collector's state.
	config.Storage = nil
	return config, nil
}

// loadConfig reads the processor's settings as the collector would, ${env:...} included.
func loadConfig(ctx context.Context, path string, componentType component.Type, config component.Config) error {
	resolver, err := confmap.NewResolver(confmap.ResolverSettings{
		URIs:              []string{"file:" + path},
		ProviderFactories: []confmap.ProviderFactory{fileprovider.NewFactory(), envdefaultprovider.NewFactory()},
		DefaultScheme:     "env",
	})
	if err != nil {
		return err
	}
	entire, err := resolver.Resolve(ctx)
	if err = errors.Join(err, resolver.Shutdown(ctx)); err != nil {
		return err
	}
	section, err := findProcessorSection(entire, componentType.String())
	if err != nil {
		return err
	}
	if err := section.Unmarshal(config); err != nil {
		return err
	}
	// An import has no storage extension, and its state does not outlive the command.
	config.(*genaiprocessor.Config).Storage = nil
	return confmap.Validate(config)
}

// findProcessorSection finds the settings in a collector's configuration, under the processor's
// name alone, or as the whole file.
func findProcessorSection(conf *confmap.Conf, componentType string) (*confmap.Conf, error) {
	isCollectorConfig := conf.IsSet("processors")
	if isCollectorConfig {
		var err error
		if conf, err = conf.Sub("processors"); err != nil {
			return nil, err
		}
	}
	var names []string
	for name := range conf.ToStringMap() {
		if name == componentType || strings.HasPrefix(name, componentType+"/") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	switch {
	case len(names) == 1:
		return conf.Sub(names[0])
	case len(names) > 1:
		return nil, fmt.Errorf("it has several %s processors (%s); copy the one to use to a file of its own",
			componentType, strings.Join(names, ", "))
	case isCollectorConfig:
		return nil, fmt.Errorf("its processors do not include %s", componentType)
	}
	return conf, nil
}
