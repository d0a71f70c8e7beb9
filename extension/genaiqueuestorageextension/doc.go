//go:generate mdatagen metadata.yaml

// Package genaiqueuestorageextension wraps the storage extension of a persistent queue, so that a request costs one
// transaction instead of three, and the queue drains without loss while the disk is full.
//
// The Collector writes the queue's whole metadata when it enqueues, dequeues and deletes an item. Only the enqueue
// must be durable: if the other writes are lost, a restart only sends the item again. So the wrapper defers those to
// the next transaction, and does not return their errors, after which the Collector would drop the item.
package genaiqueuestorageextension
