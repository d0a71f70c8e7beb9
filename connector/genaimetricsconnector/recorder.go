package genaimetricsconnector

import (
	"time"

	"github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector/internal/series"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// seriesGroups holds the series of each family.
type seriesGroups struct {
	store *series.Store

	modelCalls, tokens, costs, unpricedCalls, toolCalls *series.Group
	mcpClient, mcpServer                                *series.Group
	runs, agents, anomalies, cacheMisses                *series.Group
	// These are nil unless Config.InferenceMetrics is true.
	inferenceTokens, inferenceDurations, embeddingDurations *series.Group
}

// recorder adds measurements to their series. It is not safe for concurrent use, but several can share their groups.
type recorder struct {
	*seriesGroups
	// keyPrefix holds the service and the dimensions of the current measurement.
	keyPrefix series.Key
	// isReserving is true while series are created without values.
	isReserving bool
}

func newSeriesGroups(config *Config) *seriesGroups {
	store := series.NewStore(series.Settings{
		Labels:         append([]string{attr.ServiceName}, config.Dimensions...),
		IsDelta:        config.Temporality == TemporalityDelta,
		Interval:       config.Interval,
		NewSeriesDelay: config.NewSeriesDelay,
		Expiration:     config.Expiration,
		MaxSeries:      config.MaxSeries,
	}, time.Now())
	g := &seriesGroups{
		store:      store,
		modelCalls: store.AddFamily(modelCallFamily), tokens: store.AddFamily(tokenFamily),
		costs: store.AddFamily(costFamily), unpricedCalls: store.AddFamily(unpricedFamily),
		toolCalls: store.AddFamily(toolFamily),
		mcpClient: store.AddFamily(mcpClientFamily), mcpServer: store.AddFamily(mcpServerFamily),
		runs: store.AddFamily(runFamily), agents: store.AddFamily(agentFamily),
		anomalies: store.AddFamily(anomalyFamily), cacheMisses: store.AddFamily(cacheMissFamily),
	}
	if config.InferenceMetrics {
		g.inferenceTokens = store.AddFamily(inferenceTokenFamily)
		g.inferenceDurations = store.AddFamily(inferenceDurationFamily)
		g.embeddingDurations = store.AddFamily(embeddingDurationFamily)
	}
	return g
}

func newRecorder(groups *seriesGroups) recorder {
	return recorder{seriesGroups: groups, keyPrefix: make(series.Key, 0, 4096)}
}

// reserveSeries creates the series that m will probably add to, so that their new_series_delay runs while m is held.
func (r *recorder) reserveSeries(m *measurement) {
	r.isReserving = true
	r.recordMeasurement(m, nil)
	r.isReserving = false
}

// getSeries returns nil, which ignores values, while series are being reserved.
func (r *recorder) getSeries(group *series.Group, key series.Key, status string) *series.Series {
	key = append(r.keyPrefix, key...)
	if r.isReserving {
		group.ReserveSeries(key, status)
		return nil
	}
	return group.GetSeries(key, status)
}

// recordMeasurement adds m to its series, and returns the series of its cost. The cost goes to costSeries if that
// is a live series.
func (r *recorder) recordMeasurement(m *measurement, costSeries *series.Series) *series.Series {
	r.keyPrefix = r.keyPrefix[:0].Append(m.service)
	for _, value := range m.dimensions {
		r.keyPrefix = r.keyPrefix.Append(value)
	}
	if m.isModelCall {
		r.recordModelCall(m)
	} else if m.isToolCall {
		recordCall(r.getSeries(r.toolCalls, m.toolKey, m.status), m)
	}
	if mcp := m.mcp; mcp != nil {
		group := r.mcpClient
		if mcp.isServer {
			group = r.mcpServer
		}
		r.getSeries(group, mcp.key, mcp.errorType).Record(0, 0, mcp.duration.Seconds())
	}
	r.recordAnalysis(m)
	if !m.cost.HasTotal {
		return nil
	}
	if costSeries == nil || !costSeries.DeferExpiration() {
		costSeries = r.getSeries(r.costs, m.modelKey, "")
	}
	cost := &m.cost
	costSeries.AddToVariants(0, cost.Input, cost.CacheRead, cost.CacheWrite, cost.Output, cost.GetUnitemized())
	return costSeries
}

func recordCall(s *series.Series, m *measurement) {
	s.Record(metricCalls, 0, 1)
	if m.hasDuration {
		s.Record(metricDuration, 0, m.duration.Seconds())
	}
}

func (r *recorder) recordModelCall(m *measurement) {
	recordCall(r.getSeries(r.modelCalls, m.modelKey, m.status), m)
	if !m.cost.HasTotal && m.unpricedReason != "" {
		r.getSeries(r.unpricedCalls, m.modelKey, m.unpricedReason).Record(metricCalls, 0, 1)
	}
	if r.inferenceTokens != nil {
		r.recordInferenceMetrics(m)
	}
	usage := &m.usage
	if !usage.HasCounts {
		return
	}
	tokens := r.getSeries(r.tokens, m.modelKey, "")
	tokens.Record(metricTokens, variantInput, float64(usage.Input))
	if usage.Output > 0 || !m.isEmbedding {
		tokens.Record(metricTokens, variantOutput, float64(usage.Output))
	}
	tokens.AddToVariants(metricCacheTokens, float64(usage.CacheRead), float64(usage.CacheWrite))
}

func (r *recorder) recordAnalysis(m *measurement) {
	if run := m.run; run != nil {
		runs := r.getSeries(r.runs, run.agentKey, "")
		if run.hasCost {
			runs.Record(metricRunCost, 0, run.cost)
		}
		runs.Record(metricRunModelCalls, 0, float64(run.modelCalls))
		runs.Record(metricRunToolCalls, 0, float64(run.toolCalls))
		runs.Record(metricRunDuration, 0, run.duration.Seconds())
	}
	if m.agent != nil {
		r.getSeries(r.agents, m.agent.key, "").Record(0, 0, m.agent.cost)
	}
	for name := range m.anomalies.ListNames() {
		r.getSeries(r.anomalies, nil, name).Record(0, 0, 1)
	}
	if m.cacheMissReason != "" {
		r.getSeries(r.cacheMisses, m.modelKey, m.cacheMissReason).Record(0, 0, m.cacheMissCost)
	}
}
