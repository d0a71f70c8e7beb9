package runrecord

import (
	"cmp"
	"maps"
	"slices"
)

// CacheMiss describes a model call that did not read the tokens that the previous call of its conversation cached.
type CacheMiss struct {
	Reason string `json:"reason,omitzero"`
	// USD is the cost of the missed tokens in excess of the cache read rate.
	USD float64 `json:"usd,omitzero"`
	// Change is nil if the prompt was not recorded, or if Reason is not a change to the prompt.
	Change *PromptChange `json:"change,omitzero"`
}

// PromptChange is the first element of a prompt that differs from the previous prompt of its conversation.
type PromptChange struct {
	Section PromptSection `json:"section"`
	// Number is the 1-based index of the line, tool definition or message.
	Number int `json:"number"`
	// Text is the new element, or empty if the element was removed.
	Text string `json:"text,omitzero"`
}

// PromptSection is a part of a prompt.
type PromptSection string

// Values of PromptSection.
const (
	SectionTools    PromptSection = "tools"
	SectionSystem   PromptSection = "system"
	SectionMessages PromptSection = "messages"
)

// mergeContext fills the attribution fields and anomalies of r from another observation of the same call.
func (r *Record) mergeContext(other *Record) {
	r.UserID, r.Environment = cmp.Or(r.UserID, other.UserID), cmp.Or(r.Environment, other.Environment)
	r.FirstSessionID = cmp.Or(r.FirstSessionID, other.FirstSessionID)
	if r.TraceID != "" {
		// Without a trace ID, ConversationID determines the run.
		r.ConversationID = cmp.Or(r.ConversationID, other.ConversationID)
	}
	if other.Attributes != nil {
		merged := maps.Clone(other.Attributes)
		maps.Copy(merged, r.Attributes)
		r.Attributes = merged
	}
	for _, anomaly := range other.Anomalies {
		if !slices.Contains(r.Anomalies, anomaly) {
			r.Anomalies = append(r.Anomalies, anomaly)
		}
	}
}
