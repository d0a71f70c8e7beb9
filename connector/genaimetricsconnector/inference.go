package genaimetricsconnector

import (
	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/series"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

const labelModality = "gen_ai.token.modality"

// modalities lists the values of labelModality. Tokens that are not reported as audio or image are unknown.
var modalities = []string{"audio", "image", "unknown"}

// The families of the conventions' newer metric names, which Config.InferenceMetrics enables.
var (
	inferenceTokenFamily = series.Family{Labels: modelLabels, Metrics: []series.Metric{
		newUsageCounter("input_tokens", "Input tokens, including the cache."),
		newUsageCounter("output_tokens", "Output tokens, including reasoning."),
		newUsageCounter("cache_read.input_tokens", "Input tokens read from the prompt cache."),
		newUsageCounter("cache_write.input_tokens", "Input tokens written to the prompt cache."),
		newUsageCounter("reasoning.output_tokens", "Output tokens used for reasoning."),
		{
			Name: "gen_ai.client.inference.operation.input_tokens", Unit: "{token}",
			Description: "Input tokens of each call.", Bounds: tokenBounds,
		},
		{
			Name: "gen_ai.client.inference.operation.output_tokens", Unit: "{token}",
			Description: "Output tokens of each call.", Bounds: tokenBounds,
		},
	}}
	inferenceDurationFamily = series.Family{Labels: modelLabels, Status: attr.ErrorType, Metrics: []series.Metric{
		newDurationMetric("gen_ai.client.inference.duration", "Duration of inference calls.", durationBounds),
	}}
	embeddingDurationFamily = series.Family{Labels: modelLabels, Status: attr.ErrorType, Metrics: []series.Metric{
		newDurationMetric("gen_ai.client.embeddings.duration", "Duration of embedding calls.", durationBounds),
	}}
)

func newUsageCounter(suffix, description string) series.Metric {
	return series.Metric{
		Name: "gen_ai.client.inference.usage." + suffix, Unit: "{token}", Description: description,
		VariantLabel: labelModality, Variants: modalities,
	}
}

func (r *recorder) recordInferenceMetrics(m *measurement) {
	durations := r.inferenceDurations
	if m.isEmbedding {
		durations = r.embeddingDurations
	}
	if m.hasDuration {
		r.getSeries(durations, m.modelKey, m.status).Record(0, 0, m.duration.Seconds())
	}
	u := &m.usage
	if m.isEmbedding || !u.HasCounts {
		return
	}
	// Each row is a counter's total, audio and image counts, in the order of inferenceTokenFamily.
	counters := [...][3]int64{
		{u.Input, u.AudioInput, u.ImageInput},
		{u.Output, u.AudioOutput, u.ImageOutput},
		{u.CacheRead, u.AudioCacheRead, u.ImageCacheRead},
		{u.CacheWrite},
		{min(max(u.Reasoning, 0), u.Output)},
	}
	tokens := r.getSeries(r.inferenceTokens, m.modelKey, "")
	for metric, counts := range counters {
		audio := min(max(counts[1], 0), counts[0])
		image := min(max(counts[2], 0), counts[0]-audio)
		for variant, count := range [...]int64{audio, image, counts[0] - audio - image} {
			tokens.Record(metric, variant, float64(count))
		}
	}
	tokens.Record(len(counters), 0, float64(u.Input))
	tokens.Record(len(counters)+1, 0, float64(u.Output))
}
