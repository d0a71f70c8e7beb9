package genaiprocessor

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/secrettest"
)

// cloneWithNewTraceIDs returns a copy of input with new trace IDs.
func cloneWithNewTraceIDs(input request) request {
	r, stamp := input.clone(), rand.Uint64()
	for _, spanOrLog := range r.listItems() {
		if !spanOrLog.IsLog {
			id := spanOrLog.Span.TraceID()
			spanOrLog.Span.SetTraceID(pcommon.TraceID(binary.BigEndian.AppendUint64(id[:8], stamp)))
		}
	}
	return r
}

// runBenchmark times the processor, excluding the copying of input.
func runBenchmark(b *testing.B, settings values, input request) {
	b.Helper()
	p := startProcessor(b, settings)
	b.SetBytes(int64(new(ptrace.ProtoMarshaler).TracesSize(input.traces) +
		new(plog.ProtoMarshaler).LogsSize(input.logs)))
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		r := cloneWithNewTraceIDs(input)
		b.StartTimer()
		_, _ = p.processTraces(b.Context(), r.traces)
		_, _ = p.processLogs(b.Context(), r.logs)
	}
}

// mergeRecordings returns the recordings that match pattern as one request, with secrets in place of their markers.
func mergeRecordings(b *testing.B, pattern string) request {
	b.Helper()
	all := newRequest()
	paths, _ := filepath.Glob(filepath.Join(recordingsDirectory, pattern))
	for i, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(b, err)
		text, _ = secrettest.InjectSecrets(text, uint64(i))
		r := decodeRecording(b, path, text)
		r.traces.ResourceSpans().MoveAndAppendTo(all.traces.ResourceSpans())
		r.logs.ResourceLogs().MoveAndAppendTo(all.logs.ResourceLogs())
	}
	return all
}

func BenchmarkTraces(b *testing.B) {
	var patterns, prices []values
	for i := range 50 {
		patterns = append(patterns, values{"name": fmt.Sprint("id_", i), "regex": fmt.Sprintf(`ACME%d-\d{6}`, i)})
		prices = append(prices, values{"model": fmt.Sprintf("tuned-%d-*", i), "input": 1, "output": 2})
	}
	settings := map[string]values{
		"default":      nil,
		"unredacted":   unredacted,
		"full":         {"redact": values{"capture": "full"}},
		"headers_only": {"redact": values{"capture": "headers_only"}},
		"50_patterns":  {"redact": values{"patterns": patterns}},
		"50_prices":    {"cost": values{"prices": prices}},
	}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		b.Run(name, func(b *testing.B) { runBenchmark(b, settings[name], mergeRecordings(b, "*.traces.json")) })
	}
}

// BenchmarkParallel measures scaling with -cpu 1,2. Its time includes copying the request.
func BenchmarkParallel(b *testing.B) {
	p, input := startProcessor(b, nil), mergeRecordings(b, "*.traces.json")
	b.SetBytes(int64(new(ptrace.ProtoMarshaler).TracesSize(input.traces)))
	b.ResetTimer()
	b.RunParallel(func(rounds *testing.PB) {
		for rounds.Next() {
			_, _ = p.processTraces(b.Context(), cloneWithNewTraceIDs(input).traces)
		}
	})
}

func BenchmarkLogs(b *testing.B) { runBenchmark(b, nil, mergeRecordings(b, "*.logs.json")) }

func BenchmarkMetrics(b *testing.B) {
	p, metrics := startProcessor(b, nil), pmetric.NewMetrics()
	scope := metrics.ResourceMetrics().AppendEmpty().ScopeMetrics().AppendEmpty()
	points := scope.Metrics().AppendEmpty().SetEmptySum().DataPoints()
	for i := range 1000 {
		putAttributes(b, points.AppendEmpty().Attributes(), values{
			"http.route": fmt.Sprint("/orders/", i), "http.request.method": "GET", "http.response.status_code": 200,
		})
	}
	b.SetBytes(int64(new(pmetric.ProtoMarshaler).MetricsSize(metrics)))
	for b.Loop() {
		_, _ = p.processMetrics(b.Context(), metrics)
	}
}

// BenchmarkGrowth checks for linear scaling by running each input at two sizes, a factor of 10 apart.
func BenchmarkGrowth(b *testing.B) {
	const sentence = "The parcel lies in a residential zone, and no flood has been recorded there since 1974. "
	shapes := []struct {
		name  string
		small int
		build func(r request, size int)
	}{
		{"flattened_attributes", 1000, func(r request, size int) {
			attributes := values{"openinference.span.kind": "LLM"}
			for i := range size / 2 {
				attributes[fmt.Sprintf("llm.input_messages.%d.message.role", i)] = "user"
				attributes[fmt.Sprintf("llm.input_messages.%d.message.content", i)] = sentence
			}
			r.addFixture(b, &fixture{}, 0)
			require.NoError(b, r.listItems()[0].Attributes.FromRaw(attributes))
		}},
		{"result_bytes", 2_000_000, func(r request, size int) {
			result := `{"status":200,"body":"` + strings.Repeat(sentence, size/len(sentence)) + `"}`
			r.addFixture(b, &fixture{Attributes: values{"openinference.span.kind": "TOOL", "output.value": result}}, 0)
		}},
		{"prompt_bytes", 2_000_000, func(r request, size int) {
			turn := `{"role":"user","content":"` + strings.Repeat(sentence, 20) + `"},`
			prompt := `{"messages":[` + strings.Repeat(turn, size/len(turn)) + `{}]}`
			r.addFixture(b, &fixture{Attributes: values{"openinference.span.kind": "LLM", "input.value": prompt}}, 0)
		}},
		{"calls_in_a_trace", 2000, func(r request, size int) {
			for i := range size {
				attributes := []values{newChatAttributes("claude-sonnet-4-5"), {attr.ToolName: "find"}}[i%2]
				r.addFixture(b, &fixture{Millis: []int64{int64(i), int64(i) + 1}, Attributes: attributes}, i)
			}
		}},
	}
	for _, shape := range shapes {
		for _, size := range []int{shape.small, 10 * shape.small} {
			b.Run(fmt.Sprintf("%s=%d", shape.name, size), func(b *testing.B) {
				r := newRequest()
				shape.build(r, size)
				runBenchmark(b, nil, r)
			})
		}
	}
}

func BenchmarkStart(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		startProcessor(b, nil)
	}
}
