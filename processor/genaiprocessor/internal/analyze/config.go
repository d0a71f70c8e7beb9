package analyze

import (
	"fmt"
	"math"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// Config is the analyze section.
type Config struct {
	Enabled bool `mapstructure:"enabled"`
	// BudgetUSD is the cost above which a run gets the over_budget anomaly. 0 disables the anomaly.
	BudgetUSD float64 `mapstructure:"budget_usd"`
	// LoopThreshold is the number of identical tool calls that makes a loop.
	LoopThreshold int `mapstructure:"loop_threshold"`
}

// NewDefaultConfig returns the defaults.
func NewDefaultConfig() Config { return Config{Enabled: true, LoopThreshold: 4} }

// Validate checks the ranges of the values.
func (c *Config) Validate() error {
	if c.BudgetUSD < 0 || math.IsNaN(c.BudgetUSD) {
		return fmt.Errorf("budget_usd is %v; use a positive amount in USD, or 0 for no budget", c.BudgetUSD)
	}
	if c.LoopThreshold < 2 || c.LoopThreshold > tracestore.ToolWindowSize {
		return fmt.Errorf("loop_threshold is %d; use 2 to %d", c.LoopThreshold, tracestore.ToolWindowSize)
	}
	return nil
}
