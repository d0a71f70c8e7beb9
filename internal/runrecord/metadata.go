package runrecord

import (
	"bytes"
	"encoding/json/v2"
	"strconv"
	"strings"
	"unsafe"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// DecodeMetadata is DecodeLine without the payloads, which it neither validates nor copies. It sets the members that
// most lines have directly, and leaves only the others to the slower json.Unmarshal. buffer is scratch space.
func (s Session) DecodeMetadata(line []byte, buffer *bytes.Buffer) (*Record, bool) {
	var (
		r         = new(Record)
		text      = unsafe.String(unsafe.SliceData(line), len(line))
		lastValue rawjson.Value
	)
	buffer.Reset()
	for name, value := range rawjson.Value(text).Members() {
		if lastValue = value; !r.setCommonMember(name, value) {
			buffer.WriteByte(',')
			buffer.Write(rawjson.AppendQuote(buffer.AvailableBuffer(), name))
			buffer.WriteByte(':')
			buffer.WriteString(string(value))
		}
	}
	members, isClosed := strings.CutSuffix(text, "}")
	if !isClosed || lastValue == "" || !strings.HasSuffix(members, string(lastValue)) {
		return s.DecodeLine(line)
	}
	if buffer.Len() > 0 {
		buffer.Bytes()[0] = '{'
		if buffer.WriteByte('}'); json.Unmarshal(buffer.Bytes(), r, LenientOptions) != nil {
			return nil, false
		}
	}
	return s.applyDefaults(r, line)
}

// setCommonMember returns false if it neither sets nor skips the member.
func (r *Record) setCommonMember(name string, value rawjson.Value) bool {
	var err error
	switch name {
	case "args", "response", "system", "input", "output":
	case "ts":
		r.EndTime, err = strconv.ParseFloat(string(value), 64)
	case "duration_ms":
		r.DurationMillis, err = strconv.ParseFloat(string(value), 64)
	case "response_bytes":
		r.ResponseBytes, err = strconv.ParseInt(string(value), 10, 64)
	case "ok":
		r.OK = value == "true"
		return r.OK
	default:
		field := r.getCommonStringField(name)
		if field == nil || !value.IsString() {
			return false
		}
		*field = strings.Clone(value.Text())
	}
	return err == nil
}

func (r *Record) getCommonStringField(name string) *string {
	switch name {
	case "trace_id":
		return &r.TraceID
	case "call_id":
		return &r.CallID
	case "tool":
		return &r.Tool
	case "name":
		return &r.Name
	case "kind":
		return (*string)(&r.Kind)
	case "id":
		return &r.ID
	case "parent_id":
		return &r.ParentID
	case "conversation_id":
		return &r.ConversationID
	case "service":
		return &r.Service
	case "agent":
		return &r.Agent
	case "operation":
		return &r.Operation
	case "user_id":
		return &r.UserID
	case "environment":
		return &r.Environment
	case "server":
		return &r.Server
	}
	return nil
}
