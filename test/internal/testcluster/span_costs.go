package testcluster

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/sink"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

// CallCostUSD is the list price of [NewModelCall]: 1,000 tokens in at $3 a million and 100 out at $15.
const CallCostUSD = 0.0045

// NewModelCall returns a model call as an SDK reports it.
func NewModelCall(id uint64) spantest.Item {
	return StripProcessorAttributes(spantest.NewChatCall(id, "claude-sonnet-4-5", 1000, 100)).
		AddAttributes(spantest.Attributes{attr.Provider: "anthropic"})
}

// StripProcessorAttributes removes the attributes that the processor writes.
func StripProcessorAttributes(item spantest.Item) spantest.Item {
	return item.RemoveAttributes(attr.Dialect, attr.ToolOutcome)
}

// GenerateRuns returns a request of count runs, numbered from first. Each is an agent that calls a
// model, a tool and the model again. The first call has about promptBytes of instructions.
func GenerateRuns(first, count uint64, promptBytes int) ptrace.Traces {
	prompt := `[{"type":"text","content":"` + strings.Repeat("Be brief. ", promptBytes/10) + `"}]`
	var items []spantest.Item
	for trace := first; trace < first+count; trace++ {
		items = append(items,
			NewModelCall(2).SetParent(1).SetTraceID(trace).
				AddAttributes(spantest.Attributes{attr.SystemInstructions: prompt}),
			StripProcessorAttributes(spantest.NewToolCall(3, "search")).SetParent(1).SetTraceID(trace),
			NewModelCall(4).SetParent(1).SetTraceID(trace),
			StripProcessorAttributes(spantest.NewAgent(1, "support")).SetTraceID(trace).SetTimeRange(0, 5*time.Second),
		)
	}
	return spantest.BuildTraces(items...)
}

// GenerateDuplicateRequests returns an application's and its model proxy's spans for the same single-call runs.
func GenerateDuplicateRequests(runCount uint64) (requests []ptrace.Traces) {
	for i, library := range []string{"application", "proxy"} {
		var calls []spantest.Item
		for trace := range runCount {
			call := NewModelCall(1).SetTraceID(1 + trace)
			call.SpanID, call.ParentID = uint64(i+1), uint64(i)
			calls = append(calls, call)
		}
		request := spantest.BuildTraces(calls...)
		request.ResourceSpans().At(0).ScopeSpans().At(0).Scope().SetName(library)
		requests = append(requests, request)
	}
	return requests
}

type spanKey struct {
	trace pcommon.TraceID
	span  pcommon.SpanID
}

// SpanCosts is the cost of each distinct span, as a backend stores it.
type SpanCosts map[spanKey]float64

// ReadSpanCosts reads the costs that a collector wrote.
func ReadSpanCosts(traces ptrace.Traces) SpanCosts {
	costs := SpanCosts{}
	for _, span := range walk.ListSpans(traces) {
		var costUSD float64
		if cost, ok := span.Attributes().Get(attr.Cost); ok {
			costUSD = cost.Double()
		}
		costs[spanKey{span.TraceID(), span.SpanID()}] = costUSD
	}
	return costs
}

// AddRequest adds a request made by [GenerateRuns], at list prices.
func (c SpanCosts) AddRequest(request ptrace.Traces) {
	for _, span := range walk.ListSpans(request) {
		var costUSD float64
		if _, isCall := span.Attributes().Get(attr.InputTokens); isCall {
			costUSD = CallCostUSD
		}
		c[spanKey{span.TraceID(), span.SpanID()}] = costUSD
	}
}

// SumCostUSD returns the total cost of the spans.
func (c SpanCosts) SumCostUSD() (sum float64) {
	for _, costUSD := range c {
		sum += costUSD
	}
	return sum
}

// WaitForSpans waits until the backend has every span of expected, and checks their total cost.
// It returns how many spans arrived more than once.
func WaitForSpans(t *testing.T, backend *sink.Sink, expected SpanCosts) (repeatCount int) {
	t.Helper()
	require.NotEmpty(t, expected)
	var costUSD float64
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		received := backend.CopyTraces()
		actual, missingCount := ReadSpanCosts(received), 0
		costUSD, repeatCount = 0, received.SpanCount()-len(actual)
		for key := range expected {
			cost, arrived := actual[key]
			if !arrived {
				missingCount++
			}
			costUSD += cost
		}
		assert.Zero(c, missingCount, "spans missing, of %d", len(expected))
	}, WaitTimeout, 4*PollInterval)
	assert.InDelta(t, expected.SumCostUSD(), costUSD, 1e-6)
	t.Logf("received all %d spans, with a cost of $%.4f and %d repeats", len(expected), costUSD, repeatCount)
	return repeatCount
}
