package normalize

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/usage"
)

// tokenCounter links a field to its count in a call.Usage, and to its source, which is nil if it was not sent.
type tokenCounter struct {
	field  dialect.Field
	tokens *int64
	source *dialect.Source
}

// Indexes of the counters that are written even when zero, provided that the emitter sent them.
const (
	inputIndex = iota
	outputIndex
	cacheReadIndex
	cacheWriteIndex
)

func listTokenCounters(u *call.Usage) [14]tokenCounter {
	return [...]tokenCounter{
		inputIndex:      {field: dialect.InputTokens, tokens: &u.Input},
		outputIndex:     {field: dialect.OutputTokens, tokens: &u.Output},
		cacheReadIndex:  {field: dialect.CacheReadTokens, tokens: &u.CacheRead},
		cacheWriteIndex: {field: dialect.CacheWriteTokens, tokens: &u.CacheWrite},
		{field: dialect.CacheWrite1hTokens, tokens: &u.CacheWrite1h},
		{field: dialect.ReasoningTokens, tokens: &u.Reasoning},
		{field: dialect.AudioInputTokens, tokens: &u.AudioInput},
		{field: dialect.AudioOutputTokens, tokens: &u.AudioOutput},
		{field: dialect.AudioCacheReadTokens, tokens: &u.AudioCacheRead},
		{field: dialect.ImageInputTokens, tokens: &u.ImageInput},
		{field: dialect.ImageOutputTokens, tokens: &u.ImageOutput},
		{field: dialect.ImageCacheReadTokens, tokens: &u.ImageCacheRead},
		{field: dialect.WebSearches, tokens: &u.WebSearches},
		{field: dialect.FileSearches, tokens: &u.FileSearches},
	}
}

// queueTokenCounts queues the conventions' token counts. It returns the provider's usage object, if any.
func (r *Reader) queueTokenCounts(provider, model string) usage.Object {
	var u call.Usage
	counts := listTokenCounters(&u)
	for i := range counts {
		*counts[i].tokens, counts[i].source = r.readInt(counts[i].field)
	}
	write5m, _ := r.readInt(dialect.CacheWrite5mTokens)
	extraInput, _ := r.readInt(dialect.ExtraInputTokens)
	total, _ := r.readInt(dialect.TotalTokens)
	u.CacheWrite = max(u.CacheWrite, write5m+u.CacheWrite1h)
	u.Input += extraInput
	r.countSearches(&u, model)

	var object usage.Object
	var objectSource *dialect.Source
	r.searchSources(dialect.UsageObject, func(d sourceValue, source *dialect.Source) (ok bool) {
		if object, ok = usage.Parse(d.asJSON()); ok {
			objectSource = source
		}
		return ok
	})
	api := usage.IdentifyAPI(provider, model)
	accounting := r.getTokenAccounting(api, counts[cacheReadIndex].source, counts[cacheWriteIndex].source)
	u = usage.Reconcile(u, total, object, accounting)

	for i, c := range counts {
		isSent := c.source != nil
		if isSent {
			r.markConverted(c.field, c.source)
		}
		if object.HasCounts {
			c.source = objectSource
		}
		isRequired := *c.tokens != 0 || isSent && i <= cacheWriteIndex || object.HasCounts && i <= outputIndex
		if i != cacheWriteIndex {
			r.queueTokenCount(r.getTargetKey(c.field), *c.tokens, isRequired, c.source)
			continue
		}
		for _, target := range r.cacheWriteKeys {
			r.queueTokenCount(target, *c.tokens, isRequired, c.source)
		}
	}
	// Some backends read the deprecated or the OpenInference attribute names first.
	if counts[inputIndex].source != nil || object.HasCounts {
		for _, keys := range r.alternateCountKeys {
			r.queueTokenCount(keys.input, u.Input, false, nil)
			r.queueTokenCount(keys.output, u.Output, false, nil)
			r.queueTokenCount(keys.total, u.Input+u.Output, false, nil)
		}
	}
	return object
}

// queueTokenCount corrects the count in target if it is present, and adds it if isRequired is true. Only model calls
// gain counts: an agent span repeats its children's, and some backends would price both.
func (r *Reader) queueTokenCount(target indexedKey, tokens int64, isRequired bool, source *dialect.Source) {
	if r.hasSlot(target.slot) {
		_, isRequired = wrapValue(&r.slots[target.slot].value).asInt()
		isRequired = isRequired || tokens != 0
	} else if r.kind != call.KindModel {
		return
	}
	if isRequired {
		r.queueEdit(target, newIntEdit(tokens), source)
	}
}

func (r *Reader) readInt(field dialect.Field) (value int64, from *dialect.Source) {
	r.findField(field, func(d sourceValue, source *dialect.Source) bool {
		number, ok := d.asInt()
		if ok {
			value, from = number, source
		}
		return ok
	})
	return value, from
}

// countSearches sets the billable search counts of u from the response, unless the emitter sent them.
func (r *Reader) countSearches(u *call.Usage, model string) {
	if u.WebSearches+u.FileSearches > 0 {
		return
	}
	r.searchSources(dialect.GroundingQueries, func(d sourceValue, _ *dialect.Source) bool {
		u.WebSearches = int64(len(d.asList(false)))
		// Models before Gemini 3 are billed for each grounded prompt, and later ones for each query.
		if strings.Contains(model, "gemini-1") || strings.Contains(model, "gemini-2") {
			u.WebSearches = min(u.WebSearches, 1)
		}
		return true
	})
	r.searchSources(dialect.HostedToolCalls, func(d sourceValue, _ *dialect.Source) bool {
		for element := range d.asJSON().Elements() {
			switch element.Get("type") {
			case `"web_search_call"`:
				// The actions open_page and find_in_page have no fee.
				if action := element.GetPath("action", "type"); action == "" || action == `"search"` {
					u.WebSearches++
				}
			case `"file_search_call"`:
				u.FileSearches++
			}
		}
		return true
	})
}

// getTokenAccounting returns the accounting rules of the active dialects for api. If no dialect has an input rule,
// Anthropic's names in cacheSources imply that input excludes the cache.
func (r *Reader) getTokenAccounting(api string, cacheSources ...*dialect.Source) usage.TokenAccounting {
	accounting := usage.TokenAccounting{TotalIncludesUnreportedReasoning: api == usage.APIGemini || api == usage.APIXAI}
	emitter := dialect.Emitter{API: api, Scope: r.scope, ScopeVersion: r.scopeVersion}
	hasInputRule := false
	for _, d := range r.active {
		if !hasInputRule && d.InputExcludesCache != nil {
			hasInputRule, accounting.InputExcludesCache = true, d.InputExcludesCache.Matches(&emitter, r.hasSlot)
		}
		accounting.OutputExcludesReasoning = accounting.OutputExcludesReasoning ||
			d.OutputExcludesReasoning.Matches(&emitter, r.hasSlot)
	}
	if !hasInputRule && (api == usage.APIAnthropic || api == usage.APIBedrock || api == "") {
		for _, source := range cacheSources {
			if source != nil &&
				(strings.HasSuffix(source.Text, "cache_read_input_tokens") ||
					strings.HasSuffix(source.Text, "cache_creation_input_tokens")) {
				accounting.InputExcludesCache = true
			}
		}
	}
	return accounting
}
