package genaimetricsconnector

import (
	"context"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/consumer"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/metadata"
	"github.com/otelcol-genai/otelcol-genai/internal/sharedcomponent"
)

// NewFactory returns the factory of the gen_ai_metrics connector.
func NewFactory() connector.Factory {
	f := &factory{}
	return connector.NewFactory(metadata.Type, func() component.Config { return newDefaultConfig() },
		connector.WithTracesToMetrics(f.createTracesToMetrics, metadata.TracesToMetricsStability),
		connector.WithLogsToMetrics(f.createLogsToMetrics, metadata.LogsToMetricsStability))
}

// factory gives the traces and logs pipelines of one connector ID the same instance, so that a call that is
// sent in both signals counts once and each series has one writer.
type factory struct {
	registry sharedcomponent.Registry[*metricsConnector]
}

// signalConsumer is the connector of one signal: the shared instance with a lifecycle of its own.
type signalConsumer struct {
	*sharedcomponent.Handle[*metricsConnector]
	consumer.Traces
	consumer.Logs
}

func (signalConsumer) Capabilities() consumer.Capabilities {
	return consumer.Capabilities{MutatesData: false}
}

func (f *factory) acquireConnector(
	settings connector.Settings, config component.Config, next consumer.Metrics,
) (*signalConsumer, error) {
	handle, err := f.registry.Acquire(config, func() (*metricsConnector, error) {
		return newConnector(settings, config.(*Config), next)
	})
	if err != nil {
		return nil, err
	}
	return &signalConsumer{Handle: handle, Traces: handle.GetInstance(), Logs: handle.GetInstance()}, nil
}

func (f *factory) createTracesToMetrics(
	_ context.Context, settings connector.Settings, config component.Config, next consumer.Metrics,
) (connector.Traces, error) {
	return f.acquireConnector(settings, config, next)
}

func (f *factory) createLogsToMetrics(
	_ context.Context, settings connector.Settings, config component.Config, next consumer.Metrics,
) (connector.Logs, error) {
	return f.acquireConnector(settings, config, next)
}
