// Package sharedcomponent gives all pipelines of one configured component the same instance. The Collector
// creates a component once for each pipeline or signal, and passes each of them the same configuration pointer.
package sharedcomponent

import (
	"context"
	"sync"

	"go.opentelemetry.io/collector/component"
)

// Registry holds the live instances of one factory. Its zero value is ready for concurrent use.
type Registry[T component.Component] struct {
	mu      sync.Mutex
	entries map[component.Config]*entry[T]
}

type entry[T component.Component] struct {
	instance       T
	referenceCount int
	startOnce      sync.Once
	startErr       error
}

// Handle is one pipeline's reference to a shared instance.
type Handle[T component.Component] struct {
	entry *entry[T]
	// release drops the reference, and returns true if it was the last one.
	release      func() bool
	shutdownOnce sync.Once
}

// Acquire returns a handle to the instance for config, a pointer. It calls create if there is no instance yet.
func (r *Registry[T]) Acquire(config component.Config, create func() (T, error)) (*Handle[T], error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	shared := r.entries[config]
	if shared == nil {
		instance, err := create()
		if err != nil {
			return nil, err
		}
		if r.entries == nil {
			r.entries = map[component.Config]*entry[T]{}
		}
		shared = &entry[T]{instance: instance}
		r.entries[config] = shared
	}
	shared.referenceCount++
	return &Handle[T]{entry: shared, release: func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		if shared.referenceCount--; shared.referenceCount == 0 {
			delete(r.entries, config)
		}
		return shared.referenceCount == 0
	}}, nil
}

// GetInstance returns the shared instance.
func (h *Handle[T]) GetInstance() T { return h.entry.instance }

// Start starts the instance, unless another handle has, and returns the result of that one start.
func (h *Handle[T]) Start(ctx context.Context, host component.Host) error {
	h.entry.startOnce.Do(func() { h.entry.startErr = h.entry.instance.Start(ctx, host) })
	return h.entry.startErr
}

// Shutdown releases the handle. The last handle to be released shuts the instance down.
func (h *Handle[T]) Shutdown(ctx context.Context) (err error) {
	h.shutdownOnce.Do(func() {
		if h.release() {
			err = h.entry.instance.Shutdown(ctx)
		}
	})
	return err
}
