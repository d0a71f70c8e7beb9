package price

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/address"
)

// query holds the unnormalized names that determine a call's price.
type query struct {
	provider, address, requestModel, responseModel string
}

// match is the result of resolving a query.
type match struct {
	billingProvider *provider
	model           *model
	override        *override
	entry           string
	unpriced        Reason
	// discount is the configured fraction to subtract from the list price.
	discount float64
}

// origin identifies the server of a call.
type origin struct {
	providerName, host string
	// byName and byHost are the catalog entries for providerName and host, or nil.
	byName, byHost *provider
}

// modelLookup is the result of looking up the request model or the response model.
type modelLookup struct {
	// requestedName is the name in the call. name is the result of resolving aliases and removing prefixes.
	requestedName, name string
	billingProvider     *provider
	model               *model
	viaAlias            bool
	unpriced            Reason
}

func (t *Table) resolveQuery(q query) match {
	o := origin{
		providerName: normalizeName(q.provider), host: cmp.Or(address.ParseHost(q.address), normalizeName(q.address)),
	}
	o.byName, o.byHost = t.catalog.findProviderByName(o.providerName), t.catalog.findProviderByHost(o.host)

	request := t.lookUpModel(&o, normalizeName(q.requestModel))
	response := request
	if q.responseModel != q.requestModel {
		response = t.lookUpModel(&o, normalizeName(q.responseModel))
	}
	chosen := response
	if prefersRequestModel(&o, &request, &response) {
		chosen = request
	}

	found := match{
		billingProvider: chosen.billingProvider, model: chosen.model, override: t.findOverride(&o, &response),
	}
	// A configured price for the request model does not apply if a different model responded.
	if found.override == nil && (request.model == nil || request.model == chosen.model) {
		found.override = t.findOverride(&o, &request)
	}
	switch {
	case found.override != nil:
		found.entry = found.override.entry
	case found.model != nil:
		found.entry = found.billingProvider.ID + "/" + found.model.ID
		found.discount = t.findDiscount(&o, &chosen)
	default:
		found.unpriced = chosen.unpriced
	}
	return found
}

// prefersRequestModel reports whether request determines the price instead of response.
func prefersRequestModel(o *origin, request, response *modelLookup) bool {
	switch {
	case response.requestedName == "":
		return true
	case request.model == nil:
		return false
	case response.model == nil:
		// A local server may serve a different model under a listed model's name.
		return !o.hasUnknownHost() || request.viaAlias || strings.Contains(response.name, request.name)
	case request.billingProvider.ID == idAWS && bedrockID.MatchString(request.name):
		// Bedrock responses omit the inference profile, which determines the price.
		return !hasRegion(response.name) &&
			(response.billingProvider == request.billingProvider || response.billingProvider.ID == idAnthropic)
	}
	// Responses also omit a provider prefix, such as groq/ or azure/.
	return o.byName == nil && request.billingProvider != response.billingProvider &&
		strings.Contains(response.name, request.name)
}

func (o *origin) hasUnknownHost() bool {
	return o.host != "" && o.byHost == nil
}

// lookUpModel finds the list price for requestedName.
func (t *Table) lookUpModel(o *origin, requestedName string) modelLookup {
	if requestedName == "" {
		return modelLookup{unpriced: ReasonNoModel}
	}
	c, billingProvider := t.catalog, cmp.Or(o.byHost, o.byName)
	if target, ok := t.aliases[requestedName]; ok {
		// An alias applies regardless of the host.
		l := c.lookUpInProvider(billingProvider, trimModelPath(target))
		if l.model == nil {
			l = c.lookUpByModelName(trimModelPath(target))
		}
		l.requestedName, l.viaAlias = requestedName, true
		return l
	}

	name := trimModelPath(requestedName)
	var l modelLookup
	switch {
	case billingProvider == nil && isUnlisted(o.providerName):
		l = modelLookup{name: name, unpriced: ReasonUnknownHost}
	case billingProvider == nil:
		l = c.lookUpByModelName(name)
	default:
		l = c.lookUpInProvider(billingProvider, name)
		if l.model == nil && o.byHost == nil && billingProvider.hasCompatibleAPI() {
			l = c.lookUpViaCompatibleAPI(o, name)
		}
	}
	l.requestedName = requestedName

	isProviderCertain := o.byHost != nil || o.host == "" && l.billingProvider == o.byName
	if l.model != nil && !isProviderCertain && l.billingProvider.OpenWeights.matches(l.name) ||
		l.model == nil && o.hasUnknownHost() {
		return modelLookup{requestedName: requestedName, name: l.name, unpriced: ReasonUnknownHost}
	}
	return l
}

// hasCompatibleAPI reports whether other providers implement this provider's API.
func (p *provider) hasCompatibleAPI() bool {
	return p.ID == idOpenAI || p.ID == idAnthropic
}

// lookUpInProvider searches one provider's models. Some IDs contain a slash, so the full name is tried first.
func (c *catalog) lookUpInProvider(billingProvider *provider, name string) modelLookup {
	if billingProvider == nil {
		return modelLookup{name: name, unpriced: ReasonUnknownModel}
	}
	found := billingProvider.findModel(name)
	prefix, rest := splitProviderPrefix(name)
	if found == nil && slices.Contains(billingProvider.searchOrder, c.findProviderByName(prefix)) {
		name, found = rest, billingProvider.findModel(rest)
	}
	if found == nil {
		return modelLookup{name: name, unpriced: ReasonUnknownModel}
	}
	return modelLookup{name: name, billingProvider: billingProvider, model: found}
}

// lookUpViaCompatibleAPI finds a model that was requested through another provider's client, if name identifies its
// provider.
func (c *catalog) lookUpViaCompatibleAPI(o *origin, name string) modelLookup {
	if prefix, _ := splitProviderPrefix(name); !o.hasUnknownHost() && c.findProviderByName(prefix) != nil {
		return c.lookUpByModelName(name)
	}
	if o.hasUnknownHost() && o.byName.ID == idOpenAI {
		return modelLookup{name: name, unpriced: ReasonUnknownHost}
	}
	return c.lookUpInProvider(c.findProviderByModelID(name), name)
}

// lookUpByModelName infers the provider from name.
func (c *catalog) lookUpByModelName(name string) modelLookup {
	if l := c.lookUpInProvider(c.findProviderByModelID(name), name); l.model != nil {
		return l
	}
	prefix, rest := splitProviderPrefix(name)
	if billingProvider := c.findProviderByName(prefix); billingProvider != nil {
		return c.lookUpInProvider(billingProvider, rest)
	}
	if isUnlisted(prefix) {
		return modelLookup{name: rest, unpriced: ReasonUnknownHost}
	}
	for i := range c.Providers {
		if billingProvider := &c.Providers[i]; billingProvider.DefaultFor.matches(name) {
			if l := c.lookUpInProvider(billingProvider, name); l.model != nil {
				return l
			}
		}
	}
	return modelLookup{name: name, unpriced: ReasonUnknownModel}
}

// hasPrice reports whether name has a list price or a configured price.
func (t *Table) hasPrice(name string) bool {
	name = trimModelPath(name)
	for i := range t.catalog.Providers {
		if t.catalog.lookUpInProvider(&t.catalog.Providers[i], name).model != nil {
			return true
		}
	}
	return slices.ContainsFunc(t.overrides, func(o override) bool { return o.model.MatchString(name) })
}
