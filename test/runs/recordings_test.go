package runs_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

// The recordings are of one scenario, with three model calls and four tool calls. These hold only part of it.
var partialCallCounts = map[string][2]int{
	"documented-call-records": {0, 7},
	"documented-rounds":       {0, 4},
	"fastmcp":                 {0, 4},
	"litellm-anthropic":       {3, 0},
	"openlit-anthropic":       {3, 0},
	"openllmetry-0.22-openai": {3, 3},
	"openllmetry-anthropic":   {3, 3},
	"otel-openai-chat":        {3, 0},
}

func TestEveryCommandWorksOnEveryRecording(t *testing.T) {
	cases := map[string][]recording.Recording{}
	for _, file := range recording.LoadMatching("*", 0) {
		name := strings.TrimSuffix(file.Name, filepath.Ext(file.Name))
		cases[name] = append(cases[name], file)
	}
	for name, files := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			directory, args := t.TempDir(), []string{"import"}
			for _, file := range files {
				args = append(args, writeTempFile(t, file.Name, file.JSON))
			}
			runCLI(t, directory, args...)
			runs := listRuns(t, directory)
			expected, isPartial := partialCallCounts[name]
			if !isPartial {
				expected = [2]int{3, 4}
			}
			assert.Equal(t, expected, [2]int{sumRuns(runs).ModelCalls, sumRuns(runs).ToolCalls})
			assert.Equal(t, expected[1], strings.Count(concatFiles(t, directory, "session-*.jsonl"), "\n"))

			seen := concatFiles(t, directory, "*.json*") + runCLI(t, directory, "stats") +
				runCLI(t, directory, "report", "-o", "-")
			exported := filepath.Join(t.TempDir(), "export")
			runCLI(t, directory, "export", runs[0].ID, "-o", exported)
			for _, view := range []string{"summary", "steps", "tree", "raw"} {
				shown := runCLI(t, directory, "show", runs[0].ID[:8], "--view", view)
				assert.Contains(t, shown, runs[0].ID)
				assert.Equal(t, shown, runCLI(t, exported, "show", runs[0].ID, "--view", view))
			}
			for _, file := range files {
				for _, secret := range file.Secrets {
					assert.NotContains(t, seen, secret)
				}
			}
		})
	}
}

// splitPerSpan returns a request for each span, in the order in which an SDK ended them.
func splitPerSpan(traces ptrace.Traces) (requests []ptrace.Traces) {
	for _, resource := range traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				request := ptrace.NewTraces()
				resourceCopy := request.ResourceSpans().AppendEmpty()
				resource.Resource().CopyTo(resourceCopy.Resource())
				scopeCopy := resourceCopy.ScopeSpans().AppendEmpty()
				scope.Scope().CopyTo(scopeCopy.Scope())
				span.CopyTo(scopeCopy.Spans().AppendEmpty())
				requests = append(requests, request)
			}
		}
	}
	return requests
}

func TestLocalRunsAgreeWithTheBackendHoweverSpansAreBatched(t *testing.T) {
	backend := testcluster.StartBackend(t)
	directory, imported := t.TempDir(), t.TempDir()
	a := testcluster.NewAgent(t, backend.URL).SetEnv("RUNS_DIR", directory).Start(t)
	args := []string{"import"}
	for _, file := range recording.LoadMatching("*.traces", 0) {
		args = append(args, writeTempFile(t, file.Name, file.JSON))
		for _, request := range splitPerSpan(file.DecodeTraces()) {
			require.NoError(t, collector.SendTraces(t.Context(), a.HTTPAddress, request))
		}
	}
	require.NoError(t, a.Stop())
	runCLI(t, imported, args...)

	costs := map[string]float64{}
	for _, span := range walk.ListSpans(backend.CopyTraces()) {
		var fields call.Call
		fields.ReadSpan(span)
		costs[fields.TraceID.String()] += fields.Cost.Total
	}
	importedRuns := map[string]summary{}
	for _, run := range listRuns(t, imported) {
		importedRuns[run.ID] = run
	}
	runs := listRuns(t, directory)
	require.Len(t, runs, len(importedRuns))
	require.Positive(t, sumRuns(runs).Cost)
	for _, run := range runs {
		assert.InDelta(t, costs[run.ID], run.Cost, 1e-9, "%s of %s", attr.Cost, run.ID)
		run.Cost = importedRuns[run.ID].Cost
		assert.Equal(t, importedRuns[run.ID], run)
	}
}
