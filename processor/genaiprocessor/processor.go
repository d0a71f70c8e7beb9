package genaiprocessor

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/config/configstorage"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/analyze"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/correlate"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/cost"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/diagnostics"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/diskspace"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tools"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// genAIProcessor is the one instance behind all pipelines of a processor ID.
type genAIProcessor struct {
	id          component.ID
	logger      *zap.Logger
	telemetry   *telemetry
	diagnostics *diagnostics.Reporter
	diskSpace   *diskspace.Checker

	normalizer *normalize.Normalizer
	// stages holds the enabled stages between normalization and redaction, in order.
	stages []stage
	// cost is nil when that stage is disabled.
	cost     *cost.Stage
	redactor *redact.Redactor
	redacts  bool

	store     *tracestore.Store
	correlate *correlate.Stage
	// analyze is nil when that stage is disabled, and state is nil before Start.
	analyze *analyze.Stage
	state   *stateKeeper

	// storageID is nil if no storage is configured. storageClient is then a no-op, as it is before Start.
	storageID     *configstorage.ID
	storageClient storage.Client

	batches sync.Pool
}

func newProcessor(settings processor.Settings, config *Config) (*genAIProcessor, error) {
	p := &genAIProcessor{
		id: settings.ID, logger: settings.Logger, redacts: config.Redact.Enabled,
		storageID: config.Storage, storageClient: storage.NewNopClient(),
		store:     tracestore.New(tracestore.DefaultMaxBytes),
		diskSpace: diskspace.NewChecker(config.DiskSpace, settings.Logger),
	}
	var err error
	if p.redactor, err = redact.New(config.Redact); err != nil {
		return nil, fmt.Errorf("redact: %w", err)
	}
	if p.telemetry, err = newTelemetry(settings.TelemetrySettings); err != nil {
		return nil, err
	}
	p.diagnostics = diagnostics.NewReporter(settings.Logger, p.redactor.RedactText)
	redactText := func(text string) string { return text }
	if p.redacts {
		redactText = p.redactor.RedactText
	}
	if p.normalizer, err = normalize.New(config.Normalize, redactText); err != nil {
		return nil, fmt.Errorf("normalize: %w", err)
	}
	p.batches.New = func() any { return &batch{processor: p, reader: p.normalizer.NewReader()} }
	if config.Cost.Enabled {
		if p.cost, err = cost.New(config.Cost, settings.Logger, p.redactor.RedactText); err != nil {
			return nil, fmt.Errorf("cost: %w", err)
		}
	}
	p.buildStages(config, redactText)
	return p, nil
}

func (p *genAIProcessor) buildStages(config *Config, redactText func(string) string) {
	addStage := func(name string, process func([]*item.Item)) {
		p.stages = append(p.stages, stage{name, func(_ context.Context, items []*item.Item) { process(items) }})
	}
	if config.Tools.Enabled {
		addStage("tools", tools.New(config.Tools, redactText).Process)
	}
	priceCacheMiss := func(*call.Call, int64) (float64, bool) { return 0, false }
	if p.cost != nil {
		addStage("cost", p.cost.ComputeCosts)
		priceCacheMiss = p.cost.PriceCacheMiss
	}
	p.correlate = correlate.New(p.store, config.Tools.Enabled)
	addStage("correlate", p.correlate.Correlate)
	if p.cost != nil {
		p.stages = append(p.stages, stage{"cost", func(ctx context.Context, items []*item.Item) {
			p.telemetry.countUnpricedCalls(ctx, p.cost.WriteCosts(items))
		}})
	}
	if config.Analyze.Enabled {
		p.analyze = analyze.New(config.Analyze, p.store, priceCacheMiss)
		addStage("analyze", p.analyze.Analyze)
	}
	p.stages = append(p.stages, stage{"diagnostics", p.reportIncompleteCalls})
}

// Start opens the storage client and loads the state. It runs once, before any pipeline receives data.
func (p *genAIProcessor) Start(ctx context.Context, host component.Host) error {
	var client storage.Client
	if p.storageID != nil {
		var err error
		client, err = p.storageID.GetStorageClient(ctx, component.KindProcessor, host, p.id, "")
		if err != nil {
			return fmt.Errorf("storage: cannot use %q: %w; name a storage extension that service::extensions lists",
				p.storageID.ComponentID(), err)
		}
		p.storageClient = client
		if err := p.redactor.RestoreHashKey(ctx, client); err != nil {
			p.logger.Warn("Redacted conversation IDs will change at the next restart", zap.Error(err))
		}
	}
	p.state = startStateKeeper(ctx, p.store, client, p.logger)
	if p.cost != nil {
		logPriceDate(p.logger, p.cost.GetPrices(), time.Now())
	}
	return nil
}

// Shutdown saves the state and closes the storage client. It runs once, after the last pipeline has stopped.
func (p *genAIProcessor) Shutdown(ctx context.Context) error {
	if p.state != nil {
		p.state.shutdown(ctx)
	}
	p.telemetry.Shutdown()
	return p.storageClient.Close(ctx)
}

func (p *genAIProcessor) processTraces(ctx context.Context, traces ptrace.Traces) (ptrace.Traces, error) {
	if err := p.diskSpace.CheckFreeSpace(); err != nil {
		return traces, err
	}
	b := p.acquireBatch()
	for _, resource := range traces.ResourceSpans().All() {
		b.addResource(resource.Resource())
		for _, scope := range resource.ScopeSpans().All() {
			name := b.addScope(scope.Scope())
			for _, span := range scope.Spans().All() {
				b.addItem(ctx, item.WrapSpan(name, span))
			}
		}
	}
	b.finishBatch(ctx)
	return traces, nil
}

func (p *genAIProcessor) processLogs(ctx context.Context, logs plog.Logs) (plog.Logs, error) {
	if err := p.diskSpace.CheckFreeSpace(); err != nil {
		return logs, err
	}
	b := p.acquireBatch()
	for _, resource := range logs.ResourceLogs().All() {
		b.addResource(resource.Resource())
		for _, scope := range resource.ScopeLogs().All() {
			name := b.addScope(scope.Scope())
			for _, record := range scope.LogRecords().All() {
				b.addItem(ctx, item.WrapLogRecord(name, record))
			}
		}
	}
	b.finishBatch(ctx)
	return logs, nil
}

func (p *genAIProcessor) processMetrics(ctx context.Context, metrics pmetric.Metrics) (pmetric.Metrics, error) {
	if err := p.diskSpace.CheckFreeSpace(); err != nil {
		return metrics, err
	}
	if !p.redacts {
		return metrics, nil
	}
	redaction := p.redactor.BeginBatch()
	for _, resource := range metrics.ResourceMetrics().All() {
		redaction.RedactResource(resource.Resource())
		for _, scope := range resource.ScopeMetrics().All() {
			redaction.RedactScope(scope.Scope())
			for _, metric := range scope.Metrics().All() {
				redaction.RedactMetric(metric)
			}
		}
	}
	p.reportRedaction(ctx, redaction.EndBatch())
	return metrics, nil
}
