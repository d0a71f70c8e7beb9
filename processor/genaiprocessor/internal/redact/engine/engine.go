// Package engine finds the sensitive ranges of a string.
//
// A string that is a document is parsed, and each of its strings is scanned separately, under its label. Any other
// text is searched once for anchors, at which detectors and extractors run. Its encoded parts are decoded one layer
// at a time and scanned in the same way. Findings are mapped back, so that no other byte of the source changes.
package engine

import (
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/detect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

// Pattern is a user's rule. If Regexp has a group named secret, only that group is redacted.
type Pattern struct {
	Name   string
	Regexp *regexp.Regexp
}

// Settings adjust the built-in rules.
type Settings struct {
	Keys     []string
	Patterns []Pattern
	Allow    []*regexp.Regexp
	Disable  []string
	// HashKey is the key of the hashes in placeholders. With HashesAll, every placeholder has one, not only an
	// identifier's.
	HashKey   []byte
	HashesAll bool
	// CacheSlots is the size of the result cache, a power of two. 0 disables the cache.
	CacheSlots int
}

// Engine holds compiled settings. It is safe for concurrent use.
type Engine struct {
	settings Settings
	hashKey  atomic.Pointer[[]byte]
	cache    *resultCache

	triggerSet
	// unanchored has the patterns that run on every text, and spanning those that can match across strings.
	unanchored, spanning []detect.Detector

	configuredKeys lex.WordSet
	rules          map[string]*ruleInfo
	// minFindingBytes is the length of the shortest unlabeled string that can have a finding.
	minFindingBytes int
}

type ruleInfo struct {
	placeholder            string
	isDisabled, isPersonal bool
	// specificity ranks the rules that find one value from generic to specific.
	specificity int
}

// New compiles settings.
func New(settings Settings) *Engine {
	e := &Engine{
		settings: settings, cache: newResultCache(settings.CacheSlots), configuredKeys: lex.WordSet{},
		rules: map[string]*ruleInfo{}, minFindingBytes: len("a@b.co"),
	}
	e.hashKey.Store(&settings.HashKey)
	for _, key := range settings.Keys {
		e.configuredKeys[strings.Join(classify.SplitWords(key), "")], e.minFindingBytes = true, 1
	}
	e.addRule(rules.Key, false)
	e.addRule(rules.Unscannable, false)
	for _, rule := range rules.BuiltIn {
		e.addRule(rule.Name, rule.IsPersonal)
	}

	var detectors []detect.Detector
	for _, pattern := range settings.Patterns {
		e.addRule(pattern.Name, false)
		detector := detect.NewPatternDetector(pattern.Name, pattern.Regexp)
		if detectors, e.minFindingBytes = append(detectors, detector), 1; detector.Anchors == nil {
			e.unanchored = append(e.unanchored, detector)
		}
		if strings.ContainsAny(pattern.Regexp.String(), `"'`) {
			e.spanning = append(e.spanning, detector)
		}
	}
	if len(settings.Keys)+len(detectors) == 0 {
		e.triggerSet = getBuiltInTriggers()
	} else {
		e.triggerSet = compileTriggers(settings.Keys, detectors)
	}
	return e
}

func (e *Engine) addRule(name string, isPersonal bool) {
	info := &ruleInfo{
		placeholder: marker.FormatRedacted(name, ""), isDisabled: slices.Contains(e.settings.Disable, name),
		isPersonal: isPersonal, specificity: 3,
	}
	switch name {
	case rules.Secret, rules.PersonName:
		info.specificity = 0
	case rules.URLPassword, rules.URLSignature, rules.Authorization, rules.Cookie, rules.Password, rules.BankAccount,
		rules.Key:
		info.specificity = 1
	case rules.APIKey:
		info.specificity = 2
	}
	if e.rules[name] == nil {
		e.rules[name] = info
	}
}

// SetHashKey replaces the key of the hashes in placeholders. It must be called before the first scan.
func (e *Engine) SetHashKey(key []byte) { e.hashKey.Store(&key) }
