package genaimetricsconnector

import (
	"cmp"
	"sync"
	"time"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/series"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
)

// measurement holds the values that one span or log record adds to the metrics. It does not reference its batch.
type measurement struct {
	// id identifies the item across deliveries, and is 0 if nothing does. primaryID is the id of its primary span.
	id, primaryID uint64
	traceHash     uint64
	releaseAt     time.Time

	service string
	// dimensions holds a value, or "", for each of Config.Dimensions. It is shared unless a value is "".
	dimensions []string

	isModelCall, isToolCall, isEmbedding, isWrapper, isOutOfRange bool
	// modelKey and toolKey hold the label values of modelLabels and toolLabels.
	modelKey, toolKey series.Key
	hasToolServer     bool
	// status is a model call's error type, or a tool call's outcome.
	status, unpricedReason string
	duration               time.Duration
	hasDuration            bool
	usage                  call.Usage
	// cost starts as the item's own, and then takes the corrections.
	cost call.Amount

	anomalies       call.Anomalies
	cacheMissReason string
	cacheMissCost   float64

	mcp   *mcpMeasurement
	run   *runMeasurement
	agent *agentMeasurement
}

// mcpMeasurement is one end of an MCP request. Duplicates have one too, since each end has its own metric.
type mcpMeasurement struct {
	key       series.Key
	errorType string
	duration  time.Duration
	isServer  bool
}

// runMeasurement holds the totals on a root span.
type runMeasurement struct {
	agentKey              series.Key
	cost                  float64
	hasCost               bool
	modelCalls, toolCalls int64
	duration              time.Duration
}

type agentMeasurement struct {
	key  series.Key
	cost float64
}

// measurementPool holds the measurements that a shard has released.
var measurementPool = sync.Pool{New: func() any { return new(measurement) }}

// newMeasurement returns nil for an item that adds to no metric.
func newMeasurement(c *call.Call, spanKind ptrace.SpanKind, service string) *measurement {
	isMCP := c.MCPMethod != "" && (spanKind == ptrace.SpanKindClient || spanKind == ptrace.SpanKindServer)
	isRun := !c.IsLogRecord && c.ParentID.IsEmpty() && c.Analysis.HasTotals()
	isCall := c.IsModelCall() || c.IsToolCall()
	if !isCall && !isMCP && !isRun && !c.Cost.HasTotal && !c.Cost.IsOutOfRange && !c.Analysis.HasOwnCost &&
		c.DuplicateOf.IsEmpty() {
		return nil
	}
	m := measurementPool.Get().(*measurement)
	*m = measurement{
		traceHash: dedup.HashTraceID(c.TraceID), service: service, cost: c.Cost.Amount,
		isModelCall: c.IsModelCall(), isToolCall: c.IsToolCall(), isEmbedding: c.Operation == attr.OperationEmbeddings,
		// A log record that gives no duration did not take zero seconds.
		duration: c.GetDuration(), hasDuration: c.GetDuration() > 0 || !c.IsLogRecord,
		isOutOfRange: c.Cost.IsOutOfRange, isWrapper: c.Kind != call.KindModel && c.Kind != call.KindTool,
	}
	if !c.DuplicateOf.IsEmpty() {
		m.primaryID = dedup.ComputeSpanID(c.TraceID, c.DuplicateOf)
	}
	if c.Kind == call.KindModel || c.Cost.HasTotal {
		m.modelKey = series.NewKey(c.Operation, c.Provider, cmp.Or(c.RequestModel, c.ResponseModel), c.ResponseModel)
	}
	switch c.Kind {
	case call.KindModel:
		m.readModelCall(c)
	case call.KindTool:
		m.readToolCall(c)
	}
	if isMCP {
		m.mcp = &mcpMeasurement{
			key: series.NewKey(c.MCPMethod, c.Tool.Server, c.Tool.Name), errorType: getErrorType(c),
			duration: m.duration, isServer: spanKind == ptrace.SpanKindServer,
		}
	}
	agentName, totals := cmp.Or(c.AgentName, c.WorkflowName), &c.Analysis
	if isRun {
		m.run = &runMeasurement{
			agentKey: series.NewKey(agentName), cost: totals.TotalCost, hasCost: totals.HasTotalCost,
			modelCalls: totals.TotalModelCalls, toolCalls: totals.TotalToolCalls, duration: m.duration,
		}
	}
	if totals.HasOwnCost {
		m.agent = &agentMeasurement{key: series.NewKey(agentName), cost: totals.OwnCost}
	}
	return m
}

// readModelCall and readToolCall ignore the anomalies of other calls, which a call that is a root span also lists.
func (m *measurement) readModelCall(c *call.Call) {
	m.status, m.unpricedReason = getErrorType(c), series.CloneValue(c.Cost.Unpriced)
	if c.Usage.IsInRange() {
		m.usage = c.Usage
	} else {
		m.isOutOfRange = true
	}
	m.anomalies = c.Analysis.Anomalies & call.AnomalyOverBudget
	if c.Analysis.CacheMissReason != "" {
		m.anomalies |= call.AnomalyCacheMiss
		m.cacheMissReason, m.cacheMissCost = series.CloneValue(c.Analysis.CacheMissReason), c.Analysis.CacheMissCost
	}
}

func (m *measurement) readToolCall(c *call.Call) {
	m.toolKey, m.hasToolServer = series.NewKey(c.Tool.Server, c.Tool.Name), c.Tool.Server != ""
	m.anomalies = c.Analysis.Anomalies &^ call.AnomalyCacheMiss
	switch {
	case c.Tool.Outcome != "":
		m.status = series.CloneValue(c.Tool.Outcome)
	case c.IsFailed:
		m.status = attr.OutcomeError
	default:
		m.status = attr.OutcomeOK
	}
}

func getErrorType(c *call.Call) string {
	if c.IsFailed && c.ErrorType == "" {
		return series.OtherStatus
	}
	return series.CloneValue(c.ErrorType)
}

// mergeOutcome merges the outcome of another observation of the same call.
func (m *measurement) mergeOutcome(other *measurement) {
	isLonger := other.duration > m.duration
	// The outermost span of a model call has the result that the application saw. A tool call fails if any span does.
	if m.toolKey == nil && isLonger || m.toolKey != nil && rankOutcome(other.status) > rankOutcome(m.status) {
		m.status = other.status
	}
	if isLonger {
		m.duration, m.hasDuration = other.duration, true
	}
	if other.hasToolServer && !m.hasToolServer {
		m.toolKey, m.hasToolServer = other.toolKey, true
	}
	if m.anomalies |= other.anomalies; m.cacheMissReason == "" {
		m.cacheMissReason, m.cacheMissCost = other.cacheMissReason, other.cacheMissCost
	}
	fillEmptyValues(m.dimensions, other.dimensions)
}

// fillEmptyValues replaces each "" in values with its element of defaults, which is nil or as long as values.
func fillEmptyValues(values, defaults []string) {
	for i, value := range defaults {
		if values[i] == "" {
			values[i] = value
		}
	}
}

// rankOutcome puts a deferral or a rejection first, since some spans report one as an error.
func rankOutcome(outcome string) call.Completeness {
	return call.NewCompleteness(
		outcome == attr.OutcomeDeferred || outcome == attr.OutcomeRejected,
		outcome == attr.OutcomeTimeout, outcome == attr.OutcomeError, outcome != attr.OutcomeOK && outcome != "")
}

// mergeDuplicate moves a duplicate's cost and counts, which are differences, to its primary m.
func (m *measurement) mergeDuplicate(duplicate *measurement) {
	m.mergeOutcome(duplicate)
	if m.modelKey == nil || !m.cost.HasTotal && duplicate.cost.HasTotal {
		m.modelKey = duplicate.modelKey
	}
	m.cost = m.cost.Add(duplicate.cost)
	if m.usage.Input+m.usage.Output == 0 && duplicate.usage.HasCounts {
		m.usage = duplicate.usage
	} else {
		m.usage.Input, m.usage.Output = m.usage.Input+duplicate.usage.Input, m.usage.Output+duplicate.usage.Output
	}
	duplicate.clearCall()
	duplicate.cost = call.Amount{}
}

// mergeIntoFirst keeps one call, with the more complete cost, of m and an earlier observation in the other signal.
// first is nil if that has been released.
func (m *measurement) mergeIntoFirst(first *measurement, firstID uint64, correction call.Amount, isMoreComplete bool) {
	if first != nil {
		first.mergeOutcome(m)
		first.traceHash = cmp.Or(first.traceHash, m.traceHash)
		if isMoreComplete {
			first.modelKey, first.usage = m.modelKey, m.usage
		}
	}
	m.clearCall()
	switch {
	case m.cost.Total < 0: // It corrects a wrapper span, not the call.
		m.cost = correction
	case first != nil:
		first.cost, m.cost, m.primaryID = first.cost.Add(correction), call.Amount{}, firstID
	default:
		m.cost, m.primaryID = correction, firstID
	}
}

// clearCall stops m from counting as a call.
func (m *measurement) clearCall() {
	m.isModelCall, m.isToolCall, m.usage, m.anomalies, m.cacheMissReason = false, false, call.Usage{}, 0, ""
}
