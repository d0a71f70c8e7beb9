package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json/v2"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/walk"
)

type workload struct {
	name, signal  string
	buildRequests func() []*request
}

var workloads = []workload{
	{"agents", "traces", buildAgentsRequests},
	{"sessions", "traces", buildSessionsRequests},
	{"large", "traces", buildLargeRequests},
	{"plain", "traces", buildPlainRequests},
	{"logs", "logs", buildLogsRequests},
}

// request is an encoded export request whose trace IDs start with traceIDPrefix, which renderBody replaces.
type request struct {
	body      []byte
	itemCount int
}

var traceIDPrefix = [8]byte([]byte("\xf5stamp!\xf5"))

// recordNumber is in most prompts and payloads. renderBody replaces it too, so that no round repeats another's text.
const recordNumber = "10482"

// renderBody returns the body with the given trace ID prefix and record number.
func (r *request) renderBody(prefix, number []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(r.body, traceIDPrefix[:], prefix), []byte(recordNumber), number)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encodeTraces(traces ptrace.Traces) *request {
	for _, span := range walk.ListSpans(traces) {
		id := span.TraceID()
		span.SetTraceID(pcommon.TraceID(append(traceIDPrefix[:], id[:8]...)))
	}
	return &request{must(new(ptrace.ProtoMarshaler).MarshalTraces(traces)), traces.SpanCount()}
}

// buildAgentsRequests returns the recorded runs, nine to a request, each with secrets of its own.
func buildAgentsRequests() (requests []*request) {
	const runsPerRequest = 9
	batch := ptrace.NewTraces()
	for i, r := range recording.LoadMatching("*.traces", 0) {
		recording.LoadMatching(r.Name,
			uint64(i+1))[0].DecodeTraces().ResourceSpans().MoveAndAppendTo(batch.ResourceSpans())
		if i%runsPerRequest == runsPerRequest-1 {
			requests, batch = append(requests, encodeTraces(batch)), ptrace.NewTraces()
		}
	}
	return requests
}

func buildLogsRequests() []*request {
	batch := plog.NewLogs()
	for seed := range uint64(5) {
		for _, r := range recording.LoadMatching("*.logs", seed+1) {
			r.DecodeLogs().ResourceLogs().MoveAndAppendTo(batch.ResourceLogs())
		}
	}
	return []*request{{must(new(plog.ProtoMarshaler).MarshalLogs(batch)), batch.LogRecordCount()}}
}

// spanBuilder makes the spans of a synthetic request.
type spanBuilder struct {
	traces ptrace.Traces
	spans  ptrace.SpanSlice
	random *rand.Rand
}

func newSpanBuilder(seed uint64) *spanBuilder {
	traces := ptrace.NewTraces()
	return &spanBuilder{
		traces, traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans(), rand.New(rand.NewPCG(seed, 0)),
	}
}

func (b *spanBuilder) addSpan(name string, texts map[string]string, numbers map[string]int) {
	span := b.spans.AppendEmpty()
	span.SetName(name)
	span.SetTraceID(pcommon.TraceID(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, b.random.Uint64()),
		1)))
	span.SetSpanID(pcommon.SpanID(binary.BigEndian.AppendUint64(nil, b.random.Uint64())))
	for key, text := range texts {
		span.Attributes().PutStr(key, text)
	}
	for key, number := range numbers {
		span.Attributes().PutInt(key, int64(number))
	}
}

// buildLargeRequests returns 250 kB web pages and conversations of 120 messages, whose prose is from the license.
func buildLargeRequests() (requests []*request) {
	prose := strings.Join(strings.Fields(string(must(os.ReadFile(repo.ResolvePath("LICENSE"))))), " ")
	for seed := range uint64(4) {
		b := newSpanBuilder(seed)
		pickPassage := func(size int) string { return prose[b.random.IntN(len(prose)-size):][:size] }
		var page strings.Builder
		for page.Len() < 250_000 {
			fmt.Fprintf(&page, "<section id=\"s%d\"><a href=\"/terms/%s\">terms</a> %s</section>\n", b.random.Uint32(),
				recordNumber, pickPassage(900))
		}
		b.addSpan("execute_tool fetch", map[string]string{
			attr.Operation: attr.OperationExecuteTool, attr.ToolName: "fetch",
			attr.ToolResult: fmt.Sprintf(`{"status":200,"body":%q}`, &page),
		}, nil)
		for range 2 {
			messages := make([]string, 120)
			for i := range messages {
				text := fmt.Sprint(recordNumber, " ", pickPassage(2000),
					strings.Repeat(" Ask ana.lima@postbox-harbor.net.", i%20/19))
				messages[i] = fmt.Sprintf(`{"role":%q,"parts":[{"type":"text","content":%s}]}`,
					[]string{"user", "assistant"}[i%2], must(json.Marshal(text)))
			}
			b.addSpan("chat gpt-5", map[string]string{
				attr.Operation: attr.OperationChat, attr.Provider: "openai", attr.RequestModel: "gpt-5",
				attr.InputMessages: "[" + strings.Join(messages, ",") + "]",
			}, map[string]int{attr.InputTokens: 60000, attr.OutputTokens: 400})
		}
		requests = append(requests, encodeTraces(b.traces))
	}
	return requests
}

// buildPlainRequests returns HTTP and database spans, with nothing to normalize or redact.
func buildPlainRequests() (requests []*request) {
	for seed := range uint64(4) {
		b := newSpanBuilder(seed)
		for range 500 {
			b.addSpan("POST /carts/{id}/items", map[string]string{
				"http.request.method": "POST", "http.route": "/carts/{id}/items", "url.scheme": "https",
				"server.address":      "store.example.com",
				"url.path":            fmt.Sprintf("/carts/%d/items", b.random.Uint32()),
				"url.query":           fmt.Sprint("currency=EUR&offset=", b.random.IntN(90)),
				"client.address":      fmt.Sprint("198.51.100.", b.random.IntN(255)),
				"session.id":          fmt.Sprintf("%016x%016x", b.random.Uint64(), b.random.Uint64()),
				"user_agent.original": "Mozilla/5.0 (Macintosh; Intel Mac OS X 14.6; rv:140.0) Firefox/140.0",
			}, map[string]int{"server.port": 443, "http.response.status_code": 201})
			b.addSpan("UPDATE carts", map[string]string{
				"db.system.name": "mysql", "db.namespace": "store", "db.operation.name": "UPDATE",
				"server.address": "mysql.internal",
				"db.query.text": "UPDATE carts SET item_count = item_count + ? " +
					"WHERE id = ? AND checked_out_at IS NULL",
			}, map[string]int{"server.port": 3306})
		}
		requests = append(requests, encodeTraces(b.traces))
	}
	return requests
}
