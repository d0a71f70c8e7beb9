package run

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// maxNames bounds the tools and the models that a summary names.
const maxNames = 1000

// Summary holds the totals of a run. Records can be added in any order.
type Summary struct {
	ID string `json:"id"`
	// Start is in Unix seconds, and zero if no record has a time.
	Start          float64           `json:"start"`
	DurationMillis float64           `json:"duration_ms"`
	Agent          string            `json:"agent"`
	Service        string            `json:"service"`
	Termination    TerminationReason `json:"ending"`
	ModelCalls     int               `json:"model_calls"`
	ToolCalls      int               `json:"tool_calls"`
	// Failures counts model and tool calls, timeouts included.
	Failures int `json:"failures"`
	Suspects int `json:"suspects"`
	CostTotal
	Models []string `json:"models"`
	Tools  []string `json:"tools"`
	Context
	// IsRunning is the result of IsRunningAt when the run was read.
	IsRunning bool `json:"running,omitzero"`

	// End is when the last record ended, in Unix seconds.
	End float64 `json:"-"`
	// HasEnded is true if the root span, or an agent span that covers all other records, has been recorded.
	HasEnded bool `json:"-"`

	hasRootSpan bool
	// outermostSpan is the longest agent or root span, and lastModelCall is the model call that ended last.
	outermostSpan, lastModelCall timedResult
	// agentDurationMillis is the duration of the agent span that Agent was taken from.
	agentDurationMillis float64
}

type timedResult struct {
	start, end  float64
	termination TerminationReason
}

// Add updates the summary with one of the run's records.
func (s *Summary) Add(r *runrecord.Record) {
	s.ID = r.GetRunID()
	s.updateNames(r)
	s.updateContext(r)
	s.updateTimeRange(r)
	s.hasRootSpan = s.hasRootSpan || r.ParentID == "" && !strings.HasPrefix(r.ID, runrecord.LogIDPrefix)
	s.CostTotal.Add(r)
	if isTool := IsToolCall(r); isTool || r.IsModelCall() {
		if isTool {
			s.ToolCalls, s.Tools = s.ToolCalls+1, appendUniqueName(s.Tools, r.Tool)
		} else {
			s.ModelCalls, s.Models = s.ModelCalls+1, appendUniqueName(s.Models, r.Model.Name)
		}
		if !r.OK {
			s.Failures++
		} else if r.Suspect != "" {
			s.Suspects++
		}
	}
	s.updateTermination(r)
	const toleranceSeconds = 0.001
	s.HasEnded = s.hasRootSpan || s.outermostSpan.start <= s.Start+toleranceSeconds && s.outermostSpan.end >= s.End
}

// HasFailure reports whether the run, or any call in it, failed.
func (s *Summary) HasFailure() bool { return s.Failures > 0 || s.Termination == TerminationFailed }

func (s *Summary) updateNames(r *runrecord.Record) {
	if r.Kind == runrecord.KindAgent && r.Agent != "" && r.DurationMillis >= s.agentDurationMillis {
		s.Agent, s.Service, s.agentDurationMillis = r.Agent, r.Service, r.DurationMillis
	}
	s.Agent, s.Service = cmp.Or(s.Agent, r.Agent), cmp.Or(s.Service, r.Service)
}

func (s *Summary) updateTimeRange(r *runrecord.Record) {
	if r.EndTime == 0 {
		return
	}
	if s.Start == 0 || r.GetStartTime() < s.Start {
		s.Start = r.GetStartTime()
	}
	s.End = max(s.End, r.EndTime)
	s.DurationMillis = runrecord.ComputeElapsedMillis(s.Start, s.End)
}

func (s *Summary) updateTermination(r *runrecord.Record) {
	result := timedResult{r.GetStartTime(), r.EndTime, TerminationFinished}
	switch {
	case r.Model != nil && r.Operation != attr.OperationEmbeddings:
		result.termination = GetTerminationReason(r)
		// Of two spans of one call, only one may have a finish reason.
		later, overlaps := result.start >= s.lastModelCall.end, result.end > s.lastModelCall.start
		if later || overlaps && result.termination != TerminationUnknown &&
			(result.end > s.lastModelCall.end || s.lastModelCall.termination == TerminationUnknown) {
			s.lastModelCall = result
		}
	case r.Kind == runrecord.KindAgent || r.Kind == runrecord.KindSpan && r.ParentID == "" && r.DurationMillis > 0:
		if !r.OK {
			result.termination = TerminationFailed
		}
		if result.end-result.start >= s.outermostSpan.end-s.outermostSpan.start {
			s.outermostSpan = result
		}
	}
	s.Termination = cmp.Or(s.lastModelCall.termination, TerminationUnknown)
	isNormal := s.Termination == TerminationFinished || s.Termination == TerminationToolCall
	if s.Termination == TerminationUnknown || isNormal && s.outermostSpan.termination == TerminationFailed {
		s.Termination = cmp.Or(s.outermostSpan.termination, TerminationUnknown)
	}
}

func appendUniqueName(names []string, name string) []string {
	if name == "" || len(names) >= maxNames || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
