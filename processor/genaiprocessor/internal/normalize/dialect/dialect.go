// Package dialect compiles the YAML files that declare how to detect an emitter and where it stores each field.
package dialect

import (
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/glob"
)

// Dialect is a compiled dialect file.
type Dialect struct {
	Name, Title string
	// IsRecorded is true if the tests include recorded output of the emitter.
	IsRecorded bool

	// Scopes, Names and BodyConditions detect the dialect, as does [Key.Dialects].
	Scopes, Names  glob.Set
	BodyConditions [][]BodyCondition

	// Lookups is indexed by call kind and then by field. Most entries are nil.
	Lookups [call.KindStep + 1][]*Lookup
	// Filters summarizes Lookups, by call kind.
	Filters [call.KindStep + 1]FieldFilter

	// InputExcludesCache is nil if unknown, and empty if input always includes the cache.
	InputExcludesCache      TokenAccountingRule
	OutputExcludesReasoning TokenAccountingRule
	// NeedsMessageRepair is true if the emitter's gen_ai.*.messages can violate the schema.
	NeedsMessageRepair bool
	// Wrappers lists the object members that the emitter wraps around a tool's arguments or result.
	Wrappers []string

	contentKeys         map[string]bool
	contentPatterns     glob.Set
	contentListPrefixes []string
}

// BodyKey denotes a log record's body where an attribute key is expected.
const BodyKey = "$body"

// IsContentKey reports whether the attribute key holds a prompt, a completion, tool arguments or a tool result.
func (d *Dialect) IsContentKey(key string) bool {
	return d.contentKeys[key] || d.contentPatterns.Match(key) ||
		slices.ContainsFunc(d.contentListPrefixes, func(prefix string) bool { return isListElementKey(key, prefix) })
}

// isListElementKey reports whether key consists of prefix followed by an index.
func isListElementKey(key, prefix string) bool {
	return len(key) > len(prefix) && key[len(prefix)]-'0' <= 9 && key[:len(prefix)] == prefix
}

// Lookup holds one dialect's sources for one field.
type Lookup struct {
	// Sources are tried in order. An empty list suppresses the field.
	Sources []Source
	// Filters is parallel to Sources.
	Filters []SourceFilter
	// OverridesTarget is true if the field's target attribute is not read before Sources.
	OverridesTarget bool
}

// BodyCondition requires a JSON log body to have Member with Value, or with any value if Value is "*".
type BodyCondition struct{ Member, Value string }
