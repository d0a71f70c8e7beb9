package genaimetricsconnector

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap/confmaptest"
)

func loadConfig(t *testing.T, name string) *Config {
	t.Helper()
	file, err := confmaptest.LoadConf("testdata/config.yaml")
	require.NoError(t, err)
	require.True(t, file.IsSet(name))
	section, err := file.Sub(name)
	require.NoError(t, err)
	config := newDefaultConfig()
	require.NoError(t, section.Unmarshal(config))
	return config
}

func TestValidConfig(t *testing.T) {
	for name, expected := range map[string]*Config{
		"defaults": newDefaultConfig(),
		"everything": {
			Dimensions: []string{"team.name", "gen_ai.agent.name"}, Temporality: TemporalityDelta,
			Interval: time.Minute, Expiration: 24 * time.Hour, CorrectionDelay: 10 * time.Second,
			MaxSeries: 10, RememberedCalls: 1000,
		},
	} {
		config := loadConfig(t, name)
		require.NoError(t, config.Validate())
		assert.Equal(t, expected, config)
	}
}

func TestInvalidConfig(t *testing.T) {
	for name, expected := range map[string]string{
		"temporality":        `temporality is "gauge"; use cumulative or delta`,
		"no_unit":            "interval is 10ns; use 10ms or more, with its unit, such as 10s",
		"negative_delay":     "new_series_delay is -1s; use more than the scrape interval, such as 35s, or 0s for none",
		"expiration":         "expiration is 20s; use more than interval plus new_series_delay, which is 24s",
		"max_series":         "max_series is 0; use 1 or more",
		"remembered_calls":   "remembered_calls is -1; use 1 or more",
		"empty_dimension":    `dimensions: "." is not a valid label; use an attribute's key, such as team.name`,
		"reserved_dimension": `dimensions: Prometheus reserves the label "job"; copy the attribute to another key`,
		"built_in_dimension": `dimensions: "service_name" is already a label; remove it`,
		"repeated_dimension": `dimensions: "team_name" is already a label; remove it`,
	} {
		require.EqualError(t, loadConfig(t, name).Validate(), expected)
	}
}
