package genairetryextension

import (
	"fmt"
	"slices"
	"time"
)

// Config is the configuration of the gen_ai_retry extension.
type Config struct {
	// UnlimitedStatuses are HTTP statuses that do not depend on the request's content. They are always retried.
	// 401 includes gRPC's UNAUTHENTICATED.
	UnlimitedStatuses []int `mapstructure:"unlimited_statuses"`
	// LimitedStatuses are HTTP statuses that the request's content can cause. They are retried until the request
	// reaches MaxElapsedTime or MaxIsolatedFailures.
	LimitedStatuses []int `mapstructure:"limited_statuses"`
	// MaxElapsedTime is how long one request may continuously fail with LimitedStatuses.
	MaxElapsedTime time.Duration `mapstructure:"max_elapsed_time"`
	// MaxIsolatedFailures limits a request's failures for which the exporter had another request accepted since
	// the previous attempt.
	MaxIsolatedFailures int `mapstructure:"max_isolated_failures"`
}

func newDefaultConfig() *Config {
	return &Config{
		UnlimitedStatuses:   []int{401, 404},
		LimitedStatuses:     []int{403, 500},
		MaxElapsedTime:      time.Hour,
		MaxIsolatedFailures: 20,
	}
}

// Validate implements [confmap.Validator].
func (c *Config) Validate() error {
	for _, status := range slices.Concat(c.UnlimitedStatuses, c.LimitedStatuses) {
		if status < 400 || status > 599 {
			return fmt.Errorf("unlimited_statuses and limited_statuses must be from 400 to 599, got %d", status)
		}
		if slices.Contains(c.UnlimitedStatuses, status) && slices.Contains(c.LimitedStatuses, status) {
			return fmt.Errorf("status %d is in both unlimited_statuses and limited_statuses", status)
		}
	}
	if c.MaxElapsedTime <= 0 {
		return fmt.Errorf("max_elapsed_time must be positive, got %s", c.MaxElapsedTime)
	}
	if c.MaxIsolatedFailures <= 0 {
		return fmt.Errorf("max_isolated_failures must be positive, got %d", c.MaxIsolatedFailures)
	}
	return nil
}
