package genaimetricsconnector

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/metadata"
)

// pollInterval is the resolution of the correction delay and of the new series delay.
const pollInterval = 250 * time.Millisecond

type metricsConnector struct {
	settings   connector.Settings
	config     *Config
	next       consumer.Metrics
	telemetry  *metadata.TelemetryBuilder
	aggregator *aggregator
	// storageClient is nil if no storage is configured.
	storageClient storage.Client

	// cancel and stopping are nil until the connector starts.
	cancel     context.CancelFunc
	stopping   chan struct{}
	exportLoop sync.WaitGroup
}

func newConnector(settings connector.Settings, config *Config, next consumer.Metrics) (*metricsConnector, error) {
	telemetry, err := metadata.NewTelemetryBuilder(settings.TelemetrySettings)
	if err != nil {
		return nil, err
	}
	return &metricsConnector{
		settings: settings, config: config, next: next, telemetry: telemetry, aggregator: newAggregator(config),
	}, nil
}

func (*metricsConnector) Capabilities() consumer.Capabilities {
	return consumer.Capabilities{MutatesData: false}
}

func (c *metricsConnector) ConsumeTraces(_ context.Context, traces ptrace.Traces) error {
	reader := acquireReader(c.config.Dimensions)
	defer releaseReader(reader)
	reader.readTraces(traces)
	c.aggregator.addBatch(reader, time.Now())
	return nil
}

func (c *metricsConnector) ConsumeLogs(_ context.Context, logs plog.Logs) error {
	reader := acquireReader(c.config.Dimensions)
	defer releaseReader(reader)
	reader.readLogs(logs)
	c.aggregator.addBatch(reader, time.Now())
	return nil
}

func (c *metricsConnector) Start(ctx context.Context, host component.Host) error {
	if id := c.config.Storage; id != nil {
		client, err := id.GetStorageClient(ctx, component.KindConnector, host, c.settings.ID, "")
		if err != nil {
			return fmt.Errorf("storage: cannot use %q: %w; name a storage extension that service::extensions lists",
				id.ComponentID(), err)
		}
		c.storageClient = client
		if err := loadState(ctx, client, c.aggregator, c.config.Dimensions); err != nil {
			c.settings.Logger.Warn("Discarding the stored state; a redelivered call can count twice", zap.Error(err))
		}
	}
	var exportContext context.Context
	exportContext, c.cancel = context.WithCancel(context.Background())
	c.stopping = make(chan struct{})
	c.exportLoop.Go(func() { c.runExportLoop(exportContext) })
	return nil
}

func (c *metricsConnector) runExportLoop(ctx context.Context) {
	ticker := time.NewTicker(min(pollInterval, c.config.Interval))
	defer ticker.Stop()
	for {
		select {
		case <-c.stopping:
			return
		case <-ticker.C:
			if err := c.exportMetrics(ctx, time.Now(), false); err != nil {
				c.settings.Logger.Warn("The metrics pipeline refused an export", zap.Error(err))
			}
		}
	}
}

// Shutdown exports the final values, and saves the state.
func (c *metricsConnector) Shutdown(ctx context.Context) error {
	defer c.telemetry.Shutdown()
	if c.cancel == nil {
		return nil
	}
	defer c.cancel()
	defer context.AfterFunc(ctx, c.cancel)()
	close(c.stopping)
	c.exportLoop.Wait()

	c.aggregator.releaseAll()
	// The first export has the zeros of new series. Prometheus keeps one sample a millisecond.
	now := time.Now()
	return errors.Join(c.exportMetrics(ctx, now, false), c.exportMetrics(ctx, now.Add(time.Millisecond), true),
		c.closeStorage(ctx))
}

func (c *metricsConnector) closeStorage(ctx context.Context) error {
	if c.storageClient == nil {
		return nil
	}
	if err := saveState(ctx, c.storageClient, c.aggregator, c.config.Dimensions); err != nil {
		c.settings.Logger.Warn("Cannot save the state; a redelivered call can count twice", zap.Error(err))
	}
	return c.storageClient.Close(ctx)
}

// exportMetrics sends the series that are due, or all of them if isFinal is true.
func (c *metricsConnector) exportMetrics(ctx context.Context, now time.Time, isFinal bool) error {
	batch := c.aggregator.collectSeries(now, isFinal)
	c.reportCounters(ctx)
	if batch.IsEmpty() {
		return nil
	}

	metrics := pmetric.NewMetrics()
	resource := metrics.ResourceMetrics().AppendEmpty()
	// The collector's own identity keeps the series of two collectors apart.
	c.settings.Resource.CopyTo(resource.Resource())
	scope := resource.ScopeMetrics().AppendEmpty()
	scope.Scope().SetName(metadata.ScopeName)
	batch.AppendTo(scope.Metrics())

	err := c.next.ConsumeMetrics(ctx, metrics)
	if err != nil && !consumererror.IsPermanent(err) {
		batch.RestoreDeltas()
	}
	return err
}

func (c *metricsConnector) reportCounters(ctx context.Context) {
	a := c.aggregator
	for reason, count := range map[string]int64{
		"resent": a.redeliveredCount.Swap(0), "twin": a.crossSignalDuplicateCount.Swap(0),
		"absurd": a.outOfRangeCount.Swap(0),
	} {
		if count > 0 {
			c.telemetry.GenAiMetricsSkipped.Add(ctx, count, metric.WithAttributes(attribute.String("reason", reason)))
		}
	}
	if count := a.store.TakeOverflowCount(); count > 0 {
		c.telemetry.GenAiMetricsOverflows.Add(ctx, count)
	}
}
