package genairunsexporter

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter/internal/convert"
	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter/internal/merge"
	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter/internal/store"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	megabyte = 1 << 20
	// refreshInterval is the maximum age of the open session's manifest.
	refreshInterval = 2 * time.Second
)

// recorder writes the batches of both signals to one directory.
type recorder struct {
	config *Config
	logger *zap.Logger

	stop       chan struct{}
	background sync.WaitGroup
	hasWarned  atomic.Bool
	converter  *convert.Converter

	mu     sync.Mutex
	merger *merge.Merger
	store  *store.Store
}

func newRecorder(config *Config, logger *zap.Logger) *recorder {
	r := &recorder{
		config: config, logger: logger, stop: make(chan struct{}), converter: convert.New(config.Attributes),
		merger: merge.New(),
	}
	r.store = store.New(store.Settings{
		Directory: config.Directory,
		Files:     runrecord.WriterSettings{Mode: config.FileMode, Sync: config.Fsync},
		Rotation:  store.Limits{Bytes: config.Rotation.MaxMegabytes * megabyte, Age: config.Rotation.MaxAge},
		Retention: store.Limits{Bytes: config.Retention.MaxMegabytes * megabyte, Age: config.Retention.MaxAge},
		Logger:    logger,
	})
	return r
}

func (r *recorder) Start(context.Context, component.Host) error {
	if err := r.store.Open(); err != nil {
		const hint = `set "directory" to a path that the collector process can write to`
		err = fmt.Errorf("cannot open directory %q: %w; %s", r.config.Directory, err, hint)
		if err = r.applyErrorMode(err); err != nil {
			return err
		}
	}
	// A sender retries a batch that was written but not acknowledged before the restart.
	r.merger.LoadRecords(r.store.ReadRecentRecords)
	r.background.Go(r.runMaintenanceLoop)
	return nil
}

func (r *recorder) runMaintenanceLoop() {
	ticker := time.NewTicker(refreshInterval)
	defer ticker.Stop()
	for {
		select {
		case <-r.stop:
			return
		case now := <-ticker.C:
			r.mu.Lock()
			r.store.RefreshSession(now)
			r.mu.Unlock()
			r.store.RunMaintenance(now)
		}
	}
}

func (r *recorder) Shutdown(context.Context) error {
	close(r.stop)
	r.background.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.applyErrorMode(r.store.Close())
}

func (r *recorder) pushTraces(_ context.Context, traces ptrace.Traces) error {
	return r.writeBatch(r.converter.ConvertTraces(traces))
}

func (r *recorder) pushLogs(_ context.Context, logs plog.Logs) error {
	return r.writeBatch(r.converter.ConvertLogs(logs))
}

func (r *recorder) writeBatch(batch convert.Batch) error {
	if batch.HasUnprocessedData && !r.hasWarned.Swap(true) {
		r.logger.Warn("GenAI data has reached gen_ai_runs without passing the gen_ai processor, so its records are " +
			"incomplete and not redacted. Add gen_ai to this pipeline's processors.")
	}
	if len(batch.Items) == 0 {
		return nil
	}
	writer, err := r.appendItems(batch.Items)
	if err == nil {
		// Outside the lock, so that concurrent requests share one fsync.
		err = writer.Sync()
	}
	if err != nil {
		return fmt.Errorf("writing to the runs directory: %w", err)
	}
	return nil
}

func (r *recorder) appendItems(items []convert.Item) (*runrecord.Writer, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	writer, err := r.store.GetWriter(time.Now())
	if err != nil {
		return nil, err
	}
	return writer, r.merger.MergeItems(items, r.store.Append)
}

func (r *recorder) applyErrorMode(err error) error {
	if err != nil && r.config.ErrorMode == ErrorModeIgnore {
		r.logger.Warn("The local copy of runs is incomplete.", zap.Error(err))
		return nil
	}
	return err
}
