package genaimetricsconnector

import (
	"slices"
	"sync"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/series"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
)

// batchReader turns one batch into measurements. It takes no lock.
type batchReader struct {
	dimensionKeys []string

	items []batchItem
	// traceDimensions holds the dimension values that the batch's spans set for their traces.
	traceDimensions []traceDimensions

	service            string
	resourceDimensions []string
	fields             call.Call
}

// batchItem is a measurement, with the fields that it needs only until it is held.
type batchItem struct {
	*measurement
	charge            dedup.Charge
	crossSignalKey    dedup.CrossSignalKey
	hasCrossSignalKey bool
}

type traceDimensions struct {
	traceHash uint64
	values    []string
}

var readerPool = sync.Pool{New: func() any { return new(batchReader) }}

func acquireReader(dimensionKeys []string) *batchReader {
	r := readerPool.Get().(*batchReader)
	r.dimensionKeys = dimensionKeys
	return r
}

// releaseReader keeps the capacity of r.items, and no reference to the batch.
func releaseReader(r *batchReader) {
	clear(r.items)
	*r = batchReader{items: r.items[:0]}
	readerPool.Put(r)
}

func (r *batchReader) readTraces(traces ptrace.Traces) {
	for _, resource := range traces.ResourceSpans().All() {
		r.readResource(resource.Resource())
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				r.fields.ReadSpan(span)
				if m := r.addItem(span.Attributes(), span.Kind()); m != nil && !span.SpanID().IsEmpty() {
					m.id = dedup.ComputeSpanID(span.TraceID(), span.SpanID())
				}
			}
		}
	}
}

func (r *batchReader) readLogs(logs plog.Logs) {
	var recordIDs dedup.RecordIDs
	for _, resource := range logs.ResourceLogs().All() {
		r.readResource(resource.Resource())
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				r.fields.ReadLog(record)
				if m := r.addItem(record.Attributes(), ptrace.SpanKindUnspecified); m != nil {
					m.id = r.computeRecordID(&recordIDs, record)
				}
			}
		}
	}
}

// computeRecordID returns 0 for a record with no time and no ID, which cannot be told from a later one like it.
func (r *batchReader) computeRecordID(recordIDs *dedup.RecordIDs, record plog.LogRecord) uint64 {
	c := &r.fields
	discriminator := dedup.GetDiscriminator(record, c)
	if discriminator == 0 && c.ResponseID == "" && c.Tool.CallID == "" {
		return 0
	}
	var argumentsHash uint64
	if c.Tool.HasArguments {
		argumentsHash = dedup.HashString(c.Tool.Arguments.AsString())
	}
	return recordIDs.ComputeID(c, dedup.CombineHashes(
		discriminator, argumentsHash, dedup.HashString(r.service), dedup.HashString(c.ConversationID)))
}

func (r *batchReader) readResource(resource pcommon.Resource) {
	r.service = readLabelValue(resource.Attributes(), attr.ServiceName)
	r.resourceDimensions = make([]string, len(r.dimensionKeys))
	for i, key := range r.dimensionKeys {
		r.resourceDimensions[i] = readLabelValue(resource.Attributes(), key)
	}
}

// addItem reads the item in r.fields. It returns the item's measurement, or nil.
func (r *batchReader) addItem(attributes pcommon.Map, spanKind ptrace.SpanKind) *measurement {
	dimensions := r.readDimensions(attributes)
	if !r.fields.TraceID.IsEmpty() && slices.ContainsFunc(dimensions, isSet) {
		next := traceDimensions{dedup.HashTraceID(r.fields.TraceID), dimensions}
		last := len(r.traceDimensions) - 1
		if last < 0 || r.traceDimensions[last].traceHash != next.traceHash ||
			!slices.Equal(r.traceDimensions[last].values, dimensions) {
			r.traceDimensions = append(r.traceDimensions, next)
		}
	}
	m := newMeasurement(&r.fields, spanKind, r.service)
	if m != nil {
		if m.dimensions = dimensions; slices.Contains(dimensions, "") {
			m.dimensions = slices.Clone(dimensions)
		}
		key, hasKey := dedup.NewCrossSignalKey(&r.fields, r.service)
		r.items = append(r.items, batchItem{m, dedup.NewCharge(&r.fields.Cost), key, hasKey})
	}
	return m
}

// readDimensions returns the item's values, or else its resource's. The caller must not modify the result.
func (r *batchReader) readDimensions(attributes pcommon.Map) []string {
	values := r.resourceDimensions
	for i, key := range r.dimensionKeys {
		if value := readLabelValue(attributes, key); value != "" {
			values = slices.Clone(values)
			values[i] = value
		}
	}
	return values
}

func isSet(value string) bool { return value != "" }

func readLabelValue(attributes pcommon.Map, key string) string {
	if value, found := attributes.Get(key); found {
		return series.CloneValue(value.AsString())
	}
	return ""
}
