package runreader

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"runtime"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	maxRunsPerTask = 128
	maxWorkers     = 8
	maxOpenFiles   = 16
)

// Source reads the lines of one run. It is valid only during the call that receives it.
type Source struct {
	RunID string

	index      *Index
	extents    []extent
	openFiles  map[*recordFile]*os.File
	buffer     []byte
	lineBuffer bytes.Buffer
}

// MapRuns calls process for each of ids, on several goroutines, and yields the results in the order of ids.
func MapRuns[T any](index *Index, ids []string, process func(*Source) (T, error)) iter.Seq2[T, error] {
	type task struct {
		results []T
		errs    []error
		done    chan struct{}
	}
	workerCount := min(runtime.GOMAXPROCS(0), maxWorkers)
	runTask := func(t *task, ids []string) {
		defer close(t.done)
		source := &Source{index: index, openFiles: map[*recordFile]*os.File{}}
		defer source.closeFiles()
		for _, id := range ids {
			source.selectRun(id)
			result, err := process(source)
			t.results, t.errs = append(t.results, result), append(t.errs, err)
		}
	}
	return func(yield func(T, error) bool) {
		var queue []*task
		defer func() {
			for _, t := range queue {
				<-t.done
			}
		}()
		runsPerTask := min(len(ids)/(16*workerCount)+1, maxRunsPerTask)
		for started, finished := 0, 0; finished < len(ids); queue = queue[1:] {
			for ; len(queue) <= workerCount && started < len(ids); started += runsPerTask {
				t := &task{done: make(chan struct{})}
				queue = append(queue, t)
				go runTask(t, ids[started:min(started+runsPerTask, len(ids))])
			}
			<-queue[0].done
			for i, result := range queue[0].results {
				if !yield(result, queue[0].errs[i]) {
					return
				}
			}
			if finished += len(queue[0].results); index.Progress != nil {
				index.Progress(int64(finished), int64(len(ids)))
			}
		}
	}
}

// LoadRun returns the records of the run with id, which are none if it does not exist.
func (x *Index) LoadRun(id string) (records []*runrecord.Record, err error) {
	for records, err = range MapRuns(x, []string{id}, (*Source).LoadRecords) {
		break
	}
	return records, err
}

func (s *Source) selectRun(id string) {
	s.index.mu.RLock()
	defer s.index.mu.RUnlock()
	s.RunID, s.extents = id, s.extents[:0]
	entry := s.index.runs[id]
	if entry == nil {
		return
	}
	// Steps files come first, so that a call's parts are read before it.
	for _, isCalls := range []bool{false, true} {
		for _, e := range entry.extents {
			if e.file.isCalls == isCalls {
				s.extents = append(s.extents, e)
			}
		}
	}
}

// LoadRecords returns the records that ReadRecords visits.
func (s *Source) LoadRecords() (records []*runrecord.Record, err error) {
	err = s.ReadRecords(func(r *runrecord.Record) { records = append(records, r) })
	return records, err
}

// ReadRecords calls visit for each record of the run. It drops redelivered records, and merges the parts of tool calls
// and the corrections of model calls. FirstSessionID is cleared unless that session has been deleted.
func (s *Source) ReadRecords(visit func(*runrecord.Record)) error {
	return s.readRecords(runrecord.Session.DecodeLine, visit)
}

// ReadMetadata is ReadRecords for a caller that reads no payload.
func (s *Source) ReadMetadata(visit func(*runrecord.Record)) error {
	return s.readRecords(func(session runrecord.Session, line []byte) (*runrecord.Record, bool) {
		return session.DecodeMetadata(line, &s.lineBuffer)
	}, visit)
}

type decodeFunc func(runrecord.Session, []byte) (*runrecord.Record, bool)

func (s *Source) readRecords(decode decodeFunc, visit func(*runrecord.Record)) error {
	var parts runrecord.PartIndex
	seen, corrections := RecordKeySet{}, runrecord.NewCorrectionMerger(visit)
	for _, e := range s.extents {
		lines, err := s.readExtent(e)
		if err != nil {
			return err
		}
		offset := e.offset
		for line := range bytes.Lines(lines) {
			r, ok := decode(e.file.session, bytes.TrimSpace(line))
			if !ok {
				s.index.addInvalidLine(e.file, offset)
			}
			if offset += int64(len(line)); !ok || !seen.AddIfAbsent(r) {
				continue
			}
			if s.index.assignLinkedTrace(r); r.TraceID != "" && r.TraceID != s.RunID {
				continue
			}
			if r.FirstSessionID != "" && s.index.hasSession(r.FirstSessionID) {
				r.FirstSessionID = ""
			}
			if r.Kind == runrecord.KindToolPart {
				parts.Add(r)
				continue
			} else if r.Kind == runrecord.KindTool {
				parts.MergeParts(r)
			}
			corrections.Add(r)
		}
	}
	corrections.Flush()
	for r := range parts.ListUnmergedParts() {
		visit(r)
	}
	return nil
}

// ScanText calls visit with the undecoded lines of the run, several at a time. visit may modify them.
func (s *Source) ScanText(visit func(lines []byte)) error {
	for _, e := range s.extents {
		lines, err := s.readExtent(e)
		if err != nil {
			return err
		}
		visit(lines)
	}
	return nil
}

func (s *Source) readExtent(e extent) ([]byte, error) {
	file := s.openFiles[e.file]
	if file == nil {
		if len(s.openFiles) >= maxOpenFiles {
			s.closeFiles()
		}
		var err error
		if file, err = os.Open(e.file.path); errors.Is(err, fs.ErrNotExist) {
			return nil, nil // Retention has just deleted it.
		} else if err != nil {
			return nil, err
		}
		s.openFiles[e.file] = file
	}
	s.buffer = slices.Grow(s.buffer[:0], int(e.length))[:e.length]
	length, err := file.ReadAt(s.buffer, e.offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return s.buffer[:length], err
}

func (s *Source) closeFiles() {
	for _, file := range s.openFiles {
		_ = file.Close() // The file is read-only.
	}
	clear(s.openFiles)
}

func (x *Index) hasSession(id string) bool {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.sessions[id] != nil
}

// RecordKeySet detects redelivered records.
type RecordKeySet map[uint64]struct{}

// AddIfAbsent adds r to the set, and returns false if it was already present.
func (s RecordKeySet) AddIfAbsent(r *runrecord.Record) bool {
	key := r.ComputeKey()
	if r.Kind == runrecord.KindToolPart {
		// A span stored as a part can be redelivered as the primary, so the two need different keys.
		key = ^key
	}
	before := len(s)
	s[key] = struct{}{}
	return len(s) > before
}
