package normalize

import (
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/usage"
)

// queueServiceTier queues the tier that object implies, or else the one that the dialect finds. Anthropic's fast
// mode reports the tier standard, and appears only in the usage object.
func (r *Reader) queueServiceTier(object *usage.Object) {
	if object.ServiceTier != "" {
		r.queueEdit(r.getTargetKey(dialect.ServiceTier), newStringEdit(object.ServiceTier), nil)
		return
	}
	r.copyField(dialect.ServiceTier, dialect.TypeString)
}

// queueCost queues the cost that the emitter reports, or removes an unusable one.
//
// OpenRouter's own charge excludes the model if the user supplies the provider key. So the total in object replaces
// it, and a charge of 0 is ignored.
func (r *Reader) queueCost(it *item.Item, object *usage.Object, isOpenRouter bool) {
	target := r.getTargetKey(dialect.Cost)
	if r.readFlag(dialect.IsResponseCacheHit) {
		r.queueEdit(target, newFloatEdit(0), nil)
		return
	}
	queueAmount := func(d sourceValue, source *dialect.Source) bool {
		amount, isValid := sumAmounts(d)
		if !isValid || amount == 0 && isOpenRouter {
			return false
		}
		r.queueEdit(target, newFloatEdit(amount), source)
		r.markConverted(dialect.Cost, source)
		return true
	}
	switch {
	case !object.IsBYOK && r.findField(dialect.Cost, queueAmount) == lookupFound:
	case object.HasBilledCost:
		r.queueEdit(target, newFloatEdit(object.BilledCost), nil)
	case !object.IsBYOK && r.searchSources(dialect.ListPriceCost, queueAmount) == lookupFound:
		it.IsCostAtListPrice = true
	default:
		r.queueEdit(target, &edit{}, nil)
	}
}
