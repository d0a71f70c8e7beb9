package redaction

import (
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
)

// BenchmarkProcessor times the whole processor under each redaction setting. The cost of redaction is
// the difference from "disabled".
func BenchmarkProcessor(b *testing.B) {
	var patterns []settings
	for i := range 50 {
		patterns = append(patterns, settings{"name": fmt.Sprint("own_", i),
			"regex": fmt.Sprintf([]string{`EMP%d-\d{6}`, `(?i)\bcase%d[ _]\w+`, `\b[A-Z]{2}%d\d{7}\b`}[i%3], i)})
	}
	recordings := ptrace.NewTraces()
	for _, run := range recording.LoadMatching("*.traces", 0) {
		run.DecodeTraces().ResourceSpans().MoveAndAppendTo(recordings.ResourceSpans())
	}
	prose, code := readGoFilesAsMessage(b, "doc/go_spec.html"),
		readGoFilesAsMessage(b, "src/net/http/server.go", "src/net/http/transport.go")
	for _, workload := range []struct {
		name   string
		traces ptrace.Traces
	}{
		{"recordings", recordings},
		{"prose", buildCall(attr.OperationChat, attr.InputMessages, prose)},
		{"code", buildCall(attr.OperationChat, attr.InputMessages, code)},
		{"result", buildCall(attr.OperationExecuteTool, attr.ToolResult, prose)},
		{"http", buildHTTPSpans()},
	} {
		for _, mode := range []struct {
			name   string
			redact settings
		}{
			{"disabled", settings{"enabled": false}},
			{"truncated", settings{}},
			{"full", settings{"capture": "full"}},
			{"headers_only", settings{"capture": "headers_only"}},
			{"50_patterns", settings{"patterns": patterns}},
		} {
			b.Run(workload.name+"/"+mode.name, func(b *testing.B) {
				p := newProcessor(b, mode.redact)
				b.SetBytes(int64(new(ptrace.ProtoMarshaler).TracesSize(workload.traces)))
				for b.Loop() {
					traces := ptrace.NewTraces()
					workload.traces.CopyTo(traces)
					require.NoError(b, p.ConsumeTraces(b.Context(), traces))
				}
			})
		}
	}
}

// readGoFilesAsMessage returns files of the Go distribution as a message.
func readGoFilesAsMessage(b *testing.B, paths ...string) string {
	b.Helper()
	var all strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(filepath.Join(findGoRoot(b), path))
		require.NoError(b, err)
		all.Write(text)
	}
	message, err := json.Marshal(all.String())
	require.NoError(b, err)
	return `[{"role":"user","parts":[{"type":"text","content":` + string(message) + `}]}]`
}

func buildHTTPSpans() ptrace.Traces {
	traces := ptrace.NewTraces()
	spans := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans()
	for i := range 1000 {
		span := spans.AppendEmpty()
		span.SetName("GET /invoices/{id}")
		for key, value := range map[string]string{
			"http.request.method": "GET", "url.scheme": "https", "url.path": fmt.Sprint("/invoices/", i*7919),
			"url.query": fmt.Sprint("view=lines&page=", i%50), "server.address": "billing.example.com",
			"client.address":      fmt.Sprint("198.51.100.", i%255),
			"session.id":          fmt.Sprintf("%032x", uint64(i)*0x9e3779b97f4a7c15),
			"user_agent.original": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.1 Safari/605.1",
		} {
			span.Attributes().PutStr(key, value)
		}
		span.Attributes().PutInt("http.response.status_code", 200)
	}
	return traces
}
