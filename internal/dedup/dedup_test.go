package dedup

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

func TestCacheHoldsTheLatestEntries(t *testing.T) {
	const size = 10
	cache := NewCache[uint64](size)
	for key := uint64(1); key < 100; key++ {
		cache.Put(key, key)
		oldest := max(key, size) - size + 1
		value, _ := cache.Get(oldest)
		require.Equal(t, oldest, value)
		require.LessOrEqual(t, len(cache.current)+len(cache.previous), 2*size)
	}
	_, found := cache.Get(1)
	assert.False(t, found)
}

func TestDiscriminatorIgnoresTheReadTimeOfAnIdentifiedLine(t *testing.T) {
	record := plog.NewLogRecord()
	record.SetObservedTimestamp(7)
	identified := call.Call{Kind: call.KindTool, RunID: "run", Tool: call.Tool{CallID: "call_1"}}
	assert.Zero(t, GetDiscriminator(record, &identified))
	assert.EqualValues(t, 7, GetDiscriminator(record, &call.Call{}))
	record.SetTimestamp(5)
	assert.EqualValues(t, 5, GetDiscriminator(record, &identified))
}

func TestEqualRecordsOfABatchGetRepeatableIDs(t *testing.T) {
	var first, redelivery RecordIDs
	c := &call.Call{Kind: call.KindTool}
	ids := []uint64{first.ComputeID(c, 1), first.ComputeID(c, 1)}
	assert.NotEqual(t, ids[0], ids[1])
	redeliveredIDs := []uint64{redelivery.ComputeID(c, 1), redelivery.ComputeID(c, 1)}
	assert.Equal(t, ids, redeliveredIDs)
}

func newModelCall(end time.Duration) call.Call {
	return call.Call{
		Kind: call.KindModel, End: pcommon.Timestamp(end), Usage: call.Usage{HasCounts: true, Input: 100, Output: 10},
	}
}

func newKey(t *testing.T, c call.Call, isLog bool) *CrossSignalKey {
	t.Helper()
	c.IsLogRecord = isLog
	key, canMatch := NewCrossSignalKey(&c, "service")
	require.True(t, canMatch)
	return &key
}

func TestCrossSignalMatch(t *testing.T) {
	setConversation := func(span, record *call.Call) { span.ConversationID, record.ConversationID = "c", "c" }
	for name, testCase := range map[string]struct {
		edit    func(span, record *call.Call)
		isMatch bool
	}{
		"equal counts":   {func(_, _ *call.Call) {}, true},
		"other output":   {func(_, record *call.Call) { record.Usage.Output++ }, false},
		"other end time": {func(_, record *call.Call) { record.End += 2 * maxEndTimeSkew }, false},
		"other trace":    {func(span, record *call.Call) { span.TraceID[0], record.TraceID[0] = 1, 2 }, false},
		"other conversation": {func(span, record *call.Call) {
			span.ConversationID, record.ConversationID = "a", "b"
		}, false},
		"other response ID": {func(span, record *call.Call) {
			span.ResponseID, record.ResponseID = "msg_1", "msg_2"
		}, false},
		"request ID": {func(span, record *call.Call) {
			span.ResponseID, record.ResponseID = "msg_1", "req_2"
		}, true},
		"span omits reasoning": {func(_, record *call.Call) {
			record.Usage.Output, record.Usage.Reasoning = 15, 5
		}, true},
		"span has no counts": {func(span, record *call.Call) {
			setConversation(span, record)
			span.Usage = call.Usage{}
		}, true},
		"record is a failed attempt": {func(span, record *call.Call) {
			setConversation(span, record)
			record.Usage, record.IsFailed = call.Usage{}, true
		}, false},
		"tool call ID under two names": {func(span, record *call.Call) {
			setConversation(span, record)
			span.Kind, span.Tool = call.KindTool, call.Tool{Name: "crm__find", CallID: "1"}
			record.Kind, record.Tool = call.KindTool, call.Tool{Name: "mcp_tool", CallID: "1"}
		}, true},
	} {
		span, record := newModelCall(time.Minute), newModelCall(time.Minute)
		testCase.edit(&span, &record)
		var index CrossSignalIndex[int]
		index.Put(newKey(t, span, false), 1)
		_, _, found := index.Match(newKey(t, record, true), 2)
		assert.Equal(t, testCase.isMatch, found, name)
	}
}

func TestEachCallMatchesTheNearestOfTheOtherSignalOnce(t *testing.T) {
	var index CrossSignalIndex[time.Duration]
	for _, second := range []time.Duration{10, 13, 16, 19} {
		index.Put(newKey(t, newModelCall(second*time.Second), false), second)
	}
	_, _, found := index.Match(newKey(t, newModelCall(5*time.Second), false), 0)
	assert.False(t, found, "two spans never match")
	for _, second := range []time.Duration{13, 10, 19, 16} {
		value, _, _ := index.Match(newKey(t, newModelCall((second+1)*time.Second), true), 0)
		assert.Equal(t, second, value)
	}
	_, _, found = index.Match(newKey(t, newModelCall(13*time.Second), true), 0)
	assert.False(t, found)
}

func TestCrossSignalIndexIsBounded(t *testing.T) {
	const total = 2*crossSignalWindow + 5
	var index CrossSignalIndex[int64]
	c := newModelCall(0)
	for c.Usage.Input = range int64(total) {
		index.Put(newKey(t, c, false), c.Usage.Input)
	}
	assert.Len(t, index.ListUnmatched(), crossSignalWindow)
	for c.Usage.Input = total - 1; c.Usage.Input >= 0; c.Usage.Input-- {
		value, _, found := index.Match(newKey(t, c, true), -1)
		require.Equal(t, c.Usage.Input >= total-crossSignalWindow, found && value == c.Usage.Input)
	}
}

func TestCallIDsMatchThroughoutALongConversation(t *testing.T) {
	const callCount = 2 * maxCandidates
	var index CrossSignalIndex[int]
	for _, isLog := range []bool{false, true} {
		for i := range callCount {
			c := call.Call{Kind: call.KindTool, ConversationID: "c", Tool: call.Tool{CallID: strconv.Itoa(i)}}
			value, _, found := index.Match(newKey(t, c, isLog), i)
			require.Equal(t, isLog, found && value == i, "call %d", i)
		}
	}
}
