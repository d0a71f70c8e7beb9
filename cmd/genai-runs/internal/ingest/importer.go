// Package ingest puts files through the gen_ai processor and the gen_ai_runs exporter,
// as a collector would.
package ingest

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync/atomic"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor"
	noopmetric "go.opentelemetry.io/otel/metric/noop"
	nooptrace "go.opentelemetry.io/otel/trace/noop"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor"
)

// Settings configure an Importer.
type Settings struct {
	Directory string
	// ConfigFile holds the processor's settings. Without one, the defaults apply.
	ConfigFile string
	// Attributes is the exporter's attributes setting.
	Attributes []string
	Stdin      io.Reader

	// Warn receives the components' log messages, after they have stopped.
	Warn func(message string)
}

// Importer is a running pipeline.
type Importer struct {
	settings Settings
	log      strings.Builder
	started  []component.Component

	readBytes, totalBytes, importedCount atomic.Int64

	tracesIn, tracesOut consumer.Traces
	logsIn, logsOut     consumer.Logs
}

// nopHost offers the components no extensions.
type nopHost struct{}

func (nopHost) GetExtensions() map[component.ID]component.Component { return nil }

// Start checks the settings and starts the components. Close the importer when done.
func Start(ctx context.Context, settings Settings) (*Importer, error) {
	i := &Importer{settings: settings}
	encoder := zapcore.NewConsoleEncoder(zapcore.EncoderConfig{MessageKey: "message"})
	telemetry := component.TelemetrySettings{
		Logger:         zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(&i.log)), zap.WarnLevel)),
		TracerProvider: nooptrace.NewTracerProvider(),
		MeterProvider:  noopmetric.NewMeterProvider(),
	}
	err := i.startProcessors(ctx, telemetry)
	if err == nil {
		err = i.startExporters(ctx, telemetry)
	}
	if err != nil {
		return nil, errors.Join(err, i.Close(ctx))
	}
	return i, nil
}

// startProcessors connects the processors to nopConsumer. They modify a batch in place, and the importer inspects the
// batch before it passes it to an exporter.
func (i *Importer) startProcessors(ctx context.Context, telemetry component.TelemetrySettings) error {
	factory := genaiprocessor.NewFactory()
	config, err := loadProcessorConfig(ctx, i.settings.ConfigFile)
	if err != nil {
		return err
	}
	settings := processor.Settings{ID: component.NewID(factory.Type()), TelemetrySettings: telemetry}
	traces, err := factory.CreateTraces(ctx, settings, config, nopConsumer{})
	if err != nil {
		return err
	}
	logs, err := factory.CreateLogs(ctx, settings, config, nopConsumer{})
	if err != nil {
		return err
	}
	i.tracesIn, i.logsIn = traces, logs
	return i.startComponents(ctx, traces, logs)
}

func (i *Importer) startExporters(ctx context.Context, telemetry component.TelemetrySettings) error {
	factory := genairunsexporter.NewFactory()
	config := factory.CreateDefaultConfig().(*genairunsexporter.Config)
	// After a power failure the files are still there to import again.
	config.Directory, config.Attributes, config.Fsync = i.settings.Directory, i.settings.Attributes, false
	settings := exporter.Settings{ID: component.NewID(factory.Type()), TelemetrySettings: telemetry}
	traces, err := factory.CreateTraces(ctx, settings, config)
	if err != nil {
		return err
	}
	logs, err := factory.CreateLogs(ctx, settings, config)
	if err != nil {
		return err
	}
	i.tracesOut, i.logsOut = traces, logs
	return i.startComponents(ctx, traces, logs)
}

func (i *Importer) startComponents(ctx context.Context, components ...component.Component) (err error) {
	i.started = append(i.started, components...)
	for _, c := range components {
		if err = c.Start(ctx, nopHost{}); err != nil {
			break
		}
	}
	return err
}

// Close stops the components, which completes the manifests.
func (i *Importer) Close(ctx context.Context) (err error) {
	for _, c := range i.started {
		err = errors.Join(err, c.Shutdown(ctx))
	}
	for message := range strings.Lines(i.log.String()) {
		i.settings.Warn(strings.TrimSpace(strings.ReplaceAll(message, "\t", " ")))
	}
	return err
}

// nopConsumer is the end of a pipeline.
type nopConsumer struct{}

func (nopConsumer) Capabilities() consumer.Capabilities                { return consumer.Capabilities{} }
func (nopConsumer) ConsumeTraces(context.Context, ptrace.Traces) error { return nil }
func (nopConsumer) ConsumeLogs(context.Context, plog.Logs) error       { return nil }
