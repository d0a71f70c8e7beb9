package ingest

import (
	"context"
	"errors"
	"math"
	"strings"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor"
	noopmetric "go.opentelemetry.io/otel/metric/noop"
	nooptrace "go.opentelemetry.io/otel/trace/noop"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor"
)

// RedactText passes text through the processor's rules, as configFile sets them, without truncating or omitting it.
// matches has a "field (rule)" or "(rule)" for each distinct match.
func RedactText(ctx context.Context, configFile, text string) (redacted string, matches []string, err error) {
	const key = "stdin"
	factory := genaiprocessor.NewFactory()
	config, err := loadProcessorConfig(ctx, configFile)
	if err != nil {
		return "", nil, err
	}
	if !config.Redact.Enabled {
		return "", nil, errors.New("--config sets redact::enabled to false; remove that to try the rules")
	}
	config.Redact.Capture, config.Redact.MaxSpanBytes = "full", math.MaxInt
	telemetry := component.TelemetrySettings{
		Logger: zap.NewNop(), TracerProvider: nooptrace.NewTracerProvider(),
		MeterProvider: noopmetric.NewMeterProvider(),
	}
	settings := processor.Settings{ID: component.NewID(factory.Type()), TelemetrySettings: telemetry}
	redactor, err := factory.CreateTraces(ctx, settings, config, nopConsumer{})
	if err != nil {
		return "", nil, err
	}
	traces := ptrace.NewTraces()
	attributes := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans().AppendEmpty().Attributes()
	attributes.PutStr(key, text)
	if err = redactor.Start(ctx, nopHost{}); err == nil {
		err = redactor.ConsumeTraces(ctx, traces)
	}
	if fields, exists := attributes.Get(attr.RedactedFields); exists {
		for _, field := range fields.Slice().All() {
			matches = append(matches, strings.TrimLeft(strings.TrimPrefix(field.Str(), key), "# "))
		}
	}
	value, _ := attributes.Get(key)
	return value.Str(), matches, errors.Join(err, redactor.Shutdown(ctx))
}
