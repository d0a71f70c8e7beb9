package correlate

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

// usageKeyPrefixes lists the attributes that backends read token counts from.
var usageKeyPrefixes = [...]string{
	attr.UsagePrefix, attr.Prefix + "usage.", "llm.token_count.", "llm.usage.", "ai.usage.",
	"mlflow.chat.tokenUsage", "langfuse.observation.usage_details", "braintrust.metrics",
}

func isUsageKey(key string) bool {
	for _, prefix := range usageKeyPrefixes {
		if rest, found := strings.CutPrefix(key, prefix); found {
			return !strings.Contains(rest, "cost") && rest != "service_tier"
		}
	}
	return false
}

// moveUsage moves the item's token counts, in every spelling, under otelcol_genai.original.
func moveUsage(it *item.Item) {
	var buffer [16]string
	keys := buffer[:0]
	for key := range it.Attributes.All() {
		if isUsageKey(key) {
			keys = append(keys, key)
		}
	}
	// Real spans have about ten such keys, and each move is linear in the number of attributes.
	const maxMovedKeys = 256
	for _, key := range keys[:min(len(keys), maxMovedKeys)] {
		it.PreserveOriginal(key)
	}
}

// readWrapperUsage returns the counts of a span that is not a call. Normalization adds none to such a span, so they
// can be in a vendor's spelling. HasCounts is true if the span has any usage attribute.
func readWrapperUsage(it *item.Item) call.Usage {
	usage := it.Usage
	if usage.HasCounts {
		return usage
	}
	for key, value := range it.Attributes.All() {
		if !isUsageKey(key) {
			continue
		}
		usage.HasCounts = true
		switch key {
		case "llm.token_count.prompt", "ai.usage.inputTokens", "ai.usage.promptTokens", "gen_ai.usage.prompt_tokens":
			usage.Input = value.Int()
		case "llm.token_count.completion", "ai.usage.outputTokens", "ai.usage.completionTokens",
			"gen_ai.usage.completion_tokens":
			usage.Output = value.Int()
		}
	}
	return usage
}

// readOriginalUsage returns the counts of a duplicate, including those that an earlier collector has moved.
func readOriginalUsage(it *item.Item) *call.Usage {
	usage := it.Usage
	for key, value := range it.Attributes.All() {
		if originalKey, isOriginal := strings.CutPrefix(key, attr.OriginalPrefix); isOriginal {
			usage.ReadField(originalKey, value)
		}
	}
	return &usage
}
