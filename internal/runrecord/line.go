package runrecord

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"strconv"

	"github.com/cespare/xxhash/v2"
)

// MaxLineBytes is the maximum length of a line that readers accept.
const MaxLineBytes = 128 << 20

// LenientOptions accept duplicate names and invalid UTF-8, which are common in telemetry.
var LenientOptions = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// AppendLine adds the record and a newline to buffer.
func AppendLine(buffer *bytes.Buffer, r *Record) error {
	if err := json.MarshalWrite(buffer, r, LenientOptions); err != nil {
		return err
	}
	return buffer.WriteByte('\n')
}

// DecodeLine parses one line of the session. It returns false if the line is incomplete or is not a record.
func (s Session) DecodeLine(line []byte) (*Record, bool) {
	r := new(Record)
	if err := json.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), r, LenientOptions); err != nil {
		return nil, false
	}
	return s.applyDefaults(r, line)
}

// applyDefaults completes r, which was decoded from line. It returns false if r is not a record.
func (s Session) applyDefaults(r *Record, line []byte) (*Record, bool) {
	if r.Kind == "" && r.Tool == "" {
		return nil, false
	}
	// A tool server's own log has only the leading fields.
	r.Kind = cmp.Or(r.Kind, KindTool)
	if r.ID == "" {
		r.ID = FormatLogID(xxhash.Sum64(line))
	}
	if r.GetRunID() == "" {
		r.SessionID = s.ID
	}
	return r, true
}

// FormatLogID returns the ID for a record that is identified by a hash of its content.
func FormatLogID(hash uint64) string { return LogIDPrefix + strconv.FormatUint(hash, 16) }

// ReadRecords calls visit for each record in reader, and skips invalid lines.
func (s Session) ReadRecords(reader io.Reader, visit func(*Record)) error {
	lines := bufio.NewScanner(reader)
	lines.Buffer(make([]byte, 64<<10), MaxLineBytes)
	for lines.Scan() {
		if r, ok := s.DecodeLine(lines.Bytes()); ok {
			visit(r)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("reading session %s: %w", s.ID, err)
	}
	return nil
}
