package tracestore

import (
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/storagetest"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

func newKey(number int) item.RunKey {
	return item.NewHashedRunKey(item.RunKindTrace, uint64(number), false)
}

// addCall adds a model call of $1 under parentID.
func addCall(s *Store, traceNumber int, id, parentID uint64) {
	s.Update(newKey(traceNumber), func(t *Trace) {
		t.Link(id, parentID)
		t.Resolve(t.Add(&Observation{ID: id, Role: RoleModel, Allocation: Allocation{Cost: call.NewAmount(1)}}))
	})
	s.EnforceLimit()
}

func countCalls(s *Store, traceNumber int) (count int32) {
	s.UpdateIfPresent(newKey(traceNumber), func(t *Trace) { count = t.Totals.ModelCalls })
	return count
}

func TestEvictionPrefersCompleteTracesAndCountsOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const maxBytes, openTrace = 1 << 20, 0
		s := New(maxBytes)
		addCall(s, openTrace, 1, 9)
		for number := 1; number < 5000; number++ {
			addCall(s, number, 1, 0)
			time.Sleep(time.Second)
			require.LessOrEqual(t, s.sizeBytes.Load(), int64(maxBytes))
		}
		earlyEvictions, _ := s.TakeCounts()
		assert.Zero(t, earlyEvictions)
		assert.Zero(t, countCalls(s, 1))
		assert.EqualValues(t, 1, countCalls(s, openTrace))

		time.Sleep(maxIdleTime + time.Second)
		s.EvictIdleTraces()
		earlyEvictions, _ = s.TakeCounts()
		assert.EqualValues(t, 1, earlyEvictions, "the open trace")
		assert.Zero(t, s.sizeBytes.Load())
	})
}

func TestOneTraceCannotExceedTheLimit(t *testing.T) {
	s := New(1 << 20)
	for id := range uint64(10_000) {
		addCall(s, 1, 10+id, 9)
	}
	earlyEvictions, _ := s.TakeCounts()
	assert.Positive(t, earlyEvictions)
	assert.LessOrEqual(t, s.sizeBytes.Load(), int64(1<<20))
}

func TestListOverlappingEqualsALinearSearch(t *testing.T) {
	random, trace := rand.New(rand.NewPCG(1, 2)), new(Trace)
	for id := range uint64(500) {
		start := pcommon.Timestamp(random.Uint64N(1 << 44))
		trace.Add(&Observation{ID: 1 + id, Start: start, End: start + 1<<random.IntN(45)})
	}
	for i := range trace.observations {
		o := &trace.observations[i]
		var expected, actual []uint64
		for j := range trace.observations {
			if other := &trace.observations[j]; other != o && other.Overlaps(o) {
				expected = append(expected, other.ID)
			}
		}
		for other := range trace.ListOverlapping(o) {
			actual = append(actual, other.ID)
		}
		require.Equal(t, expected, slices.Sorted(slices.Values(actual)))
	}
}

func TestExhaustedScanBudgetIsCounted(t *testing.T) {
	s, visitCount := New(DefaultMaxBytes), 0
	const observationCount = 3 * scanBudgetPerObservation
	s.Update(newKey(1), func(trace *Trace) {
		for id := range uint64(observationCount) {
			for range trace.ListOverlapping(trace.Add(&Observation{ID: 1 + id})) {
				visitCount++
			}
		}
	})
	_, truncatedScans := s.TakeCounts()
	assert.EqualValues(t, 1, truncatedScans)
	assert.LessOrEqual(t, visitCount, observationCount*scanBudgetPerObservation)
}

func TestJournalStaysBoundedAndComplete(t *testing.T) {
	const saveCount = maxSegmentCount + 100
	s, client := New(DefaultMaxBytes), storagetest.New(nil)
	journal := NewJournal(s, client)
	for id := range uint64(saveCount) {
		addCall(s, int(id%2), 10+id, 9)
		require.NoError(t, journal.Save(t.Context()))
	}
	assert.Len(t, client.CopyValues(), 101, "the manifest, and the segments since the rewrite")

	restored := New(DefaultMaxBytes)
	require.NoError(t, NewJournal(restored, client).Load(t.Context()))
	restored.Update(newKey(1), func(trace *Trace) {
		assert.Equal(t, Totals{
			Cost: saveCount / 2, CostCount: saveCount / 2, ModelCalls: saveCount / 2,
		}, trace.GetSubtreeTotals(9))
	})
}
