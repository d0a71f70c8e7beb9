package genaiprocessor

import (
	"context"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processorhelper"

	"github.com/otelcol-genai/otelcol-genai/internal/sharedcomponent"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/analyze"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/cost"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/diskspace"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/metadata"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tools"
)

// NewFactory returns the factory of the gen_ai processor.
func NewFactory() processor.Factory {
	f := &factory{}
	return processor.NewFactory(metadata.Type, createDefaultConfig,
		processor.WithTraces(f.createTraces, metadata.TracesStability),
		processor.WithLogs(f.createLogs, metadata.LogsStability),
		processor.WithMetrics(f.createMetrics, metadata.MetricsStability))
}

func createDefaultConfig() component.Config {
	return &Config{
		Normalize: normalize.NewDefaultConfig(),
		Tools:     tools.NewDefaultConfig(),
		Cost:      cost.NewDefaultConfig(),
		Analyze:   analyze.NewDefaultConfig(),
		Redact:    redact.NewDefaultConfig(),
		DiskSpace: diskspace.NewDefaultConfig(),
	}
}

// factory gives all pipelines of one processor ID the same instance, and so the same state and redactor.
type factory struct {
	registry sharedcomponent.Registry[*genAIProcessor]
}

// acquireProcessor returns the instance for config, and the options that tie a pipeline's lifecycle to it.
func (f *factory) acquireProcessor(
	settings processor.Settings, config component.Config,
) (*genAIProcessor, []processorhelper.Option, error) {
	handle, err := f.registry.Acquire(config, func() (*genAIProcessor, error) {
		return newProcessor(settings, config.(*Config))
	})
	if err != nil {
		return nil, nil, err
	}
	return handle.GetInstance(), []processorhelper.Option{
		processorhelper.WithCapabilities(consumer.Capabilities{MutatesData: true}),
		processorhelper.WithStart(handle.Start),
		processorhelper.WithShutdown(handle.Shutdown),
	}, nil
}

func (f *factory) createTraces(
	ctx context.Context, settings processor.Settings, config component.Config, next consumer.Traces,
) (processor.Traces, error) {
	p, options, err := f.acquireProcessor(settings, config)
	if err != nil {
		return nil, err
	}
	return processorhelper.NewTraces(ctx, settings, config, next, p.processTraces, options...)
}

func (f *factory) createLogs(
	ctx context.Context, settings processor.Settings, config component.Config, next consumer.Logs,
) (processor.Logs, error) {
	p, options, err := f.acquireProcessor(settings, config)
	if err != nil {
		return nil, err
	}
	return processorhelper.NewLogs(ctx, settings, config, next, p.processLogs, options...)
}

func (f *factory) createMetrics(
	ctx context.Context, settings processor.Settings, config component.Config, next consumer.Metrics,
) (processor.Metrics, error) {
	p, options, err := f.acquireProcessor(settings, config)
	if err != nil {
		return nil, err
	}
	return processorhelper.NewMetrics(ctx, settings, config, next, p.processMetrics, options...)
}
