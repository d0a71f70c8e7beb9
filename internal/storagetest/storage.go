// Package storagetest is an in-memory storage extension for tests.
package storagetest

import (
	"context"
	"maps"
	"sync"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/extension/xextension/storage"
)

// ID is the extension's ID in a [Storage] host.
var ID = component.MustNewID("memory_storage")

// Storage is a host, its storage extension and that extension's client in one. Its values outlive Close.
type Storage struct {
	component.StartFunc
	component.ShutdownFunc

	mutex  sync.Mutex
	values map[string][]byte
	err    error
}

// New returns a storage that holds a copy of values.
func New(values map[string][]byte) *Storage {
	s := &Storage{values: map[string][]byte{}}
	maps.Copy(s.values, values)
	return s
}

// CopyValues returns a copy of the stored values, to simulate the state after a crash.
func (s *Storage) CopyValues() map[string][]byte {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return maps.Clone(s.values)
}

// SetError makes every operation fail with err, unless it is nil.
func (s *Storage) SetError(err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.err = err
}

// GetExtensions implements [component.Host].
func (s *Storage) GetExtensions() map[component.ID]component.Component {
	return map[component.ID]component.Component{ID: s}
}

// GetClient implements [storage.Extension].
func (s *Storage) GetClient(context.Context, component.Kind, component.ID, string) (storage.Client, error) {
	return s, nil
}

// Get implements [storage.Client].
func (s *Storage) Get(ctx context.Context, key string) ([]byte, error) {
	operation := storage.GetOperation(key)
	err := s.Batch(ctx, operation)
	return operation.Value, err
}

// Set implements [storage.Client].
func (s *Storage) Set(ctx context.Context, key string, value []byte) error {
	return s.Batch(ctx, storage.SetOperation(key, value))
}

// Delete implements [storage.Client].
func (s *Storage) Delete(ctx context.Context, key string) error {
	return s.Batch(ctx, storage.DeleteOperation(key))
}

// Batch implements [storage.Client].
func (s *Storage) Batch(_ context.Context, operations ...*storage.Operation) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err != nil {
		return s.err
	}
	for _, operation := range operations {
		switch operation.Type {
		case storage.Get:
			operation.Value = s.values[operation.Key]
		case storage.Set:
			s.values[operation.Key] = operation.Value
		case storage.Delete:
			delete(s.values, operation.Key)
		}
	}
	return nil
}

// Close implements [storage.Client].
func (*Storage) Close(context.Context) error { return nil }
