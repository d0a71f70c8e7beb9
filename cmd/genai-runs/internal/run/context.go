package run

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// Context holds the attribution and anomalies of a run, from whichever of its records have them.
type Context struct {
	UserID         string            `json:"user_id,omitzero"`
	ConversationID string            `json:"conversation_id,omitzero"`
	Environment    string            `json:"environment,omitzero"`
	Attributes     map[string]string `json:"attributes,omitempty"`
	// Labels holds every service, agent, user, conversation and environment in the run.
	Labels    []Label  `json:"labels,omitempty"`
	Anomalies []string `json:"anomalies,omitempty"`
	// IsIncomplete is true if retention has deleted the start of the run.
	IsIncomplete bool `json:"incomplete,omitzero"`

	// precedence is that of the record that the values were taken from. A model call's values come first, because
	// costs are grouped by them, and then those of the longest span.
	precedence float64
}

// Label is one value of a field by which runs are filtered.
type Label struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Values of Label.Key.
const (
	LabelService      = "service"
	LabelAgent        = "agent"
	LabelUser         = "user"
	LabelConversation = "conversation"
	LabelEnvironment  = "environment"
)

// maxPrecedence exceeds any duration in milliseconds plus any time in seconds.
const maxPrecedence = 1e12

func (c *Context) updateContext(r *runrecord.Record) {
	for _, label := range [...]Label{
		{LabelService, r.Service}, {LabelAgent, r.Agent}, {LabelUser, r.UserID},
		{LabelConversation, r.ConversationID}, {LabelEnvironment, r.Environment},
	} {
		if label.Value != "" && len(c.Labels) < maxNames && !slices.Contains(c.Labels, label) {
			c.Labels = append(c.Labels, label)
		}
	}
	for _, anomaly := range r.Anomalies {
		c.Anomalies = appendUniqueName(c.Anomalies, anomaly)
		slices.Sort(c.Anomalies)
	}
	c.IsIncomplete = c.IsIncomplete || r.FirstSessionID != ""
	if r.UserID == "" && r.ConversationID == "" && r.Environment == "" && r.Attributes == nil {
		return
	}
	precedence := r.DurationMillis
	if r.IsModelCall() {
		// The earliest call is the outermost agent's.
		precedence = maxPrecedence - r.GetStartTime()
	}
	takesPrecedence := precedence > c.precedence
	c.precedence = max(c.precedence, precedence)
	selectValue := func(current, candidate string) string {
		if takesPrecedence {
			return cmp.Or(candidate, current)
		}
		return cmp.Or(current, candidate)
	}
	c.UserID, c.Environment = selectValue(c.UserID, r.UserID), selectValue(c.Environment, r.Environment)
	c.ConversationID = selectValue(c.ConversationID, r.ConversationID)
	if c.Attributes == nil {
		c.Attributes = maps.Clone(r.Attributes)
	}
	for key, value := range r.Attributes {
		c.Attributes[key] = selectValue(c.Attributes[key], value)
	}
}

// A run whose root span has not been recorded is running until one of these has elapsed since its last record.
const (
	// toolIdleTimeout applies unless the last model call ended its turn.
	toolIdleTimeout = 10 * time.Minute
	idleTimeout     = time.Minute
)

// IsRunningAt reports whether more records of the run are expected at now.
func (s *Summary) IsRunningAt(now time.Time) bool {
	if s.HasEnded {
		return false
	}
	timeout := idleTimeout
	if s.Termination == TerminationToolCall || s.Termination == TerminationUnknown {
		timeout = toolIdleTimeout
	}
	return now.Sub(runrecord.ConvertToTime(s.End)).Abs() < timeout
}
