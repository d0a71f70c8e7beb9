// Package stats aggregates tool and model calls across runs. Each run is first reduced to a Digest, because a call's
// user, conversation and agent are known only when the entire run has been read.
package stats

import (
	"cmp"
	"strings"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// NoGroupName is the name of the group of calls that have no value for the key.
const NoGroupName = "(none)"

// AttributeKeyPrefix starts a cost key that names an attribute.
const AttributeKeyPrefix = "attribute:"

// The keys by which tool calls and costs can be grouped.
var (
	ToolKeys = []string{"tool", "server", "host"}
	CostKeys = []string{"model", "service", "day", "user", "conversation", "agent", "environment"}
)

// intervalSeconds is the time resolution of a Digest. Every time zone's offset is a multiple of it.
const intervalSeconds = 15 * 60

// Settings select the contents of a Digest.
type Settings struct {
	// ToolKey and CostKey are the keys to group by. An empty key omits those calls.
	ToolKey, CostKey string
	// Filter excludes calls by [run.Filter.IncludesCall]. The summary covers all calls.
	Filter run.Filter
}

// Digest is the summary of a run, with its calls in compact form.
type Digest struct {
	run.Summary
	toolCalls []toolCall
	costs     []costEntry
}

type toolCall struct {
	group                         string
	durationMillis                float64
	isFailed, timedOut, isSuspect bool
}

// costEntry totals the calls of one model that have the same costKey.
type costEntry struct {
	costKey
	usage run.Usage
}

type costKey struct {
	group, agent  string
	intervalStart int64
}

// ReadDigest reads the run of source. It returns nil if the run has no valid record.
func (s *Settings) ReadDigest(source *runreader.Source) (*Digest, error) {
	return s.buildDigest(source.ReadMetadata)
}

// NewDigest returns the digest of one run's records, or nil if there are none.
func (s *Settings) NewDigest(records []*runrecord.Record) *Digest {
	digest, _ := s.buildDigest(func(visit func(*runrecord.Record)) error {
		for _, r := range records {
			visit(r)
		}
		return nil
	})
	return digest
}

func (s *Settings) buildDigest(readRecords func(visit func(*runrecord.Record)) error) (*Digest, error) {
	var (
		digest      Digest
		agents      run.AgentResolver
		costRecords []*runrecord.Record
	)
	err := readRecords(func(r *runrecord.Record) {
		if digest.Add(r); s.CostKey != "" && (r.ParentID != "" || r.Kind == runrecord.KindAgent) {
			agents.Add(r)
		}
		if !s.Filter.IncludesCall(r) {
			return
		}
		if s.ToolKey != "" && run.IsToolCall(r) {
			group := cmp.Or(getToolGroup(s.ToolKey, r), NoGroupName)
			digest.toolCalls = append(digest.toolCalls, toolCall{
				group, r.DurationMillis, !r.OK, r.TimedOut, r.OK && r.Suspect != "",
			})
		}
		if _, isCounted := run.GetUsageKey(r); isCounted && s.CostKey != "" {

			costRecords = append(costRecords, r)
		}
	})
	if err != nil || digest.ID == "" {
		return nil, err
	}

	digest.addCosts(s.CostKey, costRecords, &agents)
	digest.IsRunning = digest.IsRunningAt(time.Now())
	return &digest, nil
}

func (d *Digest) addCosts(key string, records []*runrecord.Record, agents *run.AgentResolver) {
	type entryKey struct {
		costKey
		model string
	}
	indexes := map[entryKey]int{}
	for _, r := range records {
		model, _ := run.GetUsageKey(r)
		agent := cmp.Or(agents.FindAgent(r), NoGroupName)
		group := cmp.Or(d.getCostGroup(key, r, model, agent), NoGroupName)
		entry := entryKey{costKey{group, agent, int64(r.EndTime) / intervalSeconds * intervalSeconds}, model}
		index, found := indexes[entry]
		if !found {
			index, indexes[entry] = len(d.costs), len(d.costs)
			d.costs = append(d.costs, costEntry{entry.costKey, run.Usage{Model: model}})
		}
		d.costs[index].usage.Add(r)
	}
}

func getToolGroup(key string, r *runrecord.Record) string {
	switch key {
	case "server":
		return r.Server
	case "host":
		return r.Host
	}
	return r.Tool
}

// getCostGroup returns the value of key on r, or else on its run.
func (d *Digest) getCostGroup(key string, r *runrecord.Record, model, agent string) string {
	switch key {
	case "model":
		return model
	case "agent":
		return agent
	case "service":
		return r.Service
	case "user":
		return cmp.Or(r.UserID, d.UserID)
	case "conversation":
		return cmp.Or(r.ConversationID, d.ConversationID)
	case "environment":
		return cmp.Or(r.Environment, d.Environment)
	case "day":
		if r.EndTime == 0 {
			return ""
		}
		return runrecord.ConvertToTime(r.EndTime).Format(time.DateOnly)
	}
	attribute := strings.TrimPrefix(key, AttributeKeyPrefix)
	return cmp.Or(r.Attributes[attribute], d.Attributes[attribute])
}
