package normalize

import (
	"cmp"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/address"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/usage"
)

// copiedFields holds, by call kind, the fields that have no dedicated code.
var copiedFields = func() (sets [call.KindStep + 1]dialect.FieldSet) {
	for kind := range sets {
		for field, definition := range dialect.Fields {
			if definition.Type != dialect.TypeCustom && definition.AppliesTo(call.Kind(kind)) {
				sets[kind].Add(dialect.Field(field))
			}
		}
	}
	return sets
}()

// queueFields queues every field that applies to r.kind. It returns true if the dialect reports a failure.
func (r *Reader) queueFields(it *item.Item) (failed bool) {
	failed = r.readFlag(dialect.IsFailed)
	if r.operation == "" {
		r.queueEdit(r.getTargetKey(dialect.Operation), &edit{}, nil)
	} else {
		r.queueEdit(r.getTargetKey(dialect.Operation), newStringEdit(r.operation), nil)
	}
	fields := r.sourceCandidates
	fields.Union(&r.targetCandidates)
	fields.Intersect(&copiedFields[r.kind])
	for field := range fields.Iterate() {
		r.copyField(field, dialect.Fields[field].Type)
	}
	r.queueAgentOrWorkflowName()
	r.copyField(dialect.RunID, dialect.TypeString)
	if r.kind == call.KindTool {
		r.queueCost(it, &usage.Object{}, false)
		it.ExitCode, _ = r.readInt(dialect.ExitCode)
		return r.queueToolCall() || failed
	}
	provider := r.queueProvider()
	var finishReason, model string
	var object usage.Object
	if r.kind == call.KindModel || r.kind == call.KindAgent {
		model = r.queueModels()
		object = r.queueTokenCounts(provider, model)
		finishReason, _ = r.copyField(dialect.FinishReasons, dialect.TypeCommaList)
	}
	if r.kind == call.KindModel {
		r.queueServiceTier(&object)
	}
	r.queueCost(it, &object, provider == "openrouter" || strings.HasPrefix(model, "openrouter/"))
	if r.config.Messages && r.operation != attr.OperationEmbeddings {
		r.queueContent(finishReason)
	}
	return failed
}

// copyField queues the first value of field that converts to fieldType. It returns that value if it is a string, and
// its first element if it is a list.
func (r *Reader) copyField(field dialect.Field, fieldType dialect.FieldType) (text string, result lookupResult) {
	result = r.findField(field, func(d sourceValue, source *dialect.Source) bool {
		var e edit
		if !r.convertValue(d, fieldType, &e) {
			return false
		}
		if text = e.text; e.list != nil {
			text = e.list[0]
		}
		r.queueEdit(r.getTargetKey(field), &e, source)
		r.markConverted(field, source)
		return true
	})
	return text, result
}

// convertValue sets the value of e to d, and reports whether d converts to fieldType.
func (r *Reader) convertValue(d sourceValue, fieldType dialect.FieldType, e *edit) (ok bool) {
	switch fieldType {
	case dialect.TypeInt:
		e.valueType = pcommon.ValueTypeInt
		e.integer, ok = d.asInt()
	case dialect.TypeFloat:
		e.valueType = pcommon.ValueTypeDouble
		e.number, ok = sumAmounts(d)
	case dialect.TypeBool:
		e.valueType = pcommon.ValueTypeBool
		e.flag, ok = d.asBool()
	case dialect.TypeStringList, dialect.TypeCommaList:
		if fieldType == dialect.TypeCommaList && d.encoding != encodingNative && strings.Contains(d.text, ",") {
			d.text = r.redact(d.text)
		}
		e.valueType, e.list = pcommon.ValueTypeSlice, d.asList(fieldType == dialect.TypeCommaList)
		ok = e.list != nil
	default:
		e.valueType, e.text = pcommon.ValueTypeStr, d.asIdentifier()
		if fieldType == dialect.TypeHost && strings.Contains(e.text, "://") {
			e.text = address.ParseHost(r.redact(e.text))
		}
		ok = e.text != ""
	}
	return ok
}

// sumAmounts returns d as a number, or the sum of its numeric members if it is an object.
func sumAmounts(d sourceValue) (sum float64, ok bool) {
	if number, isNumber := d.asFloat(); isNumber {
		return number, true
	}
	for _, part := range d.asJSON().Members() {
		if number, isNumber := wrapJSON(part).asFloat(); isNumber {
			sum, ok = sum+number, true
		}
	}
	return sum, ok
}

func (r *Reader) queueAgentOrWorkflowName() {
	if r.operation != attr.OperationInvokeWorkflow {
		r.copyField(dialect.AgentName, dialect.TypeString)
		return
	}
	_, result := r.copyField(dialect.WorkflowName, dialect.TypeString)
	if name := r.getName(); result == lookupMissing && name != "" && !strings.HasPrefix(name, r.operation) {
		r.queueEdit(r.getTargetKey(dialect.WorkflowName), newStringEdit(name), nil)
	}
}

// queueProvider queues the conventions' provider name. It skips framework names, and unknown values that come from the
// span name.
func (r *Reader) queueProvider() (provider string) {
	r.findField(dialect.Provider, func(d sourceValue, source *dialect.Source) bool {
		identifier := d.asIdentifier()
		name, known := r.table.Providers.Translate(strings.ToLower(identifier))
		if name == dialect.ValueNone || !known && (identifier == "" || source.Location.Origin == dialect.FromName) {
			return false
		}
		provider = cmp.Or(name, identifier)
		r.queueEdit(r.getTargetKey(dialect.Provider), newStringEdit(provider), source)
		r.markConverted(dialect.Provider, source)
		return true
	})
	if provider == "" && r.kind == call.KindModel {
		r.queueEdit(r.getTargetKey(dialect.Provider), &edit{}, nil)
	}
	return provider
}

// queueModels queues both model names. It returns the request model, or the response model if that is absent.
func (r *Reader) queueModels() string {
	request, _ := r.copyField(dialect.RequestModel, dialect.TypeString)
	model := request
	r.findField(dialect.ResponseModel, func(d sourceValue, source *dialect.Source) bool {
		identifier := d.asIdentifier()
		// Some libraries truncate a Bedrock model ID, such as us.anthropic.claude-sonnet-4-5, to its vendor.
		isVendorOnly := !strings.ContainsAny(identifier, "-0123456789") &&
			strings.Contains(request, identifier+".")
		if identifier == "" || isVendorOnly {
			return false
		}
		model = cmp.Or(model, identifier)
		r.queueEdit(r.getTargetKey(dialect.ResponseModel), newStringEdit(identifier), source)
		r.markConverted(dialect.ResponseModel, source)
		return true
	})
	return model
}
