package analyze

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

const (
	// minCachedTokens is the smallest prompt that providers cache.
	minCachedTokens = 1024
	// maxThreads bounds the message threads that are tracked in one conversation: its agents and their branches.
	maxThreads = 16
)

// The indexes of cacheMissReasons, which are stored.
const (
	reasonUnknown uint8 = iota
	reasonModelChanged
	reasonToolsChanged
	reasonSystemChanged
	reasonHistoryChanged
	reasonExpired
)

var cacheMissReasons = [...]string{
	reasonUnknown: attr.CacheMissUnknown, reasonModelChanged: attr.CacheMissModelChanged,
	reasonToolsChanged: attr.CacheMissToolsChanged, reasonSystemChanged: attr.CacheMissSystemChanged,
	reasonHistoryChanged: attr.CacheMissHistoryChanged, reasonExpired: attr.CacheMissExpired,
}

// detectCacheMiss compares a call with the previous call of its thread.
func (s *Stage) detectCacheMiss(run *tracestore.Trace, e *entry, result *tracestore.Analysis) {
	var previous tracestore.Prompt
	var evidence continuation
	// advanceThread adds the call to t, and keeps the previous call from t if its evidence is the best so far.
	advanceThread := func(t *tracestore.Trace, minEvidence continuation) {
		prompts := t.Run.Prompts
		index, found := findPreviousCall(prompts, e)
		current := e.request.completePrompt()
		if found >= minEvidence {
			if found > evidence {
				previous, evidence = prompts[index], found
			}
			if current.CacheWriteTokens == 0 {
				current.CacheLifetime = prompts[index].CacheLifetime
			}
			// A branch keeps the thread that it branched from, which can still be continued.
			if found >= continuationByHistory || found == continuationByCounts {
				prompts = slices.Delete(prompts, index, index+1)
			}
		}
		if len(prompts) == maxThreads {
			prompts = slices.Delete(prompts, 0, 1)
		}
		prompts = append(prompts, current)
		t.Run.Prompts = prompts
	}
	updateConversation := func(id uint64, minEvidence continuation) {
		key := item.NewHashedRunKey(item.RunKindConversation, id, e.item.IsLog)
		s.store.Update(key, func(t *tracestore.Trace) { advanceThread(t, minEvidence) })
	}

	if e.item.ConversationID != "" {
		updateConversation(dedup.HashString(e.item.ConversationID), continuationByCounts)
	} else {
		advanceThread(run, continuationByCounts)
		// The conversation ID is often only on the request's span, which arrives last. Other traces of the
		// conversation are then found by its first message, and count only if the whole history matches.
		if prompt := &e.request.prompt; prompt.FirstMessageHash != 0 && prompt.InputTokens >= minCachedTokens {
			updateConversation(prompt.FirstMessageHash, continuationByHistory)
		}
	}
	if evidence != continuationNone {
		s.checkCacheReads(&previous, evidence, e, result)
	}
}

// countCachedTokens returns the tokens that previous left in the cache and that the current call could have read.
func countCachedTokens(previous *tracestore.Prompt, evidence continuation, e *entry) int64 {
	current := &e.request.prompt
	tokens := previous.CacheReadTokens + previous.CacheWriteTokens
	// An implicit cache holds the whole prompt. That counts only for a dialogue, not for prompts that share examples.
	isDialogue := evidence >= continuationByHistory || evidence == continuationByCounts ||
		evidence == continuationByFirstMessage && current.ResponseCount > previous.ResponseCount
	if previous.CacheWriteTokens == 0 && !hasExplicitCache(&e.item.Call) && isDialogue {
		// Some libraries never report cache reads, and some providers omit a count of 0.
		if e.item.Usage.HasCacheRead || tokens > 0 {
			tokens = previous.InputTokens
		}
	}
	return min(tokens, current.InputTokens)
}

// hasExplicitCache reports whether the call's provider caches only the prompts that a request marks.
func hasExplicitCache(c *call.Call) bool {
	return c.Provider == "anthropic" || c.Provider == "aws.bedrock" ||
		strings.Contains(strings.ToLower(c.GetModel()), "claude")
}

func (s *Stage) checkCacheReads(
	previous *tracestore.Prompt, evidence continuation, e *entry, result *tracestore.Analysis,
) {
	cachedTokens, readTokens := countCachedTokens(previous, evidence, e), e.request.prompt.CacheReadTokens
	if cachedTokens < minCachedTokens || 2*readTokens >= cachedTokens {
		return
	}
	usd, isPriced := s.priceCacheMiss(&e.item.Call, cachedTokens-readTokens)
	// Only a cache discount or earlier cache use shows that the model has a cache at all.
	if usd <= 0 && (isPriced || previous.CacheReadTokens+previous.CacheWriteTokens == 0) {
		return
	}
	result.Anomalies |= call.AnomalyCacheMiss
	result.CacheMissCost, result.CacheMissReason = roundUSD(usd), findReason(previous, evidence, e)
}

func findReason(previous *tracestore.Prompt, evidence continuation, e *entry) uint8 {
	current := &e.request.prompt
	hasChanged := func(a, b uint64) bool { return a != 0 && b != 0 && a != b }
	switch {
	case hasChanged(previous.ModelHash, current.ModelHash):
		return reasonModelChanged
	case hasChanged(previous.ToolsHash, current.ToolsHash):
		return reasonToolsChanged
	case hasChanged(previous.SystemHash, current.SystemHash):
		return reasonSystemChanged
	case evidence == continuationByFirstMessage || evidence == continuationByInstructions:
		return reasonHistoryChanged
	case e.item.Start > previous.End+pcommon.Timestamp(previous.CacheLifetime):
		return reasonExpired
	}
	return reasonUnknown
}
