package redact

import (
	"hash/maphash"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/engine"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/propagate"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/truncate"
)

// BatchRedactor redacts one batch. It is not safe for concurrent use.
type BatchRedactor struct {
	*Redactor
	scanner   *engine.Scanner
	truncator truncate.Truncator
	// number counts the batches.
	number uint64
	// keys outlives the batch, and results does not.
	keys    keyCache
	results resultCache
	// tree and labels describe the structured value that is being redacted.
	tree   document.Tree
	labels []classify.Label

	// items are the spans and log records that wait for EndBatch.
	items []pendingItem
	// traceHash is that of the current item. known holds its trace's values in the second phase, and is otherwise nil.
	traceHash uint64
	known     *propagate.Values
	// matches and candidates hold the findings of all items, in order.
	matches    []match
	candidates []propagate.Candidate
	// visitedBytes estimates the size of the current item. resourceBytes and scopeBytes are those of its parents.
	visitedBytes, resourceBytes, scopeBytes int

	counters counters
}

// pendingItem is a span or log record after the first phase.
type pendingItem struct {
	span    ptrace.Span
	record  plog.LogRecord
	isLog   bool
	subject Subject
	// traceHash is 0 for an item that belongs to no trace or conversation.
	traceHash uint64
	// matchStart and matchEnd delimit the item's matches, and candidateStart and candidateEnd its candidates.
	matchStart, matchEnd, candidateStart, candidateEnd int
	estimatedBytes, parentBytes                        int
}

func (it *pendingItem) getAttributes() pcommon.Map {
	if it.isLog {
		return it.record.Attributes()
	}
	return it.span.Attributes()
}

func newBatchRedactor(r *Redactor) *BatchRedactor {
	return &BatchRedactor{Redactor: r, scanner: r.engine.NewScanner(), keys: newKeyCache()}
}

var traceSeed = maphash.MakeSeed()

// RedactSpan starts to redact a span with its events and links. EndBatch completes it.
func (b *BatchRedactor) RedactSpan(span ptrace.Span, subject Subject) {
	it := pendingItem{span: span, subject: subject}
	if id := span.TraceID(); !id.IsEmpty() {
		it.traceHash = maphash.Comparable(traceSeed, id)
	}
	b.addItem(it)
}

// RedactLogRecord starts to redact a log record. EndBatch completes it. Without a trace ID, its conversation is its
// trace.
func (b *BatchRedactor) RedactLogRecord(record plog.LogRecord, subject Subject) {
	it := pendingItem{record: record, isLog: true, subject: subject}
	if id := record.TraceID(); !id.IsEmpty() {
		it.traceHash = maphash.Comparable(traceSeed, id)
	} else if conversation, exists := record.Attributes().Get(attr.ConversationID); exists && conversation.Str() != "" {
		it.traceHash = maphash.String(traceSeed, conversation.Str())
	}
	b.addItem(it)
}

func (b *BatchRedactor) addItem(it pendingItem) {
	if b.config.Capture == CaptureHeadersOnly {
		b.omitItemContent(&it)
	}
	it.matchStart, it.candidateStart, b.visitedBytes = len(b.matches), len(b.candidates), 0
	// Only GenAI content is repeated often enough in its trace to be worth caching.
	if it.subject.Roles != nil {
		b.traceHash = it.traceHash
	}
	b.redactItem(&it)
	it.matchEnd, it.candidateEnd, b.traceHash = len(b.matches), len(b.candidates), 0
	it.estimatedBytes, it.parentBytes = b.visitedBytes, b.resourceBytes+b.scopeBytes
	b.items = append(b.items, it)
}

// EndBatch completes the items, and returns the batch's counts. The BatchRedactor must not be used again.
func (b *BatchRedactor) EndBatch() Report {
	for i := range b.items {
		if it := &b.items[i]; it.traceHash != 0 && it.candidateEnd > it.candidateStart {
			b.counters.EvictedValues += b.values.AddValues(it.traceHash,
				b.candidates[it.candidateStart:it.candidateEnd])
		}
	}
	var values *propagate.Values
	for i := range b.items {
		it := &b.items[i]
		switch {
		case it.traceHash == 0 && it.candidateEnd > it.candidateStart:
			values = new(propagate.Values)
			b.counters.EvictedValues += values.Add(b.candidates[it.candidateStart:it.candidateEnd])
		case it.traceHash == 0:
			values = nil
		case it.traceHash != b.traceHash:
			values = b.values.GetValues(it.traceHash)
		}
		b.traceHash = it.traceHash
		b.completeItem(it, values)
	}
	report := b.counters.takeReport(b.matches)
	b.release()
	return report
}

// completeItem runs the second and third phases. values can be nil.
func (b *BatchRedactor) completeItem(it *pendingItem, values *propagate.Values) {
	firstMatch := len(b.matches)
	if values != nil {
		b.known = values
		b.redactItem(it)
		b.known = nil
	}
	b.truncateItemContent(it)
	if it.matchEnd > it.matchStart || len(b.matches) > firstMatch {
		b.counters.writeMatches(it.getAttributes(), b.matches[it.matchStart:it.matchEnd], b.matches[firstMatch:])
	}
	b.limitItemSize(it)
}

func (b *BatchRedactor) release() {
	const maxRetainedElements = 1 << 14
	clear(b.items)
	clear(b.candidates)
	b.items, b.matches, b.candidates = b.items[:0], b.matches[:0], b.candidates[:0]
	if max(cap(b.items), cap(b.matches), cap(b.labels)) > maxRetainedElements {
		b.items, b.matches, b.candidates, b.labels = nil, nil, nil, nil
	}
	b.traceHash, b.resourceBytes, b.scopeBytes = 0, 0, 0
	b.number++
	b.results.clear()
	b.tree.Reset()
	b.scanner.Release()
	b.truncator.Release()
	b.batches.Put(b)
}
