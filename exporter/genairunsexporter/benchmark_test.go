package genairunsexporter

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

const callsPerBatch = 512

// runExportBenchmark sends batches of tool calls to an exporter with default settings.
// With -cpu 1, calls/s is a lower bound on calls per CPU second.
func runExportBenchmark(b *testing.B, prepare func(*exporterFixture, []spantest.Item) func(iteration int) error) {
	b.Helper()
	for _, resultBytes := range []int{300, 3000, 30_000} {
		b.Run(fmt.Sprintf("result=%d", resultBytes), func(b *testing.B) {
			items := make([]spantest.Item, callsPerBatch)
			for i := range items {
				items[i] = spantest.NewToolCall(uint64(i+1), "crm__search").SetTraceID(uint64(i/8 + 1)).
					AddAttributes(attributeMap{
						attr.ToolServer: "crm", attr.ToolCallID: fmt.Sprint("call_", i),
						attr.ToolArguments: `{"query": "parcel 10482", "limit": 20, "url": ` +
							`"https://crm.example.com/v1/search"}`,
						attr.ToolResult: `{"hits": [` +
							strings.Repeat(`{"id": "PR-10482", "note": "Flood zone: none recorded."}, `,
								resultBytes/60) +
							`{}]}`,
					})
			}
			send := prepare(startExporter(b, b.TempDir(), func(c *Config) {
				c.Fsync, c.Retention.MaxMegabytes = true, 1024
			}), items)
			b.ReportAllocs()
			for iteration := 0; b.Loop(); iteration++ {
				require.NoError(b, send(iteration))
			}
			b.ReportMetric(float64(b.N*callsPerBatch)/b.Elapsed().Seconds(), "calls/s")
		})
	}
}

func BenchmarkTraces(b *testing.B) {
	runExportBenchmark(b, func(r *exporterFixture, items []spantest.Item) func(int) error {
		traces := spantest.BuildTraces(items...)
		return func(iteration int) error {
			for i, span := range traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans().All() {
				span.SetTraceID(pcommon.TraceID{
					1, byte(i / 8), byte(iteration), byte(iteration >> 8), byte(iteration >> 16),
				})
			}
			return r.traces.ConsumeTraces(b.Context(), traces)
		}
	})
}

func BenchmarkLogs(b *testing.B) {
	runExportBenchmark(b, func(r *exporterFixture, items []spantest.Item) func(int) error {
		logs := spantest.BuildLogs(items...)
		return func(iteration int) error {
			for _, record := range logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().All() {
				timestamp := spantest.Epoch.Add(time.Duration(iteration) * time.Second)
				record.SetTimestamp(pcommon.NewTimestampFromTime(timestamp))
			}
			return r.logs.ConsumeLogs(b.Context(), logs)
		}
	})
}
