package ingest

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/ingest/formats"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/logline"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

const (
	linesPerBatch = 1000
	bytesPerBatch = 4 << 20

	reasonInvalidJSON = "invalid or truncated JSON"
)

// fileImport is the state of one file's import.
type fileImport struct {
	*Importer
	Result
	name string
	// modifiedAt is the base time for lines that have no timestamp. It is the same on every import.
	modifiedAt time.Time
	// untimedDuration is the total duration of those lines' calls so far.
	untimedDuration time.Duration
	// defaultRunID is the run ID for lines that have none.
	defaultRunID string
	// prefixDigest hashes the items read so far, so it is unaffected by copying the file or appending to it.
	prefixDigest *xxhash.Digest

	lines     []line
	lineBytes int
	// pending collects the spans and log records of formats that have one per item.
	pending      *formats.Document
	pendingCount int
}

// line is an item that is not OTLP, and the digest of the file up to its end.
type line struct {
	item
	digest uint64
}

func (f *fileImport) addItem(ctx context.Context, next item) error {
	_, _ = f.prefixDigest.WriteString(next.text) // A digest's writes do not fail.
	switch {
	case next.errorLine > 0:
		f.skipLine(next.line, fmt.Sprintf("%s at line %d", reasonInvalidJSON, next.errorLine))
		return nil
	case strings.ContainsRune(next.text, 0):
		f.skipLine(next.line, "not text; save it as JSON in UTF-8, either plain or with gzip")
		return nil
	case !utf8.ValidString(next.text):
		f.skipLine(next.line, "not UTF-8; convert the file, as with `iconv -f windows-1252 -t utf-8`")
		return nil
	}
	switch document, err := formats.Decode(rawjson.Value(next.text)); {
	case document != nil && !rawjson.Value(next.text).IsValid():
		f.skipLine(next.line, reasonInvalidJSON)
	case err != nil:
		f.skipLine(next.line, fmt.Sprintf("not valid %s: %v", document.Format, err))
	case document != nil:
		return f.addDocument(ctx, next.line, document)
	case isTruncatedJSON(next.text):
		f.skipLine(next.line, reasonInvalidJSON)
	case isRunRecord(next.text):
		f.skipLine(next.line, "already a run record; read its directory with --dir, or copy its files into this one")
	default:
		f.lines, f.lineBytes = append(f.lines, line{next, f.prefixDigest.Sum64()}), f.lineBytes+len(next.text)
		if len(f.lines) >= linesPerBatch || f.lineBytes >= bytesPerBatch {
			return f.flushLines(ctx)
		}
	}
	return nil
}

func (f *fileImport) addDocument(ctx context.Context, line int, document *formats.Document) error {
	if document.HasMetrics && document.Traces.SpanCount()+document.Logs.LogRecordCount() == 0 {
		f.skipLine(line, "metrics are not imported")
		return nil
	}
	if f.pendingCount++; f.pending == nil {
		f.pending = document
	} else {
		document.Traces.ResourceSpans().MoveAndAppendTo(f.pending.Traces.ResourceSpans())
		document.Logs.ResourceLogs().MoveAndAppendTo(f.pending.Logs.ResourceLogs())
	}
	if document.IsSingleItem && f.pendingCount < linesPerBatch {
		return nil
	}
	return f.flushDocuments(ctx)
}

func (f *fileImport) flushDocuments(ctx context.Context) error {
	document := f.pending
	if f.pending, f.pendingCount = nil, 0; document == nil {
		return nil
	}
	if err := f.addTraces(ctx, document.Traces); err != nil {
		return err
	}
	return f.addLogs(ctx, document.Logs, nil)
}

func (f *fileImport) addTraces(ctx context.Context, traces ptrace.Traces) error {
	if err := f.tracesIn.ConsumeTraces(ctx, traces); err != nil {
		return err
	}
	for _, resource := range traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				if _, isRecognized := span.Attributes().Get(attr.Dialect); isRecognized {
					f.Spans++
					f.importedCount.Add(1)
				}
			}
		}
	}
	return f.tracesOut.ConsumeTraces(ctx, traces)
}

// flushLines sends the lines that are not OTLP as a file receiver would: each as a record's body.
func (f *fileImport) flushLines(ctx context.Context) error {
	logs := plog.NewLogs()
	records := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	for _, line := range f.lines {
		record := records.AppendEmpty()
		record.Body().SetStr(line.text)
		observedAt := cmp.Or(line.writtenAt, f.modifiedAt).Add(time.Duration(line.line))
		record.SetObservedTimestamp(pcommon.NewTimestampFromTime(observedAt))
	}
	lines := f.lines
	f.lines, f.lineBytes = nil, 0
	return f.addLogs(ctx, logs, lines)
}

// addLogs takes a request or, with the lines that its records were made from, a batch of lines.
func (f *fileImport) addLogs(ctx context.Context, logs plog.Logs, lines []line) error {
	if err := f.logsIn.ConsumeLogs(ctx, logs); err != nil {
		return err
	}
	var fields call.Call
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for i, record := range scope.LogRecords().All() {
				if fields.ReadLog(record); fields.Dialect != "" {
					f.Records++
					f.importedCount.Add(1)
					digest := f.prefixDigest.Sum64()
					if lines != nil {
						digest = lines[i].digest
						f.checkTimestamp(lines[i].item)
						f.assignSyntheticTime(record, &fields, lines[i])
					}
					f.assignDefaultRun(record, &fields, digest)
				} else if lines != nil {
					f.skipLine(lines[i].line, "not a trace export, a call record or a tool event")
				}
			}
		}
	}
	return f.logsOut.ConsumeLogs(ctx, logs)
}

// checkTimestamp adds a warning if the ts member of a line is invalid or ambiguous.
func (f *fileImport) checkTimestamp(line item) {
	value := rawjson.Value(line.text).Get("ts")
	if !value.Exists() {
		return
	}
	if _, hasZone, ok := logline.ParseTime(value.Text()); !ok {
		f.warnAboutLine(line.line, "ts is neither a Unix time nor ISO 8601, so the file's modification time is used")
	} else if !hasZone {
		f.warnAboutLine(line.line, "ts has no time zone, so it is read as local time; set TZ to use another zone")
	}
}

// assignSyntheticTime gives consecutive time ranges to lines that have no timestamp. Those times can differ between
// imports, so each line is identified by digest instead.
func (f *fileImport) assignSyntheticTime(record plog.LogRecord, fields *call.Call, source line) {
	if record.Timestamp() != 0 {
		return
	}
	record.Attributes().PutStr(attr.LogRecordUID, strconv.FormatUint(source.digest, 16))
	if source.writtenAt.IsZero() {
		f.untimedDuration += fields.GetDuration()
		record.SetObservedTimestamp(record.ObservedTimestamp() + pcommon.Timestamp(f.untimedDuration))
	}
}

// assignDefaultRun groups a file's records that have no run ID into one run. The ID is the digest at the first such
// record, so it differs between files of the same name, and does not change when a file grows.
func (f *fileImport) assignDefaultRun(record plog.LogRecord, fields *call.Call, digest uint64) {
	if !fields.TraceID.IsEmpty() || fields.RunID != "" || fields.ConversationID != "" {
		return
	}
	if f.defaultRunID == "" {
		f.defaultRunID = fmt.Sprintf("%012x-%s", digest>>16, f.name)
	}
	record.Attributes().PutStr(attr.ConversationID, f.defaultRunID)
}
