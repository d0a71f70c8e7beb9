// Package e2e tests the built collector with the shipped agent configuration.
package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

func TestAgentForwardsEverySignalRedacted(t *testing.T) {
	backend := testcluster.StartBackend(t)
	agent := testcluster.NewAgent(t, backend.URL).SetEnv("AUTHORIZATION", "Bearer for-the-backend")
	address := agent.HTTPAddress
	// An application's own variable may name the agent, which must not then forward to itself.
	agent.Settings.Env = append(agent.Settings.Env, "OTEL_EXPORTER_OTLP_ENDPOINT=http://"+address)
	agent.Start(t)

	var secrets []string
	var spanCount, recordCount int
	for _, r := range append(recording.LoadMatching("*", 0), recording.LoadMatching("variants/*", 0)...) {
		secrets = append(secrets, r.Secrets...)
		if r.IsLogs() {
			recordCount += r.DecodeLogs().LogRecordCount()
			require.NoError(t, collector.SendLogs(t.Context(), address, r.DecodeLogs()))
		} else {
			spanCount += r.DecodeTraces().SpanCount()
			require.NoError(t, collector.SendTraces(t.Context(), address, r.DecodeTraces()))
		}
	}
	metrics := pmetric.NewMetrics()
	metrics.ResourceMetrics().AppendEmpty().ScopeMetrics().AppendEmpty().Metrics().AppendEmpty().
		SetEmptyGauge().DataPoints().AppendEmpty().Attributes().PutStr("recipient", secrets[0])
	require.NoError(t, collector.SendMetrics(t.Context(), address, metrics))
	testcluster.WaitUntil(t, func() bool {
		return backend.CopyTraces().SpanCount() == spanCount && backend.CopyLogs().LogRecordCount() == recordCount &&
			backend.CopyMetrics().DataPointCount() == 1
	})
	assert.Equal(t, "Bearer for-the-backend", backend.GetHeader("Authorization"))

	tracesOut, _ := new(ptrace.JSONMarshaler).MarshalTraces(backend.CopyTraces())
	logsOut, _ := new(plog.JSONMarshaler).MarshalLogs(backend.CopyLogs())
	metricsOut, _ := new(pmetric.JSONMarshaler).MarshalMetrics(backend.CopyMetrics())
	allOutput := string(tracesOut) + string(logsOut) + string(metricsOut) + agent.ReadLog()
	for _, secret := range secrets {
		assert.Zero(t, strings.Count(allOutput, secret), secret)
	}

	twoLibraryRun := recording.LoadMatching("openinference-anthropic.traces", 0)[0].DecodeTraces()
	twoLibraryTraceID, cost := walk.ListSpans(twoLibraryRun)[0].TraceID(), 0.0
	for _, span := range walk.ListSpans(backend.CopyTraces()) {
		var c call.Call
		if c.ReadSpan(span); c.TraceID == twoLibraryTraceID {
			cost += c.Cost.Total
		}
	}
	assert.InDelta(t, 0.0267978, cost, 1e-9)
}

func TestInvalidSettingStopsStartUp(t *testing.T) {
	agent := testcluster.NewInstance(t, "agent.yaml")
	agent.Settings.Config = "processors: {gen_ai: {redact: {capture: everything}}}"
	_, err := collector.Start(agent.Settings)
	assert.ErrorContains(t, err, "processors::gen_ai::redact: capture")
}

func TestDemo(t *testing.T) {
	command := exec.CommandContext(t.Context(), "go", "run", "./demo")
	command.Dir = repo.ResolvePath("test")
	output, err := command.CombinedOutput()
	require.NoError(t, err, string(output))
	for _, expected := range []string{
		"execute_tool geo__enrich", "duplicate, not counted", `"api_key":"[REDACTED:`, "$0.026798",
		"tool_loop: ", "cache_miss (system_changed): $0.004516",
	} {
		assert.Contains(t, string(output), expected)
	}
	assert.FileExists(t, repo.ResolvePath("_build", "demo", "report.html"))
}
