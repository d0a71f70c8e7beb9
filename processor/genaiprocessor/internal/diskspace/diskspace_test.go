package diskspace

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
)

func TestCheckFreeSpace(t *testing.T) {
	core, logs := observer.New(zap.InfoLevel)
	checker := NewChecker(Config{Directory: "state", MinFreeMiB: 64}, zap.New(core))
	for _, c := range []struct {
		freeMiB, totalMiB uint64
		expected          error
	}{
		{64, 1000, nil},
		{63, 1000, ErrLowSpace},
		{9, 100, ErrLowSpace},
		{10, 100, nil},
		{0, 0, nil}, // Some file systems report no size.
	} {
		checker.readSpace = func(string) (uint64, uint64, error) { return c.freeMiB << 20, c.totalMiB << 20, nil }
		assert.Equal(t, c.expected, checker.CheckFreeSpace(), "%d of %d MiB free", c.freeMiB, c.totalMiB)
	}
	assert.Equal(t, 2, logs.Len(), "only changes are logged")
}

func TestMissingDirectoryIsLoggedOnceAndAccepted(t *testing.T) {
	core, logs := observer.New(zap.InfoLevel)
	checker := NewChecker(Config{Directory: filepath.Join(t.TempDir(), "missing"), MinFreeMiB: 64}, zap.New(core))
	require.NoError(t, checker.CheckFreeSpace())
	require.NoError(t, checker.CheckFreeSpace())
	assert.Equal(t, 1, logs.Len())
}

func TestReadSpace(t *testing.T) {
	freeBytes, totalBytes, err := readSpace(t.TempDir())
	require.NoError(t, err)
	assert.Positive(t, freeBytes)
	assert.LessOrEqual(t, freeBytes, totalBytes)
}
