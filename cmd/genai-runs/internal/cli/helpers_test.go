package cli

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/exporter/exportertest"

	"github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/jsontest"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

type attributeMap = spantest.Attributes

// firstRun and secondRun begin the IDs of spantest's traces 1 and 2.
const firstRun, secondRun = "9e37", "3c6e"

func TestMain(m *testing.M) {
	time.Local = time.UTC
	os.Exit(m.Run())
}

// runExporter starts an exporter, calls send, and shuts the exporter down.
func runExporter(tb testing.TB, directory string, send func(spans, logs func(...spantest.Item))) {
	tb.Helper()
	factory := genairunsexporter.NewFactory()
	config := factory.CreateDefaultConfig().(*genairunsexporter.Config)
	config.Directory, config.Attributes, config.Fsync = directory, []string{"team.name"}, false
	settings := exportertest.NewNopSettings(factory.Type())
	traces, err := factory.CreateTraces(tb.Context(), settings, config)
	require.NoError(tb, err)
	logs, err := factory.CreateLogs(tb.Context(), settings, config)
	require.NoError(tb, err)
	require.NoError(tb, traces.Start(tb.Context(), componenttest.NewNopHost()))
	send(
		func(items ...spantest.Item) {
			require.NoError(tb, traces.ConsumeTraces(tb.Context(), spantest.BuildTraces(items...)))
		},
		func(items ...spantest.Item) {
			require.NoError(tb, logs.ConsumeLogs(tb.Context(), spantest.BuildLogs(items...)))
		},
	)
	require.NoError(tb, traces.Shutdown(tb.Context()))
	require.NoError(tb, logs.Shutdown(tb.Context()))
}

// writeRunsDirectory returns a directory that holds the spans.
func writeRunsDirectory(t *testing.T, items ...spantest.Item) string {
	t.Helper()
	directory := t.TempDir()
	runExporter(t, directory, func(spans, _ func(...spantest.Item)) { spans(items...) })
	return directory
}

type commandResult struct {
	stdout, stderr string
	status         int
}

func executeCommand(ctx context.Context, stdin, directory string, args ...string) commandResult {
	var out, stderr strings.Builder
	status := Run(ctx, "1.2.3", append([]string{"--dir", directory}, args...), Streams{
		In: strings.NewReader(stdin), Out: &out, Err: &stderr,
	})
	return commandResult{out.String(), stderr.String(), status}
}

func runCommand(tb testing.TB, directory string, args ...string) string {
	tb.Helper()
	result := executeCommand(tb.Context(), "", directory, args...)
	require.Zero(tb, result.status, result.stderr)
	return result.stdout
}

// queryJSON returns a path's value in a command's JSON output, without spaces.
func queryJSON(t *testing.T, directory, path string, args ...string) string {
	t.Helper()
	text := runCommand(t, directory, append(args, "--json")...)
	require.True(t, rawjson.Value(text).IsValid(), text)
	return string(jsontest.Select(rawjson.Value(text), path))
}

func addCost(item spantest.Item, usd float64, finish string) spantest.Item {
	return item.AddAttributes(attributeMap{
		attr.Cost: usd, attr.CostInput: usd * 0.75, attr.CostOutput: usd * 0.25, attr.CostSource: attr.CostSourceTable,
		attr.FinishReasons: []any{finish},
	})
}

func markFailed(item spantest.Item, message string) spantest.Item {
	return item.AddAttributes(attributeMap{
		attr.ToolOutcome: attr.OutcomeError, attr.ErrorType: "tool_error", attr.ErrorMessage: message,
	})
}

// buildSampleRuns returns one run with every kind of note, and one that reached its token limit.
func buildSampleRuns() []spantest.Item {
	enrich := attributeMap{attr.ToolArguments: `{"record_id": "PR-1"}`, attr.ToolServer: "crm"}
	return []spantest.Item{
		{TraceID: 1, SpanID: 99, Name: "POST /chat", End: 10 * time.Second},
		spantest.NewAgent(98, "researcher").SetParent(99).SetTimeRange(time.Second/2, 9*time.Second),
		addCost(spantest.NewChatCall(1, "sonnet", 4000, 100), 0.02, "tool_use").SetParent(98).
			AddAttributes(attributeMap{
				attr.CacheReadTokens: 3000, attr.CostCacheSaving: 0.008,
				attr.InputMessages: `[{"role":"user","parts":[{"type":"text","content":"Is parcel 1 in a flood ` +
					`zone?"}]}]`,
			}),
		markFailed(spantest.NewToolCall(2, "crm__enrich"), "connection refused").SetParent(98).AddAttributes(enrich).
			AddAttributes(attributeMap{attr.ToolCallID: "call_1"}),
		spantest.NewToolCall(3, "fetch").SetParent(98).AddAttributes(attributeMap{
			attr.ToolCallID: "call_2", attr.ToolArguments: `{"url":"maps.example.com/1"}`,
			attr.ToolResult:  `{"status":302}`,
			attr.ToolOutcome: attr.OutcomeSuspect, attr.ToolSuspect: "redirect",
		}),
		spantest.NewChatCall(4, "sonnet", 4000, 50).SetParent(98).
			SetTimeRange(3900*time.Millisecond, 4600*time.Millisecond).
			AddAttributes(attributeMap{
				attr.Duplicate: true, attr.Cost: -0.005, attr.CostInput: -0.005, attr.CostSource: attr.CostSourceTable,
			}),
		addCost(spantest.NewChatCall(5, "sonnet", 4000, 50), 0.015, "tool_use").SetParent(4).
			SetTimeRange(4*time.Second, 4500*time.Millisecond),
		spantest.NewToolCall(6, "crm__enrich").SetParent(98).SetTimeRange(5*time.Second, 7*time.Second).
			AddAttributes(enrich).AddAttributes(attributeMap{
			attr.ToolCallID: "call_3", attr.ToolResult: "Flood zones\n" + strings.Repeat("none\n", 400),
			attr.ToolResultBytes: 9000, attr.ToolSource: "mcp",
		}),
		spantest.NewChatCall(8, "homemade", 900, 20).SetParent(98).AddAttributes(attributeMap{
			attr.CostUnpriced: "unknown_model", attr.FinishReasons: []any{"STOP"},
			attr.InputMessages: `[{"role":"tool","parts":[{"type":"tool_call_response","id":"call_3","response":"` +
				strings.Repeat("x", 2500) + `"}]}]`,
			attr.OutputMessages: `[{"role":"assistant","parts":[{"type":"text","content":"It is not."}]}]`,
		}),
		spantest.NewChatCall(90_000, "gpt", 10, 5).SetTraceID(2).
			AddAttributes(attributeMap{
				attr.Cost: 0.00003, attr.CostSource: attr.CostSourceReported, attr.FinishReasons: []any{"length"},
			}),
	}
}
