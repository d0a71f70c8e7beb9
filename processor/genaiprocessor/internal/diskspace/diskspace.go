// Package diskspace refuses data while a file system is nearly full. The Collector's persistent queue writes to its
// storage when it dequeues an item, and drops the item if that write fails, so it needs some space to remain free.
package diskspace

import (
	"errors"
	"sync/atomic"

	"go.uber.org/zap"
)

// ErrLowSpace is not a permanent error, so a receiver responds with a retryable status.
var ErrLowSpace = errors.New("data refused because free disk space is below disk_space::min_free_mib")

// Config is the disk_space section.
type Config struct {
	// Directory is on the file system to check. If it is empty, nothing is checked.
	Directory string `mapstructure:"directory"`
	// MinFreeMiB is the space to keep free, capped at a tenth of the file system's size. 0 disables the check.
	MinFreeMiB uint32 `mapstructure:"min_free_mib"`
}

// NewDefaultConfig returns the default Config. Its reserve is four requests of the shipped maximum size.
func NewDefaultConfig() Config { return Config{MinFreeMiB: 64} }

// Checker checks one file system. It is safe for concurrent use.
type Checker struct {
	config    Config
	logger    *zap.Logger
	readSpace func(directory string) (freeBytes, totalBytes uint64, err error)

	isLow, hasLoggedReadError atomic.Bool
}

// NewChecker returns a Checker that logs each change between low and sufficient space.
func NewChecker(config Config, logger *zap.Logger) *Checker {
	return &Checker{config: config, logger: logger, readSpace: readSpace}
}

// CheckFreeSpace returns ErrLowSpace if the free space is below the minimum, and nil if it cannot be read.
func (c *Checker) CheckFreeSpace() error {
	if c.config.Directory == "" || c.config.MinFreeMiB == 0 {
		return nil
	}
	freeBytes, totalBytes, err := c.readSpace(c.config.Directory)
	if err != nil {
		if !c.hasLoggedReadError.Swap(true) {
			c.logger.Warn("Cannot read the free space of disk_space::directory, so it is not checked",
				zap.String("directory", c.config.Directory), zap.Error(err))
		}
		return nil
	}
	minFreeBytes := min(uint64(c.config.MinFreeMiB)<<20, totalBytes/10)
	isLow := freeBytes < minFreeBytes
	if c.isLow.Swap(isLow) != isLow {
		logger := c.logger.With(zap.String("directory", c.config.Directory),
			zap.Uint64("free_bytes", freeBytes), zap.Uint64("min_free_bytes", minFreeBytes))
		if isLow {
			logger.Warn("Free disk space is below the minimum. Refusing data.")
		} else {
			logger.Info("Free disk space is above the minimum. Accepting data.")
		}
	}
	if isLow {
		return ErrLowSpace
	}
	return nil
}
