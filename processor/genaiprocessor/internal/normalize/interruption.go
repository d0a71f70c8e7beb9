package normalize

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
)

// maxRejectionBytes is the length of the error message prefix that is searched for rejectionPhrases.
const maxRejectionBytes = 200

// interruptionsByType maps error types, without their module path, to the outcome that they signal.
var interruptionsByType = map[string]string{
	"GraphInterrupt": attr.OutcomeDeferred, "NodeInterrupt": attr.OutcomeDeferred,
	"CallDeferred": attr.OutcomeDeferred, "ApprovalRequired": attr.OutcomeDeferred,
	"ToolInterruptError": attr.OutcomeDeferred, "InterruptException": attr.OutcomeDeferred,
	"BreakpointException": attr.OutcomeDeferred,

	"PermissionRejectedError": attr.OutcomeRejected, "PermissionCorrectedError": attr.OutcomeRejected,
	"ToolDenied": attr.OutcomeRejected, "policy_violation": attr.OutcomeRejected,
	"execution_denied": attr.OutcomeRejected,
}

var rejectionPhrases = []string{
	"user rejected", "rejected by user", "rejected by the user", "user denied", "denied by user", "denied by the user",
	"user doesn't want to proceed", "user cancelled mcp tool call", "denied by policy", "blocked by policy",
	"blocked by hook", "blocked by pretooluse hook",
}

// readInterruption returns the deferred or rejected outcome that a dialect declares, or "".
func (r *Reader) readInterruption() (outcome string) {
	r.searchSources(dialect.Outcome, func(d sourceValue, _ *dialect.Source) bool {
		if text := d.asText(); text == attr.OutcomeDeferred || text == attr.OutcomeRejected {
			outcome = text
		}
		return outcome != ""
	})
	return outcome
}

// findInterruption returns the outcome of a tool call whose error only signals a pause or a refusal, or "".
// isFailureReported is true if the dialect reports a failure that is not yet marked on it.
func findInterruption(it *item.Item, isFailureReported bool) string {
	exception, hasException := it.FindException()
	if !it.IsFailed && !isFailureReported && !hasException {
		return ""
	}
	descriptions := []string{it.ErrorType, it.ErrorMessage}
	if it.Tool.HasResult {
		descriptions = append(descriptions, it.Tool.Result.Str())
	}
	if hasException {
		for _, key := range [...]string{attr.ExceptionType, attr.ExceptionMessage} {
			if value, found := exception.Get(key); found {
				descriptions = append(descriptions, value.Str())
			}
		}
	}
	for _, description := range descriptions {
		description = description[:min(len(description), maxRejectionBytes)]
		// A message may start with the type, as in "GraphInterrupt: ..." or "GraphInterrupt(...)".
		errorType := description
		if end := strings.IndexAny(description, " :("); end >= 0 {
			errorType = description[:end]
		}
		if outcome := interruptionsByType[errorType[strings.LastIndexByte(errorType, '.')+1:]]; outcome != "" {
			return outcome
		}
		if bytescan.ContainsOneOf(strings.ToLower(description), rejectionPhrases...) {
			return attr.OutcomeRejected
		}
	}
	return ""
}
