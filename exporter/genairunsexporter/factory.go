package genairunsexporter

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/exporter/exporterhelper"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter/internal/metadata"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
	"github.com/otelcol-genai/otelcol-genai/internal/sharedcomponent"
)

// NewFactory returns the factory of the gen_ai_runs exporter.
func NewFactory() exporter.Factory {
	f := &factory{}
	return exporter.NewFactory(metadata.Type, createDefaultConfig,
		exporter.WithTraces(f.createTraces, metadata.TracesStability),
		exporter.WithLogs(f.createLogs, metadata.LogsStability))
}

func createDefaultConfig() component.Config {
	return &Config{
		Rotation:  LimitsConfig{MaxMegabytes: 64, MaxAge: time.Hour},
		FileMode:  runrecord.PrivateMode,
		Fsync:     true,
		ErrorMode: ErrorModePropagate,
	}
}

// factory gives the traces and logs exporters of one configuration the same recorder,
// so that a call sent both ways is recorded once.
type factory struct {
	registry sharedcomponent.Registry[*recorder]
}

// acquireRecorder returns the recorder for config, and the options that tie an exporter's lifecycle to it.
// There is no queue: a batch is on disk before it is acknowledged.
func (f *factory) acquireRecorder(config *Config, logger *zap.Logger) (*recorder, []exporterhelper.Option) {
	// Acquire returns only the error of its callback.
	handle, _ := f.registry.Acquire(config, func() (*recorder, error) { return newRecorder(config, logger), nil })
	return handle.GetInstance(), []exporterhelper.Option{
		exporterhelper.WithTimeout(exporterhelper.TimeoutConfig{}),
		exporterhelper.WithStart(handle.Start),
		exporterhelper.WithShutdown(handle.Shutdown),
	}
}

func (f *factory) createTraces(
	ctx context.Context, settings exporter.Settings, config component.Config,
) (exporter.Traces, error) {
	shared, options := f.acquireRecorder(config.(*Config), settings.Logger)
	traces, err := exporterhelper.NewTraces(ctx, settings, config, shared.pushTraces, options...)
	return tracesExporter{traces, shared}, err
}

func (f *factory) createLogs(
	ctx context.Context, settings exporter.Settings, config component.Config,
) (exporter.Logs, error) {
	shared, options := f.acquireRecorder(config.(*Config), settings.Logger)
	logs, err := exporterhelper.NewLogs(ctx, settings, config, shared.pushLogs, options...)
	return logsExporter{logs, shared}, err
}

// tracesExporter and logsExporter apply error_mode outside exporterhelper, so that an
// ignored failure still counts in the Collector's send_failed metrics.
type tracesExporter struct {
	exporter.Traces
	recorder *recorder
}

func (e tracesExporter) ConsumeTraces(ctx context.Context, traces ptrace.Traces) error {
	return e.recorder.applyErrorMode(e.Traces.ConsumeTraces(ctx, traces))
}

type logsExporter struct {
	exporter.Logs
	recorder *recorder
}

func (e logsExporter) ConsumeLogs(ctx context.Context, logs plog.Logs) error {
	return e.recorder.applyErrorMode(e.Logs.ConsumeLogs(ctx, logs))
}
