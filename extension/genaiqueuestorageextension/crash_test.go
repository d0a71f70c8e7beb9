package genaiqueuestorageextension

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/config/configoptional"
	"go.opentelemetry.io/collector/config/configstorage"
	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/exporter/exporterhelper"
	"go.opentelemetry.io/collector/exporter/exportertest"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/internal/storagetest"
)

// crashState is what a crash leaves: the stored values, and the acknowledged requests that are not delivered.
type crashState struct {
	values      map[string][]byte
	undelivered map[string]bool
}

// crashRecorder is a host with a wrapped storage. It records a crashState after each transaction.
type crashRecorder struct {
	*storagetest.Storage
	mutex       sync.Mutex
	undelivered map[string]bool
	states      []crashState
}

func (r *crashRecorder) GetExtensions() map[component.ID]component.Component {
	return map[component.ID]component.Component{storagetest.ID: r}
}

func (r *crashRecorder) GetClient(context.Context, component.Kind, component.ID, string) (storage.Client, error) {
	return newQueueClient(r, zap.NewNop()), nil
}

func (r *crashRecorder) Batch(ctx context.Context, operations ...*storage.Operation) error {
	defer r.recordState()
	return r.Storage.Batch(ctx, operations...)
}

func (r *crashRecorder) recordState() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.states = append(r.states, crashState{r.CopyValues(), maps.Clone(r.undelivered)})
}

// exportRequest takes long enough that several requests are in flight, and some are queued.
func (r *crashRecorder) exportRequest(_ context.Context, traces ptrace.Traces) error {
	time.Sleep(3 * maxWriteDelay / 2)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, resource := range traces.ResourceSpans().All() {
		delete(r.undelivered, resource.SchemaUrl())
	}
	return nil
}

// runExporter starts the Collector's queue from initial, sends requestCount requests, and requires that the queue
// drains. It returns every state in which a crash could have left it.
func runExporter(t *testing.T, initial crashState, requestCount int) []crashState {
	t.Helper()
	r := &crashRecorder{Storage: storagetest.New(initial.values), undelivered: map[string]bool{}}
	maps.Copy(r.undelivered, initial.undelivered)
	queueConfig := exporterhelper.NewDefaultQueueConfig()
	queueConfig.NumConsumers, queueConfig.StorageID = 3, configoptional.Some(configstorage.ID(storagetest.ID))
	queue, err := exporterhelper.NewTraces(t.Context(), exportertest.NewNopSettings(exportertest.NopType), struct{}{},
		r.exportRequest, exporterhelper.WithQueue(configoptional.Some(queueConfig)))
	require.NoError(t, err)
	require.NoError(t, queue.Start(t.Context(), r))
	for i := range requestCount {
		r.sendRequest(t, queue, fmt.Sprint("request ", i))
		time.Sleep(maxWriteDelay / 3)
	}
	time.Sleep(time.Minute)
	require.NoError(t, queue.Shutdown(t.Context()))
	require.Empty(t, r.undelivered)
	require.Len(t, r.CopyValues(), 1, "only the metadata remains")
	return r.states
}

func (r *crashRecorder) sendRequest(t *testing.T, queue exporter.Traces, name string) {
	t.Helper()
	traces := ptrace.NewTraces()
	resource := traces.ResourceSpans().AppendEmpty()
	resource.SetSchemaUrl(name)
	resource.ScopeSpans().AppendEmpty().Spans().AppendEmpty()
	require.NoError(t, queue.ConsumeTraces(t.Context(), traces))
	r.mutex.Lock()
	r.undelivered[name] = true
	r.mutex.Unlock()
	r.recordState()
}

// The second crash includes the start, at which the queue moves the requests that were in flight to its end.
func TestTwoCrashesLoseNoAcknowledgedRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, first := range runExporter(t, crashState{}, 8) {
			for _, second := range runExporter(t, first, 0) {
				runExporter(t, second, 0)
			}
		}
	})
}
