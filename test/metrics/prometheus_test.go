//go:build deploy

package metrics

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

var ignoreCase = json.MatchCaseInsensitiveNames(true)

func TestAlertThresholds(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "promtool", "test", "rules", "testdata/alerts_test.yml").
		CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// Everything is sent once, at the shipped intervals, so each value below also shows
// that increase() sees the first calls of a series.
func TestEveryQueryReturnsData(t *testing.T) {
	instance := testcluster.NewInstance(t, "agent.yaml", "metrics.yaml")
	instance.Settings.Config = "processors: {gen_ai: {analyze: {budget_usd: 50}}}"
	server := startPrometheus(t, instance.Start(t))
	require.Error(t, collector.Post(t.Context(), instance.HTTPAddress, "traces", []byte("malformed")))
	for _, run := range recording.LoadMatching("*.traces", 0) {
		require.NoError(t, collector.SendTraces(t.Context(), instance.HTTPAddress, run.DecodeTraces()))
	}
	require.NoError(t, collector.SendTraces(t.Context(), instance.HTTPAddress, buildAlertingSpans()))
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.NotEmpty(c, server.runQuery(c,
			`sum(increase(otelcol_genai_cost_total{service_name="support"}[5m])) >= 60`))
		assert.NotEmpty(c, server.runQuery(c, `otelcol_genai_tool_calls_total{otel_metric_overflow="true"} > 0`))
		assert.NotEmpty(c, server.runQuery(c, "genai:refused_requests:sum"))
	}, 3*time.Minute, time.Second)

	t.Run("dashboard", func(t *testing.T) {
		variables := strings.NewReplacer("$service", ".*", "$split", "service_name", "$__range", "6h",
			"$__rate_interval", "1m")
		for _, query := range listDashboardQueries(t) {
			values := server.runQuery(t, variables.Replace(query))
			assert.True(t, slices.ContainsFunc(values, func(value float64) bool {
				return value > 0
			}), "%s gives %v", query, values)
		}
	})

	t.Run("alerts", func(t *testing.T) {
		var rules struct {
			Groups []struct {
				Rules []struct{ Name, Query, Type string }
			}
		}
		server.fetchAPIData(t, "rules", &rules)
		var firingAlerts []string
		for _, group := range rules.Groups {
			for _, rule := range group.Rules {
				if rule.Type == "alerting" && len(server.runQuery(t, rule.Query)) > 0 {
					firingAlerts = append(firingAlerts, rule.Name)
				}
			}
		}
		// GenAISpendSpike needs a day of history, which TestAlertThresholds gives it.
		assert.ElementsMatch(t, []string{
			"GenAISpendHigh", "GenAIUnpricedCalls", "GenAICallsWithoutUsage", "GenAIToolFailing", "GenAIToolTimingOut",
			"GenAISeriesOverflow",
			"GenAIToolLoop", "GenAIRunOverBudget", "GenAICacheMissSpend", "GenAIRequestsRefused",
		}, firingAlerts)
	})
}

// buildAlertingSpans returns calls that meet each alert's condition. The last ones exceed max_series.
func buildAlertingSpans() ptrace.Traces {
	call := testcluster.NewModelCall(1)
	withoutUsage := call.RemoveAttributes(attr.InputTokens, attr.OutputTokens)
	newFailedToolCall := func(name, errorType string) spantest.Item {
		tool := testcluster.StripProcessorAttributes(spantest.NewToolCall(1, name))
		return tool.AddAttributes(spantest.Attributes{attr.ErrorType: errorType})
	}
	items := []spantest.Item{
		call.AddAttributes(spantest.Attributes{attr.Cost: 60.0}),
		call.AddAttributes(spantest.Attributes{attr.RequestModel: "owl-1"}),
		withoutUsage, withoutUsage, withoutUsage.AddAttributes(spantest.Attributes{attr.ErrorType: "429"}),
	}
	for range 6 {
		items = append(items, newFailedToolCall("find", "ValueError"), newFailedToolCall("find", "TimeoutError"))
	}
	for i := range 2000 {
		items = append(items, newFailedToolCall(fmt.Sprint("tool_", i), "ValueError").SetParent(9))
	}
	for i := range items {
		items[i].TraceID = uint64(1 + i)
	}
	// One run has no root span yet. Every call rewrites its cache, and it repeats a tool call.
	var openRun []spantest.Item
	for i := range 12 {
		tokens := 150_000 + 1000*i
		openRun = append(openRun,
			testcluster.NewModelCall(uint64(2+2*i)).
				AddAttributes(spantest.Attributes{attr.InputTokens: tokens, attr.CacheWriteTokens: tokens}),
			testcluster.StripProcessorAttributes(spantest.NewToolCall(uint64(3+2*i), "poll")).
				AddAttributes(spantest.Attributes{attr.ToolArguments: "{}", attr.ToolResult: "pending"}))
	}
	for i := range openRun {
		openRun[i] = openRun[i].SetParent(1).SetTraceID(uint64(1 + len(items)))
	}
	return spantest.BuildTraces(slices.Concat(openRun, items)...)
}

func listDashboardQueries(t *testing.T) (queries []string) {
	t.Helper()
	var dashboard struct {
		Templating struct {
			List []struct{ Type, Query string }
		}
		Panels []struct {
			Type, Title string
			Targets     []struct{ Expr string }
		}
	}
	require.NoError(t, json.Unmarshal(readFile(t, "deploy", "grafana", "genai.json"), &dashboard, ignoreCase))
	for _, variable := range dashboard.Templating.List {
		// label_values(selector, label) is Grafana's own function.
		if arguments, ok := strings.CutPrefix(variable.Query, "label_values("); ok {
			selector, label, _ := strings.Cut(strings.TrimSuffix(arguments, ")"), ", ")
			queries = append(queries, fmt.Sprintf(`count(%s, %s!=""})`, strings.TrimSuffix(selector, "}"), label))
		}
	}
	for _, panel := range dashboard.Panels {
		require.Equal(t, panel.Type == "row", len(panel.Targets) == 0, panel.Title)
		for _, target := range panel.Targets {
			queries = append(queries, target.Expr)
		}
	}
	require.NotEmpty(t, queries)
	return queries
}

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	text, err := os.ReadFile(repo.ResolvePath(path...))
	require.NoError(t, err)
	return text
}

type prometheusServer struct{ address string }

// startPrometheus runs the shipped configuration against a target, and waits for the first scrape.
func startPrometheus(t *testing.T, target *testcluster.CollectorInstance) prometheusServer {
	t.Helper()
	dir, server := t.TempDir(), prometheusServer{collector.FindFreeAddress()}
	for _, name := range []string{"prometheus.yml", "alerts.yml"} {
		text := strings.NewReplacer("localhost:8889", target.PrometheusAddress, "localhost:8888",
			target.TelemetryAddress).
			Replace(string(readFile(t, "deploy", "prometheus", name)))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	cmd := exec.CommandContext(t.Context(), "prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=data",
		"--web.listen-address="+server.address, "--log.level=warn")
	cmd.Dir, cmd.Stderr = dir, t.Output()
	require.NoError(t, cmd.Start(), "install Prometheus, as with apt-get install prometheus")
	t.Cleanup(func() { _ = cmd.Wait() }) // The test's context has killed it.
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Equal(c, []float64{1}, server.runQuery(c, `up{job="otelcol-genai"}`))
	}, time.Minute, 200*time.Millisecond)
	return server
}

func (p prometheusServer) fetchAPIData(t require.TestingT, path string, data any) {
	body := testcluster.FetchPage(t, "http://"+p.address+"/api/v1/"+path)
	require.NoError(t, json.Unmarshal([]byte(body), &struct{ Data any }{data}, ignoreCase))
}

func (p prometheusServer) runQuery(t require.TestingT, query string) (values []float64) {
	var response struct {
		Result []struct{ Value [2]jsontext.Value }
	}
	p.fetchAPIData(t, "query?query="+url.QueryEscape(query), &response)
	for _, sample := range response.Result {
		value, err := strconv.ParseFloat(strings.Trim(string(sample.Value[1]), `"`), 64)
		require.NoError(t, err)
		values = append(values, value)
	}
	return values
}
