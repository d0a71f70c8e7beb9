package runreader

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// chunkBytes is the size of a read, and the length at which an extent stops growing.
const chunkBytes = 256 << 10

func (x *Index) indexAppendedLines(sessions []runrecord.Session, changed map[*runEntry]struct{}) error {
	var (
		grown       []*recordFile
		done, total int64
	)
	for _, session := range sessions {
		for _, file := range *x.sessions[session.ID] {
			if size := runrecord.GetFileSize(file.path); size != file.size {
				grown, file.size, total = append(grown, file), size, total+size-file.indexedBytes
			}
		}
	}
	var errs []error
	for _, file := range grown {
		if !file.isCalls {
			errs = append(errs, x.readLinks(file, changed))
		}
	}
	for _, file := range grown {
		errs = append(errs, scanChunks(file, func(chunk string) {
			x.indexChunk(file, chunk, changed)
			if done += int64(len(chunk)); x.Progress != nil {
				x.Progress(done, total)
			}
		}))
	}
	return errors.Join(errs...)
}

// scanChunks calls visit with sequences of lines, from file.indexedBytes to file.size.
func scanChunks(file *recordFile, visit func(chunk string)) error {
	opened, err := os.Open(file.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // Retention has just deleted it.
	} else if err != nil {
		return err
	}
	defer opened.Close()
	length := file.size - file.indexedBytes
	scanner := bufio.NewScanner(io.NewSectionReader(opened, file.indexedBytes, length))
	scanner.Buffer(make([]byte, min(chunkBytes, max(length, 0)+1)), runrecord.MaxLineBytes)
	scanner.Split(scanCompleteLines)
	for scanner.Scan() {
		visit(scanner.Text())
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%s has a line of more than %d MiB, so it is not a session file", file.path,
			runrecord.MaxLineBytes>>20)
	}
	return scanner.Err()
}

// scanCompleteLines is a bufio.SplitFunc that returns all buffered lines. A last line without a newline is returned
// only if it is valid JSON; otherwise it is being written, or was truncated by a crash.
func scanCompleteLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.LastIndexByte(data, '\n') + 1
	if atEOF && trimLine(string(data[end:])).IsValid() {
		end = len(data)
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

func trimLine(line string) rawjson.Value {
	return rawjson.Value(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")))
}

func (x *Index) indexChunk(file *recordFile, chunk string, changed map[*runEntry]struct{}) {
	var entry *runEntry
	hasLogIDs := strings.Contains(chunk, runrecord.LogIDPrefix)
	for line := range strings.Lines(chunk) {
		offset, value := file.indexedBytes, trimLine(line)
		file.indexedBytes += int64(len(line))
		if !value.IsObject() {
			if value != "" {
				x.addInvalidLine(file, offset)
			}
			continue
		}
		id := cmp.Or(readRunID(value), file.session.ID)
		if hasLogIDs {
			id = x.resolveLinkedRun(value, id, extent{file, offset, int64(len(line))})
		}
		if entry == nil || entry.id != id || entry.lineCount == 0 {
			if !x.includesRun(id) {
				continue
			}
			entry = x.getOrAddRun(id)
			changed[entry] = struct{}{}
		}
		if !hasLogIDs || !x.isStoredInOtherRun(value, entry) {
			entry.addLine(file, offset, int64(len(line)))
		}
	}
}

// readRunID is [runrecord.Record.GetRunID] for an undecoded line.
func readRunID(line rawjson.Value) string {
	var conversationID, sessionID string
	for name, value := range line.Members() {
		switch name {
		case "trace_id":
			if id := value.Text(); id != "" {
				return id
			}
		case "conversation_id":
			conversationID = value.Text()
		case "session_id":
			sessionID = value.Text()
		}
	}
	return cmp.Or(conversationID, sessionID)
}

func (x *Index) getOrAddRun(id string) *runEntry {
	entry := x.runs[id]
	if entry == nil {
		entry = &runEntry{id: strings.Clone(id), sequence: x.nextSequence}
		x.runs[entry.id] = entry
		x.nextSequence++
	}
	return entry
}

// isStoredInOtherRun reports whether line is a redelivered log record whose first copy is in another run. That happens
// when only one of the copies was matched to its span.
func (x *Index) isStoredInOtherRun(line rawjson.Value, entry *runEntry) bool {
	if !strings.Contains(string(line), `id":"`+runrecord.LogIDPrefix) {
		return false
	}
	id := line.Get("id").Text()
	if !strings.HasPrefix(id, runrecord.LogIDPrefix) {
		return false
	}
	key := runrecord.ComputeRecordKey("", id)
	if x.runsByLogID[key] == nil {
		x.runsByLogID[key] = entry
	}
	return x.runsByLogID[key] != entry
}

func (e *runEntry) addLine(file *recordFile, offset, length int64) {
	e.lineCount++
	if count := len(e.extents); count > 0 {
		if last := &e.extents[count-1]; last.file == file && last.offset+last.length == offset &&
			last.length < chunkBytes {
			last.length += length
			return
		}
	}
	e.extents = append(e.extents, extent{file, offset, length})
}
