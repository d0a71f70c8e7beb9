package genaiprocessor

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor/processortest"
	"go.yaml.in/yaml/v3"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/metadata"
)

// values is YAML or attributes as plain Go data, the form that confmap and pdata take.
type values = map[string]any

// fixture is the YAML form of a span, or of a log record if Log is true.
type fixture struct {
	Log          bool   `yaml:"log"`
	Batch        int    `yaml:"batch"`
	Scope        string `yaml:"scope"`
	ScopeVersion string `yaml:"scope_version"`
	Name         string `yaml:"name"`
	Trace        uint64 `yaml:"trace"`
	ID           uint64 `yaml:"id"`
	Parent       uint64 `yaml:"parent"`
	Kind         int32  `yaml:"kind"`
	// Millis is the start and the end. It defaults to [0, 250].
	Millis     []int64 `yaml:"millis"`
	Error      string  `yaml:"error"`
	Body       any     `yaml:"body"`
	Attributes values  `yaml:"attributes"`
	Events     []struct {
		Name       string `yaml:"name"`
		Attributes values `yaml:"attributes"`
	} `yaml:"events"`
	// Expected holds attributes, $name, $failed, $trace and $time. Null means absent.
	Expected values `yaml:"expected"`
}

var epoch = time.Date(2026, time.December, 15, 12, 0, 0, 0, time.UTC)

func readYAML[T any](tb testing.TB, path string) (decoded T) {
	tb.Helper()
	text, err := os.ReadFile(path)
	require.NoError(tb, err)
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	require.NoError(tb, decoder.Decode(&decoded), path)
	return decoded
}

func loadConfig(settings values) (*Config, error) {
	config := createDefaultConfig().(*Config)
	if err := confmap.NewFromStringMap(settings).Unmarshal(config); err != nil {
		return nil, err
	}
	return config, confmap.Validate(config)
}

func startProcessor(tb testing.TB, settings values) *genAIProcessor {
	tb.Helper()
	config, err := loadConfig(settings)
	require.NoError(tb, err)
	p, err := newProcessor(processortest.NewNopSettings(metadata.Type), config)
	require.NoError(tb, err)
	return p
}

// request holds the spans and log records of one batch.
type request struct {
	traces ptrace.Traces
	logs   plog.Logs
}

func newRequest() request { return request{ptrace.NewTraces(), plog.NewLogs()} }

func (r request) clone() request {
	clone := newRequest()
	r.traces.CopyTo(clone.traces)
	r.logs.CopyTo(clone.logs)
	return clone
}

// processCopy passes a copy of r through p and returns it.
func (r request) processCopy(tb testing.TB, p *genAIProcessor) request {
	tb.Helper()
	out := r.clone()
	_, err := p.processTraces(tb.Context(), out.traces)
	require.NoError(tb, err)
	_, err = p.processLogs(tb.Context(), out.logs)
	require.NoError(tb, err)
	return out
}

// listItems returns the spans followed by the log records.
func (r request) listItems() (items []item.SpanOrLog) {
	for _, resource := range r.traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				items = append(items, item.WrapSpan(scope.Scope().Name(), span))
			}
		}
	}
	for _, resource := range r.logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				items = append(items, item.WrapLogRecord(scope.Scope().Name(), record))
			}
		}
	}
	return items
}

func (r request) newSpan(scopeName string) ptrace.Span {
	scope := r.traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty()
	scope.Scope().SetName(scopeName)
	return scope.Spans().AppendEmpty()
}

func (r request) newRecord(scopeName string) plog.LogRecord {
	scope := r.logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty()
	scope.Scope().SetName(scopeName)
	return scope.LogRecords().AppendEmpty()
}

// addFixture appends f. Its span ID defaults to one derived from index.
func (r request) addFixture(tb testing.TB, f *fixture, index int) {
	tb.Helper()
	if f.Millis == nil {
		f.Millis = []int64{0, 250}
	}
	getTimestamp := func(i int) pcommon.Timestamp {
		return pcommon.NewTimestampFromTime(epoch.Add(time.Duration(f.Millis[i]) * time.Millisecond))
	}
	if f.Log {
		record := r.newRecord(f.Scope)
		record.SetEventName(f.Name)
		record.SetObservedTimestamp(getTimestamp(1))
		require.NoError(tb, record.Body().FromRaw(f.Body))
		putAttributes(tb, record.Attributes(), f.Attributes)
		return
	}
	span := r.newSpan(f.Scope)
	resources := r.traces.ResourceSpans()
	resources.At(resources.Len() - 1).ScopeSpans().At(0).Scope().SetVersion(f.ScopeVersion)
	span.SetName(f.Name)
	span.SetKind(ptrace.SpanKind(f.Kind))
	span.SetTraceID(pcommon.TraceID(binary.BigEndian.AppendUint64(make([]byte, 8), cmp.Or(f.Trace, 1))))
	span.SetSpanID(pcommon.SpanID(binary.BigEndian.AppendUint64(nil, cmp.Or(f.ID, uint64(index)+1000))))
	span.SetParentSpanID(pcommon.SpanID(binary.BigEndian.AppendUint64(nil, f.Parent)))
	span.SetStartTimestamp(getTimestamp(0))
	span.SetEndTimestamp(getTimestamp(1))
	if f.Error != "" {
		span.Status().SetCode(ptrace.StatusCodeError)
		span.Status().SetMessage(f.Error)
	}
	putAttributes(tb, span.Attributes(), f.Attributes)
	for _, e := range f.Events {
		event := span.Events().AppendEmpty()
		event.SetName(e.Name)
		putAttributes(tb, event.Attributes(), e.Attributes)
	}
}

func putAttributes(tb testing.TB, attributes pcommon.Map, from values) {
	tb.Helper()
	for _, key := range slices.Sorted(maps.Keys(from)) {
		require.NoError(tb, attributes.PutEmpty(key).FromRaw(from[key]))
	}
}

// readFields returns spanOrLog in the form of [fixture.Expected].
func readFields(spanOrLog item.SpanOrLog) values {
	fields := spanOrLog.Attributes.AsRaw()
	if spanOrLog.IsLog {
		fields["$body"] = spanOrLog.Record.Body().AsRaw()
		fields["$trace"] = spanOrLog.Record.TraceID().String()
		fields["$time"] = spanOrLog.Record.Timestamp().AsTime().Format(time.RFC3339Nano)
		return fields
	}
	fields["$name"] = spanOrLog.Span.Name()
	fields["$failed"] = spanOrLog.Span.Status().Code() == ptrace.StatusCodeError
	for _, event := range spanOrLog.Span.Events().All() {
		for key, value := range event.Attributes().All() {
			fields["$event/"+event.Name()+"/"+key] = value.AsRaw()
		}
	}
	return fields
}

func (r request) listFields() (fields []values) {
	for _, spanOrLog := range r.listItems() {
		fields = append(fields, readFields(spanOrLog))
	}
	return fields
}
