// Package metrics tests the gen_ai_metrics connector in the built collector, and the
// dashboard and alerts that read its metrics.
package metrics

import (
	"fmt"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/sink"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

// startAgent runs the shipped agent with a backend and metrics, which it exports at once.
func startAgent(t *testing.T, maxSeries int) (*testcluster.CollectorInstance, *sink.Sink) {
	t.Helper()
	backend := testcluster.StartBackend(t)
	instance := testcluster.NewAgent(t, backend.URL, "metrics.yaml")
	instance.Settings.Config = fmt.Sprintf(
		"connectors: {gen_ai_metrics: {interval: 50ms, new_series_delay: 100ms, max_series: %d}}", maxSeries)
	instance.Start(t)
	t.Cleanup(func() {
		assert.NoError(t, instance.Stop())
		assert.NotContains(t, instance.ReadLog(), "\terror\t")
	})
	return instance, backend
}

// totals holds a sum for each of the patterns below, which select lines of a scrape.
type totals map[string]float64

const (
	cost         = `otelcol_genai_cost_total`
	modelCalls   = `otelcol_genai_model_calls_total`
	toolCalls    = `otelcol_genai_tool_calls_total`
	inputTokens  = `gen_ai_client_token_usage_sum{.*type="input`
	outputTokens = `gen_ai_client_token_usage_sum{.*type="output`
	cacheReads   = `otelcol_genai_cache_tokens_total{.*type="cache_read`
	cacheWrites  = `otelcol_genai_cache_tokens_total{.*type="cache_write`
)

func waitForTotals(t *testing.T, instance *testcluster.CollectorInstance, expected totals) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		for pattern, total := range expected {
			assert.InDelta(c, total, testcluster.ScrapeMetricSum(c, instance.PrometheusAddress, pattern), 1e-9, pattern)
		}
	}, testcluster.WaitTimeout, testcluster.PollInterval)
}

// sumSpanTotals adds up exported spans as a backend would, keeping one copy of each.
func sumSpanTotals(traces ptrace.Traces) totals {
	sums, seen := totals{}, map[string]bool{}
	for _, span := range walk.ListSpans(traces) {
		id := span.TraceID().String() + span.SpanID().String()
		if seen[id] {
			continue
		}
		seen[id] = true
		getString := func(key string) string {
			if value, ok := span.Attributes().Get(key); ok {
				return value.AsString()
			}
			return ""
		}
		addAttribute := func(pattern, key string) {
			number, _ := strconv.ParseFloat(getString(key), 64) // An absent value is zero.
			sums[pattern] += number
		}
		addAttribute(cost, "gen_ai.usage.cost")
		if getString("otelcol_genai.duplicate") == "true" {
			continue
		}
		switch getString("gen_ai.operation.name") {
		case "execute_tool":
			sums[toolCalls]++
		case "chat", "text_completion", "generate_content", "embeddings":
			sums[modelCalls]++
			addAttribute(inputTokens, "gen_ai.usage.input_tokens")
			addAttribute(outputTokens, "gen_ai.usage.output_tokens")
			addAttribute(cacheReads, "gen_ai.usage.cache_read.input_tokens")
			addAttribute(cacheWrites, "gen_ai.usage.cache_write.input_tokens")
		}
	}
	return sums
}

func TestScrapedTotalsEqualTheExportedSpans(t *testing.T) {
	const senderCount = 8
	for name, maxSeries := range map[string]int{"under the cap": 2000, "over the cap": 3} {
		t.Run(name, func(t *testing.T) {
			instance, backend := startAgent(t, maxSeries)
			var senderGroup sync.WaitGroup
			for sender := range uint64(senderCount) {
				senderGroup.Go(func() {
					// Each sends its own runs, and resends its neighbor's concurrently.
					own, resent := recording.LoadMatching("*.traces", 1+sender),
						recording.LoadMatching("*.traces", 1+(sender+1)%senderCount)
					for i := range own {
						assert.NoError(t,
							collector.SendTraces(t.Context(), instance.HTTPAddress, own[i].DecodeTraces()))
						assert.NoError(t,
							collector.SendTraces(t.Context(), instance.HTTPAddress, resent[i].DecodeTraces()))
					}
				})
			}
			senderGroup.Wait()

			sentSpanCount := 0
			for _, run := range recording.LoadMatching("*.traces", 0) {
				sentSpanCount += 2 * senderCount * run.DecodeTraces().SpanCount()
			}
			testcluster.WaitForSpanCount(t, backend, sentSpanCount)
			expected := sumSpanTotals(backend.CopyTraces())
			require.Len(t, expected, 7)
			for pattern, total := range expected {
				require.Positive(t, total, pattern)
			}
			waitForTotals(t, instance, expected)
		})
	}
}

func TestCallSentAsSpanAndRecordCountsOnce(t *testing.T) {
	instance, _ := startAgent(t, 2000)
	inBothSignals := testcluster.NewModelCall(1).AddAttributes(spantest.Attributes{attr.ResponseID: "msg_1"})
	recordOnly := testcluster.NewModelCall(2).AddAttributes(spantest.Attributes{attr.InputTokens: 4000})
	require.NoError(t, collector.SendTraces(t.Context(), instance.HTTPAddress, spantest.BuildTraces(inBothSignals)))
	logs := spantest.BuildLogs(inBothSignals.SetTraceID(0), recordOnly.SetTraceID(0))
	for range 2 {
		require.NoError(t, collector.SendLogs(t.Context(), instance.HTTPAddress, logs))
	}
	waitForTotals(t, instance, totals{modelCalls: 2, inputTokens: 5000, cost: 0.018})
}
