package analyze

import (
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// maxClockSkew is how long before the end of a call the next call of its thread can appear to start.
const maxClockSkew = pcommon.Timestamp(100 * time.Millisecond)

// continuation is the evidence that a call continues an earlier one, from the weakest to the strongest.
type continuation uint8

const (
	continuationNone continuation = iota
	// continuationByCounts: no content is captured, and the token counts fit.
	continuationByCounts
	// continuationByInstructions: the first message differs, but the agent and its instructions are the same.
	continuationByInstructions
	// continuationByFirstMessage: a later message differs.
	continuationByFirstMessage
	// continuationByHistory: the messages extend the earlier ones, and the system prompt differs.
	continuationByHistory
	// continuationByPrompt: the system prompt is the same too.
	continuationByPrompt
)

// findPreviousCall returns the index of the prompt with the strongest evidence, and among those the latest.
func findPreviousCall(prompts []tracestore.Prompt, e *entry) (bestIndex int, best continuation) {
	for index := len(prompts) - 1; index >= 0 && best != continuationByPrompt; index-- {
		if previous := &prompts[index]; previous.End <= e.item.Start+maxClockSkew {
			if evidence := classifyContinuation(previous, e); evidence > best {
				bestIndex, best = index, evidence
			}
		}
	}
	return bestIndex, best
}

func classifyContinuation(previous *tracestore.Prompt, e *entry) continuation {
	current := &e.request.prompt
	hasSameFirstMessage := previous.FirstMessageHash == current.FirstMessageHash
	switch {
	case previous.AgentHash != current.AgentHash:
		return continuationNone
	case previous.FirstMessageHash == 0 || current.FirstMessageHash == 0:
		if hasContinuingCounts(previous, e) {
			return continuationByCounts
		}
	// A call with no response in its history is the first of its thread.
	case current.ResponseCount == 0:
	case hasSameFirstMessage && e.request.extendsHistory(previous):
		if current.SystemHash == previous.SystemHash {
			return continuationByPrompt
		}
		return continuationByHistory
	case hasSameFirstMessage:
		return continuationByFirstMessage
	case current.SystemHash != 0 && current.SystemHash == previous.SystemHash &&
		current.ModelHash == previous.ModelHash:
		return continuationByInstructions
	}
	return continuationNone
}

// hasContinuingCounts reports whether the token counts alone show that a call continues previous. It is strict,
// because the first call of a sub-agent can look the same.
func hasContinuingCounts(previous *tracestore.Prompt, e *entry) bool {
	current := &e.request.prompt
	cachedTokens := previous.CacheReadTokens + previous.CacheWriteTokens
	if cachedTokens >= minCachedTokens && current.CacheReadTokens >= cachedTokens &&
		current.CacheReadTokens <= previous.InputTokens+previous.OutputTokens {
		return true
	}
	hasSameCaller := current.AgentIDHash == previous.AgentIDHash &&
		(current.ParentID == previous.ParentID || current.TraceHash != previous.TraceHash || current.AgentIDHash != 0)
	// An implicit cache with no earlier hit proves nothing about calls that merely share a trace.
	hasEvidence := cachedTokens >= minCachedTokens || e.item.ConversationID != ""
	if current.ModelHash != previous.ModelHash {
		hasEvidence = cachedTokens >= minCachedTokens && 2*current.CacheWriteTokens >= cachedTokens
	}
	minInput := previous.InputTokens + previous.OutputTokens/2
	return hasSameCaller && hasEvidence && current.InputTokens >= minInput && 2*current.InputTokens <= 3*minInput
}
