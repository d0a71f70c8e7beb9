package totals

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/exporter/exportertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector"
	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter"
	"github.com/otelcol-genai/otelcol-genai/internal/storagetest"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor"
)

// stage is a component of both signals that can be restarted.
type stage struct {
	t      *testing.T
	host   *storagetest.Storage
	create func() (tracesComponent, logsComponent)
	traces tracesComponent
	logs   logsComponent
}

type (
	tracesComponent interface {
		component.Component
		consumer.Traces
	}
	logsComponent interface {
		component.Component
		consumer.Logs
	}
)

func startStage(t *testing.T, create func() (tracesComponent, logsComponent)) *stage {
	t.Helper()
	s := &stage{t: t, host: storagetest.New(nil), create: create}
	s.startComponents()
	return s
}

func (s *stage) startComponents() {
	s.traces, s.logs = s.create()
	require.NoError(s.t, errors.Join(s.traces.Start(s.t.Context(), s.host), s.logs.Start(s.t.Context(), s.host)))
}

func (s *stage) stopComponents() {
	require.NoError(s.t, errors.Join(s.traces.Shutdown(s.t.Context()), s.logs.Shutdown(s.t.Context())))
}

// batch is one request of each signal.
type batch struct {
	traces ptrace.Traces
	logs   plog.Logs
}

// consumeBatch passes b to the stage. A processor modifies it in place.
func (s *stage) consumeBatch(b batch) {
	require.NoError(s.t, s.traces.ConsumeTraces(s.t.Context(), b.traces))
	require.NoError(s.t, s.logs.ConsumeLogs(s.t.Context(), b.logs))
}

func loadConfig(t *testing.T, factory component.Factory, settings map[string]any) component.Config {
	t.Helper()
	config := factory.CreateDefaultConfig()
	require.NoError(t, confmap.NewFromStringMap(settings).Unmarshal(config))
	return config
}

func startProcessor(t *testing.T) *stage {
	t.Helper()
	factory := genaiprocessor.NewFactory()
	config := loadConfig(t, factory, map[string]any{"storage": storagetest.ID.String()})
	settings := processortest.NewNopSettings(factory.Type())
	return startStage(t, func() (tracesComponent, logsComponent) {
		traces, tracesErr := factory.CreateTraces(t.Context(), settings, config, consumertest.NewNop())
		logs, logsErr := factory.CreateLogs(t.Context(), settings, config, consumertest.NewNop())
		require.NoError(t, errors.Join(tracesErr, logsErr))
		return traces, logs
	})
}

func startExporter(t *testing.T, directory string) *stage {
	t.Helper()
	factory := genairunsexporter.NewFactory()
	config := loadConfig(t, factory, map[string]any{
		"directory": directory, "fsync": false, "attributes": []any{runIDAttribute},
	})
	settings := exportertest.NewNopSettings(factory.Type())
	return startStage(t, func() (tracesComponent, logsComponent) {
		traces, tracesErr := factory.CreateTraces(t.Context(), settings, config)
		logs, logsErr := factory.CreateLogs(t.Context(), settings, config)
		require.NoError(t, errors.Join(tracesErr, logsErr))
		return traces, logs
	})
}

// startConnector returns a connector that holds every call until it is stopped.
func startConnector(t *testing.T, sink *consumertest.MetricsSink) *stage {
	t.Helper()
	factory := genaimetricsconnector.NewFactory()
	config := loadConfig(t, factory, map[string]any{
		"dimensions": []any{runIDAttribute}, "temporality": "delta", "correction_delay": "1h", "max_series": 100_000,
		"storage": storagetest.ID.String(),
	})
	settings := connectortest.NewNopSettings(factory.Type())
	return startStage(t, func() (tracesComponent, logsComponent) {
		traces, tracesErr := factory.CreateTracesToMetrics(t.Context(), settings, config, sink)
		logs, logsErr := factory.CreateLogsToMetrics(t.Context(), settings, config, sink)
		require.NoError(t, errors.Join(tracesErr, logsErr))
		return traces, logs
	})
}
