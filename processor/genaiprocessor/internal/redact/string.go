package redact

import (
	"runtime/debug"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/media"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/engine"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/propagate"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

// site is the position of a string in its span or log record.
type site struct {
	// name is the attribute's redacted key, or the name of a field such as body. field is a key in a structured value.
	name, field              string
	label                    classify.Label
	isIdentity, isIdentifier bool
}

// redactString runs the current phase on one string.
func (b *BatchRedactor) redactString(text string, at site) string {
	if text == "" {
		return text
	}
	options := engine.Options{Label: at.label, IsIdentity: at.isIdentity, IsIdentifier: at.isIdentifier}
	if b.known != nil {
		if !b.known.MayContain(text) {
			return text
		}
		options.Known, options.CacheScope = b.known, b.known.GetVersion()
		findings := b.scan(text, options)
		b.recordFindings(findings, at)
		return engine.Apply(text, findings)
	}
	if b.scanner.IsKnownClean(text, at.label) {
		b.visitedBytes += len(text)
		return text
	}
	if limit := b.config.MaxMediaBytes; limit > 0 && len(text) > limit {
		text = media.Omit(text, limit)
	}
	entry := b.results.findSlot(text)
	if entry.text != text || entry.options != options {
		entry.text, entry.options, options.CacheScope = text, options, b.traceHash
		entry.findings = append(entry.findings[:0], b.scan(text, options)...)
		entry.redacted = engine.Apply(text, entry.findings)
	}
	b.recordFindings(entry.findings, at)
	b.visitedBytes += len(entry.redacted)
	return entry.redacted
}

// scan returns the findings of text. A panic in a rule costs the value, and neither the batch nor a secret.
func (b *BatchRedactor) scan(text string, options engine.Options) (findings []engine.Finding) {
	defer func() {
		if recovered := recover(); recovered != nil {
			b.counters.Panics = append(b.counters.Panics, Panic{recovered, debug.Stack()})
			findings = []engine.Finding{{End: len(text), Rule: rules.Unscannable,
				Replacement: unscannablePlaceholder}}
		}
	}()
	return b.scanner.Scan(text, options)
}

var unscannablePlaceholder = marker.FormatRedacted(rules.Unscannable, "")

// replaceUnscannable counts a value that reached a limit, and returns its placeholder.
func (b *BatchRedactor) replaceUnscannable(at site) string {
	b.matches = append(b.matches, match{rule: rules.Unscannable, attribute: at.name})
	return unscannablePlaceholder
}

func (b *BatchRedactor) recordFindings(findings []engine.Finding, at site) {
	for i := range findings {
		finding := &findings[i]
		field := finding.Field
		if field == "" && at.field != "" {
			field = b.scanner.GetFieldName(at.field)
		}
		b.matches = append(b.matches, match{finding.Rule, at.name, field})
		if finding.Value != "" && b.known == nil {
			b.candidates = append(b.candidates, propagate.Candidate{Value: finding.Value, Rule: finding.Rule})
		}
	}
}

// resultCache holds the results for the strings of one batch. Most attribute values repeat from span to span,
// and vendors copy one payload under several keys. A new string replaces the one in its slot.
type resultCache struct {
	slots       [1024]cacheEntry
	usedIndexes []uint16
}

type cacheEntry struct {
	text     string
	options  engine.Options
	redacted string
	findings []engine.Finding
}

func (c *resultCache) findSlot(text string) *cacheEntry {
	index := uint16(lex.HashEnds(text) % uint32(len(c.slots)))
	if c.slots[index].text == "" {
		c.usedIndexes = append(c.usedIndexes, index)
	}
	return &c.slots[index]
}

func (c *resultCache) clear() {
	const maxRetainedFindings = 16
	for _, index := range c.usedIndexes {
		findings := c.slots[index].findings
		if clear(findings); cap(findings) > maxRetainedFindings {
			findings = nil
		}
		c.slots[index] = cacheEntry{findings: slices.Delete(findings, 0, len(findings))}
	}
	c.usedIndexes = c.usedIndexes[:0]
}
