package price

import (
	"cmp"
	"fmt"
	"math"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

const (
	// Larger counts and rates are rejected as invalid, because they would dominate any sum.
	maxCount = 10_000_000_000
	maxRate  = 1_000_000
)

// rates are in USD per million tokens, and fees in USD per thousand. A nil rate defaults to the rate of the enclosing
// token category.
type rates struct {
	Input          *float64 `json:"input"`
	CacheRead      *float64 `json:"cache_read"`
	CacheWrite     *float64 `json:"cache_write"`
	CacheWrite1h   *float64 `json:"cache_write_1h"`
	Output         *float64 `json:"output"`
	Reasoning      *float64 `json:"reasoning"`
	AudioInput     *float64 `json:"audio_input"`
	AudioCacheRead *float64 `json:"audio_cache_read"`
	AudioOutput    *float64 `json:"audio_output"`
	ImageInput     *float64 `json:"image_input"`
	ImageCacheRead *float64 `json:"image_cache_read"`
	ImageOutput    *float64 `json:"image_output"`

	Requests     *float64 `json:"requests"`
	WebSearches  *float64 `json:"web_searches"`
	FileSearches *float64 `json:"file_searches"`
}

// rateNames is in the order of [rates.listFields].
var rateNames = [...]string{
	"input", "cache_read", "cache_write", "cache_write_1h", "output", "reasoning",
	"audio_input", "audio_cache_read", "audio_output", "image_input", "image_cache_read", "image_output",
	"requests", "web_searches", "file_searches",
}

func (r *rates) listFields() [len(rateNames)]**float64 {
	return [...]**float64{
		&r.Input, &r.CacheRead, &r.CacheWrite, &r.CacheWrite1h, &r.Output, &r.Reasoning,
		&r.AudioInput, &r.AudioCacheRead, &r.AudioOutput, &r.ImageInput, &r.ImageCacheRead, &r.ImageOutput,
		&r.Requests, &r.WebSearches, &r.FileSearches,
	}
}

func (r *rates) validate() error {
	for i, field := range r.listFields() {
		if rate := *field; rate != nil && (*rate < 0 || *rate > maxRate || math.IsNaN(*rate)) {
			return fmt.Errorf("%s is %v: it must be an amount in USD from 0 to %d", rateNames[i], *rate, maxRate)
		}
	}
	return nil
}

// applyOverlay copies the non-nil rates of other to r.
func (r *rates) applyOverlay(other *rates) {
	fields := r.listFields()
	for i, field := range other.listFields() {
		if *field != nil {
			*fields[i] = *field
		}
	}
}

func (r *rates) copyWithFees(other *rates) rates {
	merged := *r
	merged.Requests, merged.WebSearches, merged.FileSearches = other.Requests, other.WebSearches, other.FileSearches
	return merged
}

func validateUsage(u *call.Usage) Reason {
	// A stream that ends without a usage chunk is often reported with counts of 0.
	if !u.HasCounts || *u == (call.Usage{HasCounts: true}) {
		return ReasonNoUsage
	}
	for _, count := range [...]int64{
		u.Input, u.Output, u.Reasoning, u.CacheRead, u.CacheWrite, u.CacheWrite1h, u.AudioInput, u.AudioOutput,
		u.AudioCacheRead, u.ImageInput, u.ImageOutput, u.ImageCacheRead, u.WebSearches, u.FileSearches,
	} {
		if count < 0 || count > maxCount {
			return ReasonInvalidUsage
		}
	}
	if u.CacheRead+max(u.CacheWrite, u.CacheWrite1h) > u.Input {
		return ReasonInvalidUsage
	}
	return ""
}

// computeQuote prices u, which must be valid. factor multiplies the token rates but not the fees.
func (r *rates) computeQuote(u *call.Usage, factor float64) Quote {
	input, output := getRateOrDefault(r.Input, 0), getRateOrDefault(r.Output, 0)
	audio, image := getRateOrDefault(r.AudioInput, input), getRateOrDefault(r.ImageInput, input)
	write := getRateOrDefault(r.CacheWrite, input)
	writeTokens := max(u.CacheWrite, u.CacheWrite1h)

	remainingReads := tokenBudget(u.CacheRead)
	audioRead, imageRead := remainingReads.takeTokens(u.AudioCacheRead), remainingReads.takeTokens(u.ImageCacheRead)
	readCost := float64(remainingReads)*getRateOrDefault(r.CacheRead, input) +
		audioRead*getRateOrDefault(cmp.Or(r.AudioCacheRead, r.CacheRead), audio) +
		imageRead*getRateOrDefault(cmp.Or(r.ImageCacheRead, r.CacheRead), image)

	writeCost := float64(writeTokens-u.CacheWrite1h)*write +
		float64(u.CacheWrite1h)*getRateOrDefault(r.CacheWrite1h, write)
	costWithoutCache := float64(int64(remainingReads)+writeTokens)*input + audioRead*audio + imageRead*image

	remainingInput := tokenBudget(u.Input - u.CacheRead - writeTokens)
	inputCost := remainingInput.takeTokens(u.AudioInput-int64(audioRead))*audio +
		remainingInput.takeTokens(u.ImageInput-int64(imageRead))*image
	inputCost += float64(remainingInput) * input

	remainingOutput := tokenBudget(u.Output)
	outputCost := remainingOutput.takeTokens(u.AudioOutput)*getRateOrDefault(r.AudioOutput, output) +
		remainingOutput.takeTokens(u.ImageOutput)*getRateOrDefault(r.ImageOutput, output) +
		remainingOutput.takeTokens(u.Reasoning)*getRateOrDefault(r.Reasoning, output)
	outputCost += float64(remainingOutput) * output

	fees := getRateOrDefault(r.Requests, 0) + float64(u.WebSearches)*getRateOrDefault(r.WebSearches, 0) +
		float64(u.FileSearches)*getRateOrDefault(r.FileSearches, 0)
	return Quote{
		Input:       inputCost*factor/1e6 + fees/1e3,
		CacheRead:   readCost * factor / 1e6,
		CacheWrite:  writeCost * factor / 1e6,
		Output:      outputCost * factor / 1e6,
		CacheSaving: (costWithoutCache - readCost - writeCost) * factor / 1e6,
	}
}

// tokenBudget is the number of tokens not yet priced. It caps each subcategory at the remaining total.
type tokenBudget int64

func (p *tokenBudget) takeTokens(count int64) float64 {
	taken := min(max(tokenBudget(count), 0), *p)
	*p -= taken
	return float64(taken)
}

func getRateOrDefault(rate *float64, fallback float64) float64 {
	if rate == nil {
		return fallback
	}
	return *rate
}
