package analyze

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/internal/valuetext"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// computeToolSignature hashes a tool call's name, arguments and result. It returns 0 if too little was recorded to
// tell two calls apart. The size of the result stands in for a result that was not recorded.
func computeToolSignature(it *item.Item) uint64 {
	if !it.IsToolCall() || !it.Tool.HasArguments || !it.Tool.HasResult && it.Tool.ResultBytes == 0 && !it.IsFailed {
		return 0
	}
	arguments, result := readString(it.Attributes, attr.ToolArguments), readString(it.Attributes, attr.ToolResult)
	if arguments == "" {
		return 0
	}
	return dedup.CombineHashes(
		dedup.HashString(it.Tool.Name), dedup.HashString(arguments), dedup.HashString(result),
		uint64(it.Tool.ResultBytes), dedup.HashString(it.Tool.Outcome), dedup.HashString(it.ErrorMessage))
}

func readString(attributes pcommon.Map, key string) string {
	if value, found := attributes.Get(key); found {
		return valuetext.Format(value)
	}
	return ""
}

// isIncomplete reports whether an attribute was redacted, truncated or omitted before it arrived. Such values can be
// equal although the originals differ.
func isIncomplete(attributes pcommon.Map, key string) bool {
	text := readString(attributes, key)
	return strings.Contains(text, marker.RedactedOpening) || strings.Contains(text, marker.TruncatedOpening) ||
		strings.Contains(text, marker.OmittedOpening)
}

func (s *Stage) detectToolLoop(run *tracestore.RunState, e *entry, result *tracestore.Analysis) {
	signature, attributes := e.toolSignature, e.item.Attributes
	run.ToolSignatures[run.ToolCallCount%tracestore.ToolWindowSize] = signature
	run.ToolCallCount++
	count := 0
	for _, other := range run.ToolSignatures {
		if other == signature {
			count++
		}
	}
	if signature != 0 && count >= s.config.LoopThreshold &&
		!isIncomplete(attributes, attr.ToolArguments) && !isIncomplete(attributes, attr.ToolResult) {
		result.Anomalies |= call.AnomalyToolLoop
	}
}
