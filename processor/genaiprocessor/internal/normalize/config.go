package normalize

import (
	"errors"
	"fmt"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
)

// Config is the normalize section of the processor's configuration.
type Config struct {
	// Enabled turns normalization on. If it is false, dialects are still detected, to identify content for redaction.
	Enabled bool `mapstructure:"enabled"`
	// RenameSpans replaces span names with the conventions' names.
	RenameSpans bool `mapstructure:"rename_spans"`
	// Messages enables the conversion of messages, system instructions and tool definitions.
	Messages bool `mapstructure:"messages"`
	// CacheWriteAttributes lists the attribute keys that receive the cache write count.
	CacheWriteAttributes []string `mapstructure:"cache_write_attributes"`
	// RemoveOriginals removes the vendor attributes that were converted without loss.
	RemoveOriginals bool `mapstructure:"remove_originals"`
	// Provenance records the source of each written attribute in otelcol_genai.sources.
	Provenance bool `mapstructure:"provenance"`
	// DialectFiles lists the paths of dialects that take precedence over the built-in ones.
	DialectFiles []string `mapstructure:"dialect_files"`
}

// NewDefaultConfig returns the default Config.
func NewDefaultConfig() Config {
	return Config{
		Enabled:              true,
		RenameSpans:          true,
		Messages:             true,
		CacheWriteAttributes: []string{attr.CacheWriteTokens, attr.CacheCreationTokens},
	}
}

// Validate checks CacheWriteAttributes and compiles DialectFiles.
func (c *Config) Validate() error {
	if !slices.Contains(c.CacheWriteAttributes, attr.CacheWriteTokens) &&
		!slices.Contains(c.CacheWriteAttributes, attr.CacheCreationTokens) {
		return fmt.Errorf("cache_write_attributes must include %s or %s, or cache writes are priced as input",
			attr.CacheWriteTokens, attr.CacheCreationTokens)
	}
	if slices.Contains(c.CacheWriteAttributes, "") {
		return errors.New("cache_write_attributes has an empty name; remove it")
	}
	if len(c.DialectFiles) == 0 {
		return nil
	}
	_, err := c.loadDialects()
	return err
}

func (c *Config) loadDialects() (*dialect.Table, error) {
	if len(c.DialectFiles) > dialect.MaxUserFiles {
		return nil, fmt.Errorf("dialect_files lists %d files; the limit is %d", len(c.DialectFiles),
			dialect.MaxUserFiles)
	}
	table, err := dialect.Load(c.DialectFiles)
	if err != nil {
		return nil, fmt.Errorf("dialect_files: %w", err)
	}
	return table, nil
}
