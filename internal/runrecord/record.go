// Package runrecord implements format 1 of a runs directory, as docs/run-records.md specifies it: the records, their
// files, and the merging of several observations of one tool call. The gen_ai_runs exporter writes the format and
// genai-runs reads it.
package runrecord

import (
	"cmp"
	"encoding/json/jsontext"
	"math"
	"math/bits"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
)

// Kind is the type of a record.
type Kind string

// KindTool records are stored in a session's calls file, and all other kinds in its steps file.
const (
	KindTool Kind = "tool"
	// KindToolPart is an observation of a tool call that was not merged before it was written: an additional span or
	// log record, or a stream's call event whose result had not arrived.
	KindToolPart Kind = "tool_part"
	KindModel    Kind = "model"
	KindAgent    Kind = "agent"
	KindStep     Kind = "step"
	KindSpan     Kind = "span"
)

// IsKnown reports whether this release writes such records.
func (k Kind) IsKnown() bool {
	return k == KindTool || k == KindToolPart || k == KindModel || k == KindAgent || k == KindStep || k == KindSpan
}

// LogIDPrefix starts the ID of a record that has no span ID of its own.
const LogIDPrefix = "log-"

// Record is one line of a session.
type Record struct {
	// EndTime is when the call ended, in Unix seconds.
	EndTime float64 `json:"ts"`
	TraceID string  `json:"trace_id,omitzero"`
	CallID  string  `json:"call_id,omitzero"`
	Tool    string  `json:"tool,omitzero"`
	// Name is the span's name. A tool call has Tool instead.
	Name           string         `json:"name,omitzero"`
	Args           jsontext.Value `json:"args,omitzero"`
	OK             bool           `json:"ok"`
	Error          string         `json:"error,omitzero"`
	Response       jsontext.Value `json:"response,omitzero"`
	ResponseBytes  int64          `json:"response_bytes,omitzero"`
	DurationMillis float64        `json:"duration_ms,omitzero"`
	TimedOut       bool           `json:"timed_out,omitzero"`

	Kind           Kind   `json:"kind"`
	ID             string `json:"id,omitzero"`
	ParentID       string `json:"parent_id,omitzero"`
	ConversationID string `json:"conversation_id,omitzero"`
	// SessionID groups the records that have neither a trace nor a conversation.
	SessionID string `json:"session_id,omitzero"`
	Service   string `json:"service,omitzero"`
	Agent     string `json:"agent,omitzero"`
	Operation string `json:"operation,omitzero"`
	Step      *int64 `json:"step,omitzero"`
	ErrorType string `json:"error_type,omitzero"`
	// IsDurationDerived is true when DurationMillis is the interval between two events, not a reported duration.
	IsDurationDerived bool `json:"duration_derived,omitzero"`

	UserID      string `json:"user_id,omitzero"`
	Environment string `json:"environment,omitzero"`
	// Attributes holds the attributes that the exporter's attributes setting lists. Records may share one map.
	Attributes map[string]string `json:"attributes,omitzero"`
	// FirstSessionID is the session that has the run's first record, if that is not this record's session.
	FirstSessionID string     `json:"first_session_id,omitzero"`
	Anomalies      []string   `json:"anomalies,omitzero"`
	CacheMiss      *CacheMiss `json:"cache_miss,omitzero"`

	Server  string `json:"server,omitzero"`
	Host    string `json:"host,omitzero"`
	Source  string `json:"source,omitzero"`
	Suspect string `json:"suspect,omitzero"`
	// Interruption is the outcome of a deferred or rejected tool call. OK is then true.
	Interruption string `json:"interruption,omitzero"`
	// Phase is set on a stream's call or result event until the two are merged.
	Phase string `json:"phase,omitzero"`
	MCP   *MCP   `json:"mcp,omitzero"`

	Model *Model `json:"model,omitzero"`
	Cost  *Cost  `json:"cost,omitzero"`
	// IsDuplicate marks an additional observation of a model call. Its Cost is counted and its tokens are not.
	IsDuplicate bool `json:"duplicate,omitzero"`
	// Repeats is the ID of the primary record, if this record is a duplicate or a tool part that names one.
	Repeats string `json:"repeats,omitzero"`
	// Merged lists the IDs of the other observations of this tool call.
	Merged []string `json:"merged,omitzero"`

	// SystemHash is equal for model calls with the same system prompt. At least one of them in each run stores it.
	SystemHash string `json:"system_hash,omitzero"`
	// System is the system prompt, Input the messages after the model's last turn, and Output the response.
	System jsontext.Value `json:"system,omitzero"`
	Input  jsontext.Value `json:"input,omitzero"`
	Output jsontext.Value `json:"output,omitzero"`
	// Bodies maps a payload's field name to its file, if the field contains only a preview.
	Bodies   map[string]string `json:"bodies,omitzero"`
	Redacted []string          `json:"redacted,omitzero"`
}

// MCP holds the Model Context Protocol fields of a call or of tool discovery.
type MCP struct {
	Method          string `json:"method,omitzero"`
	SessionID       string `json:"session_id,omitzero"`
	ProtocolVersion string `json:"protocol_version,omitzero"`
	ResourceURI     string `json:"resource_uri,omitzero"`
	Servers         int64  `json:"servers,omitzero"`
	Tools           int64  `json:"tools,omitzero"`
}

// Model holds the fields of a model call.
type Model struct {
	Name          string   `json:"name,omitzero"`
	Provider      string   `json:"provider,omitzero"`
	ResponseID    string   `json:"response_id,omitzero"`
	FinishReasons []string `json:"finish_reasons,omitzero"`
	Tokens        *Tokens  `json:"tokens,omitzero"`
	// Unpriced is why the call has no cost.
	Unpriced          string             `json:"unpriced,omitzero"`
	PromptToolResults []PromptToolResult `json:"given,omitzero"`
}

// Tokens are counted as in the conventions: Input includes the cache, and Output the reasoning.
type Tokens struct {
	Input      int64 `json:"input"`
	CacheRead  int64 `json:"cache_read,omitzero"`
	CacheWrite int64 `json:"cache_write,omitzero"`
	Output     int64 `json:"output"`
	Reasoning  int64 `json:"reasoning,omitzero"`
}

// PromptToolResult describes a tool's result as it appears in a model's prompt.
type PromptToolResult struct {
	CallID string `json:"call_id"`
	Bytes  int64  `json:"bytes"`
	// IsTruncated is true when the text appears to be truncated.
	IsTruncated bool `json:"cut,omitzero"`
}

// Cost holds amounts in USD. The buckets are absent when the total was reported, not derived.
type Cost struct {
	USD         float64 `json:"usd"`
	Input       float64 `json:"input,omitzero"`
	CacheRead   float64 `json:"cache_read,omitzero"`
	CacheWrite  float64 `json:"cache_write,omitzero"`
	Output      float64 `json:"output,omitzero"`
	CacheSaving float64 `json:"cache_saving,omitzero"`
	// Standalone is the cost of the call taken alone, if USD is only a part of it or a difference.
	Standalone float64 `json:"standalone,omitzero"`
	Source     string  `json:"source,omitzero"`
	Price      string  `json:"price,omitzero"`
}

// GetRunID returns the ID of the run that the record belongs to.
func (r *Record) GetRunID() string { return cmp.Or(r.TraceID, r.ConversationID, r.SessionID) }

// ComputeKey returns a hash that is equal for a record and its redeliveries.
func (r *Record) ComputeKey() uint64 { return ComputeRecordKey(r.TraceID, r.ID) }

// ComputeRecordKey returns the key of the record with ID. A span ID is unique only within traceID.
func ComputeRecordKey(traceID, id string) uint64 {
	if strings.HasPrefix(id, LogIDPrefix) {
		return xxhash.Sum64String(id)
	}
	return xxhash.Sum64String(id) ^ bits.RotateLeft64(xxhash.Sum64String(traceID), 1)
}

// IsModelCall reports whether the record counts as a call of a model.
func (r *Record) IsModelCall() bool { return r.Kind == KindModel && !r.IsDuplicate && r.Model != nil }

// GetStartTime returns when the call began, in Unix seconds.
func (r *Record) GetStartTime() float64 { return r.EndTime - r.DurationMillis/1000 }

// ConvertToSeconds converts Unix nanoseconds to Unix seconds, with microsecond precision.
func ConvertToSeconds(nanos uint64) float64 { return float64(nanos/1000) / 1e6 }

// ComputeElapsedMillis returns the milliseconds between two times in Unix seconds.
func ComputeElapsedMillis(from, to float64) float64 { return math.Round((to-from)*1e6) / 1000 }

// ConvertToTime converts Unix seconds to a time.Time.
func ConvertToTime(seconds float64) time.Time {
	return time.UnixMicro(int64(math.Round(seconds * 1e6)))
}

// Payload is one of a record's fields that hold users' data.
type Payload struct {
	Field string
	Value *jsontext.Value
}

// ListPayloads returns all payload fields, including empty ones.
func (r *Record) ListPayloads() [5]Payload {
	return [...]Payload{
		{"args", &r.Args}, {"response", &r.Response},
		{"system", &r.System}, {"input", &r.Input}, {"output", &r.Output},
	}
}
