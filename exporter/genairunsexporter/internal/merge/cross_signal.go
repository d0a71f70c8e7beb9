package merge

import (
	"cmp"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// cachedMatchCount is the number of later calls after which a redelivery of an unwritten call is matched again.
const cachedMatchCount = 1 << 16

// crossSignalMatcher finds the calls that were sent both as a span and as a log record.
type crossSignalMatcher struct {
	index *dedup.CrossSignalIndex[firstObservation]
	// results holds each record's match, or nil, because a record is matched again if its batch was not written.
	results *dedup.Cache[*match]
}

type firstObservation struct {
	id, traceID string
	charge      dedup.Charge
}

type unmatchedCall struct {
	firstObservation
	key dedup.CrossSignalKey
}

type match struct {
	first          firstObservation
	isMoreComplete bool
}

func newCrossSignalMatcher() crossSignalMatcher {
	return crossSignalMatcher{
		index: new(dedup.CrossSignalIndex[firstObservation]), results: dedup.NewCache[*match](cachedMatchCount),
	}
}

// newUnmatchedCall reads the key from the record, so that stored records match as new ones do.
func newUnmatchedCall(r *runrecord.Record) (unmatchedCall, bool) {
	if !isCall(r) {
		return unmatchedCall{}, false
	}
	c := call.Call{
		Kind: call.KindTool, IsLogRecord: strings.HasPrefix(r.ID, runrecord.LogIDPrefix), IsFailed: !r.OK,
		ConversationID: r.ConversationID,
		End:            pcommon.NewTimestampFromTime(runrecord.ConvertToTime(r.EndTime)),
		Tool:           call.Tool{Name: r.Tool, CallID: r.CallID},
	}
	if r.TraceID != "" {
		// A log line can spell its trace ID without leading zeros, or not in hexadecimal.
		c.TraceID = call.ConvertRunID(r.TraceID)
	}
	if r.Cost != nil {
		c.Cost = call.Cost{
			Amount: r.Cost.GetAmount(), Source: r.Cost.Source,
			Standalone: r.Cost.Standalone, HasStandalone: r.Cost.Standalone != 0,
		}
	}
	if r.Model != nil {
		c.Kind, c.ResponseModel, c.ResponseID = call.KindModel, r.Model.Name, r.Model.ResponseID
		if tokens := r.Model.Tokens; tokens != nil {
			c.Usage = call.Usage{
				HasCounts: true, Input: tokens.Input, Output: tokens.Output, Reasoning: tokens.Reasoning,
				CacheRead: tokens.CacheRead, CacheWrite: tokens.CacheWrite,
			}
		}
	}
	key, canMatch := dedup.NewCrossSignalKey(&c, r.Service)
	return unmatchedCall{firstObservation{r.ID, r.TraceID, dedup.NewCharge(&c.Cost)}, key}, canMatch
}

// matchRecord marks r as a duplicate if its call has arrived in the other signal.
func (m *crossSignalMatcher) matchRecord(r *runrecord.Record) {
	c, canMatch := newUnmatchedCall(r)
	if !canMatch {
		return
	}
	result, isCached := m.results.Get(r.ComputeKey())
	if !isCached {
		if first, isMoreComplete, found := m.index.Match(&c.key, c.firstObservation); found {
			result = &match{first, isMoreComplete}
		}
		m.results.Put(r.ComputeKey(), result)
	}
	if result == nil {
		return
	}
	markDuplicate(r, result.first.id)
	// Both records belong to one run. A span whose log record has no trace ID keeps its own, which readers follow.
	r.TraceID = cmp.Or(result.first.traceID, r.TraceID)
	if r.Cost != nil {
		correction := dedup.ComputeCorrection(result.first.charge, c.charge, result.isMoreComplete)
		r.Cost = runrecord.NewCost(correction, r.Cost.Source, r.Cost.Price)
	}
}
