package redact

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/truncate"
)

// truncateItemContent applies the limits for content to an item.
func (b *BatchRedactor) truncateItemContent(it *pendingItem) {
	limits := b.promptLimits
	if it.subject.IsToolCall || b.config.Capture == CaptureHeadersOnly {
		limits = b.toolLimits
	}
	if it.subject.Roles == nil ||
		it.estimatedBytes+(len(b.matches)-it.matchStart)*entryOverheadBytes <= min(limits.String, limits.Payload) {
		return
	}
	truncateAttributes := func(attributes pcommon.Map, getRole roleFunc) {
		for text, value := range attributes.All() {
			if value.Type() == pcommon.ValueTypeStr && len(value.Str()) <= min(limits.String, limits.Payload) {
				continue
			}
			if key := b.lookUpKey(text); getRole(key.original) != RoleNone {
				b.truncateValue(value, limits, key.site)
			}
		}
	}
	truncateAttributes(it.getAttributes(), it.subject.getAttributeRoles())
	if it.isLog {
		if it.subject.getBodyRole() != RoleNone {
			b.truncateValue(it.record.Body(), limits, site{name: "body"})
		}
		return
	}
	for _, event := range it.span.Events().All() {
		truncateAttributes(event.Attributes(), it.subject.getEventRoles(event.Name()))
	}
}

// truncateValue truncates a redacted value. Text that ends earlier can read differently, and a placeholder can be
// longer than its value, so it redacts and truncates again until a second pass would change nothing.
func (b *BatchRedactor) truncateValue(value pcommon.Value, limits truncate.Limits, at site) {
	const maxRounds = 8
	for round := 0; b.truncator.TruncateValue(value, limits); round++ {
		if round == 0 {
			b.counters.Truncated++
		}
		if round == maxRounds {
			value.SetStr(b.replaceUnscannable(at))
			return
		}
		matchCount := len(b.matches)
		if b.redactValue(value, at); len(b.matches) == matchCount {
			return
		}
	}
}

func (it *pendingItem) measure() int {
	if it.isLog {
		return new(plog.ProtoMarshaler).LogRecordSize(it.record)
	}
	return new(ptrace.ProtoMarshaler).SpanSize(it.span)
}

// limitItemSize shortens an item that exceeds max_span_bytes, since an exporter would drop it whole.
func (b *BatchRedactor) limitItemSize(it *pendingItem) {
	// The estimate omits IDs, timestamps and the attributes that list the findings.
	const unestimatedBytes = 16 << 10
	limit := max(b.config.MaxSpanBytes-it.parentBytes, b.config.MaxSpanBytes/2)
	if it.estimatedBytes+unestimatedBytes+(len(b.matches)-it.matchEnd)*entryOverheadBytes <= limit {
		return
	}
	size := it.measure()
	if size <= limit {
		return
	}
	b.counters.Oversized++
	it.getAttributes().PutInt(attr.OriginalBytes, int64(size))

	if !it.isLog {
		limits := truncate.Limits{String: limit / 16, Payload: limit / 16}
		it.span.SetName(b.truncator.TruncateText(it.span.Name(), limits))
		it.span.Status().SetMessage(b.truncator.TruncateText(it.span.Status().Message(), limits))
	}
	values, sites := b.listValues(it)
	sizes := make([]int, len(values))
	for i, value := range values {
		sizes[i] = truncate.MeasureValue(value)
	}
	valueLimit := max(truncate.MinBytes, findValueLimit(sizes, it.measure()-limit))
	for i, value := range values {
		b.truncateValue(value, truncate.Limits{String: valueLimit, Payload: valueLimit}, sites[i])
	}
	dropEntries(it, limit)
}

func (b *BatchRedactor) listValues(it *pendingItem) (values []pcommon.Value, sites []site) {
	addAttributes := func(attributes pcommon.Map) {
		for text, value := range attributes.All() {
			values, sites = append(values, value), append(sites, b.lookUpKey(text).site)
		}
	}
	if addAttributes(it.getAttributes()); it.isLog {
		return append(values, it.record.Body()), append(sites, site{name: "body"})
	}
	for _, event := range it.span.Events().All() {
		addAttributes(event.Attributes())
	}
	return values, sites
}

// findValueLimit returns the largest limit that removes at least excess bytes from values of the given sizes.
func findValueLimit(sizes []int, excess int) int {
	slices.Sort(sizes)
	total := 0
	for i, size := range slices.Backward(sizes) {
		total += size
		if limit := (total - excess) / (len(sizes) - i); i == 0 || limit >= sizes[i-1] {
			return limit
		}
	}
	return 0
}

// dropEntries removes links, events and attributes, in that order, until the item fits limit. The conventions'
// attributes and our own are removed last.
func dropEntries(it *pendingItem, limit int) {
	for _, dropsAll := range []bool{false, true} {
		excess, attributes := it.measure()-limit, it.getAttributes()
		if excess <= 0 {
			return
		}
		excess += entryOverheadBytes
		var droppedCount uint32
		isDropped := func(size int) bool {
			if excess <= 0 {
				return false
			}
			excess, droppedCount = excess-size, droppedCount+1
			return true
		}
		if !it.isLog {
			it.span.TraceState().FromRaw("")
			it.span.Links().RemoveIf(func(ptrace.SpanLink) bool { return isDropped(entryOverheadBytes - 4) })
			it.span.SetDroppedLinksCount(it.span.DroppedLinksCount() + droppedCount)
			droppedCount = 0
			it.span.Events().RemoveIf(func(event ptrace.SpanEvent) bool { return isDropped(len(event.Name()) + 2) })
			it.span.SetDroppedEventsCount(it.span.DroppedEventsCount() + droppedCount)
			droppedCount, excess = 0, it.measure()-limit+entryOverheadBytes
		}
		attributes.RemoveIf(func(key string, value pcommon.Value) bool {
			isOwn := strings.HasPrefix(key, attr.Prefix) || strings.HasPrefix(key, "gen_ai.")
			return key != attr.OriginalBytes && (dropsAll || !isOwn) && isDropped(len(key)+len(value.Str()))
		})
		if it.isLog {
			it.record.SetDroppedAttributesCount(it.record.DroppedAttributesCount() + droppedCount)
		} else {
			it.span.SetDroppedAttributesCount(it.span.DroppedAttributesCount() + droppedCount)
		}
	}
}
