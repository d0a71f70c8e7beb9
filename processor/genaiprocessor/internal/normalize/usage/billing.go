package usage

import (
	"strconv"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// ticksPerUSD is the unit of xAI's cost_in_usd_ticks.
const ticksPerUSD = 1e10

// readBilledCost reads the charge that OpenRouter or xAI includes in a usage object. A charge of 0 is ignored,
// because OpenRouter also reports it when the model was billed to the user's own key.
func (o *Object) readBilledCost(m members) {
	cost, details := parseAmount(m.getValue("cost")), m.getValue("cost_details", "costDetails")
	upstreamCost := parseAmount(
		rawjson.FindFirstPresent(details.Get("upstream_inference_cost"), details.Get("upstreamInferenceCost")))
	// Some clients omit is_byok. With the user's key, cost is a small percentage of upstreamCost.
	flag := m.getValue("is_byok", "isByok")
	o.IsBYOK = flag == "true" || flag == "" && upstreamCost > 2*cost
	switch ticks := m.getCount("cost_in_usd_ticks"); {
	case ticks > 0:
		o.BilledCost = float64(ticks) / ticksPerUSD
	case !o.IsBYOK:
		o.BilledCost = cost
	case upstreamCost > 0:
		o.BilledCost = cost + upstreamCost
	}
	o.HasBilledCost = o.BilledCost > 0
}

func parseAmount(value rawjson.Value) float64 {
	if value == "" { // ParseFloat would allocate an error.
		return 0
	}
	if amount, err := strconv.ParseFloat(string(value), 64); err == nil && amount > 0 && amount < ticksPerUSD {
		return amount
	}
	return 0
}

// findServiceTier returns the tier in Anthropic's speed, Vertex AI's traffic type, or the bucket names of LangChain
// and Langfuse.
func findServiceTier(m members) string {
	if m.getValue("speed") == `"fast"` {
		return "fast"
	}
	trafficType, details := string(m.getValue("trafficType", "traffic_type")), string(m.getValue("input_token_details"))
	for _, tier := range [...]struct{ name, trafficType, detail, bucket string }{
		{"priority", "_PRIORITY", `"priority"`, "input_priority"},
		{"flex", "_FLEX", `"flex"`, "input_flex"},
	} {
		if strings.Contains(trafficType, tier.trafficType) || strings.Contains(details, tier.detail) ||
			m.has(tier.bucket) {
			return tier.name
		}
	}
	return ""
}
