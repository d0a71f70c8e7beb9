package totals

import (
	"encoding/json/v2"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pmetric"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
)

func readInt(attributes map[string]any, key string) int {
	value, _ := attributes[key].(int64)
	return int(value)
}

// sumSpans adds up the attributes of all spans, as a backend does.
func sumSpans(spans map[pcommon.SpanID]map[string]any) (sum totals) {
	for _, attributes := range spans {
		cost, _ := attributes[attr.Cost].(float64)
		sum.Cost += cost
		sum.InputTokens += readInt(attributes, attr.InputTokens)
		sum.OutputTokens += readInt(attributes, attr.OutputTokens)
		switch {
		case attributes[attr.Duplicate] == true:
		case attributes[attr.Operation] == attr.OperationChat:
			sum.ModelCalls++
		case attributes[attr.Operation] == attr.OperationExecuteTool:
			sum.ToolCalls++
		}
	}
	return sum
}

func readRootTotals(attributes map[string]any) totals {
	cost, _ := attributes[attr.TotalCost].(float64)
	return totals{
		Cost:       cost,
		ModelCalls: readInt(attributes, attr.TotalModelCalls), ToolCalls: readInt(attributes, attr.TotalToolCalls),
		InputTokens:  readInt(attributes, attr.TotalInputTokens),
		OutputTokens: readInt(attributes, attr.TotalOutputTokens),
	}
}

func sumMetrics(sink *consumertest.MetricsSink) map[string]totals {
	sums := map[string]totals{}
	addPoint := func(name string, labels map[string]any, value float64) {
		runID, _ := labels[runIDAttribute].(string)
		sum := sums[runID]
		switch {
		case name == "otelcol_genai.cost":
			sum.Cost += value
		case name == "otelcol_genai.model.calls":
			sum.ModelCalls += int(value)
		case name == "otelcol_genai.tool.calls":
			sum.ToolCalls += int(value)
		case labels["gen_ai.token.type"] == "input":
			sum.InputTokens += int(value)
		case labels["gen_ai.token.type"] == "output":
			sum.OutputTokens += int(value)
		}
		sums[runID] = sum
	}
	for _, export := range sink.AllMetrics() {
		for _, metric := range export.ResourceMetrics().At(0).ScopeMetrics().At(0).Metrics().All() {
			if metric.Type() == pmetric.MetricTypeSum {
				for _, point := range metric.Sum().DataPoints().All() {
					addPoint(metric.Name(), point.Attributes().AsRaw(), point.DoubleValue()+float64(point.IntValue()))
				}
				continue
			}
			for _, point := range metric.Histogram().DataPoints().All() {
				addPoint(metric.Name(), point.Attributes().AsRaw(), point.Sum())
			}
		}
	}
	return sums
}

// queryRuns runs a command of genai-runs on directory, and decodes its JSON output into result.
func queryRuns(t *testing.T, directory string, result any, arguments ...string) {
	t.Helper()
	binary := repo.ResolvePath("_build", "genai-runs")
	output, err := exec.CommandContext(t.Context(), binary, append(arguments, "--dir", directory, "--json")...).Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(output, result))
}

// listRuns returns each run's totals, without its tokens.
func listRuns(t *testing.T, directory string) map[string]totals {
	t.Helper()
	var runs []struct {
		ID         string  `json:"id"`
		Cost       float64 `json:"cost_usd"`
		ModelCalls int     `json:"model_calls"`
		ToolCalls  int     `json:"tool_calls"`
	}
	queryRuns(t, directory, &runs, "list", "--limit=0")
	sums := map[string]totals{}
	for _, run := range runs {
		sums[run.ID] = totals{Cost: run.Cost, ModelCalls: run.ModelCalls, ToolCalls: run.ToolCalls}
	}
	return sums
}

// sumRunRecords adds to listRuns the tokens of each value of runIDAttribute.
func sumRunRecords(t *testing.T, directory string) map[string]totals {
	t.Helper()
	var statistics struct {
		Costs []struct {
			RunID  string `json:"name"`
			Models []struct {
				Tokens runrecord.Tokens `json:"tokens"`
			} `json:"models"`
		} `json:"costs"`
	}
	queryRuns(t, directory, &statistics, "stats", "--by=attribute:"+runIDAttribute)
	sums := listRuns(t, directory)
	for _, group := range statistics.Costs {
		sum := sums[group.RunID]
		for _, model := range group.Models {
			sum.InputTokens += int(model.Tokens.Input)
			sum.OutputTokens += int(model.Tokens.Output)
		}
		sums[group.RunID] = sum
	}
	return sums
}
