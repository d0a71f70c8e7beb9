package genaiqueuestorageextension

import (
	"context"
	"fmt"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/config/configstorage"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.uber.org/zap"
)

type queueStorage struct {
	component.ShutdownFunc

	storageID configstorage.ID
	host      component.Host
	logger    *zap.Logger
}

var _ storage.Extension = (*queueStorage)(nil)

// Start implements [component.Component].
func (s *queueStorage) Start(_ context.Context, host component.Host) error {
	s.host = host
	return nil
}

// GetClient implements [storage.Extension]. It passes its arguments on, so a queue keeps its existing file.
func (s *queueStorage) GetClient(
	ctx context.Context, kind component.Kind, ownerID component.ID, name string,
) (storage.Client, error) {
	client, err := s.storageID.GetStorageClient(ctx, kind, s.host, ownerID, name)
	if err != nil {
		return nil, fmt.Errorf("cannot use storage %q: %w", s.storageID.ComponentID(), err)
	}
	return newQueueClient(client, s.logger), nil
}
