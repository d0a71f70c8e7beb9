package genaiprocessor

import (
	"context"
	"sync"
	"time"

	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

const (
	// saveInterval bounds the per-trace state that a crash loses.
	saveInterval = 2 * time.Second
	// idleEvictionInterval is the time between searches for idle traces.
	idleEvictionInterval = 10 * time.Minute
)

// stateKeeper loads the per-trace state at start-up, saves it periodically and at shutdown, and evicts idle traces.
type stateKeeper struct {
	store  *tracestore.Store
	logger *zap.Logger
	// journal is nil if no storage is configured.
	journal *tracestore.Journal
	// isFailing is true after a failed save, so that one outage is logged once.
	isFailing bool

	stop       chan struct{}
	background sync.WaitGroup
}

// startStateKeeper takes a nil client if no storage is configured.
func startStateKeeper(
	ctx context.Context, store *tracestore.Store, client storage.Client, logger *zap.Logger,
) *stateKeeper {
	k := &stateKeeper{store: store, logger: logger, stop: make(chan struct{})}
	if client != nil {
		k.journal = tracestore.NewJournal(store, client)
		if err := k.journal.Load(ctx); err != nil {
			logger.Warn("Discarding the stored per-trace state; a trace that spans this restart can be counted twice",
				zap.Error(err))
		}
	}
	k.background.Go(k.runMaintenanceLoop)
	return k
}

func (k *stateKeeper) runMaintenanceLoop() {
	saveTicker, evictionTicker := time.NewTicker(saveInterval), time.NewTicker(idleEvictionInterval)
	defer saveTicker.Stop()
	defer evictionTicker.Stop()
	for {
		select {
		case <-k.stop:
			return
		case <-saveTicker.C:
			k.saveState(context.Background())
		case <-evictionTicker.C:
			k.store.EvictIdleTraces()
		}
	}
}

// saveState only logs a failure, since the processor works without its stored state.
func (k *stateKeeper) saveState(ctx context.Context) {
	if k.journal == nil {
		return
	}
	err := k.journal.Save(ctx)
	if err != nil && !k.isFailing {
		k.logger.Warn("Cannot save the per-trace state; a trace that spans a restart can be counted twice",
			zap.Error(err))
	}
	k.isFailing = err != nil
}

func (k *stateKeeper) shutdown(ctx context.Context) {
	close(k.stop)
	k.background.Wait()
	k.saveState(ctx)
}
