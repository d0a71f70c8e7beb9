package usage

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// Object is a provider's usage object, converted to the conventions' token accounting.
type Object struct {
	call.Usage
	// BilledCost is the provider's charge in USD. It is valid if HasBilledCost is true.
	BilledCost    float64
	HasBilledCost bool
	// IsBYOK is true if BilledCost includes a charge to the user's own provider key, which a router's total omits.
	IsBYOK bool
	// ServiceTier is the tier that the object implies, or "".
	ServiceTier string
	// total is the total token count in the object, or 0.
	total int64
	// mayBeStreamStart is true for a format that streams also send before any output.
	mayBeStreamStart bool
}

// members holds the top-level members of a usage object. Getters take several names, because Gemini SDKs use either
// camelCase or snake_case.
type members []member

type member struct {
	name  string
	value rawjson.Value
}

func (m members) getValue(names ...string) rawjson.Value {
	for _, name := range names {
		for i := range m {
			if m[i].name == name && m[i].value.Exists() {
				return m[i].value
			}
		}
	}
	return ""
}

func (m members) has(names ...string) bool       { return m.getValue(names...) != "" }
func (m members) getCount(names ...string) int64 { return findNonzeroCount(m.getValue(names...)) }

func findNonzeroCount(candidates ...rawjson.Value) int64 {
	for _, v := range candidates {
		if n, ok := v.Int(); ok && n != 0 {
			return n
		}
	}
	return 0
}

// Parse reads the usage object of Anthropic, OpenAI, Gemini, Bedrock, Cohere, LangChain or Langfuse.
func Parse(v rawjson.Value) (Object, bool) {
	if !v.IsObject() {
		return Object{}, false
	}
	m := make(members, 0, 16)
	for name, value := range v.Members() {
		m = append(m, member{name, value})
	}
	var o Object
	switch {
	case m.has("promptTokenCount", "prompt_token_count"):
		o.Usage = parseGemini(m)
	case m.has("prompt_tokens", "input_tokens_details"):
		o = parseOpenAI(m)
	case m.has("inputTokens") && m.has("cacheReadInputTokens", "cacheWriteInputTokens"):
		o.Usage = parseBedrock(m)
	case m.has("input_token_details", "output_token_details"):
		o.Usage = parseLangChain(m)
	case m.has("input_tokens") && m.has("cache_read_input_tokens", "cache_creation_input_tokens") &&
		!m.has("total_tokens"):
		o = Object{Usage: parseAnthropic(v), mayBeStreamStart: true}
	case m.has("billed_units", "billedUnits"):
		billed := m.getValue("billed_units", "billedUnits")
		o.Input = findNonzeroCount(billed.Get("input_tokens"), billed.Get("inputTokens"))
		o.Output = findNonzeroCount(billed.Get("output_tokens"), billed.Get("outputTokens"))
	case m.has("input"):
		o.Usage = parseDisjointBuckets(m)
	}
	o.total = m.getCount("total_tokens", "total")
	o.HasCounts = o.Input > 0 || o.Output > 0
	o.readBilledCost(m)
	o.ServiceTier = findServiceTier(m)
	return o, o.HasCounts || o.HasBilledCost
}

// parseAnthropic adds the cache counts to the input, and includes compaction, which appears only in iterations.
func parseAnthropic(v rawjson.Value) (u call.Usage) {
	addCounts := func(part rawjson.Value) {
		read := findNonzeroCount(part.Get("cache_read_input_tokens"))
		write := findNonzeroCount(part.Get("cache_creation_input_tokens"))
		u.Input += findNonzeroCount(part.Get("input_tokens")) + read + write
		u.Output += findNonzeroCount(part.Get("output_tokens"))
		u.CacheRead += read
		u.CacheWrite += write
		u.CacheWrite1h += findNonzeroCount(part.GetPath("cache_creation", "ephemeral_1h_input_tokens"))
	}
	addCounts(v)
	for iteration := range v.Get("iterations").Elements() {
		if iteration.Get("type") == `"compaction"` {
			addCounts(iteration)
		}
	}
	u.WebSearches = findNonzeroCount(v.GetPath("server_tool_use", "web_search_requests"))
	return u
}

// parseOpenAI reads the usage of Chat Completions, Responses and compatible APIs.
func parseOpenAI(m members) (o Object) {
	inputDetails := m.getValue("prompt_tokens_details", "input_tokens_details")
	outputDetails := m.getValue("completion_tokens_details", "output_tokens_details")
	o.Usage = call.Usage{
		Input:     m.getCount("prompt_tokens", "input_tokens"),
		Output:    m.getCount("completion_tokens", "output_tokens"),
		Reasoning: findNonzeroCount(outputDetails.Get("reasoning_tokens"), m.getValue("reasoning_tokens")),
		CacheRead: findNonzeroCount(inputDetails.Get("cached_tokens"),
			m.getValue("prompt_cache_hit_tokens", "num_cached_tokens", "cache_read_input_tokens", "cached_tokens")),
		CacheWrite: findNonzeroCount(inputDetails.Get("cache_write_tokens"),
			inputDetails.Get("cache_creation_tokens"), m.getValue("cache_creation_input_tokens")),
		CacheWrite1h: findNonzeroCount(inputDetails.GetPath("cache_creation_token_details",
			"ephemeral_1h_input_tokens")),
		AudioInput:     findNonzeroCount(inputDetails.Get("audio_tokens")),
		AudioOutput:    findNonzeroCount(outputDetails.Get("audio_tokens")),
		AudioCacheRead: findNonzeroCount(inputDetails.GetPath("cached_tokens_details", "audio_tokens")),
		ImageInput:     findNonzeroCount(inputDetails.Get("image_tokens")),
		ImageOutput:    findNonzeroCount(outputDetails.Get("image_tokens")),
		WebSearches:    findNonzeroCount(m.getValue("server_tool_use").Get("web_search_requests")),
	}
	o.Usage = addExcludedTokens(o.Usage, m.getCount("total_tokens"), TokenAccounting{})
	return o
}

func parseGemini(m members) call.Usage {
	countModality := func(name rawjson.Value, memberNames ...string) int64 {
		for detail := range m.getValue(memberNames...).Elements() {
			if detail.Get("modality") == name {
				return findNonzeroCount(detail.Get("tokenCount"), detail.Get("token_count"))
			}
		}
		return 0
	}
	thoughts := m.getCount("thoughtsTokenCount", "thoughts_token_count")
	u := call.Usage{
		Input: m.getCount("promptTokenCount", "prompt_token_count") +
			m.getCount("toolUsePromptTokenCount", "tool_use_prompt_token_count"),
		Output:         m.getCount("candidatesTokenCount", "candidates_token_count"),
		Reasoning:      thoughts,
		CacheRead:      m.getCount("cachedContentTokenCount", "cached_content_token_count"),
		AudioInput:     countModality(`"AUDIO"`, "promptTokensDetails", "prompt_tokens_details"),
		ImageInput:     countModality(`"IMAGE"`, "promptTokensDetails", "prompt_tokens_details"),
		AudioCacheRead: countModality(`"AUDIO"`, "cacheTokensDetails", "cache_tokens_details"),
		ImageCacheRead: countModality(`"IMAGE"`, "cacheTokensDetails", "cache_tokens_details"),
		AudioOutput:    countModality(`"AUDIO"`, "candidatesTokensDetails", "candidates_tokens_details"),
		ImageOutput:    countModality(`"IMAGE"`, "candidatesTokensDetails", "candidates_tokens_details"),
	}
	// ADK also uses this format for other providers, whose output count already includes reasoning.
	if m.getCount("totalTokenCount", "total_token_count") != u.Input+u.Output {
		u.Output += thoughts
	}
	return u
}

func parseBedrock(m members) call.Usage {
	u := call.Usage{
		Output: m.getCount("outputTokens"), CacheRead: m.getCount("cacheReadInputTokens"),
		CacheWrite: m.getCount("cacheWriteInputTokens"),
	}
	u.Input = m.getCount("inputTokens") + u.CacheRead + u.CacheWrite
	for detail := range m.getValue("cacheDetails").Elements() {
		if detail.Get("ttl") == `"1h"` {
			u.CacheWrite1h += findNonzeroCount(detail.Get("inputTokens"))
		}
	}
	return u
}

// parseLangChain reads usage_metadata. Some integrations exclude the cache from its input count.
func parseLangChain(m members) call.Usage {
	u := call.Usage{Input: m.getCount("input_tokens"), Output: m.getCount("output_tokens")}
	var byLifetime int64
	for name, value := range m.getValue("input_token_details").Members() {
		byLifetime += addInputDetail(&u, name, findNonzeroCount(value))
	}
	u.CacheWrite = max(u.CacheWrite, byLifetime)
	for name, value := range m.getValue("output_token_details").Members() {
		addOutputDetail(&u, name, findNonzeroCount(value))
	}
	return addExcludedTokens(u, m.getCount("total_tokens"), TokenAccounting{})
}

// parseDisjointBuckets reads Langfuse's usage, in which input and output exclude every detail count.
func parseDisjointBuckets(m members) (u call.Usage) {
	var byLifetime int64
	for _, bucket := range m {
		tokens := findNonzeroCount(bucket.value)
		switch {
		case strings.HasPrefix(bucket.name, "output"), strings.Contains(bucket.name, "reasoning"):
			u.Output += tokens
			addOutputDetail(&u, bucket.name, tokens)
		case strings.HasPrefix(bucket.name, "input"), strings.Contains(bucket.name, "cache"):
			lifetime := addInputDetail(&u, bucket.name, tokens)
			byLifetime += lifetime
			u.Input += tokens - lifetime
		}
	}
	if byLifetime > u.CacheWrite {
		u.Input += byLifetime - u.CacheWrite
		u.CacheWrite = byLifetime
	}
	// An application that sets the buckets itself may include the details in input and output.
	input, output, total := m.getCount("input"), m.getCount("output"), m.getCount("total")
	if total > 0 && total == input+output && u.CacheRead+u.CacheWrite <= input && u.Reasoning <= output {
		u.Input, u.Output = input, output
	}
	return u
}

// addInputDetail adds tokens to the count that name denotes. It returns tokens if name denotes the cache writes of one
// TTL, and otherwise 0.
func addInputDetail(u *call.Usage, name string, tokens int64) int64 {
	switch {
	case strings.Contains(name, "_over_"), strings.Contains(name, "miss"), strings.Contains(name, "uncached"):
		// A subset of another count, or uncached input.
	case strings.Contains(name, "_1h"):
		u.CacheWrite1h += tokens
		return tokens
	case strings.Contains(name, "_5m"):
		return tokens
	case strings.Contains(name, "cache_creation"), strings.Contains(name, "cache_write"):
		u.CacheWrite += tokens
	case strings.Contains(name, "cache"):
		u.CacheRead += tokens
	case strings.Contains(name, "audio"):
		u.AudioInput += tokens
	case strings.Contains(name, "image"):
		u.ImageInput += tokens
	}
	return 0
}

func addOutputDetail(u *call.Usage, name string, tokens int64) {
	switch {
	case strings.Contains(name, "reasoning"):
		u.Reasoning += tokens
	case strings.Contains(name, "audio"):
		u.AudioOutput += tokens
	case strings.Contains(name, "image"):
		u.ImageOutput += tokens
	}
}
