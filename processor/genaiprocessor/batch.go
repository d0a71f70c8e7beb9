package genaiprocessor

import (
	"context"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/diagnostics"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact"
)

// batch takes one request through the stages. GenAI items are queued until its end, because duplicates
// are resolved across items. Everything else is redacted at once, while it is in the CPU's cache.
type batch struct {
	processor *genAIProcessor
	reader    *normalize.Reader
	// redaction is nil when that stage is disabled.
	redaction *redact.BatchRedactor

	// items is the part of allocated that is in use, and roles is parallel to it.
	allocated, items []*item.Item
	roles            []normalize.Roles
	// stageItems holds items in the order that the stages sort them into.
	stageItems []*item.Item
	// plainSpans holds the spans with no GenAI content, which link items to their agents.
	plainSpans   []ptrace.Span
	scopeVersion string
}

func (p *genAIProcessor) acquireBatch() *batch {
	b := p.batches.Get().(*batch)
	if p.redacts {
		b.redaction = p.redactor.BeginBatch()
	}
	return b
}

func (b *batch) addResource(resource pcommon.Resource) {
	if b.redaction != nil {
		b.redaction.RedactResource(resource)
	}
}

// addScope returns the scope's name.
func (b *batch) addScope(scope pcommon.InstrumentationScope) string {
	if b.redaction != nil {
		b.redaction.RedactScope(scope)
	}
	b.scopeVersion = scope.Version()
	return scope.Name()
}

// addItem normalizes spanOrLog. A GenAI item is queued for finishBatch, and anything else is redacted now.
func (b *batch) addItem(ctx context.Context, spanOrLog item.SpanOrLog) {
	var roles normalize.Roles
	hasRoles, isItem := false, false
	recovered, stack := callWithRecover(func() {
		if b.reader.DetectDialects(spanOrLog) {
			roles, hasRoles = b.reader.GetRoles(), true
			b.reader.SetScopeVersion(b.scopeVersion)
			isItem = b.reader.Normalize(b.allocateItem())
		} else if b.reader.HasGenAIKey() {
			b.processor.reportIncomplete(ctx, &spanOrLog, diagnostics.ReasonUnrecognized)
		}
	})
	if recovered != nil {
		b.processor.reportPanic(ctx, "normalize", recovered, stack)
		b.reader = b.processor.normalizer.NewReader()
	}
	switch {
	case isItem:
		b.items, b.roles = b.allocated[:len(b.items)+1], append(b.roles, roles)
	case hasRoles:
		b.redactItem(&spanOrLog, redact.Subject{IsToolCall: recovered != nil && roles.IsToolCall, Roles: new(roles)})
	default:
		b.redactItem(&spanOrLog, redact.Subject{})
	}
	if !isItem && !spanOrLog.IsLog {
		b.plainSpans = append(b.plainSpans, spanOrLog.Span)
	}
}

// allocateItem returns an item that is not in use.
func (b *batch) allocateItem() *item.Item {
	if len(b.items) == len(b.allocated) {
		b.allocated = append(b.allocated, new(item.Item))
	}
	return b.allocated[len(b.items)]
}

func (b *batch) redactItem(spanOrLog *item.SpanOrLog, as redact.Subject) {
	switch {
	case b.redaction == nil:
	case spanOrLog.IsLog:
		b.redaction.RedactLogRecord(spanOrLog.Record, as)
	default:
		b.redaction.RedactSpan(spanOrLog.Span, as)
	}
}

// runStages runs the stages between normalization and redaction.
func (b *batch) runStages(ctx context.Context) {
	p := b.processor
	var plainRoots []ptrace.Span
	p.runWithRecover(ctx, "correlate", func() { plainRoots = p.correlate.LinkPlainSpans(b.items, b.plainSpans) })
	b.stageItems = append(b.stageItems[:0], b.items...)
	for _, s := range p.stages {
		p.runStage(ctx, s, b.stageItems)
	}
	if p.analyze != nil {
		for _, root := range plainRoots {
			p.runWithRecover(ctx, "analyze", func() { p.analyze.AnalyzePlainRoot(root) })
		}
	}
	clear(b.plainSpans)
	b.plainSpans = b.plainSpans[:0]
	p.store.EnforceLimit()
	p.telemetry.countStoreEvents(ctx, p.store)
}

// finishBatch runs the stages that need the whole batch, and returns the batch to the pool.
func (b *batch) finishBatch(ctx context.Context) {
	p := b.processor
	p.telemetry.addToCounter(ctx, p.telemetry.ProcessorGenAiNormalized, int64(len(b.items)))
	b.runStages(ctx)
	for i, it := range b.items {
		isToolCall := b.roles[i].IsToolCall || it.Kind == call.KindTool
		b.redactItem(&it.SpanOrLog, redact.Subject{IsToolCall: isToolCall, Roles: &b.roles[i]})
		*it = item.Item{AddedUsageKeys: it.AddedUsageKeys}
	}
	if b.redaction != nil {
		p.reportRedaction(ctx, b.redaction.EndBatch())
	}
	b.reader.Release()
	b.redaction, b.items, b.roles = nil, b.items[:0], b.roles[:0]
	p.batches.Put(b)
}
