// Package diagnostics tells users which instrumentation scopes send GenAI telemetry that cannot be fully processed.
package diagnostics

import (
	"strings"
	"sync"

	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

const (
	// maxCombinations bounds the logged scope and reason pairs, and so the cardinality of the metric.
	maxCombinations = 100
	maxNameBytes    = 200
	maxLoggedKeys   = 64
	overflowScope   = "_other"
)

// Reason is the cause of incomplete processing. It is a metric label.
type Reason string

// Values of Reason.
const (
	ReasonUnrecognized Reason = "unrecognized"
	ReasonNoUsage      Reason = "no_usage"
	ReasonNoModel      Reason = "no_model"
)

var messages = map[Reason]string{
	ReasonUnrecognized: "Telemetry has GenAI attributes but matches no dialect; add one to normalize::dialect_files",
	ReasonNoUsage:      "A model call has no token counts, so it has no cost; enable usage reporting in its library",
	ReasonNoModel:      "A model call has no model name, so it has no cost; map its key in normalize::dialect_files",
}

// FindReason returns why a successful model call lacks the fields that pricing requires, or "".
func FindReason(it *item.Item) Reason {
	switch {
	case it.Kind != call.KindModel || it.IsDuplicate || it.IsFailed || it.Cost.HasTotal:
		return ""
	case it.Usage.Input == 0 && it.Usage.Output == 0:
		return ReasonNoUsage
	case it.GetModel() == "":
		return ReasonNoModel
	}
	return ""
}

type combination struct {
	scope  string
	reason Reason
}

// Reporter logs the first span or log record of each scope and reason. It is safe for concurrent use.
type Reporter struct {
	logger *zap.Logger
	redact func(string) string

	mu sync.Mutex
	// labels holds the sanitized scope name of each logged combination.
	labels map[combination]string
}

// NewReporter returns a Reporter that applies redact to scope names and attribute keys.
func NewReporter(logger *zap.Logger, redact func(string) string) *Reporter {
	return &Reporter{logger: logger, redact: redact, labels: map[combination]string{}}
}

// Report logs the attribute keys of spanOrLog if its scope is new for reason. It returns the scope's metric label.
func (r *Reporter) Report(spanOrLog *item.SpanOrLog, reason Reason) (scopeLabel string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if label, isLogged := r.labels[combination{spanOrLog.Scope, reason}]; isLogged {
		return label
	}
	if len(r.labels) == maxCombinations || len(spanOrLog.Scope) > maxNameBytes {
		return overflowScope
	}
	scope := strings.Clone(spanOrLog.Scope)
	scopeLabel = r.sanitizeName(scope)
	r.labels[combination{scope, reason}] = scopeLabel
	var keys []string
	for key := range spanOrLog.Attributes.All() {
		if keys = append(keys, r.sanitizeName(key)); len(keys) == maxLoggedKeys {
			break
		}
	}
	r.logger.Warn(messages[reason],
		zap.String("scope", scopeLabel), zap.String("reason", string(reason)), zap.Strings("keys", keys))
	return scopeLabel
}

// sanitizeName redacts name before truncating it, because a truncated secret may no longer be detected.
func (r *Reporter) sanitizeName(name string) string {
	name = r.redact(name)
	return strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], "")
}
