package normalize

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
)

// remoteParentFlags are the span flag bits that mark a parent in another process.
const remoteParentFlags = 0x300

// slot holds the value of one attribute that a dialect reads.
type slot struct {
	generation uint64
	value      pcommon.Value
}

func (r *Reader) hasSlot(slot int) bool { return r.slots[slot].generation == r.generation }

// DetectDialects indexes the attributes of spanOrLog in one pass, and reports whether any dialect matches.
func (r *Reader) DetectDialects(spanOrLog item.SpanOrLog) bool {
	r.generation++
	r.current, r.hasGenAIKey = spanOrLog, false
	r.sourceKeyFields, r.targetKeyFields = dialect.FieldSet{}, dialect.FieldSet{}
	if spanOrLog.Scope != r.scope {
		r.setScope(spanOrLog.Scope)
	}
	found := r.detectByKeys()
	found |= r.detectByName() | r.detectByContent()
	if r.hasSlot(r.dialectSlot) {
		found |= r.table.FindByName(r.slots[r.dialectSlot].value.Str()) | r.table.GetConventionsSet()
	}
	if found|r.scopeDialects == 0 {
		return false
	}
	r.dialects, r.active = found|r.scopeDialects|r.table.GetConventionsSet(), r.active[:0]
	for _, d := range r.table.Iterate(r.dialects) {
		r.active = append(r.active, d)
	}
	r.resolveOperation()
	r.hasGenAIEvidence = found != 0 || r.operation != ""
	return true
}

// HasGenAIKey reports whether the latest [Reader.DetectDialects] call saw a key that suggests a model call.
func (r *Reader) HasGenAIKey() bool { return r.hasGenAIKey }

// isGenAIKey excludes conversation and agent attributes, which applications often copy to all spans of a request.
func isGenAIKey(key string) bool {
	if strings.HasPrefix(key, "gen_ai.") {
		return key != attr.ConversationID && !strings.HasPrefix(key, "gen_ai.agent.")
	}
	return strings.HasPrefix(key, "llm.") || strings.HasSuffix(key, "_tokens") || strings.HasSuffix(key, "token_count")
}

func (r *Reader) setScope(scope string) {
	r.scope, r.scopeDialects = scope, 0
	candidates := r.table.GetFullSet()
	if scope != "" {
		candidates = r.table.ByFirstScopeByte[scope[0]]
	}
	for dialectBit, d := range r.table.Iterate(candidates) {
		if d.Scopes.Match(scope) {
			r.scopeDialects |= dialectBit
		}
	}
}

func (r *Reader) detectByKeys() (found dialect.Set) {
	for name, value := range r.current.Attributes.All() {
		r.hasGenAIKey = r.hasGenAIKey || isGenAIKey(name)
		if key := r.keys.Find(name); key != nil {
			r.slots[key.Slot] = slot{r.generation, value}
			r.sourceKeyFields.Union(&key.SourceFields)
			r.targetKeyFields.Union(&key.TargetFields)
			found |= key.Dialects
			if key.DialectsIfString != 0 && value.Type() == pcommon.ValueTypeStr {
				found |= key.DialectsIfString
			}
		}
	}
	return found
}

func (r *Reader) detectByName() (found dialect.Set) {
	name := r.getName()
	if name == "" {
		return 0
	}
	for dialectBit, d := range r.table.Iterate(r.table.ByFirstNameByte[name[0]]) {
		if d.Names.Match(name) {
			found |= dialectBit
		}
	}
	return found
}

// detectByContent matches a span's event names, or the members of a log record's JSON body.
func (r *Reader) detectByContent() (found dialect.Set) {
	if !r.current.IsLog {
		for _, event := range r.current.Span.Events().All() {
			if strings.HasPrefix(event.Name(), "gen_ai.") {
				return r.table.GetConventionsSet()
			}
		}
		return 0
	}
	if !r.loadLocation(r.table.Body).value.isObject() {
		return 0
	}
	isUnmet := func(condition dialect.BodyCondition) bool {
		member := r.getMember(r.table.Body, condition.Member)
		return !member.exists() || condition.Value != "*" && member.asText() != condition.Value
	}
	for i, d := range r.table.Dialects {
		for _, conditions := range d.BodyConditions {
			if !slices.ContainsFunc(conditions, isUnmet) {
				found |= 1 << i
			}
		}
	}
	return found
}

// getName returns the span name or the log record's event name. The event.name attribute takes precedence, because some
// emitters put a source location in the EventName field.
func (r *Reader) getName() string {
	switch {
	case !r.current.IsLog:
		return r.current.Span.Name()
	case r.hasSlot(r.eventNameSlot):
		return r.slots[r.eventNameSlot].value.Str()
	}
	return r.current.Record.EventName()
}

func (r *Reader) resolveOperation() {
	r.operation = ""
	r.setKind(call.KindOther)
	r.searchSources(dialect.Operation, func(d sourceValue, _ *dialect.Source) bool {
		r.operation = d.asText()
		return true
	})
	if r.operation == dialect.OperationChain {
		r.operation = ""
		if r.isRunRoot() {
			r.operation = attr.OperationInvokeWorkflow
		}
	}
	r.setKind(call.ClassifyOperation(r.operation))
}

// setKind selects the lookups of kind, and computes the fields that they can find.
func (r *Reader) setKind(kind call.Kind) {
	var filter dialect.FieldFilter
	for _, d := range r.active {
		filter.Union(&d.Filters[kind])
	}
	r.kind, r.sourceCandidates, r.targetCandidates = kind, r.sourceKeyFields, r.targetKeyFields
	r.targetCandidates.Subtract(&filter.Overridden)
	r.sourceCandidates.Intersect(&filter.InAttributes)
	r.sourceCandidates.Union(&filter.Unconditional)
	if r.current.IsLog {
		r.sourceCandidates.Union(&filter.InBody)
	} else if r.current.Span.Events().Len() > 0 {
		r.sourceCandidates.Union(&filter.InEvents)
	}
}

func (r *Reader) isRunRoot() bool {
	span := r.current.Span
	return !r.current.IsLog && (span.ParentSpanID().IsEmpty() || span.Flags()&remoteParentFlags == remoteParentFlags) ||
		r.readFlag(dialect.IsRoot)
}
