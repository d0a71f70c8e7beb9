package genaiqueuestorageextension

import (
	"context"
	"slices"
	"sync"
	"time"

	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.uber.org/zap"
)

const (
	// maxWriteDelay bounds the time for which a delivered item stays in storage, where a crash would redeliver it.
	maxWriteDelay = 100 * time.Millisecond
	// maxCachedBytes bounds the items that are kept in memory from their enqueue until their dequeue.
	maxCachedBytes = 16 << 20
)

// queueClient recognizes the queue's batches by their second operation, which is on an item. The first sets the
// metadata. A batch of only deletions precedes a requeue. Any other batch is passed on, after the deferred writes.
type queueClient struct {
	next   storage.Client
	logger *zap.Logger

	mutex sync.Mutex
	// deferred holds at most one write for each key. flushTimer is running unless deferred is empty.
	deferred   []*storage.Operation
	flushTimer *time.Timer
	// At its start, the queue deletes all items that were in flight, and then enqueues each again in the same order.
	// requeueDeletions holds each deletion until that enqueue, so that a crash in between loses no item.
	requeueDeletions []*storage.Operation

	cachedItems map[string][]byte
	cachedBytes int
}

func newQueueClient(next storage.Client, logger *zap.Logger) *queueClient {
	return &queueClient{next: next, logger: logger, cachedItems: map[string][]byte{}}
}

// Batch implements [storage.Client].
func (c *queueClient) Batch(ctx context.Context, operations ...*storage.Operation) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(operations) == 2 && operations[0].Type == storage.Set {
		switch setMetadata, item := operations[0], operations[1]; item.Type {
		case storage.Set:
			return c.enqueueItem(ctx, setMetadata, item)
		case storage.Get:
			return c.dequeueItem(ctx, setMetadata, item)
		case storage.Delete:
			c.takeCachedItem(item.Key)
			c.deferWrite(item)
			c.deferWrite(setMetadata)
			return nil
		}
	}
	for _, operation := range operations {
		c.takeCachedItem(operation.Key)
	}
	if !slices.ContainsFunc(operations, func(o *storage.Operation) bool { return o.Type != storage.Delete }) {
		c.requeueDeletions = append(c.requeueDeletions, operations...)
		return nil
	}
	c.deferRequeueDeletions()
	return c.commitBatch(ctx, operations...)
}

func (c *queueClient) enqueueItem(ctx context.Context, setMetadata, setItem *storage.Operation) error {
	c.takeCachedItem(setItem.Key)
	if len(c.requeueDeletions) > 0 {
		c.deferWrite(c.requeueDeletions[0])
		c.requeueDeletions = c.requeueDeletions[1:]
	}
	err := c.commitBatch(ctx, setMetadata, setItem)
	if err == nil && c.cachedBytes+len(setItem.Value) <= maxCachedBytes {
		c.cachedItems[setItem.Key] = setItem.Value
		c.cachedBytes += len(setItem.Value)
	}
	return err
}

// dequeueItem fails only if it cannot read the item, since the queue drops the item after any error.
func (c *queueClient) dequeueItem(ctx context.Context, setMetadata, getItem *storage.Operation) error {
	c.deferRequeueDeletions()
	c.deferWrite(setMetadata)
	if getItem.Value = c.takeCachedItem(getItem.Key); getItem.Value != nil {
		return nil
	}
	// file_storage commits even a read, which can fail on a full copy-on-write file system.
	if err := c.commitBatch(ctx, getItem); getItem.Value == nil {
		return err
	}
	return nil
}

func (c *queueClient) takeCachedItem(key string) []byte {
	value := c.cachedItems[key]
	delete(c.cachedItems, key)
	c.cachedBytes -= len(value)
	return value
}

func (c *queueClient) deferWrite(write *storage.Operation) {
	if len(c.deferred) == 0 {
		c.flushTimer = time.AfterFunc(maxWriteDelay, func() { c.flushWrites(context.Background()) })
	}
	c.deferred = slices.DeleteFunc(c.deferred, func(other *storage.Operation) bool { return other.Key == write.Key })
	c.deferred = append(c.deferred, write)
}

func (c *queueClient) deferRequeueDeletions() {
	for _, deletion := range c.requeueDeletions {
		c.deferWrite(deletion)
	}
	c.requeueDeletions = nil
}

func (c *queueClient) flushWrites(ctx context.Context) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	_ = c.commitBatch(ctx) // Only its operations can fail.
}

// commitBatch runs the deferred writes and operations in one transaction, and returns the error of operations.
func (c *queueClient) commitBatch(ctx context.Context, operations ...*storage.Operation) error {
	if deferred := c.deferred; len(deferred) > 0 {
		c.flushTimer.Stop()
		c.deferred = nil
		if c.next.Batch(ctx, slices.Concat(deferred, operations)...) == nil {
			return nil
		}
		// On a full disk a smaller transaction can succeed, and each deletion frees space for the next.
		deferred, c.requeueDeletions = append(deferred, c.requeueDeletions...), nil
		for _, write := range deferred {
			if err := c.next.Batch(context.WithoutCancel(ctx), write); err != nil {
				c.logger.Warn("Cannot update the sending queue; a restart can send a request again", zap.Error(err))
			}
		}
	}
	if len(operations) == 0 {
		return nil
	}
	return c.next.Batch(ctx, operations...)
}

// Get implements [storage.Client].
func (c *queueClient) Get(ctx context.Context, key string) ([]byte, error) {
	operation := storage.GetOperation(key)
	err := c.Batch(ctx, operation)
	return operation.Value, err
}

// Set implements [storage.Client].
func (c *queueClient) Set(ctx context.Context, key string, value []byte) error {
	return c.Batch(ctx, storage.SetOperation(key, value))
}

// Delete implements [storage.Client].
func (c *queueClient) Delete(ctx context.Context, key string) error {
	return c.Batch(ctx, storage.DeleteOperation(key))
}

// Close implements [storage.Client].
func (c *queueClient) Close(ctx context.Context) error {
	c.mutex.Lock()
	c.deferRequeueDeletions()
	c.mutex.Unlock()
	c.flushWrites(ctx)
	return c.next.Close(ctx)
}
