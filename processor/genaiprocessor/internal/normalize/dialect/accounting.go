package dialect

import (
	"fmt"
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/glob"
)

// TokenAccountingRule lists the conditions under which an emitter's counts differ from the conventions.
type TokenAccountingRule []accountingCondition

// Emitter identifies the source of a call's token counts.
type Emitter struct{ API, Scope, ScopeVersion string }

type accountingCondition struct {
	providers, scopes, exceptScopes glob.Set
	// unlessSlot is the slot of an attribute whose presence disables the condition, or -1.
	unlessSlot int
	// beforeVersion, if not nil, is the first scope version that the condition does not apply to.
	beforeVersion *version.Version
}

// Matches reports whether any condition matches emitter. hasSlot reports whether an attribute is present.
func (rule TokenAccountingRule) Matches(emitter *Emitter, hasSlot func(slot int) bool) bool {
	return slices.ContainsFunc(rule, func(c accountingCondition) bool {
		matchesScope := (len(c.scopes) == 0 || c.scopes.Match(emitter.Scope)) && !c.exceptScopes.Match(emitter.Scope)
		return matchesScope && c.providers.Match(emitter.API) && (c.unlessSlot < 0 || !hasSlot(c.unlessSlot)) &&
			c.matchesVersion(emitter.ScopeVersion)
	})
}

// matchesVersion reports whether scopeVersion precedes beforeVersion. A missing or malformed version does.
func (c *accountingCondition) matchesVersion(scopeVersion string) bool {
	if c.beforeVersion == nil {
		return true
	}
	parsed, err := version.NewVersion(scopeVersion)
	return err != nil || parsed.LessThan(c.beforeVersion)
}

// compileAccountingRule returns nil for nil specs, and an empty rule for empty specs.
func (t *Table) compileAccountingRule(specs []tokenAccountingSpec) (TokenAccountingRule, error) {
	if specs == nil {
		return nil, nil
	}
	rule := make(TokenAccountingRule, len(specs))
	for i, spec := range specs {
		if spec.Providers == nil {
			spec.Providers = []string{"*"}
		}
		rule[i] = accountingCondition{
			providers: glob.CompileSet(spec.Providers...), scopes: glob.CompileSet(spec.Scopes...),
			exceptScopes: glob.CompileSet(spec.ExceptScopes...), unlessSlot: -1,
		}
		if spec.Unless != "" {
			rule[i].unlessSlot = t.RegisterKey(spec.Unless)
		}
		if before := spec.BeforeVersion; before.text != "" {
			var err error
			if rule[i].beforeVersion, err = version.NewVersion(before.text); err != nil {
				message := fmt.Sprintf("before_version %q is not a version such as 1.25.0", before.text)
				return nil, newLineError(before.line, message)
			}
		}
	}
	return rule, nil
}
