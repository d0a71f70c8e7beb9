package cost

import (
	"fmt"
	"strings"
	"sync"

	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/cost/price"
)

const (
	maxLoggedModels    = 100
	maxLoggedNameBytes = 200
)

// unpricedModelLogger logs each model that has no price once, with the configuration that would price it.
type unpricedModelLogger struct {
	logger *zap.Logger
	redact func(string) string

	mu     sync.Mutex
	logged map[uint64]bool
}

func (u *unpricedModelLogger) logOnce(c *call.Call, reason price.Reason) {
	key := dedup.HashString(c.GetModel())
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.logged[key] || len(u.logged) == maxLoggedModels {
		return
	}
	if u.logged == nil {
		u.logged = map[uint64]bool{}
	}
	u.logged[key] = true
	model := u.sanitizeName(c.GetModel())
	u.logger.Warn("A model has no price, so its calls have no cost. Add one of these gen_ai processor settings.",
		zap.String("model", model),
		zap.String("provider", u.sanitizeName(c.Provider)),
		zap.String("reason", string(reason)),
		zap.String("to_set_a_price",
			fmt.Sprintf("cost: {prices: [{model: '%s', input: USD_PER_MILLION, output: USD_PER_MILLION}]}",
				escapeYAMLQuotes(model))),
		zap.String("to_name_a_listed_model",
			fmt.Sprintf("cost: {aliases: {'%s': LISTED_MODEL}}", escapeYAMLQuotes(model))))
	if len(u.logged) == maxLoggedModels {
		u.logger.Warn("No more models without a price will be logged. otelcol_genai.cost.unpriced marks their calls.")
	}
}

// sanitizeName redacts name before truncating it, because a truncated secret may no longer be detected.
func (u *unpricedModelLogger) sanitizeName(name string) string {
	name = u.redact(name)
	return strings.ToValidUTF8(name[:min(len(name), maxLoggedNameBytes)], "")
}

func escapeYAMLQuotes(text string) string { return strings.ReplaceAll(text, "'", "''") }
