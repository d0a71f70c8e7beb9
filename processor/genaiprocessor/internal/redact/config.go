package redact

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/config/configopaque"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/engine"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/truncate"
)

// Capture selects how much of a call's content leaves the collector.
type Capture string

// The capture modes.
const (
	// CaptureHeadersOnly omits all content and free text, except a result's status and headers.
	CaptureHeadersOnly Capture = "headers_only"
	// CaptureTruncated truncates tool arguments and results to the size limits.
	CaptureTruncated Capture = "truncated"
	// CaptureFull keeps content whole.
	CaptureFull Capture = "full"
)

// Config is the processor's `redact` section.
type Config struct {
	Enabled bool    `mapstructure:"enabled"`
	Capture Capture `mapstructure:"capture"`
	// MaxStringBytes limits each string in a tool's arguments and result.
	MaxStringBytes int `mapstructure:"max_string_bytes"`
	// MaxPayloadBytes limits a tool's arguments, and its result, as a whole.
	MaxPayloadBytes int `mapstructure:"max_payload_bytes"`
	// MaxPromptStringBytes limits each string in prompts and completions. 0 keeps them whole.
	MaxPromptStringBytes int `mapstructure:"max_prompt_string_bytes"`
	// MaxMediaBytes limits inline images, audio and files in any attribute. 0 keeps them.
	MaxMediaBytes int `mapstructure:"max_media_bytes"`
	// MaxSpanBytes limits the protobuf size of a span or log record, with its resource and scope.
	MaxSpanBytes int `mapstructure:"max_span_bytes"`
	// MetadataKeys are more attributes whose text headers_only keeps. A trailing * matches any suffix.
	MetadataKeys []string `mapstructure:"metadata_keys"`
	// Keys are more attribute or JSON keys whose values are redacted.
	Keys []string `mapstructure:"keys"`
	// Patterns are more rules.
	Patterns []PatternConfig `mapstructure:"patterns"`
	// Allow holds regular expressions. A finding that one of them matches is exempt.
	Allow []string `mapstructure:"allow"`
	// Disable names built-in rules to disable.
	Disable []string `mapstructure:"disable"`
	// HashKey, if set, adds a keyed hash of each redacted value to its placeholder.
	HashKey configopaque.String `mapstructure:"hash_key"`
}

// PatternConfig is a user's rule.
type PatternConfig struct {
	// Name appears in the placeholder and in the findings metric.
	Name string `mapstructure:"name"`
	// Regex is in RE2 syntax. If it has a group named secret, only that group is redacted.
	Regex string `mapstructure:"regex"`
}

// NewDefaultConfig returns the settings that apply when the section is left out.
func NewDefaultConfig() Config {
	return Config{
		Enabled: true, Capture: CaptureTruncated, MaxStringBytes: 2048, MaxPayloadBytes: 32768, MaxSpanBytes: 15 << 20,
	}
}

const (
	// minHashKeyBytes keeps the key from being guessed, after which hashes of phones or emails could be reversed.
	minHashKeyBytes = 16
	// minMediaBytes is above the size of a key or a signature, which base64 media resembles.
	minMediaBytes = 1024
	minSpanBytes  = 64 << 10
)

// Validate reports every setting that cannot work.
func (c *Config) Validate() error {
	_, err := c.compileSettings()
	return err
}

// compileSettings checks the configuration and compiles its expressions.
func (c *Config) compileSettings() (engine.Settings, error) {
	var problems []error
	addProblem := func(format string, arguments ...any) {
		problems = append(problems, fmt.Errorf(format, arguments...))
	}
	compileRegexp := func(key, expression string) *regexp.Regexp {
		compiled, err := regexp.Compile(expression)
		if err != nil {
			addProblem("%s: %w; write it in RE2 syntax, in single quotes", key, err)
		} else if compiled.MatchString("") {
			addProblem("%s matches the empty string, and so every value; make it require at least one character", key)
		}
		return compiled
	}

	if !slices.Contains([]Capture{CaptureHeadersOnly, CaptureTruncated, CaptureFull}, c.Capture) {
		addProblem("capture is %q; use headers_only, truncated or full", c.Capture)
	}
	if c.MaxStringBytes < truncate.MinBytes {
		addProblem("max_string_bytes is %d; use at least %d, or capture: full for no limit", c.MaxStringBytes,
			truncate.MinBytes)
	}
	if c.MaxPayloadBytes < truncate.MinBytes {
		addProblem("max_payload_bytes is %d; use at least %d, or capture: full for no limit", c.MaxPayloadBytes,
			truncate.MinBytes)
	}
	if c.MaxPromptStringBytes != 0 && c.MaxPromptStringBytes < truncate.MinBytes {
		addProblem("max_prompt_string_bytes is %d; use at least %d, or 0 for no limit", c.MaxPromptStringBytes,
			truncate.MinBytes)
	}
	if c.MaxMediaBytes != 0 && c.MaxMediaBytes < minMediaBytes {
		addProblem("max_media_bytes is %d; use at least %d, or 0 for no limit", c.MaxMediaBytes, minMediaBytes)
	}
	if c.MaxSpanBytes < minSpanBytes {
		addProblem("max_span_bytes is %d; use at least %d", c.MaxSpanBytes, minSpanBytes)
	}
	for i, key := range c.MetadataKeys {
		if prefix := strings.TrimSuffix(key, "*"); prefix == "" || strings.Contains(prefix, "*") {
			addProblem("metadata_keys[%d] is %q; give an attribute's key, or a prefix followed by *", i, key)
		}
	}
	if c.HashKey != "" && len(c.HashKey) < minHashKeyBytes {
		addProblem("hash_key is too short; use at least %d random bytes, such as the output of `openssl rand -hex 32`",
			minHashKeyBytes)
	}

	settings := engine.Settings{
		Keys: c.Keys, Disable: c.Disable, HashKey: []byte(c.HashKey), HashesAll: c.HashKey != "",
	}
	for i, key := range c.Keys {
		if len(classify.SplitWords(key)) == 0 || strings.Contains(key, "*") {
			addProblem("keys[%d] is %q; give a key's name, without wildcards, such as employee_number", i, key)
		}
	}
	builtIn := rules.ListNames()
	for i, name := range c.Disable {
		if !slices.Contains(builtIn, name) {
			addProblem("disable[%d] is %q, which is not a built-in rule; use one of %s", i, name,
				strings.Join(builtIn, ", "))
		}
	}
	for i, pattern := range c.Patterns {
		if !marker.IsValidRuleName(pattern.Name) {
			addProblem("patterns[%d].name is %q; use 1 to %d lower-case letters, digits and underscores", i,
				pattern.Name, marker.MaxRuleBytes)
		} else if slices.Contains(c.Disable, pattern.Name) {
			addProblem("patterns[%d].name is %q, which is also in disable; choose another name", i, pattern.Name)
		}
		settings.Patterns = append(settings.Patterns, engine.Pattern{Name: pattern.Name,
			Regexp: compileRegexp(fmt.Sprintf("patterns[%d].regex", i), pattern.Regex)})
	}
	for i, expression := range c.Allow {
		settings.Allow = append(settings.Allow, compileRegexp(fmt.Sprintf("allow[%d]", i), expression))
	}
	return settings, errors.Join(problems...)
}
