package redact

import (
	"math"
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
)

// entryOverheadBytes is an upper bound of the protobuf encoding of an attribute, besides its key and text.
const entryOverheadBytes = 32

func (b *BatchRedactor) redactAttributes(attributes pcommon.Map) {
	needsRenaming := false
	// nameKey and nameText are those of the last name field, such as header.0.name.
	var nameKey, nameText string
	for text, value := range attributes.All() {
		key, original := b.lookUpKey(text), value.Str()
		needsRenaming, b.visitedBytes = needsRenaming || key.needsRenaming, b.visitedBytes+len(text)+entryOverheadBytes
		// Most attributes have the same value from span to span.
		isCacheable := b.known == nil && key.label.Role != classify.RoleValue && original != ""
		if key.label.Role == classify.RoleName {
			nameKey, nameText = key.original, original
		}
		if isCacheable && key.cleanBatch == b.number && key.cleanValue == original {
			b.visitedBytes += len(original)
			continue
		}
		at, matchCount := key.site, len(b.matches)
		if key.label.Role == classify.RoleValue && !key.label.IsSensitive() && strings.HasSuffix(text, "alue") {
			at.label = b.labelValueField(key, attributes, nameKey, nameText)
		}
		switch kind := value.Type(); {
		case key.isMeasurement && (kind == pcommon.ValueTypeInt || kind == pcommon.ValueTypeDouble):
		case kind == pcommon.ValueTypeSlice && (text == attr.RedactedFields || text == attr.Redacted):
			// An earlier collector's entries name rules, and are not the labels of the entries after them.
			for _, entry := range value.Slice().All() {
				b.redactValue(entry, at)
			}
		default:
			b.redactValue(value, at)
		}
		isClean := len(b.matches) == matchCount && value.Str() == original
		if isCacheable && isClean && len(original) <= maxCachedKeyBytes {
			key.cleanValue, key.cleanBatch = original, b.number
		}
	}
	if needsRenaming {
		b.renameKeys(attributes)
	}
}

// labelValueField returns the label of a flattened value field, such as header.0.value, from its name field.
// That is the last one before it or, in a small map, any other.
func (b *BatchRedactor) labelValueField(key *attributeKey, attributes pcommon.Map, nameKey,
	nameText string) classify.Label {
	const maxSearchedAttributes = 8
	prefix := key.original[:len(key.original)-len("value")]
	if attributes.Len() <= maxSearchedAttributes {
		for text, value := range attributes.All() {
			if strings.HasPrefix(text, prefix) && b.scanner.ClassifyLabel(text).Role == classify.RoleName {
				nameKey, nameText = text, value.Str()
			}
		}
	}
	if strings.HasPrefix(nameKey, prefix) && len(nameText) <= maxCachedKeyBytes {
		if label := b.scanner.ClassifyLabel(nameText); label.IsSensitive() {
			return label
		}
	}
	return key.label
}

// redactValue redacts a value of any type in place.
func (b *BatchRedactor) redactValue(value pcommon.Value, at site) {
	switch value.Type() {
	case pcommon.ValueTypeStr, pcommon.ValueTypeBytes:
		text := document.GetString(value)
		if redacted := b.redactString(text, at); redacted != text {
			document.SetString(value, redacted)
		}
	case pcommon.ValueTypeInt:
		b.redactInteger(value, value.Int(), at)
	case pcommon.ValueTypeDouble:
		if number := value.Double(); number == math.Trunc(number) && math.Abs(number) < math.MaxInt64 {
			b.redactInteger(value, int64(number), at)
		} else if at.label.Kind == classify.KindConfigured {
			b.redactNumber(value, value.AsString(), at)
		}
	case pcommon.ValueTypeMap, pcommon.ValueTypeSlice:
		b.redactContainer(value, at)
	case pcommon.ValueTypeBool, pcommon.ValueTypeEmpty:
	}
}

func (b *BatchRedactor) redactInteger(value pcommon.Value, number int64, at site) {
	// Without a label, a smaller number is a finding only for a user's pattern, or as a copy of a known value.
	const minCardNumber, minKnownNumber = 1e12, 1e6
	if number >= minCardNumber || at.label.IsSensitive() || len(b.config.Patterns) > 0 ||
		b.known != nil && number >= minKnownNumber {
		b.redactNumber(value, strconv.FormatInt(number, 10), at)
	}
}

func (b *BatchRedactor) redactNumber(value pcommon.Value, text string, at site) {
	if redacted := b.redactString(text, at); redacted != text {
		value.SetStr(redacted)
	}
}

// redactContainer labels a map or slice as it would its JSON text, and redacts its scalars and keys.
func (b *BatchRedactor) redactContainer(container pcommon.Value, at site) {
	b.tree.Load(container, func(tooDeep pcommon.Value) { tooDeep.SetStr(b.replaceUnscannable(at)) })
	b.labels = b.scanner.LabelTree(&b.tree, at.label, b.labels)
	// Renaming moves a map's members, so they are visited before it.
	for index := len(b.tree.Nodes) - 1; index >= 0; index-- {
		value, needsRenaming := b.tree.GetValue(index), false
		b.visitedBytes += len(b.tree.GetKey(index)) + entryOverheadBytes
		switch b.tree.Nodes[index].Kind {
		case document.Object:
			for _, member := range b.tree.Children(index) {
				needsRenaming = needsRenaming || b.known != nil || b.lookUpKey(b.tree.GetKey(member)).needsRenaming
			}
			if needsRenaming {
				b.renameKeys(value.Map())
			}
		case document.Array:
		default:
			member := at
			member.label, member.field = b.labels[index], b.tree.GetKey(index)
			member.isIdentity = at.isIdentity && member.label.Kind != classify.KindConfigured
			b.redactValue(value, member)
		}
	}
}

// renameKeys redacts the keys that contain a finding. Keys that become equal are numbered.
func (b *BatchRedactor) renameKeys(members pcommon.Map) {
	// Each insertion reads the whole map, so members past this count are dropped and counted.
	const maxRenamedKeys = 1024
	var keys []string
	values, at := pcommon.NewSlice(), site{name: "key"}
	members.RemoveIf(func(text string, value pcommon.Value) bool {
		redacted := b.redactString(text, at)
		if redacted != text && len(keys) == maxRenamedKeys {
			b.replaceUnscannable(at)
		} else if redacted != text {
			keys = append(keys, redacted)
			value.MoveTo(values.AppendEmpty())
		}
		return redacted != text
	})
	useCounts := map[string]int{}
	for i, redacted := range keys {
		for exists := true; exists; _, exists = members.Get(keys[i]) {
			if useCounts[redacted]++; useCounts[redacted] > 1 {
				keys[i] = redacted + " (" + strconv.Itoa(useCounts[redacted]) + ")"
			}
		}
		values.At(i).MoveTo(members.PutEmpty(keys[i]))
	}
}
