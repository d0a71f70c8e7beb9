package genaiprocessor

import (
	"encoding/json/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// scenario is one test case in testdata/cases.
type scenario struct {
	Case   string `yaml:"case"`
	Config values `yaml:"config"`
	// Gateway, if set, configures a second processor. Each batch first passes through a separate agent processor.
	Gateway values    `yaml:"gateway"`
	Input   []fixture `yaml:"input"`
	// Total is the expected sum of all costs.
	Total *float64 `yaml:"total"`
}

func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/cases/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		for _, s := range readYAML[[]scenario](t, path) {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".yaml")+"/"+s.Case, s.run)
		}
	}
}

func TestLongTraceInOneBatch(t *testing.T) {
	const calls = 1024
	s := scenario{Total: new(calls * 0.003)}
	for i := range int64(calls) {
		millis := []int64{10 * i, 10*i + 5}
		s.Input = append(s.Input,
			fixture{Millis: millis, Attributes: values{attr.Operation: attr.OperationInvokeAgent, attr.Cost: 0.003}},
			fixture{
				Millis: millis, Attributes: values{
					attr.Operation: attr.OperationChat, attr.RequestModel: "claude-sonnet-4-5", attr.InputTokens: 1000,
				},
			},
		)
	}
	s.run(t)
}

func (s *scenario) run(t *testing.T) {
	t.Helper()
	var batches []request
	var fixturesByBatch [][]*fixture
	for i := range s.Input {
		f := &s.Input[i]
		for len(batches) <= f.Batch {
			batches, fixturesByBatch = append(batches, newRequest()), append(fixturesByBatch, nil)
		}
		batches[f.Batch].addFixture(t, f, i)
		fixturesByBatch[f.Batch] = append(fixturesByBatch[f.Batch], f)
	}
	settings := s.Config
	if s.Gateway != nil {
		for i := range batches {
			batches[i] = batches[i].processCopy(t, startProcessor(t, s.Config))
		}
		settings = s.Gateway
	}
	p := startProcessor(t, settings)
	outputs := make([]request, len(batches))
	total, checked := 0.0, s.Total != nil
	for i, batch := range batches {
		outputs[i] = batch.processCopy(t, p)
		for j, fields := range outputs[i].listFields() {
			assertFields(t, fixturesByBatch[i][j].Expected, fields)
			cost, _ := fields[attr.Cost].(float64)
			total, checked = total+cost, checked || fixturesByBatch[i][j].Expected != nil
		}
	}
	require.True(t, checked, "the case expects nothing")
	if s.Total != nil {
		assert.InDelta(t, *s.Total, total, 1e-9, "the total cost")
	}
	gateway := startProcessor(t, settings)
	for i, batch := range batches {
		assert.Equal(t, outputs[i].listFields(), batch.processCopy(t, p).listFields(), "a resent batch")
		assert.Equal(t, outputs[i].listFields(), outputs[i].processCopy(t, gateway).listFields(), "a second pass")
	}
}

// assertFields compares actual with expected. An expected list or map is compared as JSON.
func assertFields(t *testing.T, expected, actual values) {
	t.Helper()
	for key, value := range expected {
		switch value := value.(type) {
		case nil:
			assert.NotContains(t, actual, key)
		case int:
			assert.Equal(t, int64(value), actual[key], key)
		case float64:
			assert.IsType(t, value, actual[key], key)
			assert.InDelta(t, value, actual[key], 1e-9, key)
		case string, bool:
			assert.Equal(t, value, actual[key], key)
		default:
			expectedJSON, err := json.Marshal(value)
			require.NoError(t, err)
			text, isText := actual[key].(string)
			if !isText {
				structured, err := json.Marshal(actual[key])
				require.NoError(t, err)
				text = string(structured)
			}
			assert.JSONEq(t, string(expectedJSON), text, key)
		}
	}
}
