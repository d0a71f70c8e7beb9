package genairunsexporter

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/exporter/exportertest"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter/internal/metadata"
	"github.com/otelcol-genai/otelcol-genai/internal/jsontest"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

// exporterFixture is a started exporter of both signals.
type exporterFixture struct {
	tb           testing.TB
	directory    string
	traces       exporter.Traces
	logs         exporter.Logs
	observedLogs *observer.ObservedLogs
	telemetry    *componenttest.Telemetry
}

func startExporter(tb testing.TB, directory string, configOverrides ...func(*Config)) *exporterFixture {
	tb.Helper()
	factory := NewFactory()
	config := factory.CreateDefaultConfig().(*Config)
	config.Directory, config.Fsync = directory, false
	for _, override := range configOverrides {
		override(config)
	}
	core, observedLogs := observer.New(zap.WarnLevel)
	r := &exporterFixture{
		tb: tb, directory: directory, observedLogs: observedLogs, telemetry: componenttest.NewTelemetry(),
	}
	settings := exportertest.NewNopSettings(metadata.Type)
	settings.TelemetrySettings = r.telemetry.NewTelemetrySettings()
	settings.Logger = zap.New(core)
	var err error
	r.traces, err = factory.CreateTraces(tb.Context(), settings, config)
	require.NoError(tb, err)
	r.logs, err = factory.CreateLogs(tb.Context(), settings, config)
	require.NoError(tb, err)
	tb.Cleanup(r.shutdown)
	require.NoError(tb, r.traces.Start(tb.Context(), componenttest.NewNopHost()))
	require.NoError(tb, r.logs.Start(tb.Context(), componenttest.NewNopHost()))
	return r
}

func (r *exporterFixture) shutdown() {
	require.NoError(r.tb, r.traces.Shutdown(context.Background()))
	require.NoError(r.tb, r.logs.Shutdown(context.Background()))
}

func (r *exporterFixture) sendSpans(items ...spantest.Item) {
	require.NoError(r.tb, r.traces.ConsumeTraces(r.tb.Context(), spantest.BuildTraces(items...)))
}

func (r *exporterFixture) sendLogs(items ...spantest.Item) {
	require.NoError(r.tb, r.logs.ConsumeLogs(r.tb.Context(), spantest.BuildLogs(items...)))
}

func (r *exporterFixture) findFiles(pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(r.directory, pattern))
	require.NoError(r.tb, err)
	return paths
}

func (r *exporterFixture) readFile(path string) string {
	text, err := os.ReadFile(path)
	require.NoError(r.tb, err)
	return string(text)
}

// readLines returns the lines of the files that match pattern, and requires each to be valid JSON.
func (r *exporterFixture) readLines(pattern string) (lines []rawjson.Value) {
	for _, path := range r.findFiles(pattern) {
		for line := range strings.Lines(r.readFile(path)) {
			require.True(r.tb, rawjson.Value(line).IsValid(), line)
			lines = append(lines, rawjson.Value(strings.TrimSpace(line)))
		}
	}
	return lines
}

func (r *exporterFixture) readCalls() []rawjson.Value { return r.readLines("session-*.jsonl") }
func (r *exporterFixture) readSteps() []rawjson.Value { return r.readLines("steps-*.jsonl") }

// selectColumn returns a path's value in each line.
func selectColumn(lines []rawjson.Value, path string) []string {
	values := make([]string, len(lines))
	for i, line := range lines {
		values[i] = jsontest.Select(line, path).Text()
	}
	return values
}
