package price

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// override is a price that the user configured.
type override struct {
	providerName string
	// provider is the catalog entry for providerName, or nil.
	provider *provider
	model    *regexp.Regexp
	rates    *rates
	entry    string
}

func newOverride(config EntryConfig, c *catalog) override {
	name, glob := normalizeName(config.Provider), normalizeName(config.Model)
	listedProvider := c.findProviderByName(name)
	if isHost(name) {
		listedProvider = nil
	}
	return override{
		providerName: name,
		provider:     listedProvider,
		model:        regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(glob), `\*`, ".*") + "$"),
		rates:        config.toRates(),
		entry:        strings.TrimPrefix(name+"/"+glob, "/"),
	}
}

// findOverride returns the first configured price for a model, or nil.
func (t *Table) findOverride(o *origin, l *modelLookup) *override {
	if l.requestedName == "" || len(t.overrides) == 0 {
		return nil
	}
	// A model's price also applies to its dated snapshots, unless they have a separate list price.
	undated := dateSuffix.ReplaceAllString(l.name, "")
	if l.model != nil && l.billingProvider.findModel(undated) != l.model {
		undated = l.name
	}
	for i := range t.overrides {
		candidate := &t.overrides[i]
		names := []string{l.requestedName, l.name, undated}
		if candidate.appliesToProvider(o, l) && slices.ContainsFunc(names, candidate.model.MatchString) {
			return candidate
		}
	}
	return nil
}

func (v *override) appliesToProvider(o *origin, l *modelLookup) bool {
	billingProvider := cmp.Or(l.billingProvider, o.byHost, o.byName)
	switch {
	case v.providerName == "" || v.providerName == o.host:
		return true
	case v.providerName == o.providerName:
		// An OpenAI price does not apply when an OpenAI client calls a listed provider such as Azure.
		return l.model == nil || o.byName == nil || o.byName == billingProvider
	case strings.HasPrefix(v.providerName, "gcp.") && strings.HasPrefix(o.providerName, "gcp."):
		// Gemini and Vertex AI share list prices, but are billed separately.
		return false
	}
	return v.provider != nil && v.provider == billingProvider
}

// isHost distinguishes a host, such as openai-proxy.example.com, from a dotted provider name.
func isHost(name string) bool {
	first, _, dotted := strings.Cut(name, ".")
	return dotted && first != "aws" && first != "azure" && first != "gcp"
}
