package run

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// AnyAnomaly is the value of Filter.Anomaly that matches every anomaly.
const AnyAnomaly = "any"

// Filter selects runs. The zero value selects all. Comparisons ignore case.
type Filter struct {
	Failed, Suspect, HasTools, Running, Unfinished, Unpriced bool
	// These match a substring of a name.
	Tool, Model, Service, Agent string
	// These match an entire value.
	User, Conversation, Environment, Anomaly string

	SlowerThan time.Duration
	// A run matches if it ended at or after Since, and started before Until.
	Since, Until time.Time
}

// ContainsFold reports whether name contains substring, ignoring case.
func ContainsFold(name, substring string) bool {
	return substring == "" || strings.Contains(strings.ToLower(name), strings.ToLower(substring))
}

// Matches reports whether the run passes every condition of the filter.
func (f *Filter) Matches(s *Summary) bool {
	return f.matchesState(s) && f.matchesNames(s) && f.matchesTime(s)
}

func (f *Filter) matchesState(s *Summary) bool {
	return (!f.Failed || s.HasFailure()) && (!f.Suspect || s.Suspects > 0) && (!f.HasTools || s.ToolCalls > 0) &&
		(!f.Running || s.IsRunningAt(time.Now())) && (!f.Unpriced || s.UnpricedCalls > 0) &&
		(!f.Unfinished || s.Termination != TerminationFinished && s.Termination != TerminationUnknown) &&
		(f.Anomaly == AnyAnomaly && len(s.Anomalies) > 0 || hasName(s.Anomalies, f.Anomaly, strings.EqualFold))
}

func (f *Filter) matchesNames(s *Summary) bool {
	hasLabel := func(key, expected string, matches func(value, expected string) bool) bool {
		return expected == "" || slices.ContainsFunc(s.Labels, func(label Label) bool {
			return label.Key == key && matches(label.Value, expected)
		})
	}
	return hasName(s.Tools, f.Tool, ContainsFold) && hasName(s.Models, f.Model, ContainsFold) &&
		hasLabel(LabelService, f.Service, ContainsFold) && hasLabel(LabelAgent, f.Agent, ContainsFold) &&
		hasLabel(LabelUser, f.User, strings.EqualFold) &&
		hasLabel(LabelEnvironment, f.Environment, strings.EqualFold) &&
		hasLabel(LabelConversation, f.Conversation, strings.EqualFold)
}

func hasName(names []string, expected string, matches func(name, expected string) bool) bool {
	return expected == "" || slices.ContainsFunc(names, func(name string) bool { return matches(name, expected) })
}

func (f *Filter) matchesTime(s *Summary) bool {
	return (f.SlowerThan == 0 || s.DurationMillis > f.SlowerThan.Seconds()*1000) &&
		!runrecord.ConvertToTime(s.End).Before(f.Since) &&
		(f.Until.IsZero() || runrecord.ConvertToTime(s.Start).Before(f.Until))
}

// IncludesCall reports whether a call in a matching run is within the time range, and has no conflicting service, user
// or conversation of its own.
func (f *Filter) IncludesCall(r *runrecord.Record) bool {
	isCompatible := func(value, expected string) bool {
		return value == "" || expected == "" || strings.EqualFold(value, expected)
	}
	end := runrecord.ConvertToTime(r.EndTime)
	return !end.Before(f.Since) && (f.Until.IsZero() || end.Before(f.Until)) && ContainsFold(r.Service, f.Service) &&
		isCompatible(r.UserID, f.User) && isCompatible(r.ConversationID, f.Conversation)
}

// String describes the conditions of the filter, or returns "" if there are none.
func (f *Filter) String() string {
	var conditions []string
	for name, isSet := range map[string]bool{
		"failed": f.Failed, "suspect": f.Suspect, "has tools": f.HasTools, "running": f.Running,
		"unfinished": f.Unfinished, "unpriced": f.Unpriced, "slower than " + f.SlowerThan.String(): f.SlowerThan != 0,
		"since " + f.Since.Format(time.DateTime): !f.Since.IsZero(),
		"until " + f.Until.Format(time.DateTime): !f.Until.IsZero(),
	} {
		if isSet {
			conditions = append(conditions, name)
		}
	}
	for name, value := range map[string]string{
		"tool": f.Tool, "model": f.Model, "service": f.Service, "agent": f.Agent, "user": f.User,
		"conversation": f.Conversation, "environment": f.Environment, "anomaly": f.Anomaly,
	} {
		if value != "" {
			conditions = append(conditions, name+" "+value)
		}
	}
	slices.Sort(conditions)
	return strings.Join(conditions, ", ")
}

// SortOrders are the names that GetSortKey accepts.
var SortOrders = []string{"start", "cost", "duration"}

// SortKey is the position of a run in a list.
type SortKey struct {
	value, start float64
	ID           string
}

// GetSortKey returns the key for one of SortOrders. Unpriced runs sort after priced ones.
func (s *Summary) GetSortKey(order string) SortKey {
	key := SortKey{start: s.Start, ID: s.ID}
	switch {
	case order == "duration":
		key.value = s.DurationMillis
	case order == "cost" && s.USD != nil:
		key.value = *s.USD
	case order == "cost":
		key.value = math.Inf(-1)
	}
	return key
}

// Compare orders the higher value first, and then the newer run.
func (k SortKey) Compare(other SortKey) int {
	if order := cmp.Or(cmp.Compare(other.value, k.value), cmp.Compare(other.start, k.start)); order != 0 {
		return order
	}
	return strings.Compare(k.ID, other.ID)
}

// CompareCostDescending orders the higher cost first, and an unknown cost last.
func CompareCostDescending(a, b CostTotal) int {
	unpriced := math.Inf(-1)
	return cmp.Compare(*cmp.Or(b.USD, &unpriced), *cmp.Or(a.USD, &unpriced))
}
