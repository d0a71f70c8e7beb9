package call

import (
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// maxOpeningTokens is the largest output count that a stream reports before its content.
const maxOpeningTokens = 8

// Completeness ranks the observations of one call. A higher value means more exact information.
type Completeness uint32

// NewCompleteness packs conditions into a rank. Each condition outweighs all those after it.
func NewCompleteness(conditions ...bool) (rank Completeness) {
	for _, isMet := range conditions {
		if rank <<= 1; isMet {
			rank++
		}
	}
	return rank
}

// RankCost returns the completeness of a model call's cost, whose source is one of attr's cost sources or "".
func (c *Call) RankCost(source string, usage *Usage) Completeness {
	isEstimate := source == attr.CostSourceReported && c.Cost.HasEstimate &&
		(!c.Cost.HasTotal || c.Cost.Total == c.Cost.Estimate || c.Cost.Standalone == c.Cost.Estimate)
	return NewCompleteness(
		source == attr.CostSourceReported && !isEstimate,
		source == attr.CostSourceConfigured,
		source == attr.CostSourceTable,
		source != "",
		usage.HasCounts, usage.Input > 0, usage.Output > 0, usage.Output > maxOpeningTokens,
		usage.CacheRead > 0, usage.CacheWrite > 0, usage.CacheWrite1h > 0,
		usage.WebSearches+usage.FileSearches+usage.AudioInput+usage.AudioOutput > 0,
		usage.Reasoning > 0, c.ServiceTier != "", c.Provider != "", c.ResponseModel != "",
	)
}
