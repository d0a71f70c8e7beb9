package cli

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

var (
	benchmarkCalls     = flag.Int("calls", 100_000, "tool calls in the benchmark's directory")
	benchmarkParts     = flag.Bool("parts", false, "give each tool call a second span, in a later batch")
	benchmarkDirectory = flag.String("directory", "",
		"a new directory to leave the benchmark's runs in, to time other programs on")
)

// BenchmarkCommands times each command on runs of eight tool calls and two model calls.
func BenchmarkCommands(b *testing.B) {
	directory := *benchmarkDirectory
	if directory == "" {
		directory = b.TempDir()
	}
	runExporter(b, directory, func(spans, _ func(...spantest.Item)) {
		source := rand.New(rand.NewPCG(1, 1))
		for trace := range uint64(*benchmarkCalls / 8) {
			items := generateRun(trace+1, source)
			spans(items...)
			if *benchmarkParts {
				for i, item := range items[2:] {
					items[2+i] = item.SetParent(item.SpanID).AddAttributes(attributeMap{attr.Duplicate: true})
					items[2+i].SpanID += 100
				}
				spans(items[2:]...)
			}
		}
	})
	const run = "9e3779b97f4a"
	for _, command := range []string{"list", "stats", "search absent", "show " + run, "report -o -", "export " + run} {
		args := strings.Fields(command)
		b.Run(args[0], func(b *testing.B) {
			for b.Loop() {
				if args[0] == "export" {
					args = append(args[:2], "-o", filepath.Join(b.TempDir(), "export"))
				}
				runCommand(b, directory, args...)
			}
		})
	}
}

func generateRun(trace uint64, source *rand.Rand) []spantest.Item {
	items := []spantest.Item{
		addCost(spantest.NewChatCall(9, "sonnet", source.IntN(9000), source.IntN(900)), source.Float64()/10,
			"tool_use").SetTraceID(trace),
		addCost(spantest.NewChatCall(10, "haiku", source.IntN(9000), source.IntN(900)), source.Float64()/100,
			"end_turn").SetTraceID(trace),
	}
	for id := range uint64(8) {
		start := time.Duration(id) * time.Second
		call := spantest.NewToolCall(id+1, fmt.Sprint("crm__tool_", source.IntN(20))).SetTraceID(trace).
			SetTimeRange(start, start+time.Duration(source.ExpFloat64()*float64(300*time.Millisecond))).
			AddAttributes(attributeMap{
				attr.ToolServer: "crm", attr.ToolCallID: fmt.Sprintf("call_%x", source.Uint64()),
				attr.ToolArguments: fmt.Sprintf(`{"query":"parcel %d","limit":20}`, source.IntN(99_999)),
				attr.ToolResult: `{"hits":[` +
					strings.Repeat(`{"id":"PR-10482","note":"Flood zone: none recorded."},`, source.IntN(10)) + `{}]}`,
			})
		if source.IntN(20) == 0 {
			call = markFailed(call, "connection refused")
		}
		items = append(items, call)
	}
	for i, item := range items {
		offset := time.Duration(trace*20) * time.Second
		items[i] = item.SetTimeRange(item.Start+offset, item.End+offset)
	}
	return items
}
