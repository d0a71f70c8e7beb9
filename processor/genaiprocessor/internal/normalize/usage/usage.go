// Package usage converts emitters' token counts to the conventions' accounting, in which input includes the cache and
// output includes reasoning.
package usage

import (
	"cmp"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// TokenAccounting describes an emitter's counts. It applies when the counts themselves are ambiguous.
type TokenAccounting struct {
	InputExcludesCache      bool
	OutputExcludesReasoning bool
	// TotalIncludesUnreportedReasoning is true if total - input - output is the reasoning count.
	TotalIncludesUnreportedReasoning bool
}

// Reconcile returns the conventions' counts, given the sent counts, their total (or 0) and the provider's usage object,
// which may be empty.
func Reconcile(sent call.Usage, total int64, object Object, accounting TokenAccounting) call.Usage {
	if !object.HasCounts {
		return addExcludedTokens(sent, total, accounting)
	}
	u := object.Usage
	if object.mayBeStreamStart {
		u.Output = max(u.Output, sent.Output)
	}
	if remainder := object.total - u.Input - u.Output; remainder > 0 && u.Reasoning == 0 &&
		accounting.TotalIncludesUnreportedReasoning {
		u.Reasoning, u.Output = remainder, u.Output+remainder
	}
	u.Reasoning = cmp.Or(u.Reasoning, sent.Reasoning)
	u.WebSearches, u.FileSearches = cmp.Or(u.WebSearches, sent.WebSearches), sent.FileSearches
	if cache := cmp.Or(u.CacheRead, sent.CacheRead) + cmp.Or(u.CacheWrite, sent.CacheWrite); cache <= u.Input {
		u.CacheRead, u.CacheWrite = cmp.Or(u.CacheRead, sent.CacheRead), cmp.Or(u.CacheWrite, sent.CacheWrite)
		u.CacheWrite1h = cmp.Or(u.CacheWrite1h, sent.CacheWrite1h)
	}
	return u
}

// addExcludedTokens adds cache tokens to input and reasoning tokens to output, if total or accounting shows that they
// are excluded. A total equal to input + output is no evidence, because emitters compute it.
func addExcludedTokens(u call.Usage, total int64, accounting TokenAccounting) call.Usage {
	if u.Input < 0 || u.Output < 0 {
		return u
	}
	cache, remainder := u.CacheRead+u.CacheWrite, total-u.Input-u.Output
	remainderHasCache := remainder > 0 && remainder != u.Reasoning &&
		(remainder == cache || remainder == cache+u.Reasoning)
	if cache > 0 && (cache > u.Input || remainderHasCache || accounting.InputExcludesCache) {
		u.Input += cache
	}
	if remainderHasCache {
		remainder -= cache
	}
	switch {
	case u.Reasoning > 0 && (u.Reasoning > u.Output || remainder == u.Reasoning || accounting.OutputExcludesReasoning):
		u.Output += u.Reasoning
	case u.Reasoning == 0 && remainder > 0 && u.Input > 0 && accounting.TotalIncludesUnreportedReasoning:
		u.Reasoning = remainder
		u.Output += remainder
	}
	return u
}

// APIs whose token accounting differs from the conventions.
const (
	APIAnthropic = "anthropic"
	APIBedrock   = "aws.bedrock"
	APIGemini    = "gcp.gemini"
	APIXAI       = "x_ai"
)

// IdentifyAPI returns the API whose token accounting applies. It is provider, except that model decides if provider is
// empty or is a cloud that serves Claude with Anthropic's accounting.
func IdentifyAPI(provider, model string) string {
	isModelDependent := provider == "" || strings.HasPrefix(provider, "gcp.") || provider == "azure.ai.inference"
	switch {
	case !isModelDependent:
		return provider
	case provider == "" && (strings.Contains(model, "anthropic.") || strings.Contains(model, "amazon.") ||
		strings.HasPrefix(model, "arn:aws")):
		return APIBedrock
	case strings.HasPrefix(model, "claude"):
		return APIAnthropic
	case strings.Contains(model, "gemini"):
		return APIGemini
	}
	return provider
}
