package runreader

import (
	"strings"
	"unique"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// A coding agent can send a call as a log record with no trace ID, and later as a span. The log record is then stored
// in its conversation's run, and the span's record repeats it. This file assigns the log record to the span's trace.

// maxLogLines is the number of indexed lines that a later Refresh can move. It exceeds the number of calls among which
// the exporter matches a span to a log record.
const maxLogLines = 100_000

// readLinks finds the links in the unindexed part of a steps file before any line is indexed, so that the first
// Refresh needs to move none.
func (x *Index) readLinks(file *recordFile, changed map[*runEntry]struct{}) error {
	const marker = `"repeats":"` + runrecord.LogIDPrefix
	return scanChunks(file, func(chunk string) {
		if !strings.Contains(chunk, runrecord.LogIDPrefix) {
			return
		}
		for line := range strings.Lines(chunk) {
			if strings.Contains(line, marker) {
				value := trimLine(line)
				x.addLink(value.Get("repeats").Text(), value.Get("trace_id").Text(), changed)
			}
		}
	})
}

func (x *Index) addLink(repeatedID, traceID string, changed map[*runEntry]struct{}) {
	if traceID != "" && strings.HasPrefix(repeatedID, runrecord.LogIDPrefix) {
		x.moveLogLine(runrecord.ComputeRecordKey("", repeatedID), traceID, changed)
	}
}

// logLine is where a log record with no trace ID is stored.
type logLine struct {
	runID  string
	extent extent
}

// resolveLinkedRun returns the run that line belongs to, given the one that it names.
func (x *Index) resolveLinkedRun(line rawjson.Value, runID string, location extent) string {
	if !strings.Contains(string(line), `":"`+runrecord.LogIDPrefix) {
		return runID
	}
	var id, traceID string
	for name, value := range line.Members() {
		switch name {
		case "id":
			id = value.Text()
		case "trace_id":
			traceID = value.Text()
		}
	}
	if traceID != "" || !strings.HasPrefix(id, runrecord.LogIDPrefix) {
		return runID
	}
	key := runrecord.ComputeRecordKey("", id)
	if linkedTraceID, isLinked := x.tracesByLogID[key]; isLinked {
		return linkedTraceID
	}
	if !x.logLines.Contains(key) {
		x.logLines.Add(key, logLine{unique.Make(runID).Value(), location})
	}
	return runID
}

func (x *Index) moveLogLine(key uint64, traceID string, changed map[*runEntry]struct{}) {
	if _, isLinked := x.tracesByLogID[key]; isLinked {
		return
	}
	x.tracesByLogID[key] = unique.Make(traceID).Value()
	line, isIndexed := x.logLines.Peek(key)
	if !isIndexed {
		return
	}
	x.logLines.Remove(key)
	// The line stays in the extents of its first run, where readers skip it.
	if from := x.runs[line.runID]; from != nil {
		changed[from] = struct{}{}
		if from.lineCount--; from.lineCount == 0 {
			delete(x.runs, line.runID)
		}
	}
	if x.includesRun(traceID) {
		to := x.getOrAddRun(traceID)
		changed[to], x.runsByLogID[key] = struct{}{}, to
		to.addLine(line.extent.file, line.extent.offset, line.extent.length)
	}
}

// assignLinkedTrace gives a log record the trace of the span that repeats it, if any.
func (x *Index) assignLinkedTrace(r *runrecord.Record) {
	if r.TraceID == "" {
		x.mu.RLock()
		defer x.mu.RUnlock()
		r.TraceID = x.tracesByLogID[r.ComputeKey()]
	}
}
