package redact

import (
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

// Report counts what was done to one batch.
type Report struct {
	// Findings counts redacted values by rule. It is nil if there were none.
	Findings map[string]int64
	// Truncated counts the values that were truncated, and Replaced those that could not be scanned.
	Truncated, Replaced int64
	// Oversized counts the items that exceeded max_span_bytes.
	Oversized int64
	// EvictedValues counts the values that a limit removed from, or kept out of, the per-trace state.
	EvictedValues int64
	Panics        []Panic
}

// Panic is a recovered panic of a rule.
type Panic struct {
	Value any
	Stack []byte
}

// match is the rule and position of one finding, without its value.
type match struct{ rule, attribute, field string }

const maxListedFields = 32

// counters accumulates a batch's report, and writes each item's matches to its attributes.
type counters struct {
	Report
	// descriptions caches the entries of otelcol_genai.redacted_fields. rules and fields are scratch space.
	descriptions [1024]struct {
		match
		text string
	}
	rules, fields []string
}

func (c *counters) takeReport(matches []match) Report {
	report := c.Report
	c.Report = Report{}
	for _, m := range matches {
		switch {
		case m.rule == rules.Unscannable:
			report.Replaced++
		case report.Findings == nil:
			report.Findings = map[string]int64{m.rule: 1}
		default:
			report.Findings[m.rule]++
		}
	}
	return report
}

// writeMatches adds the rules and positions of an item's matches to those that an earlier collector listed.
func (c *counters) writeMatches(attributes pcommon.Map, matchLists ...[]match) {
	c.rules, c.fields = c.rules[:0], c.fields[:0]
	for _, matches := range matchLists {
		for i, m := range matches {
			if i > 0 && m == matches[i-1] {
				continue
			}
			if !slices.Contains(c.rules, m.rule) {
				c.rules = append(c.rules, m.rule)
			}
			if len(c.fields) < maxListedFields {
				if description := c.describeMatch(m); !slices.Contains(c.fields, description) {
					c.fields = append(c.fields, description)
				}
			}
		}
	}
	c.rules = mergeList(attributes, attr.Redacted, c.rules)
	c.fields = mergeList(attributes, attr.RedactedFields, c.fields)
}

// describeMatch returns "attribute#field (rule)".
func (c *counters) describeMatch(m match) string {
	hash := lex.HashEnds(m.rule) + lex.HashEnds(m.attribute) + 3*lex.HashEnds(m.field)
	entry := &c.descriptions[hash%uint32(len(c.descriptions))]
	if entry.match == m {
		return entry.text
	}
	description := m.attribute
	if m.field != "" {
		description += "#" + m.field
	}
	if description += " (" + m.rule + ")"; len(description) <= maxCachedKeyBytes {
		entry.match, entry.text = m, description
	}
	return description
}

// mergeList sets an attribute to the sorted union of its strings and entries, and returns entries for reuse.
func mergeList(attributes pcommon.Map, key string, entries []string) []string {
	value, _ := attributes.GetOrPutEmpty(key)
	if value.Type() == pcommon.ValueTypeSlice {
		for _, entry := range value.Slice().All() {
			if entry.Str() != "" {
				entries = append(entries, entry.Str())
			}
		}
	}
	slices.Sort(entries)
	entries = slices.Compact(entries)
	list := value.SetEmptySlice()
	list.EnsureCapacity(len(entries))
	for _, entry := range entries {
		list.AppendEmpty().SetStr(entry)
	}
	return entries
}
