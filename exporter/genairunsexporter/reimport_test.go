package genairunsexporter

import (
	"encoding/json/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

func TestCrossSignalDuplicateMatchesAcrossARestart(t *testing.T) {
	directory := t.TempDir()
	chat := spantest.NewChatCall(1, "m", 10, 5).AddAttributes(attributeMap{attr.Cost: 0.25})
	for _, hasSpan := range []bool{false, true} {
		r := startExporter(t, directory)
		r.sendLogs(chat.SetTraceID(0))
		if hasSpan {
			r.sendSpans(chat)
		}
		r.shutdown()
	}
	assertManifestTotals(t, startExporter(t, directory), 1, 0.25)
}

// A second import has a new processor, which prefers the span that the file has gained.
func TestWrittenCallStaysThePrimary(t *testing.T) {
	r := startExporter(t, t.TempDir())
	first := spantest.NewChatCall(1, "m", 10, 5)
	r.sendSpans(first.AddAttributes(attributeMap{attr.Cost: 0.75}))
	r.sendSpans(
		first.AddAttributes(attributeMap{attr.Duplicate: true, attr.DuplicateOf: spantest.NewSpanID(2).String()}),
		spantest.NewChatCall(2, "m", 10, 5).AddAttributes(attributeMap{attr.Cost: 0.25}))
	assertManifestTotals(t, r, 1, 0.25)
}

func assertManifestTotals(t *testing.T, r *exporterFixture, expectedCalls int, expectedCost float64) {
	t.Helper()
	r.shutdown()
	var calls, cost float64
	for _, manifest := range r.readManifests() {
		var totals runrecord.Manifest
		require.NoError(t, json.Unmarshal([]byte(manifest), &totals))
		calls, cost = calls+float64(totals.ModelCalls), cost+totals.CostUSD
	}
	assert.InDelta(t, expectedCalls, calls, 0)
	assert.InDelta(t, expectedCost, cost, 1e-12)
}
