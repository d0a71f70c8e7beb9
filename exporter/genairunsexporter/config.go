package genairunsexporter

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"go.opentelemetry.io/collector/confmap"

	"github.com/otelcol-genai/otelcol-genai/internal/configdefault"
)

// Config is the exporter's configuration. Only Directory is required.
type Config struct {
	// Directory is the runs directory. It is created if it does not exist.
	Directory string `mapstructure:"directory"`
	// Attributes lists more span, log record or resource attributes to store in each record that has them.
	Attributes []string `mapstructure:"attributes"`
	// Rotation sets the size and age at which a session is closed.
	Rotation LimitsConfig `mapstructure:"rotation"`
	// Retention sets the size and age above which the oldest sessions are deleted. A limit of zero is no limit.
	Retention LimitsConfig `mapstructure:"retention"`
	// FileMode is the permission of new files, before the umask.
	FileMode fs.FileMode `mapstructure:"file_mode"`
	// Fsync waits for the disk before a batch is acknowledged.
	Fsync bool `mapstructure:"fsync"`
	// ErrorMode selects whether a failed write fails its request.
	ErrorMode ErrorMode `mapstructure:"error_mode"`
}

// LimitsConfig bounds a size and an age.
type LimitsConfig struct {
	MaxMegabytes int64         `mapstructure:"max_megabytes"`
	MaxAge       time.Duration `mapstructure:"max_age"`
}

// ErrorMode selects whether a failed write fails its request.
type ErrorMode string

const (
	// ErrorModePropagate fails the request with a retryable error.
	ErrorModePropagate ErrorMode = "propagate"
	// ErrorModeIgnore only logs and counts the failure. Use it alongside a backend exporter, which would otherwise
	// receive each retried request again.
	ErrorModeIgnore ErrorMode = "ignore"
)

const maxMegabytes = 1 << 30

// Unmarshal decodes the configuration. An empty value keeps its key's default.
func (c *Config) Unmarshal(conf *confmap.Conf) error { return configdefault.Unmarshal(conf, c) }

// Validate reports every invalid setting.
func (c *Config) Validate() error {
	var errs []error
	check := func(ok bool, format string, args ...any) {
		if !ok {
			errs = append(errs, fmt.Errorf(format, args...))
		}
	}
	check(c.Directory != "", "directory is required: set it to the path where runs are stored")
	check(c.Rotation.MaxMegabytes >= 1 && c.Rotation.MaxMegabytes <= maxMegabytes,
		"rotation::max_megabytes is %d: use 1 to %d", c.Rotation.MaxMegabytes, maxMegabytes)
	check(c.Rotation.MaxAge >= time.Second, "rotation::max_age is %s: use 1s or more, with its unit", c.Rotation.MaxAge)
	check(c.Retention.MaxMegabytes >= 0 && c.Retention.MaxMegabytes <= maxMegabytes,
		"retention::max_megabytes is %d: use 1 to %d, or 0 for no limit", c.Retention.MaxMegabytes, maxMegabytes)
	check(c.Retention.MaxAge == 0 || c.Retention.MaxAge >= time.Second,
		"retention::max_age is %s: use 1s or more, with its unit, or 0 for no limit", c.Retention.MaxAge)
	check(c.FileMode&^0o066 == 0o600,
		"file_mode is %#o: use an octal mode that lets the owner read and write, such as 0600 or 0640",
		uint32(c.FileMode))
	check(c.ErrorMode == ErrorModePropagate || c.ErrorMode == ErrorModeIgnore,
		"error_mode is %q: use %s or %s", c.ErrorMode, ErrorModePropagate, ErrorModeIgnore)
	check(!slices.Contains(c.Attributes, ""), "attributes has an empty entry: use attribute keys, such as team.name")
	return errors.Join(errs...)
}
