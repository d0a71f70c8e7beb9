package runrecord

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// PartIndex matches KindToolPart records to their tool calls. The exporter uses it within a batch, and readers use it
// for parts that arrived in a different batch than their call. The zero value is ready to use.
type PartIndex struct {
	entries      []*partEntry
	entriesByKey map[indexKey][]*partEntry
}

type partEntry struct {
	// record is nil after it has been merged into a call.
	record *Record
}

// indexKey identifies the parts that have one relation to one record key.
type indexKey struct {
	relation relation
	key      uint64
}

type relation uint8

const (
	byOwnID relation = iota
	byParentID
	byRepeatedID
	byCallID
)

// Add stores a part until MergeParts is called with its tool call.
func (p *PartIndex) Add(r *Record) {
	if p.entriesByKey == nil {
		p.entriesByKey = map[indexKey][]*partEntry{}
	}
	added := &partEntry{record: r}
	p.entries = append(p.entries, added)
	for _, lookupKey := range listIndexKeys(r) {
		p.entriesByKey[lookupKey] = append(p.entriesByKey[lookupKey], added)
	}
}

func listIndexKeys(r *Record) []indexKey {
	ownKey := indexKey{byOwnID, r.ComputeKey()}
	switch {
	case r.Repeats != "":
		return []indexKey{ownKey, {byRepeatedID, ComputeRecordKey(r.TraceID, r.Repeats)}}
	case r.Phase == attr.PhaseCall && r.CallID != "":
		return []indexKey{ownKey, {byCallID, r.ComputeStreamKey()}}
	case r.Phase != attr.PhaseCall && r.ParentID != "":
		return []indexKey{ownKey, {byParentID, ComputeRecordKey(r.TraceID, r.ParentID)}}
	}
	return []indexKey{ownKey}
}

// ComputeStreamKey is equal for a stream's call event and its result event.
func (r *Record) ComputeStreamKey() uint64 {
	return ComputeRecordKey(r.TraceID+"\x00"+r.ConversationID+"\x00"+r.Service, "call "+r.CallID)
}

// MergeParts merges into a tool call all of its parts.
func (p *PartIndex) MergeParts(call *Record) {
	if len(p.entriesByKey) == 0 {
		return
	}
	if call.Phase == attr.PhaseResult {
		if callEvents := p.entriesByKey[indexKey{byCallID, call.ComputeStreamKey()}]; len(callEvents) > 0 {
			p.consumePart(call, callEvents[0])
		}
	}
	// Each merged part is appended to Merged, and can match further parts.
	for i := -1; i < len(call.Merged); i++ {
		key := call.ComputeKey()
		if i >= 0 {
			key = ComputeRecordKey(call.TraceID, call.Merged[i])
			p.mergeMatchingParts(call, indexKey{byOwnID, key}, matchesAnyPart)
		}
		p.mergeMatchingParts(call, indexKey{byRepeatedID, key}, matchesAnyPart)
		p.mergeMatchingParts(call, indexKey{byParentID, key}, isSameTool)
		p.mergeMatchingParts(call, indexKey{byOwnID, ComputeRecordKey(call.TraceID, call.ParentID)}, isSameTool)
	}
}

func (p *PartIndex) mergeMatchingParts(call *Record, lookupKey indexKey, isMatch func(call, partEntry *Record) bool) {
	for _, entry := range p.entriesByKey[lookupKey] {
		if entry.record != nil && isMatch(call, entry.record) {
			p.consumePart(call, entry)
		}
	}
}

// consumePart merges entry into call and removes it from the index, so that only unmerged parts use memory. Each list
// in entriesByKey starts with an unmerged part afterwards.
func (p *PartIndex) consumePart(call *Record, entry *partEntry) {
	r := entry.record
	call.MergeRecord(r)
	entry.record = nil
	for _, lookupKey := range listIndexKeys(r) {
		if first := slices.IndexFunc(p.entriesByKey[lookupKey],
			func(other *partEntry) bool { return other.record != nil }); first >= 0 {
			p.entriesByKey[lookupKey] = p.entriesByKey[lookupKey][first:]
		} else {
			delete(p.entriesByKey, lookupKey)
		}
	}
}

func matchesAnyPart(_, _ *Record) bool { return true }

// isSameTool distinguishes a nested call of another tool. It compares suffixes because one name may lack the server
// prefix.
func isSameTool(call, partEntry *Record) bool {
	a, b := call.GetBareToolName(), partEntry.GetBareToolName()
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}

// GetBareToolName returns the tool's name without its server.
func (r *Record) GetBareToolName() string { return strings.TrimPrefix(r.Tool, r.Server+"__") }

// ListUnmergedParts yields the parts that were not merged into a call.
func (p *PartIndex) ListUnmergedParts() iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		for _, entry := range p.entries {
			if entry.record != nil && !yield(entry.record) {
				return
			}
		}
	}
}

// MergeRecord fills the empty fields of r from another observation of the same tool call. r fails if either failed.
func (r *Record) MergeRecord(other *Record) {
	if slices.Contains(r.Merged, other.ID) {
		return
	}
	r.mergeTiming(other)
	r.mergePayloads(other)
	r.mergeContext(other)
	r.Merged = append(append(r.Merged, other.ID), other.Merged...)
	isOutsideCall := func(id string) bool { return id != "" && id != r.ID && !slices.Contains(r.Merged, id) }
	if !isOutsideCall(r.ParentID) {
		r.ParentID = ""
		if isOutsideCall(other.ParentID) {
			r.ParentID = other.ParentID
		}
	}
	if r.Tool == "" || r.Server == "" && other.Server != "" {
		r.Tool, r.Server = other.Tool, other.Server
	}
	r.OK, r.TimedOut = r.OK && other.OK, r.TimedOut || other.TimedOut
	if r.Error == r.ErrorType {
		r.Error = cmp.Or(other.Error, r.Error)
	}
	r.ErrorType, r.Suspect = cmp.Or(r.ErrorType, other.ErrorType), cmp.Or(r.Suspect, other.Suspect)
	// One part may report as an error what another identifies as a deferral or a rejection.
	if r.Interruption = cmp.Or(r.Interruption, other.Interruption); r.Interruption != "" {
		r.OK, r.TimedOut, r.Error, r.ErrorType = true, false, "", ""
	}
	r.CallID, r.Agent = cmp.Or(r.CallID, other.CallID), cmp.Or(r.Agent, other.Agent)
	r.Host, r.Source = cmp.Or(r.Host, other.Host), cmp.Or(r.Source, other.Source)
	r.Step, r.Cost = cmp.Or(r.Step, other.Step), r.Cost.addCorrection(other.Cost)
	r.MCP = r.MCP.mergeFields(other.MCP)
	for _, rule := range other.Redacted {
		if !slices.Contains(r.Redacted, rule) {
			r.Redacted = append(r.Redacted, rule)
		}
	}
}

// mergeTiming keeps the longer duration, which is the latency that the agent observed.
func (r *Record) mergeTiming(other *Record) {
	if other.Phase == attr.PhaseCall {
		r.Phase = ""
		// A gap under 1 ms means that both events were read together, so it is not the call's duration.
		if gap := ComputeElapsedMillis(other.EndTime, r.EndTime); r.DurationMillis == 0 && gap >= 1 {
			r.DurationMillis, r.IsDurationDerived = gap, true
		}
	} else if other.DurationMillis > r.DurationMillis {
		r.EndTime, r.DurationMillis, r.IsDurationDerived = other.EndTime, other.DurationMillis, other.IsDurationDerived
	}
}

func (r *Record) mergePayloads(other *Record) {
	if r.Response == nil && other.ResponseBytes > 0 {
		r.ResponseBytes = other.ResponseBytes
	}
	otherPayloads := other.ListPayloads()
	for i, payload := range r.ListPayloads() {
		if *payload.Value == nil {
			*payload.Value = *otherPayloads[i].Value
			if file, isOffloaded := other.Bodies[payload.Field]; isOffloaded {
				r.setBodyPath(payload.Field, file)
			}
		}
	}
}

func (m *MCP) mergeFields(other *MCP) *MCP {
	if m == nil || other == nil {
		return cmp.Or(m, other)
	}
	return &MCP{
		Method:          cmp.Or(m.Method, other.Method),
		SessionID:       cmp.Or(m.SessionID, other.SessionID),
		ProtocolVersion: cmp.Or(m.ProtocolVersion, other.ProtocolVersion),
		ResourceURI:     cmp.Or(m.ResourceURI, other.ResourceURI),
	}
}
