package dedup

import (
	"cmp"
	"strings"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// maxEndTimeSkew is how far apart a span and a log record with no common ID can end and still be one call.
const maxEndTimeSkew = pcommon.Timestamp(5 * time.Second)

// CrossSignalKey identifies a call across signals. Coding agents send each call as a span and as a log record,
// often with no ID in common. The hash fields are 0 if the value is unknown.
// The connector stores the fields, so none may change its meaning without a new state version.
type CrossSignalKey struct {
	// Two keys can match only if they have an equal bucket at the same index. A bucket of 0 is unused.
	Buckets                      [bucketCount]uint64
	ID, IDPrefix, ToolName       uint64
	Trace, Conversation, Service uint64
	Output, Reasoning            int64
	End                          pcommon.Timestamp
	CostRank                     call.Completeness
	IsLog, HasCounts, IsFailed   bool
}

// The indexes of CrossSignalKey.Buckets.
const (
	// byContent groups model calls by their input count, and tool calls by their run.
	byContent = iota
	// byConversation groups model calls, and is used if one of the two has no counts.
	byConversation
	bucketCount
)

// NewCrossSignalKey returns the key of c. It returns false if c is not a call, or has too few fields to match.
func NewCrossSignalKey(c *call.Call, service string) (CrossSignalKey, bool) {
	key := CrossSignalKey{
		Trace: HashTraceID(c.TraceID), Conversation: HashString(c.ConversationID), Service: HashString(service),
		Output: c.Usage.Output, Reasoning: c.Usage.Reasoning, End: c.End,
		IsLog: c.IsLogRecord, HasCounts: c.Usage.HasCounts, IsFailed: c.IsFailed,
		CostRank: call.NewCompleteness(
			c.Cost.Source == attr.CostSourceReported, c.Cost.HasTotal, c.Usage.HasCounts, c.GetModel() != "",
			c.Usage.CacheRead > 0, c.Usage.CacheWrite > 0, c.Usage.Reasoning > 0),
	}
	switch {
	case c.IsModelCall():
		key.ID, key.Buckets[byConversation] = HashString(c.ResponseID), key.Conversation
		if end := strings.IndexAny(c.ResponseID, "_-"); end > 0 {
			key.IDPrefix = HashString(c.ResponseID[:end])
		}
		if key.HasCounts {
			key.Buckets[byContent] = CombineHashes(uint64(c.Usage.Input))
		}
	case c.IsToolCall():
		key.ID, key.ToolName = HashString(c.Tool.CallID), HashString(c.Tool.Name)
		key.Buckets[byContent] = cmp.Or(key.Conversation, key.Trace)
	}
	return key, key.Buckets != [bucketCount]uint64{}
}

// measureDistance returns the time between the ends of two observations of one call, which is 0 if they share an
// ID. It returns false if they are separate calls.
func (k *CrossSignalKey) measureDistance(other *CrossSignalKey, bucket int) (pcommon.Timestamp, bool) {
	// One signal can omit the reasoning tokens from its output count.
	hasSameResult := k.Output == other.Output || k.Output-k.Reasoning == other.Output-other.Reasoning
	if bucket == byConversation {
		hasSameResult = (!k.HasCounts || !other.HasCounts) && k.IsFailed == other.IsFailed
	}
	if k.Buckets[bucket] != other.Buckets[bucket] || !hasSameResult ||
		areDifferent(k.Conversation, other.Conversation) {
		return 0, false
	}
	isSameConversation := k.Conversation != 0 && k.Conversation == other.Conversation
	// IDs with different prefixes, such as req_ and msg_, are not comparable.
	if k.ID != 0 && other.ID != 0 && k.IDPrefix == other.IDPrefix {
		return 0, k.ID == other.ID && (isSameConversation || !areDifferent(k.Trace, other.Trace))
	}
	distance := max(k.End, other.End) - min(k.End, other.End)
	hasSameOrigin := isSameConversation || !areDifferent(k.Trace, other.Trace) &&
		!areDifferent(k.Service, other.Service)
	return distance, hasSameOrigin && k.ToolName == other.ToolName && distance <= maxEndTimeSkew
}

func areDifferent(a, b uint64) bool { return a != 0 && b != 0 && a != b }
