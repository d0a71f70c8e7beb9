package genairetryextension

import (
	"context"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/extension"

	"github.com/otelcol-genai/otelcol-genai/extension/genairetryextension/internal/metadata"
)

// NewFactory returns the factory of the gen_ai_retry extension.
func NewFactory() extension.Factory {
	return extension.NewFactory(metadata.Type, func() component.Config { return newDefaultConfig() },
		createExtension, metadata.ExtensionStability)
}

func createExtension(
	_ context.Context, settings extension.Settings, config component.Config,
) (extension.Extension, error) {
	telemetry, err := metadata.NewTelemetryBuilder(settings.TelemetrySettings)
	if err != nil {
		return nil, err
	}
	return &retryExtension{config: config.(*Config), logger: settings.Logger, telemetry: telemetry}, nil
}
