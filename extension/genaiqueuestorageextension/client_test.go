package genaiqueuestorageextension

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-genai/otelcol-genai/internal/storagetest"
)

var errDiskFull = errors.New("no space left on device")

// diskClient counts transactions. While isFull is true, it fails those that have a Set.
type diskClient struct {
	*storagetest.Storage
	transactionCount int
	isFull           bool
	// commitError is returned after the operations have run.
	commitError error
}

func (c *diskClient) Batch(ctx context.Context, operations ...*storage.Operation) error {
	c.transactionCount++
	for _, operation := range operations {
		if c.isFull && operation.Type == storage.Set {
			return errDiskFull
		}
	}
	return errors.Join(c.Storage.Batch(ctx, operations...), c.commitError)
}

// queueFixture issues the batches of the Collector's queue. Its metadata is the name of the latest step.
type queueFixture struct {
	t        *testing.T
	client   *queueClient
	disk     *diskClient
	warnings *observer.ObservedLogs
}

func runWithQueue(t *testing.T, test func(queueFixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		core, warnings := observer.New(zap.WarnLevel)
		disk := &diskClient{Storage: storagetest.New(nil)}
		test(queueFixture{t, newQueueClient(disk, zap.New(core)), disk, warnings})
	})
}

func (q queueFixture) runStep(name string, operation *storage.Operation) error {
	return q.client.Batch(q.t.Context(), storage.SetOperation("metadata", []byte(name+" "+operation.Key)), operation)
}

func (q queueFixture) enqueueItem(key, value string) error {
	return q.runStep("enqueue", storage.SetOperation(key, []byte(value)))
}

func (q queueFixture) deliverItem(key string) string {
	getItem := storage.GetOperation(key)
	require.NoError(q.t, q.runStep("dequeue", getItem))
	require.NoError(q.t, q.runStep("delete", storage.DeleteOperation(key)))
	return string(getItem.Value)
}

func (q queueFixture) assertStored(expected map[string]string) {
	actual := map[string]string{}
	for key, value := range q.disk.CopyValues() {
		actual[key] = string(value)
	}
	assert.Equal(q.t, expected, actual)
}

func TestOnlyAnEnqueueIsATransaction(t *testing.T) {
	runWithQueue(t, func(q queueFixture) {
		for _, key := range []string{"0", "1", "2"} {
			require.NoError(q.t, q.enqueueItem(key, "item "+key))
			assert.Equal(q.t, "item "+key, q.deliverItem(key))
			q.assertStored(map[string]string{"metadata": "enqueue " + key, key: "item " + key})
		}
		assert.Equal(q.t, 3, q.disk.transactionCount)
		assert.Zero(q.t, q.client.cachedBytes)
	})
}

func TestDeferredWritesAreFlushed(t *testing.T) {
	for name, flush := range map[string]func(queueFixture) error{
		"by the timer": func(queueFixture) error {
			time.Sleep(maxWriteDelay)
			synctest.Wait()
			return nil
		},
		"by Close": func(q queueFixture) error { return q.client.Close(q.t.Context()) },
		"by another operation": func(q queueFixture) error {
			_, err := q.client.Get(q.t.Context(), "other")
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			runWithQueue(t, func(q queueFixture) {
				require.NoError(q.t, q.enqueueItem("0", "item"))
				q.deliverItem("0")
				require.NoError(q.t, flush(q))
				q.assertStored(map[string]string{"metadata": "delete 0"})
			})
		})
	}
}

func TestFullDiskRefusesAnEnqueueAndStillDrains(t *testing.T) {
	runWithQueue(t, func(q queueFixture) {
		require.NoError(q.t, q.enqueueItem("0", string(make([]byte, maxCachedBytes))))
		require.NoError(q.t, q.enqueueItem("1", "not cached"))
		assert.Equal(q.t, maxCachedBytes, q.client.cachedBytes)
		q.disk.isFull = true
		assert.Len(q.t, q.deliverItem("0"), maxCachedBytes)
		assert.Equal(q.t, "not cached", q.deliverItem("1"))
		require.ErrorIs(q.t, q.enqueueItem("2", "refused"), errDiskFull)
		q.assertStored(map[string]string{"metadata": "enqueue 1"})
		assert.Empty(q.t, q.deliverItem("2"), "a refused item is not cached")
		assert.NotZero(q.t, q.warnings.Len())
	})
}

func TestDequeueIgnoresAFailedCommitOfItsRead(t *testing.T) {
	runWithQueue(t, func(q queueFixture) {
		require.NoError(q.t, q.disk.Set(q.t.Context(), "0", []byte("not cached")))
		q.disk.commitError = errDiskFull
		assert.Equal(q.t, "not cached", q.deliverItem("0"))
		assert.ErrorIs(q.t, q.runStep("dequeue", storage.GetOperation("1")), errDiskFull)
	})
}

func TestFailedRequeueFreesTheSpaceOfAllItsItems(t *testing.T) {
	runWithQueue(t, func(q queueFixture) {
		q.disk.Storage = storagetest.New(map[string][]byte{"0": []byte("a"), "1": []byte("b")})
		require.NoError(q.t, q.client.Batch(q.t.Context(), storage.DeleteOperation("0"), storage.DeleteOperation("1")))
		q.assertStored(map[string]string{"0": "a", "1": "b"})
		q.disk.isFull = true
		require.ErrorIs(q.t, q.enqueueItem("2", "a"), errDiskFull)
		q.assertStored(map[string]string{})
	})
}
