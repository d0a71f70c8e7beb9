package runreader

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	// backlogBytes is how much of each recent file the first poll reads.
	backlogBytes    = 1 << 20
	backlogSessions = 4
	maxSeenKeys     = 1_000_000
)

// Follower reads the records that are appended to a directory, which need not exist yet.
type Follower struct {
	directory string
	// offsets is nil before the first poll.
	offsets map[string]int64
	seen    RecordKeySet
}

// NewFollower returns a follower whose first Poll returns the directory's latest records.
func NewFollower(directory string) *Follower {
	return &Follower{directory: directory, seen: RecordKeySet{}}
}

// Poll returns the records that are new, in the order in which their calls ended.
func (f *Follower) Poll() ([]*runrecord.Record, error) {
	sessions, err := runrecord.ListSessions(f.directory)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(f.seen) > maxSeenKeys {
		clear(f.seen)
	}
	var records []*runrecord.Record
	offsets := make(map[string]int64, 2*len(sessions))
	for i, session := range sessions {
		for _, path := range session.ListRecordPaths() {
			size := runrecord.GetFileSize(path)
			offset := min(f.offsets[path], size)
			if f.offsets == nil {
				offset = size
				if i >= len(sessions)-backlogSessions {
					offset = max(0, size-backlogBytes)
				}
			}
			if offset < size {
				if offset, err = f.readLinesFrom(session, path, offset, &records); err != nil {
					return nil, err
				}
			}
			offsets[path] = offset
		}
	}
	f.offsets = offsets
	slices.SortStableFunc(records, func(a, b *runrecord.Record) int { return cmp.Compare(a.EndTime, b.EndTime) })
	return records, nil
}

// readLinesFrom appends the records after offset, and returns the offset after the last complete line.
func (f *Follower) readLinesFrom(
	session runrecord.Session, path string, offset int64, records *[]*runrecord.Record,
) (int64, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
	reader := bufio.NewReader(io.NewSectionReader(file, offset, math.MaxInt64-offset))
	for {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return offset, nil
		} else if err != nil {
			return 0, err
		}
		offset += int64(len(line))
		if r, ok := session.DecodeLine(bytes.TrimSpace(line)); ok && f.seen.AddIfAbsent(r) {
			*records = append(*records, r)
		}
	}
}
