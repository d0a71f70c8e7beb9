package genaimetricsconnector

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/collector/config/configstorage"
	"go.opentelemetry.io/collector/confmap"

	"github.com/otelcol-genai/otelcol-genai/internal/configdefault"
)

// Temporality selects whether a point holds a running total, or the change since the last point.
type Temporality string

// The temporalities.
const (
	TemporalityCumulative Temporality = "cumulative"
	TemporalityDelta      Temporality = "delta"
)

const minInterval = 10 * time.Millisecond

// Config configures the connector. README.md describes each key.
type Config struct {
	// Dimensions are more attributes to split every metric by.
	Dimensions  []string    `mapstructure:"dimensions"`
	Temporality Temporality `mapstructure:"temporality"`
	// Interval is the time between exports.
	Interval time.Duration `mapstructure:"interval"`
	// CorrectionDelay is how long a call waits for its other spans before it is counted.
	CorrectionDelay time.Duration `mapstructure:"correction_delay"`
	// NewSeriesDelay is how long a new cumulative series reads zero, so that a scrape sees it rise.
	NewSeriesDelay time.Duration `mapstructure:"new_series_delay"`
	// Expiration is how long a series lasts without a call.
	Expiration time.Duration `mapstructure:"expiration"`
	// MaxSeries limits each metric's sets of dimension values.
	MaxSeries int `mapstructure:"max_series"`
	// RememberedCalls is the number of later calls within which a redelivery is recognized.
	RememberedCalls int `mapstructure:"remembered_calls"`
	// InferenceMetrics adds the conventions' newer gen_ai.client.inference.* metrics.
	InferenceMetrics bool `mapstructure:"inference_metrics"`
	// Storage is the ID of a storage extension. If it is set, a redelivery is recognized after a clean restart.
	Storage *configstorage.ID `mapstructure:"storage"`

	// Prevents unkeyed literals.
	_ struct{}
}

func newDefaultConfig() *Config {
	return &Config{
		Temporality: TemporalityCumulative,
		Interval:    10 * time.Second,
		// Twice the export interval of an SDK's batch span processor.
		CorrectionDelay: 10 * time.Second,
		// Longer than a scrape interval of 10 seconds.
		NewSeriesDelay:  14 * time.Second,
		Expiration:      time.Hour,
		MaxSeries:       2000,
		RememberedCalls: 400_000,
	}
}

// Unmarshal decodes the configuration. An empty value keeps its key's default.
func (c *Config) Unmarshal(conf *confmap.Conf) error { return configdefault.Unmarshal(conf, c) }

// Validate reports every setting that cannot work.
func (c *Config) Validate() error {
	errs := []error{c.checkDimensions()}
	addError := func(format string, args ...any) { errs = append(errs, fmt.Errorf(format, args...)) }
	if c.Temporality != TemporalityCumulative && c.Temporality != TemporalityDelta {
		addError("temporality is %q; use cumulative or delta", c.Temporality)
	}
	if c.Interval < minInterval {
		addError("interval is %s; use %s or more, with its unit, such as 10s", c.Interval, minInterval)
	}
	if c.NewSeriesDelay != 0 && c.NewSeriesDelay < minInterval {
		addError("new_series_delay is %s; use more than the scrape interval, such as 35s, or 0s for none",
			c.NewSeriesDelay)
	}
	if minimum := c.Interval + c.NewSeriesDelay; c.Expiration <= minimum {
		addError("expiration is %s; use more than interval plus new_series_delay, which is %s", c.Expiration, minimum)
	}
	if c.CorrectionDelay != 0 && c.CorrectionDelay < minInterval {
		addError("correction_delay is %s; use a duration such as 10s, or 0s for none", c.CorrectionDelay)
	}
	if c.MaxSeries < 1 {
		addError("max_series is %d; use 1 or more", c.MaxSeries)
	}
	if c.RememberedCalls < 1 {
		addError("remembered_calls is %d; use 1 or more", c.RememberedCalls)
	}
	return errors.Join(errs...)
}

var invalidLabelCharacter = regexp.MustCompile(`[^a-zA-Z0-9]`)

// checkDimensions compares names as Prometheus spells them, since it drops a series that has a label twice.
func (c *Config) checkDimensions() error {
	convertToLabel := func(name string) string { return invalidLabelCharacter.ReplaceAllString(name, "_") }
	var usedLabels []string
	for _, name := range listBuiltInLabels() {
		usedLabels = append(usedLabels, convertToLabel(name))
	}
	for _, name := range c.Dimensions {
		switch label := convertToLabel(name); {
		case strings.Trim(label, "_") == "":
			return fmt.Errorf("dimensions: %q is not a valid label; use an attribute's key, such as team.name", name)
		case slices.Contains([]string{"job", "instance", "le"}, label),
			strings.HasPrefix(label, "otel_scope_"), strings.HasPrefix(label, "__"):
			return fmt.Errorf("dimensions: Prometheus reserves the label %q; copy the attribute to another key", label)
		case slices.Contains(usedLabels, label):
			return fmt.Errorf("dimensions: %q is already a label; remove it", name)
		default:
			usedLabels = append(usedLabels, label)
		}
	}
	return nil
}
