package genaiqueuestorageextension

import (
	"context"
	"fmt"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/config/configstorage"
	"go.opentelemetry.io/collector/extension"

	"github.com/otelcol-genai/otelcol-genai/extension/genaiqueuestorageextension/internal/metadata"
)

// Config is the configuration of the gen_ai_queue_storage extension.
type Config struct {
	// Storage is the ID of the storage extension to wrap.
	Storage configstorage.ID `mapstructure:"storage"`
}

// Validate implements [confmap.Validator].
func (c *Config) Validate() error {
	if id := c.Storage.ComponentID(); id.Type() == metadata.Type {
		return fmt.Errorf("storage must be an extension of another type, got %q", id)
	}
	return nil
}

// NewFactory returns the factory of the gen_ai_queue_storage extension.
func NewFactory() extension.Factory {
	return extension.NewFactory(metadata.Type, createDefaultConfig, createExtension, metadata.ExtensionStability)
}

func createDefaultConfig() component.Config {
	return &Config{Storage: configstorage.ID(component.MustNewID("file_storage"))}
}

func createExtension(
	_ context.Context, settings extension.Settings, config component.Config,
) (extension.Extension, error) {
	return &queueStorage{storageID: config.(*Config).Storage, logger: settings.Logger}, nil
}
