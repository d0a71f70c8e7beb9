// Package normalize is the first stage. It detects the dialects of a span or log record, and writes the conventions'
// attributes from the sources that those dialects declare.
package normalize

import (
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/message"
)

// Normalizer holds the compiled dialects. It is safe for concurrent use.
type Normalizer struct {
	config Config
	table  *dialect.Table
	keys   dialect.KeyIndex
	// redact is applied to a value before a part of it is extracted, because the part may lack the context that
	// identifies it as a secret.
	redact func(string) string

	dialectSlot, eventNameSlot int
	cacheWriteKeys             []indexedKey
	alternateCountKeys         []countKeys
}

// countKeys are attributes outside the conventions that are corrected together with the token counts.
type countKeys struct{ input, output, total indexedKey }

// indexedKey is an attribute key with its index in Reader.slots.
type indexedKey struct {
	key  string
	slot int
}

// New compiles the built-in dialects and config.DialectFiles.
func New(config Config, redact func(string) string) (*Normalizer, error) {
	table, err := config.loadDialects()
	if err != nil {
		return nil, err
	}
	registerKey := func(key string) indexedKey { return indexedKey{key, table.RegisterKey(key)} }
	n := &Normalizer{
		config:        config,
		table:         table,
		redact:        redact,
		dialectSlot:   table.RegisterKey(attr.Dialect),
		eventNameSlot: table.RegisterKey("event.name"),
	}
	for _, keys := range [...][3]string{
		{"gen_ai.usage.prompt_tokens", "gen_ai.usage.completion_tokens", "gen_ai.usage.total_tokens"},
		{"llm.token_count.prompt", "llm.token_count.completion", "llm.token_count.total"},
	} {
		n.alternateCountKeys = append(n.alternateCountKeys,
			countKeys{input: registerKey(keys[0]), output: registerKey(keys[1]), total: registerKey(keys[2])})
	}
	for _, key := range config.CacheWriteAttributes {
		if !slices.Contains(n.cacheWriteKeys, registerKey(key)) {
			n.cacheWriteKeys = append(n.cacheWriteKeys, registerKey(key))
		}
	}
	n.keys = table.BuildKeyIndex()
	return n, nil
}

// Reader normalizes spans and log records one at a time, reusing its buffers. It is not safe for concurrent use.
type Reader struct {
	*Normalizer

	// scope is the name of the latest instrumentation scope, and scopeDialects the dialects that match it.
	scope         string
	scopeDialects dialect.Set
	scopeVersion  string

	// The remaining fields describe the current span or log record. An entry of slots or locations is valid only if it
	// has the same generation.
	generation       uint64
	current          item.SpanOrLog
	slots            []slot
	locations        []cachedLocation
	dialects         dialect.Set
	active           []*dialect.Dialect
	hasGenAIEvidence bool
	hasGenAIKey      bool
	operation        string
	kind             call.Kind
	// sourceKeyFields and targetKeyFields unite the field sets of the attribute keys.
	sourceKeyFields, targetKeyFields dialect.FieldSet
	// sourceCandidates holds the fields that searchSources can find, and targetCandidates those whose target attribute
	// is read first.
	sourceCandidates, targetCandidates dialect.FieldSet

	edits       []edit
	converted   []*dialect.Location
	messages    message.Converter
	unflattener message.Unflattener
}

// NewReader returns a Reader that uses the dialects of n.
func (n *Normalizer) NewReader() *Reader {
	r := &Reader{
		Normalizer: n, slots: make([]slot, n.keys.CountSlots()),
		locations: make([]cachedLocation, n.table.CountLocations()),
	}
	r.setScope("")
	return r
}

// SetScopeVersion sets the instrumentation scope version of the spans and log records that follow.
func (r *Reader) SetScopeVersion(version string) { r.scopeVersion = version }

// Release clears all references to telemetry, so that a pooled Reader does not retain it.
func (r *Reader) Release() {
	clear(r.slots)
	for i := range r.locations {
		r.locations[i].reset(0)
	}
	clear(r.edits[:cap(r.edits)])
	r.current = item.SpanOrLog{}
	r.messages.Release()
}

// Normalize normalizes the span or log record of the latest [Reader.DetectDialects] call into it. It returns false if
// only the instrumentation scope matched a dialect.
func (r *Reader) Normalize(it *item.Item) bool {
	if !r.hasGenAIEvidence {
		return false
	}
	*it = item.Item{SpanOrLog: r.current, AddedUsageKeys: it.AddedUsageKeys[:0], IsRenameEnabled: r.config.RenameSpans}
	// Skip items that an upstream processor normalized, or their token counts would be corrected twice.
	if !r.config.Enabled || r.hasSlot(r.dialectSlot) {
		it.ReadFields()
		return true
	}
	r.edits, r.converted = r.edits[:0], r.converted[:0]
	failed, duplicate := r.queueFields(it), r.readFlag(dialect.IsDuplicate)
	it.Interruption = r.readInterruption()
	it.ReportsParentFailure = (failed || it.Interruption != "") && r.readFlag(dialect.ReportsParentFailure)
	it.IsOutcomeTruncated = r.isOutcomeTruncated()
	startTime, endTime := r.readTime(dialect.StartTime), r.readTime(dialect.EndTime)

	r.applyEdits(it)
	it.ReadFields()
	if it.Interruption == "" && it.Kind == call.KindTool {
		it.Interruption = findInterruption(it, failed)
	}
	if it.Interruption == "" && (failed || it.IsFailed && it.ErrorType == "" && it.Operation != "") {
		it.MarkFailed()
	}
	if duplicate {
		it.MarkDuplicate()
	}
	if it.IsLog {
		setRecordTimeAndTraceID(it, startTime, endTime)
	}
	if it.IsLog || failed || duplicate {
		it.ReadFields()
	}
	it.RenameSpan()
	return true
}
