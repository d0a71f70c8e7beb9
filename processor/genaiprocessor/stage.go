package genaiprocessor

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"go.opentelemetry.io/otel/attribute"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

// stage enriches the GenAI items of a batch after normalization and before redaction.
// process must release its locks if it panics, and must accept an item that it has already processed.
type stage struct {
	name    string
	process func(ctx context.Context, items []*item.Item)
}

// runStage processes items together. After a panic it processes them one at a time, so that only
// the items that cause a panic lose the stage's attributes.
func (p *genAIProcessor) runStage(ctx context.Context, s stage, items []*item.Item) {
	recovered, stack := callWithRecover(func() { s.process(ctx, items) })
	if recovered == nil {
		return
	}
	isReported := false
	for i := range items {
		if recovered, stack := callWithRecover(func() { s.process(ctx, items[i:i+1]) }); recovered != nil {
			p.reportPanic(ctx, s.name, recovered, stack)
			isReported = true
		}
	}
	if !isReported {
		p.reportPanic(ctx, s.name, recovered, stack)
	}
}

// runWithRecover calls function, and reports its panic, if any.
func (p *genAIProcessor) runWithRecover(ctx context.Context, stageName string, function func()) {
	if recovered, stack := callWithRecover(function); recovered != nil {
		p.reportPanic(ctx, stageName, recovered, stack)
	}
}

// callWithRecover calls function, and returns the value and the stack trace of its panic, if any.
func callWithRecover(function func()) (recovered any, stack []byte) {
	defer func() {
		if recovered = recover(); recovered != nil {
			stack = debug.Stack()
		}
	}()
	function()
	return nil, nil
}

// reportPanic logs and counts a panic. Only a runtime error's text is logged, since another value can hold telemetry.
func (p *genAIProcessor) reportPanic(ctx context.Context, stageName string, recovered any, stack []byte) {
	cause := fmt.Sprintf("%T", recovered)
	if err, isRuntimeError := recovered.(runtime.Error); isRuntimeError {
		cause = err.Error()
	}
	p.logger.Error("Recovered from a panic; the item is exported redacted, without this stage's attributes",
		zap.String("stage", stageName), zap.String("cause", cause), zap.ByteString("stack", stack))
	p.telemetry.addToCounter(ctx, p.telemetry.ProcessorGenAiPanics, 1, attribute.String("stage", stageName))
}
