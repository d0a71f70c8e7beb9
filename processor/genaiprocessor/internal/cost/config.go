package cost

import (
	"errors"
	"fmt"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/cost/price"
)

// Config is the cost section.
type Config struct {
	Enabled bool `mapstructure:"enabled"`
	// Attributes lists the attribute keys that receive the total. gen_ai.usage.cost is always written, because the
	// other components read it.
	Attributes []string     `mapstructure:"attributes"`
	Pricing    price.Config `mapstructure:",squash"`
}

// NewDefaultConfig returns the default Config.
func NewDefaultConfig() Config {
	return Config{Enabled: true, Attributes: []string{attr.Cost}}
}

// Validate checks Attributes and Pricing.
func (c *Config) Validate() error {
	for i, name := range c.Attributes {
		if name == "" {
			return errors.New("attributes has an empty name; remove it")
		}
		if strings.HasPrefix(name, attr.Prefix) ||
			strings.HasPrefix(name, attr.UsagePrefix) && strings.HasSuffix(name, "_tokens") {
			return fmt.Errorf("attributes[%d]: %s is reserved; "+
				"use the key that your backend reads cost from, such as operation.cost", i, name)
		}
	}
	return c.Pricing.Check()
}
