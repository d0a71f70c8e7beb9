package genaimetricsconnector

import (
	"bytes"
	"encoding/gob"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/config/configstorage"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/internal/storagetest"
)

func setStorage(config *Config) {
	config.Storage, config.Dimensions = new(configstorage.ID(storagetest.ID)), []string{"team"}
}

// runWithStorage starts a connector, calls send, stops the connector, and returns its final export and its warnings.
func runWithStorage(
	t *testing.T, host *storagetest.Storage, send func(*connectorFixture), changes ...func(*Config),
) (points, *observer.ObservedLogs) {
	t.Helper()
	r := newFixture(t, append([]func(*Config){setStorage}, changes...)...)
	core, warnings := observer.New(zap.WarnLevel)
	r.settings.Logger = zap.New(core)
	require.NoError(t, r.Start(t.Context(), host))
	send(r)
	require.NoError(t, r.Shutdown(t.Context()))
	return listLatestPoints(&r.sink), warnings
}

// sendRunStart sends a model call as a span, a tool call as a log record, and a root span that has a team.
func sendRunStart(r *connectorFixture) {
	r.sendTraces(spantest.BuildTraces(
		spantest.Item{TraceID: 2, SpanID: 2, ParentID: 1, End: time.Second, Attributes: chat},
		spantest.Item{TraceID: 2, SpanID: 1, Attributes: attributeMap{"team": "search", attr.TotalModelCalls: 1}}))
	r.sendLogs(buildRecords(tool))
}

// sendRunEnd redelivers the run's start. It adds the model call's log record, which costs 0.5 more, and a tool call.
func sendRunEnd(r *connectorFixture) {
	sendRunStart(r)
	r.sendLogs(buildRecords(unpricedChat.merge(attributeMap{attr.Cost: 1.5, attr.CostSource: attr.CostSourceReported})))
	r.sendTraces(spantest.BuildTraces(
		spantest.Item{TraceID: 2, SpanID: 3, ParentID: 1, End: time.Second, Attributes: tool}))
}

func assertRunContinues(t *testing.T, host *storagetest.Storage) {
	t.Helper()
	actual, warnings := runWithStorage(t, host, sendRunEnd)
	assert.Zero(t, warnings.Len())
	assert.Zero(t, actual.sumAsInt(callsMetric))
	assert.Empty(t, actual.selectPoints("otelcol_genai.run.model_calls"))
	assert.InDelta(t, 0.5, actual.sumValues(costMetric), tolerance)
	assert.Equal(t, 1, actual.sumAsInt(toolsMetric))
	assert.Equal(t, 1, actual.sumAsInt(toolsMetric, "team", "search"))
}

func TestStateSurvivesRestarts(t *testing.T) {
	host := storagetest.New(nil)
	actual, _ := runWithStorage(t, host, sendRunStart)
	assert.InDelta(t, 1, actual.sumValues(costMetric, "team", "search"), tolerance)
	runWithStorage(t, host, func(*connectorFixture) {})
	assertRunContinues(t, host)
}

// The sample is never regenerated: every later release must read it, or raise the version.
func TestStateOfVersion1Loads(t *testing.T) {
	sample, err := os.ReadFile("testdata/state-version-1.gob")
	require.NoError(t, err)
	assertRunContinues(t, storagetest.New(map[string][]byte{stateKey: sample}))
}

func TestStoredValuesOfOtherDimensionsAreIgnored(t *testing.T) {
	host := storagetest.New(nil)
	runWithStorage(t, host, sendRunStart)
	actual, _ := runWithStorage(t, host, sendRunEnd, func(config *Config) { config.Dimensions = []string{"user"} })
	assert.Equal(t, 1, actual.sumAsInt(toolsMetric))
	assert.Empty(t, actual.selectPoints(toolsMetric, "user", "search"))
}

func TestUnreadableStateIsReplacedWithAWarning(t *testing.T) {
	encodeVersion := func(version int) []byte {
		var encoded bytes.Buffer
		require.NoError(t, gob.NewEncoder(&encoded).Encode(version))
		return encoded.Bytes()
	}
	for cause, stored := range map[string][]byte{
		"the state has version 2": encodeVersion(2), "invalid state: EOF": encodeVersion(1),
		"invalid state version": []byte("damaged"),
	} {
		host := storagetest.New(map[string][]byte{stateKey: stored})
		_, warnings := runWithStorage(t, host, sendRunStart)
		require.Equal(t, 1, warnings.Len())
		assert.Contains(t, warnings.All()[0].ContextMap()["error"], cause)
		assertRunContinues(t, host)
	}
}

func TestFailedSaveIsAWarning(t *testing.T) {
	host := storagetest.New(nil)
	actual, warnings := runWithStorage(t, host, func(r *connectorFixture) {
		sendRunStart(r)
		host.SetError(errors.New("no space left on device"))
	})
	assert.Equal(t, 1, actual.sumAsInt(callsMetric))
	assert.Equal(t, 1, warnings.FilterMessageSnippet("Cannot save").Len())
}

func TestMissingStorageExtensionStopsStartUp(t *testing.T) {
	r := newFixture(t, setStorage)
	require.ErrorContains(t, r.Start(t.Context(), componenttest.NewNopHost()), `storage: cannot use "memory_storage"`)
	assert.NoError(t, r.Shutdown(t.Context()))
}
