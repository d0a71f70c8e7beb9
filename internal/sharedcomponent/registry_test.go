package sharedcomponent

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
)

type countingComponent struct{ startCount, shutdownCount int }

var errStart = errors.New("start failed")

func (c *countingComponent) Start(context.Context, component.Host) error {
	c.startCount++
	return errStart
}

func (c *countingComponent) Shutdown(context.Context) error {
	c.shutdownCount++
	return nil
}

func TestHandlesOfOneConfigShareOneLifecycle(t *testing.T) {
	var registry Registry[*countingComponent]
	acquireHandle := func(config *int) *Handle[*countingComponent] {
		handle, err := registry.Acquire(config, func() (*countingComponent, error) { return &countingComponent{}, nil })
		require.NoError(t, err)
		return handle
	}
	config := new(1)
	first, second := acquireHandle(config), acquireHandle(config)
	instance := first.GetInstance()
	assert.Same(t, instance, second.GetInstance())
	assert.NotSame(t, instance, acquireHandle(new(1)).GetInstance())

	require.ErrorIs(t, first.Start(t.Context(), nil), errStart)
	require.ErrorIs(t, second.Start(t.Context(), nil), errStart)
	require.NoError(t, errors.Join(first.Shutdown(t.Context()), first.Shutdown(t.Context())))
	assert.Equal(t, countingComponent{startCount: 1}, *instance)
	require.NoError(t, second.Shutdown(t.Context()))
	assert.Equal(t, 1, instance.shutdownCount)
	assert.NotSame(t, instance, acquireHandle(config).GetInstance())
}
