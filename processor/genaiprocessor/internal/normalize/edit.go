package normalize

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
)

// reservedAttributeCounts is the map capacity, by call kind, for the attributes that are usually written after the
// edits.
var reservedAttributeCounts = [...]int{
	call.KindOther: 4, call.KindModel: 13, call.KindTool: 9, call.KindAgent: 5, call.KindStep: 5,
}

// totalAttributeCount is the number of totals that the analyze stage writes on an agent or a root span.
const totalAttributeCount = 8

// edit is a change to one attribute. Edits are queued until all reads are done, because modifying a pcommon.Map
// invalidates the values in Reader.slots.
type edit struct {
	target indexedKey
	// valueType selects the field that holds the value. ValueTypeEmpty removes the attribute and preserves its
	// original.
	valueType pcommon.ValueType
	text      string
	integer   int64
	number    float64
	flag      bool
	list      []string
	source    string
}

func newStringEdit(text string) *edit { return &edit{valueType: pcommon.ValueTypeStr, text: text} }
func newIntEdit(integer int64) *edit  { return &edit{valueType: pcommon.ValueTypeInt, integer: integer} }
func newFloatEdit(value float64) *edit {
	return &edit{valueType: pcommon.ValueTypeDouble, number: value}
}

func (e *edit) equals(value pcommon.Value) bool {
	if value.Type() != e.valueType {
		return false
	}
	// An existing slice is never replaced.
	return e.valueType == pcommon.ValueTypeSlice ||
		value.Str() == e.text && value.Int() == e.integer && value.Double() == e.number && value.Bool() == e.flag
}

func (e *edit) writeTo(value pcommon.Value) {
	switch e.valueType {
	case pcommon.ValueTypeStr:
		value.SetStr(e.text)
	case pcommon.ValueTypeInt:
		value.SetInt(e.integer)
	case pcommon.ValueTypeDouble:
		value.SetDouble(e.number)
	case pcommon.ValueTypeBool:
		value.SetBool(e.flag)
	case pcommon.ValueTypeSlice:
		list := value.SetEmptySlice()
		for _, text := range e.list {
			list.AppendEmpty().SetStr(text)
		}
	}
}

func (r *Reader) getTargetKey(field dialect.Field) indexedKey {
	location := r.table.Targets[field].Location
	return indexedKey{location.Key, location.Slot}
}

// queueEdit queues e for target, unless the attribute already has that value. source may be nil.
func (r *Reader) queueEdit(target indexedKey, e *edit, source *dialect.Source) {
	isPresent := r.hasSlot(target.slot)
	if isPresent && e.equals(r.slots[target.slot].value) || !isPresent && e.valueType == pcommon.ValueTypeEmpty {
		return
	}
	e.target, e.source = target, "derived"
	if source != nil {
		e.source = source.Text
	}
	r.edits = append(r.edits, *e)
}

// markConverted records, for remove_originals, that the attribute of source was converted to field without loss.
func (r *Reader) markConverted(field dialect.Field, source *dialect.Source) {
	if r.config.RemoveOriginals && source.IsEntireAttribute() && !r.isTargetKey(source.Location.Key) &&
		!dialect.Fields[field].IsHelper {
		r.converted = append(r.converted, source.Location)
	}
}

func (r *Reader) isTargetKey(key string) bool {
	return slices.ContainsFunc(dialect.Fields, func(field dialect.FieldDefinition) bool { return field.Name == key }) ||
		slices.Contains(r.config.CacheWriteAttributes, key)
}

func (r *Reader) applyEdits(it *item.Item) {
	attributes := it.Attributes
	capacity := attributes.Len() + len(r.edits) + reservedAttributeCounts[r.kind]
	if !it.IsLog && (r.kind == call.KindAgent || it.Span.ParentSpanID().IsEmpty()) {
		capacity += totalAttributeCount
	}
	attributes.EnsureCapacity(capacity)
	for i := range r.edits {
		e := &r.edits[i]
		if r.hasSlot(e.target.slot) {
			it.PreserveOriginal(e.target.key)
		} else if strings.HasPrefix(e.target.key, attr.UsagePrefix) {
			it.AddedUsageKeys = append(it.AddedUsageKeys, e.target.key)
		}
		if e.valueType != pcommon.ValueTypeEmpty {
			e.writeTo(attributes.PutEmpty(e.target.key))
		}
	}
	if len(r.converted) > 0 {
		attributes.RemoveIf(func(key string, _ pcommon.Value) bool {
			return slices.ContainsFunc(r.converted, func(location *dialect.Location) bool {
				return location.ContainsKey(key)
			})
		})
	}
	attributes.PutStr(attr.Dialect, r.active[0].Name)
	if r.config.Provenance {
		sources := attributes.PutEmptyMap(attr.Sources)
		for i := range r.edits {
			if e := &r.edits[i]; e.valueType != pcommon.ValueTypeEmpty {
				sources.PutStr(e.target.key, e.source)
			}
		}
	}
}
