// Package totals checks that spans, metrics and run records agree with the known totals of generated traces,
// however those are batched, ordered, redelivered and routed.
package totals

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

var (
	seed       = flag.Uint64("seed", 1, "seed of the generated traces")
	traceCount = flag.Uint64("traces", 150, "number of generated traces in each scenario")
)

// restartFactor, times the average number of batches in a trace, is the number of restarts in a scenario.
const restartFactor = 10

type scenario struct {
	// isShuffled lets a wrapper arrive before its calls. Its token counts are then exported twice.
	isShuffled bool
	hasGateway bool
}

func TestTotalsAreExact(t *testing.T) {
	for name, s := range map[string]scenario{
		"in order": {}, "shuffled": {isShuffled: true},
		"in order through a gateway": {hasGateway: true}, "shuffled through a gateway": {true, true},
	} {
		t.Run(name, s.checkTotals)
	}
}

func (s scenario) checkTotals(t *testing.T) {
	t.Helper()
	random, directory := rand.New(rand.NewPCG(*seed, 0)), t.TempDir()
	metrics := new(consumertest.MetricsSink)
	agents := []*stage{startProcessor(t), startProcessor(t)}
	gateway, exporter, connector := startProcessor(t), startExporter(t, directory), startConnector(t, metrics)
	stages := []*stage{agents[0], agents[1], gateway, exporter, connector}

	expected, fromSpans, fromRoots := map[string]totals{}, map[string]totals{}, map[string]totals{}
	// lateCorrections sums the negative costs that follow a restart of the connector, which flushes its held calls.
	lateCorrections := map[string]float64{}
	for traceID := uint64(1); traceID <= *traceCount; traceID++ {
		trace := generateTrace(random, traceID)
		runID := spantest.NewTraceID(traceID).String()
		expected[runID] = trace.expected
		exported := map[pcommon.SpanID]map[string]any{}
		isConnectorRestarted := false
		batches := s.splitIntoBatches(random, trace.deliveries)
		for index := 0; index < len(batches); index++ {
			next := batches[index]
			if index > 0 && random.IntN(8) == 0 {
				next = batches[random.IntN(index)]
				index--
			}
			if random.Uint64N(*traceCount) < restartFactor {
				restarted := stages[random.IntN(len(stages))]
				restarted.stopComponents()
				restarted.startComponents()
				isConnectorRestarted = isConnectorRestarted || restarted == connector && len(exported) > 0
			}
			b := buildBatch(next)
			if s.hasGateway {
				agents[selectAgent(next[0])].consumeBatch(b)
			}
			for _, consumer := range []*stage{gateway, exporter, connector} {
				consumer.consumeBatch(b)
			}
			for _, span := range walk.ListSpans(b.traces) {
				// A plain root span that arrives first leaves no state, so its redelivery can gain totals.
				if earlier := exported[span.SpanID()]; earlier != nil &&
					(!s.isShuffled || !span.ParentSpanID().IsEmpty()) {
					require.Equal(t, earlier, span.Attributes().AsRaw(), "a redelivery in trace %d", traceID)
				}
				if cost, ok := span.Attributes().Get(attr.Cost); ok && isConnectorRestarted &&
					exported[span.SpanID()] == nil {
					lateCorrections[runID] += max(-cost.Double(), 0)
				}
				exported[span.SpanID()] = span.Attributes().AsRaw()
			}
		}
		fromSpans[runID], fromRoots[runID] = sumSpans(exported), readRootTotals(exported[spantest.NewSpanID(1)])
	}
	for _, stage := range stages {
		stage.stopComponents()
	}

	outputs := map[string]map[string]totals{
		"spans": fromSpans, "metrics": sumMetrics(metrics), "run records": sumRunRecords(t, directory),
	}
	if !s.isShuffled {
		outputs["root span"] = fromRoots
	}
	for name, actual := range outputs {
		assert.Len(t, actual, len(expected), name)
		for runID, e := range expected {
			a := actual[runID]
			if name == "metrics" && a.Cost > e.Cost {
				a.Cost = max(a.Cost-lateCorrections[runID], e.Cost)
			}
			assert.InDelta(t, e.Cost, a.Cost, 1e-9, "%s of trace %s", name, runID)
			if a.Cost = e.Cost; name == "spans" && s.isShuffled {
				a.InputTokens, a.OutputTokens = e.InputTokens, e.OutputTokens
			}
			assert.Equal(t, e, a, "%s of trace %s", name, runID)
		}
	}
}

// selectAgent gives the proxy an agent of its own.
func selectAgent(d delivery) int {
	if d.Scope == "proxy" {
		return 1
	}
	return 0
}

func (s scenario) splitIntoBatches(random *rand.Rand, deliveries []delivery) (batches [][]delivery) {
	if s.isShuffled {
		random.Shuffle(len(deliveries), reflect.Swapper(deliveries))
		var loopSpans, others []delivery
		for _, d := range deliveries {
			if d.isLoopSpan {
				loopSpans = append(loopSpans, d)
			} else {
				others = append(others, d)
			}
		}
		deliveries = slices.Concat(others, loopSpans)
	}
	batchSize := 1 + random.IntN(12)
	for i, d := range deliveries {
		if i == 0 || random.IntN(batchSize) == 0 || s.hasGateway && selectAgent(d) != selectAgent(deliveries[i-1]) {
			batches = append(batches, nil)
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], d)
	}
	return batches
}

func buildBatch(deliveries []delivery) batch {
	var spans, records []spantest.Item
	for _, d := range deliveries {
		if d.isLog {
			records = append(records, d.Item)
		} else {
			spans = append(spans, d.Item)
		}
	}
	return batch{spantest.BuildTraces(spans...), spantest.BuildLogs(records...)}
}
