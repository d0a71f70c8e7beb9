package price

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Config holds the user's additions to the list prices.
type Config struct {
	// Aliases maps a model name in telemetry, such as a deployment name, to a model that has a price.
	Aliases map[string]string `mapstructure:"aliases"`
	// Prices take precedence over list prices. The first match is used.
	Prices []EntryConfig `mapstructure:"prices"`
	// PriceFile is the path of a table that replaces the built-in one.
	PriceFile string `mapstructure:"price_file"`
	// Discounts maps a provider name or a host to the fraction that is subtracted from its list prices.
	Discounts map[string]float64 `mapstructure:"discounts"`
}

// EntryConfig is one price, in USD per million tokens. CacheWrite1h defaults to CacheWrite, and CacheWrite and
// CacheRead default to Input.
type EntryConfig struct {
	// Provider limits the price to one provider or one host.
	Provider string `mapstructure:"provider"`
	// Model is a pattern in which * matches any text.
	Model        string   `mapstructure:"model"`
	Input        *float64 `mapstructure:"input"`
	CacheRead    *float64 `mapstructure:"cache_read"`
	CacheWrite   *float64 `mapstructure:"cache_write"`
	CacheWrite1h *float64 `mapstructure:"cache_write_1h"`
	Output       *float64 `mapstructure:"output"`
}

// Check returns an error for each invalid setting. It is not named Validate, because the Collector would call that
// automatically and report errors under the key of the squashed struct.
func (c *Config) Check() error {
	var errs []error
	targets := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(c.Aliases)) {
		target := normalizeName(c.Aliases[name])
		if normalizeName(name) == "" || target == "" {
			errs = append(errs,
				fmt.Errorf("aliases: %q: name and target model are required, as in prod-chat: gpt-5", name))
		}
		if other, ok := targets[normalizeName(name)]; ok && other != target {
			errs = append(errs, fmt.Errorf("aliases: duplicate key %q (case is ignored); remove one", name))
		}
		targets[normalizeName(name)] = target
	}
	for i, entry := range c.Prices {
		if err := entry.validate(); err != nil {
			errs = append(errs, fmt.Errorf("prices[%d]: %w", i, err))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Discounts)) {
		if fraction := c.Discounts[name]; !(fraction >= 0 && fraction < 1) {
			errs = append(errs, fmt.Errorf(
				"discounts: %s is %v: set it to a fraction from 0 to below 1, such as 0.15 for 15%%", name, fraction))
		}
	}
	return errors.Join(errs...)
}

func (e *EntryConfig) validate() error {
	if normalizeName(e.Model) == "" {
		return errors.New(`model is missing: set it to a name, or a pattern such as "ft:gpt-5*"`)
	}
	if e.Input == nil {
		return errors.New("input is missing: set it to USD per million tokens, or 0 for a free model")
	}
	return e.toRates().validate()
}

func (e *EntryConfig) toRates() *rates {
	return &rates{
		Input: e.Input, CacheRead: e.CacheRead, CacheWrite: e.CacheWrite, CacheWrite1h: e.CacheWrite1h,
		Output: e.Output,
	}
}
