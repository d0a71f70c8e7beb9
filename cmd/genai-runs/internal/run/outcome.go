// Package run analyzes the records of one run: its summary, termination reason, cost, steps, span tree and notes.
package run

import (
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/finishreason"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// OutcomeNoResult is the outcome of a stream's call event that has no result event.
const OutcomeNoResult = "no_result"

// IsToolCall reports whether the record counts as a call of a tool.
func IsToolCall(r *runrecord.Record) bool {
	return r.Kind == runrecord.KindTool || r.Kind == runrecord.KindToolPart && r.Phase == attr.PhaseCall
}

// GetOutcome returns one of attr's outcomes, or OutcomeNoResult.
func GetOutcome(r *runrecord.Record) string {
	switch {
	case r.Interruption == attr.OutcomeDeferred, r.Interruption == attr.OutcomeRejected:
		return r.Interruption
	case r.TimedOut:
		return attr.OutcomeTimeout
	case !r.OK:
		return attr.OutcomeError
	case r.Phase == attr.PhaseCall:
		return OutcomeNoResult
	case r.Suspect != "":
		return attr.OutcomeSuspect
	}
	return attr.OutcomeOK
}

// TerminationReason is how a run, or one model call, ended.
type TerminationReason string

// The termination reasons.
const (
	TerminationUnknown    TerminationReason = "unknown"
	TerminationFinished   TerminationReason = "finished"
	TerminationFailed     TerminationReason = "failed"
	TerminationTokenLimit TerminationReason = "token_limit"
	TerminationPaused     TerminationReason = "paused"
	TerminationRefused    TerminationReason = "refused"
	TerminationFiltered   TerminationReason = "filtered"
	// TerminationToolCall means that the last model call requested a tool.
	TerminationToolCall TerminationReason = "at_tool_call"
)

var terminationByFinishClass = map[finishreason.Class]TerminationReason{
	finishreason.Stop:          TerminationFinished,
	finishreason.ToolCall:      TerminationToolCall,
	finishreason.Length:        TerminationTokenLimit,
	finishreason.Paused:        TerminationPaused,
	finishreason.Refusal:       TerminationRefused,
	finishreason.ContentFilter: TerminationFiltered,
	finishreason.Error:         TerminationFailed,
}

// GetTerminationReason returns how a model call ended. With several choices, the first that did not finish determines
// it.
func GetTerminationReason(r *runrecord.Record) TerminationReason {
	if !r.OK {
		return TerminationFailed
	}
	result := TerminationUnknown
	for _, reason := range r.Model.FinishReasons {
		termination, known := terminationByFinishClass[finishreason.Classify(reason)]
		if known && (result == TerminationUnknown || result == TerminationFinished) {
			result = termination
		}
	}
	return result
}
