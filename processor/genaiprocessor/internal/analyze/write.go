package analyze

import (
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

func (e *entry) writeAttributes() {
	it, result := e.item, &e.analysis
	if result.HasRunCost {
		it.Attributes.PutDouble(attr.RunCost, result.RunCost)
	}
	if result.Anomalies&call.AnomalyCacheMiss != 0 {
		it.Attributes.PutStr(attr.CacheMissReason, cacheMissReasons[int(result.CacheMissReason)%len(cacheMissReasons)])
		if result.CacheMissCost > 0 {
			it.Attributes.PutDouble(attr.CacheMissCost, result.CacheMissCost)
		}
	}
	// Totals from an earlier collector stay if they cover more calls than this one has seen.
	totals, upstream := &e.snapshot.Totals, &it.Analysis
	callCount := int64(totals.ModelCalls + totals.ToolCalls)
	if callCount+int64(totals.CostCount) > 0 && callCount >= upstream.TotalModelCalls+upstream.TotalToolCalls {
		writeTotals(it, &e.snapshot)
	}
	if anomalies := upstream.Anomalies | result.Anomalies | e.snapshot.Anomalies; anomalies != upstream.Anomalies {
		list := it.Attributes.PutEmptySlice(attr.Anomalies)
		for name := range anomalies.ListNames() {
			list.AppendEmpty().SetStr(name)
		}
	}
}

func writeTotals(it *item.Item, snapshot *tracestore.Snapshot) {
	attributes, totals := it.Attributes, &snapshot.Totals
	if totals.CostCount > 0 {
		attributes.PutDouble(attr.TotalCost, roundUSD(totals.Cost))
		if isNamedAgent(it) {
			attributes.PutDouble(attr.AgentCost, max(roundUSD(snapshot.OwnCost), 0))
		}
	}
	attributes.PutInt(attr.TotalModelCalls, int64(totals.ModelCalls))
	attributes.PutInt(attr.TotalUnpricedCalls, int64(totals.UnpricedCalls))
	attributes.PutInt(attr.TotalToolCalls, int64(totals.ToolCalls))
	attributes.PutInt(attr.TotalFailedToolCalls, int64(totals.FailedToolCalls))
	attributes.PutInt(attr.TotalInputTokens, totals.InputTokens)
	attributes.PutInt(attr.TotalOutputTokens, totals.OutputTokens)
}
