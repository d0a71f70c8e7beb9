package ingest

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"io"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/otelcol-genai/otelcol-genai/internal/logline"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// maxItemBytes bounds a line, or one JSON value that spans lines.
const maxItemBytes = 512 << 20

// item is a line of a file, or a JSON value that begins on it.
type item struct {
	line int
	text string
	// errorLine is the later line at which JSON that begins on this one was found to be invalid.
	errorLine int
	// writtenAt is when a container wrote the line, if the file says so.
	writtenAt time.Time
}

// itemReader splits a file into items. JSON may be spread over lines, as jq prints it, or
// be an array of items. Where it is invalid, its lines are read again one by one.
type itemReader struct {
	lines *bufio.Scanner
	// lookahead holds the lines from number line on that have been read from the file.
	lookahead []item
	line      int
	// lastErrorLine is the line of the last syntax error. No multi-line value is parsed from an earlier line.
	lastErrorLine int
	docker        dockerDecoder
}

func newItemReader(file io.Reader) *itemReader {
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), maxItemBytes)
	lines.Split(newLineSplitter())
	return &itemReader{lines: lines, line: 1}
}

// newLineSplitter ends a line at LF, CRLF or CR, which event streams allow. It stores the searched offset, because a
// long line arrives in many reads.
func newLineSplitter() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		found := bytes.IndexAny(data[searched:], "\r\n")
		end := searched + found
		if !atEOF && (found < 0 || end == len(data)-1 && data[end] == '\r') {
			searched = max(len(data)-1, 0)
			return 0, nil, nil
		}
		searched = 0
		if found >= 0 && data[end] == '\r' && !bytes.HasPrefix(data[end:], []byte("\r\n")) {
			return end + 1, data[:end], nil
		}
		return bufio.ScanLines(data, atEOF)
	}
}

// readItems visits the items that are not blank, until visit fails.
func (r *itemReader) readItems(visit func(item) error) error {
	for r.peekLine(0) {
		items, lines := r.parseNextItems()
		for _, found := range items {
			found.writtenAt = r.lookahead[0].writtenAt
			if err := visitElements(found, visit); err != nil {
				return err
			}
		}
		r.lookahead, r.line = r.lookahead[lines:], r.line+lines
	}
	return r.lines.Err()
}

func (r *itemReader) peekLine(index int) bool {
	if index == len(r.lookahead) && r.lines.Scan() {
		// Files that were joined with cat keep their byte-order marks.
		text, writtenAt := r.docker.unwrapLine(strings.TrimPrefix(r.lines.Text(), "\ufeff"))
		r.lookahead = append(r.lookahead, item{text: text, writtenAt: writtenAt})
	}
	return index < len(r.lookahead)
}

// parseNextItems returns the items that begin on the next line, and how many lines they take.
func (r *itemReader) parseNextItems() (items []item, lines int) {
	first := strings.TrimSpace(r.lookahead[0].text)
	if first == "" {
		return nil, 1
	}
	if rawjson.Value(first).IsValid() {
		return []item{{line: r.line, text: first}}, 1
	}
	singleLine := item{line: r.line, text: logline.StripPrefix(first)}
	if first[0] != '{' && first[0] != '[' || r.line < r.lastErrorLine {
		return []item{singleLine}, 1
	}
	source := &lineSource{reader: r}
	decoder := jsontext.NewDecoder(source, runrecord.LenientOptions)
	for {
		value, err := decoder.ReadValue()
		if err != nil {
			r.lastErrorLine = r.line + source.lines - 1
			if source.lines > 1 {
				singleLine.errorLine = r.lastErrorLine
			}
			return []item{singleLine}, 1
		}
		items = append(items, item{line: r.line, text: string(value)})
		if len(bytes.TrimSpace(decoder.UnreadBuffer()))+len(strings.TrimSpace(source.rest)) == 0 {
			return items, source.lines
		}
	}
}

// lineSource is an io.Reader that consumes one line at a time.
type lineSource struct {
	reader      *itemReader
	lines, size int
	rest        string
}

func (f *lineSource) Read(buffer []byte) (int, error) {
	if f.rest == "" {
		if f.size > maxItemBytes || !f.reader.peekLine(f.lines) {
			return 0, io.EOF
		}
		f.rest = f.reader.lookahead[f.lines].text + "\n"
		f.lines, f.size = f.lines+1, f.size+len(f.rest)
	}
	n := copy(buffer, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}

// visitElements visits an array's elements, each with its own line, or else the item itself.
func visitElements(entire item, visit func(item) error) error {
	if entire.text[0] != '[' || !rawjson.Value(entire.text).IsValid() {
		return visit(entire)
	}
	line, offset := entire.line, 0
	for element := range rawjson.Value(entire.text).Elements() {
		start := offset + strings.Index(entire.text[offset:], string(element))
		line += strings.Count(entire.text[offset:start], "\n")
		offset = start + len(element)
		if err := visit(item{line: line, text: string(element)}); err != nil {
			return err
		}
		line += strings.Count(string(element), "\n")
	}
	return nil
}
