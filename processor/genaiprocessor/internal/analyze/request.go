package analyze

import (
	"strings"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

const (
	defaultCacheLifetime  = 5 * time.Minute
	extendedCacheLifetime = time.Hour
)

// request holds the fields of a model call that cache miss detection uses.
type request struct {
	// prompt has no HistoryHash until completePrompt is called.
	prompt tracestore.Prompt
	// history hashes the JSON text of the messages after the system prompt, without the closing bracket.
	history prefixHasher
	isValid bool
}

func (r *request) readCall(it *item.Item) {
	usage := &it.Usage
	if !usage.HasCounts || !usage.IsInRange() || it.IsFailed || it.Operation == attr.OperationEmbeddings {
		return
	}
	r.isValid = true
	r.prompt = tracestore.Prompt{
		TraceHash: dedup.HashTraceID(it.TraceID), ParentID: dedup.ConvertSpanID(it.ParentID),
		AgentHash: dedup.HashString(it.AgentName), ModelHash: dedup.HashString(it.GetModel()),
		AgentIDHash: dedup.HashString(readString(it.Attributes, attr.AgentID)),
		ToolsHash:   dedup.HashString(readContent(it.Attributes, attr.ToolDefinitions)),
		SystemHash:  dedup.HashString(readContent(it.Attributes, attr.SystemInstructions)),
		End:         it.End, InputTokens: usage.Input, OutputTokens: usage.Output - usage.Reasoning,
		CacheReadTokens: usage.CacheRead, CacheWriteTokens: usage.CacheWrite, CacheLifetime: defaultCacheLifetime,
	}
	if usage.CacheWrite1h > 0 {
		r.prompt.CacheLifetime = extendedCacheLifetime
	}
	r.readMessages(readContent(it.Attributes, attr.InputMessages))
}

// readContent returns "" for content that was omitted before it arrived.
func readContent(attributes pcommon.Map, key string) string {
	if text := readString(attributes, key); !marker.IsOmitted(text) {
		return text
	}
	return ""
}

// readMessages parses only the leading system messages and the first other message. The rest is hashed as text.
func (r *request) readMessages(messages string) {
	messages = strings.TrimSpace(messages)
	if !strings.HasPrefix(messages, "[") || !strings.HasSuffix(messages, "]") {
		return
	}
	offset := 0
	for message := range rawjson.Value(messages).Elements() {
		offset += strings.IndexByte(messages[offset:], message[0])
		if role := message.Get("role"); role == `"system"` || role == `"developer"` {
			r.prompt.SystemHash = dedup.CombineHashes(r.prompt.SystemHash, dedup.HashString(string(message)))
			offset += len(message)
			continue
		}
		history := strings.TrimSpace(messages[offset : len(messages)-1])
		r.history = prefixHasher{text: history}
		r.prompt.FirstMessageHash, r.prompt.HistoryBytes = dedup.HashString(string(message)), len(history)
		// Quotes inside JSON strings are escaped, so this counts the responses without parsing the messages.
		r.prompt.ResponseCount = bytescan.Count(history, `"assistant"`)
		return
	}
}

// extendsHistory reports whether the request's messages start with all of the previous call's.
func (r *request) extendsHistory(previous *tracestore.Prompt) bool {
	return previous.HistoryBytes > 0 && previous.HistoryBytes <= r.prompt.HistoryBytes &&
		r.history.hashPrefix(previous.HistoryBytes) == previous.HistoryHash
}

// completePrompt returns the prompt to store. After extendsHistory, it hashes only the new messages.
func (r *request) completePrompt() tracestore.Prompt {
	if r.prompt.HistoryHash == 0 && r.prompt.HistoryBytes > 0 {
		r.prompt.HistoryHash = r.history.hashAll()
	}
	return r.prompt
}
