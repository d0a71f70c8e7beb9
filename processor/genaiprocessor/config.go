package genaiprocessor

import (
	"go.opentelemetry.io/collector/config/configstorage"
	"go.opentelemetry.io/collector/confmap"

	"github.com/otelcol-genai/otelcol-genai/internal/configdefault"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/analyze"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/cost"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/diskspace"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tools"
)

// Config has a section for each stage. The Collector calls each section's Validate,
// and puts the section's name before its error.
type Config struct {
	Normalize normalize.Config `mapstructure:"normalize"`
	Tools     tools.Config     `mapstructure:"tools"`
	Cost      cost.Config      `mapstructure:"cost"`
	Analyze   analyze.Config   `mapstructure:"analyze"`
	Redact    redact.Config    `mapstructure:"redact"`
	// Storage is the ID of a storage extension. If it is set, per-trace state survives a restart.
	Storage *configstorage.ID `mapstructure:"storage"`
	// DiskSpace refuses data while the file system of the sending queues is nearly full.
	DiskSpace diskspace.Config `mapstructure:"disk_space"`

	// Prevents unkeyed literals.
	_ struct{}
}

// Unmarshal decodes the configuration. An empty value keeps its key's default.
func (c *Config) Unmarshal(conf *confmap.Conf) error { return configdefault.Unmarshal(conf, c) }
