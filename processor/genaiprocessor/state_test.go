package genaiprocessor

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/processor/processortest"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/internal/storagetest"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/metadata"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

const stateSampleDirectory = "testdata/state-version-1"

func startWithStorage(t *testing.T, host *storagetest.Storage) (*genAIProcessor, *observer.ObservedLogs) {
	t.Helper()
	config, err := loadConfig(values{"storage": storagetest.ID.String()})
	require.NoError(t, err)
	settings := processortest.NewNopSettings(metadata.Type)
	core, warnings := observer.New(zap.WarnLevel)
	settings.Logger = zap.New(core)
	p, err := newProcessor(settings, config)
	require.NoError(t, err)
	require.NoError(t, p.Start(t.Context(), host))
	return p, warnings
}

// processRunStart sends the first spans of a run: two calls under an agent, and three identical tool calls.
func processRunStart(t *testing.T, p *genAIProcessor) {
	t.Helper()
	processItems(t, p, newCall(1).SetParent(102), newCall(2).SetParent(101),
		spantest.Item{TraceID: 1, SpanID: 102, ParentID: 101, Name: "graph node"},
		newRepeatedToolCall(3), newRepeatedToolCall(4), newRepeatedToolCall(5))
}

func newRepeatedToolCall(id uint64) spantest.Item {
	return spantest.NewToolCall(id, "find").SetParent(101).
		AddAttributes(values{attr.ToolArguments: "{}", attr.ToolResult: "confidential"})
}

// assertRunContinues requires the state that processRunStart leaves.
func assertRunContinues(t *testing.T, p *genAIProcessor) {
	t.Helper()
	duplicate := newCall(2).SetScope("proxy")
	duplicate.SpanID = 9
	exported := processItems(t, p, duplicate, newRepeatedToolCall(6), newCall(1).SetParent(102),
		spantest.NewAgent(101, "lead").SetParent(100).AddAttributes(values{attr.Cost: 0.009}))
	assertFields(t, values{attr.DuplicateOf: "0000000000000002", attr.Cost: nil}, exported[0])
	assertFields(t, values{attr.Anomalies: []any{attr.AnomalyToolLoop}}, exported[1])
	assertFields(t, values{attr.RunCost: 0.0045}, exported[2])
	assertFields(t, values{attr.Cost: nil, attr.TotalCost: 0.009, attr.TotalToolCalls: 4}, exported[3])
}

func TestStateSurvivesACrashAfterTheSaveInterval(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host := storagetest.New(nil)
		crashed, warnings := startWithStorage(t, host)
		host.SetError(errors.New("no space left on device"))
		processRunStart(t, crashed)
		time.Sleep(3*saveInterval + time.Millisecond)
		assert.Equal(t, 1, warnings.Len(), "an outage is logged once")
		host.SetError(nil)
		time.Sleep(saveInterval)

		stored := host.CopyValues()
		for key, value := range stored {
			assert.NotContains(t, string(value), "confidential", key)
		}
		restarted, _ := startWithStorage(t, storagetest.New(stored))
		assertRunContinues(t, restarted)
		require.NoError(t, errors.Join(crashed.Shutdown(t.Context()), restarted.Shutdown(t.Context())))
	})
}

// The sample is never regenerated: every later release must read it, or raise the version.
func TestStateOfVersion1Loads(t *testing.T) {
	stored := map[string][]byte{}
	for key, file := range map[string]string{"correlate": "manifest.json", "correlate/0": "segment-0.gob"} {
		value, err := os.ReadFile(filepath.Join(stateSampleDirectory, file))
		require.NoError(t, err)
		stored[key] = value
	}
	// The clock of a synctest bubble starts before the sample was saved, so its trace has not expired.
	synctest.Test(t, func(t *testing.T) {
		p, warnings := startWithStorage(t, storagetest.New(stored))
		assertRunContinues(t, p)
		assert.Zero(t, warnings.FilterFieldKey("error").Len())
		require.NoError(t, p.Shutdown(t.Context()))
	})
}

func TestUnreadableStateIsReplacedWithAWarning(t *testing.T) {
	for manifest, cause := range map[string]string{
		`{"version":2,"next_segment":1}`: "the state has version 2",
		`{"version":1,"next_segment":1}`: "segment 0",
		`{"version"`:                     "invalid manifest",
	} {
		host := storagetest.New(map[string][]byte{"correlate": []byte(manifest), "correlate/0": []byte("damaged")})
		p, warnings := startWithStorage(t, host)
		stateWarnings := warnings.FilterFieldKey("error")
		require.Equal(t, 1, stateWarnings.Len())
		assert.Contains(t, stateWarnings.All()[0].ContextMap()["error"], cause)
		processRunStart(t, p)
		require.NoError(t, p.Shutdown(t.Context()))

		p, warnings = startWithStorage(t, host)
		assertRunContinues(t, p)
		assert.Zero(t, warnings.FilterFieldKey("error").Len())
		require.NoError(t, p.Shutdown(t.Context()))
	}
}

func TestConcurrentBatchesAndSaves(t *testing.T) {
	const senderCount, callCount = 4, 50
	host := storagetest.New(nil)
	p, _ := startWithStorage(t, host)
	journal := tracestore.NewJournal(p.store, storagetest.New(nil))
	var senders sync.WaitGroup
	for sender := range uint64(senderCount) {
		senders.Go(func() {
			for i := range uint64(callCount) {
				processItems(t, p, newCall(1000+sender*callCount+i).AddAttributes(values{attr.ConversationID: "c"}))
				if sender == 0 {
					assert.NoError(t, journal.Save(t.Context()))
				}
			}
		})
	}
	senders.Wait()
	assertFields(t, values{attr.TotalModelCalls: senderCount * callCount}, processItems(t, p, newRoot())[0])
	require.NoError(t, p.Shutdown(t.Context()))
}

func TestMissingStorageExtensionStopsStartUp(t *testing.T) {
	p := startProcessor(t, values{"storage": "file_storage"})
	assert.ErrorContains(t, p.Start(t.Context(), componenttest.NewNopHost()), `storage: cannot use "file_storage"`)
}

// Each call is reported by two libraries, one of which sends all its spans first. A loop span sums them.
func TestLongTraceIsExact(t *testing.T) {
	const callCount = 20_000
	p, sum := startProcessor(t, nil), 0.0
	var items []spantest.Item
	for library, scope := range []string{"sdk", "framework"} {
		for i := range uint64(callCount) {
			item := newCall(i).SetScope(scope)
			item.SpanID = 1000 + i + uint64(library)*callCount
			items = append(items, item)
		}
	}
	loop := spantest.NewChatCall(100, "claude-sonnet-4-5", 1000*callCount, 100*callCount)
	var last values
	for chunk := range slices.Chunk(append(items, loop.SetTimeRange(0, 24*time.Hour)), 512) {
		for _, last = range (request{spantest.BuildTraces(chunk...), plog.NewLogs()}).processCopy(t, p).listFields() {
			cost, _ := last[attr.Cost].(float64)
			sum += cost
		}
	}
	assert.InDelta(t, callCount*0.0045, sum, 1e-6)
	assertFields(t, values{attr.TotalModelCalls: callCount, attr.TotalInputTokens: 1000 * callCount}, last)
}
