package convert

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// runContext holds the attributes of a resource, span or log record by which runs are filtered and grouped.
type runContext struct {
	service, userID, conversationID, environment string
	// attributes holds the values of Converter.attributeKeys.
	attributes map[string]string
}

func (c *Converter) readContext(attributes pcommon.Map) (result runContext) {
	for key, value := range attributes.All() {
		switch key {
		case attr.ServiceName:
			result.service = readField(value)
		case "user.id":
			result.userID = cmp.Or(readField(value), result.userID)
		case "enduser.id":
			result.userID = cmp.Or(result.userID, readField(value))
		case attr.ConversationID:
			result.conversationID = cmp.Or(readField(value), result.conversationID)
		case "session.id":
			result.conversationID = cmp.Or(result.conversationID, readField(value))
		case "deployment.environment.name":
			result.environment = cmp.Or(readField(value), result.environment)
		case "deployment.environment":
			result.environment = cmp.Or(result.environment, readField(value))
		}
		if slices.Contains(c.attributeKeys, key) {
			if result.attributes == nil {
				result.attributes = map[string]string{}
			}
			result.attributes[key] = readField(value)
		}
	}
	return result
}

func readField(value pcommon.Value) string { return truncateField(value.AsString()) }

// hasAttribution reports whether the context has a user, a conversation or a configured attribute.
func (c *runContext) hasAttribution() bool {
	return c.userID != "" || c.conversationID != "" || c.attributes != nil
}

// addContext copies to r the context of its span or log record, and that of its resource where the former has none.
func addContext(r *runrecord.Record, own, resource *runContext) {
	r.UserID, r.Environment = cmp.Or(own.userID, resource.userID), cmp.Or(own.environment, resource.environment)
	r.ConversationID = cmp.Or(r.ConversationID, own.conversationID, resource.conversationID)
	if r.Attributes = resource.attributes; own.attributes != nil {
		r.Attributes = map[string]string{}
		maps.Copy(r.Attributes, resource.attributes)
		maps.Copy(r.Attributes, own.attributes)
	}
}

// addAnomalies copies the results of the processor's analyze stage to r.
func addAnomalies(r *runrecord.Record, attributes pcommon.Map) {
	anomalies, found := attributes.Get(attr.Anomalies)
	if !found {
		return
	}
	r.Anomalies = readStrings(anomalies)
	if reason, found := attributes.Get(attr.CacheMissReason); found && r.Model != nil {
		r.CacheMiss = &runrecord.CacheMiss{Reason: readField(reason)}
		if cost, found := attributes.Get(attr.CacheMissCost); found && math.Abs(cost.Double()) <= call.MaxValue {
			r.CacheMiss.USD = cost.Double()
		}
	}
}
