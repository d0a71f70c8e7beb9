package backends

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

const costUSD = testcluster.CallCostUSD

// presetCase holds a preset's variables, and what the backend receives for the call of sendConversation.
type presetCase struct {
	requiredEnv, optionalEnv []string
	headers                  map[string]string
	attributes               map[string]any
}

var presetCases = map[string]presetCase{
	"braintrust": {
		requiredEnv: []string{"BRAINTRUST_API_KEY=key", "BRAINTRUST_PARENT=project_name:support"},
		headers:     map[string]string{"Authorization": "Bearer key", "x-bt-parent": "project_name:support"},
		attributes:  map[string]any{"braintrust.metrics.estimated_cost": costUSD},
	},
	"datadog": {
		requiredEnv: []string{"DD_API_KEY=0123"},
		headers:     map[string]string{"dd-api-key": "0123", "dd-otlp-source": "llmobs"},
		attributes:  map[string]any{"gen_ai.cost.estimated_total": costUSD},
	},
	"honeycomb": {
		requiredEnv: []string{"HONEYCOMB_API_KEY=key"},
		headers:     map[string]string{"x-honeycomb-team": "key"},
	},
	"jaeger": {},
	"langfuse": {
		requiredEnv: []string{"OTELCOL_GENAI_AUTHORIZATION=Basic a2V5"},
		headers:     map[string]string{"Authorization": "Basic a2V5", "x-langfuse-ingestion-version": "4"},
		attributes:  map[string]any{attr.Cost: costUSD},
	},
	"langsmith": {
		requiredEnv: []string{"LANGSMITH_API_KEY=key"},
		optionalEnv: []string{"LANGSMITH_PROJECT=support"},
		headers:     map[string]string{"x-api-key": "key", "Langsmith-Project": "support"},
		attributes: map[string]any{
			"langsmith.metadata.thread_id": conversationID, "langsmith.metadata.user_id": userID,
		},
	},
	"logfire": {
		requiredEnv: []string{"LOGFIRE_TOKEN=key"},
		headers:     map[string]string{"Authorization": "key"},
		attributes:  map[string]any{"operation.cost": costUSD},
	},
	"mlflow": {
		optionalEnv: []string{"MLFLOW_EXPERIMENT_ID=7"},
		headers:     map[string]string{"x-mlflow-experiment-id": "7"},
		attributes:  map[string]any{"session.id": conversationID},
	},
	"phoenix": {
		optionalEnv: []string{"PHOENIX_PROJECT_NAME=support"},
		headers:     map[string]string{"x-project-name": "support"},
		attributes:  map[string]any{"session.id": conversationID},
	},
	"sentry": {
		requiredEnv: []string{"SENTRY_PUBLIC_KEY=key"},
		headers:     map[string]string{"x-sentry-auth": "sentry sentry_key=key"},
		attributes:  map[string]any{"gen_ai.cost.total_tokens": costUSD},
	},
	"signoz": {
		optionalEnv: []string{"SIGNOZ_INGESTION_KEY=key"},
		headers:     map[string]string{"signoz-ingestion-key": "key"},
	},
	"tempo": {},
}

func TestEveryPresetIsTestedAndDocumented(t *testing.T) {
	entries, err := os.ReadDir(repo.ResolvePath("config", "backends"))
	require.NoError(t, err)
	page, err := os.ReadFile(repo.ResolvePath("docs", "backends.md"))
	require.NoError(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".yaml"))
		assert.Contains(t, string(page), "`"+entry.Name()+"`")
	}
	assert.Equal(t, slices.Sorted(maps.Keys(presetCases)), names)
}

func TestPresetsSendHeadersAndAttributes(t *testing.T) {
	for name, c := range presetCases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			backend := testcluster.StartBackend(t)
			agent := newAgent(t, name, backend.URL, slices.Concat(c.requiredEnv, c.optionalEnv)...).Start(t)
			sendConversation(t, agent)
			testcluster.WaitForSpanCount(t, backend, 1)

			for header, expected := range c.headers {
				assert.Equal(t, expected, backend.GetHeader(header), header)
			}
			actual := walk.ListSpans(backend.CopyTraces())[0].Attributes().AsRaw()
			for key, expected := range c.attributes {
				if _, isNumber := expected.(float64); isNumber {
					assert.InDelta(t, expected, actual[key], 1e-12, key)
				} else {
					assert.Equal(t, expected, actual[key], key)
				}
			}
			assert.NotContains(t, agent.ReadLog(), "failed to execute statement")
		})
	}
}

func TestMissingCredentialStopsStartUp(t *testing.T) {
	t.Parallel()
	for name, c := range presetCases {
		for _, pair := range c.requiredEnv {
			variable, _, _ := strings.Cut(pair, "=")
			env := append(slices.Clone(c.requiredEnv), variable+"=")
			process, err := collector.Start(newAgent(t, name, testcluster.StartBackend(t).URL, env...).Settings)
			if err == nil {
				process.Kill()
			}
			assert.ErrorContains(t, err, variable+" is required", name)
		}
	}
}

func TestPresetCombinesWithSamplingAndOwnProcessors(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	gateway := testcluster.NewGateway(t, backend.URL, "backends/mlflow.yaml", "sampling.yaml").
		SetEnv("KEEP_PERCENT", "0").SetEnv("KEEP_USD", "0.01")
	gateway.Settings.Config += `
processors:
  tail_sampling: {decision_wait: 1s, decision_wait_after_root_received: 1s}
  resource: {attributes: [{key: team, value: support, action: upsert}]}
service:
  pipelines:
    traces/out: {processors: [resource]}
`
	send := gateway.Start(t).NewClient(t, testcluster.HTTP)
	cheapCall := testcluster.NewModelCall(1).SetTraceID(1)
	expensiveCall := testcluster.NewModelCall(1).SetTraceID(2).
		AddAttributes(spantest.Attributes{attr.InputTokens: 100_000})
	require.NoError(t, send(spantest.BuildTraces(cheapCall, expensiveCall)))
	testcluster.WaitForSpanCount(t, backend, 1)
	require.NoError(t, gateway.Stop())

	received := backend.CopyTraces()
	require.Equal(t, 1, received.SpanCount())
	assert.Contains(t, received.ResourceSpans().At(0).Resource().Attributes().AsRaw(), "team")
	assert.Contains(t, walk.ListSpans(received)[0].Attributes().AsRaw(), "mlflow.llm.cost")
}

func TestLangfusePresetGivesADuplicateZeroCost(t *testing.T) {
	t.Parallel()
	backend := testcluster.StartBackend(t)
	agent := newAgent(t, "langfuse", backend.URL, presetCases["langfuse"].requiredEnv...).Start(t)
	for _, request := range testcluster.GenerateDuplicateRequests(1) {
		sendTraces(t, agent, request)
	}
	testcluster.WaitForSpanCount(t, backend, 2)

	var costs []any
	for _, span := range walk.ListSpans(backend.CopyTraces()) {
		costs = append(costs, span.Attributes().AsRaw()[attr.Cost])
	}
	assert.Contains(t, costs, 0.0)
	assert.NotContains(t, costs, nil)
}
