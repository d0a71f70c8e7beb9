package classify

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

// MaxPhraseWords is the most words that a term has.
const MaxPhraseWords = 4

var (
	neutralWords           = rules.GetWords("neutral")
	metadataWords          = rules.GetWords("metadata")
	prepositions           = rules.GetWords("prepositions")
	articles               = rules.GetWords("articles")
	hashWords              = rules.GetWords("hashes")
	harmlessQualifiers     = rules.GetWords("harmless_qualifiers")
	harmlessPassQualifiers = rules.GetWords("harmless_pass_qualifiers")
	personalQualifiers     = rules.GetWords("personal_qualifiers")
	identifierWords        = rules.GetWords("identifiers")
	nameFields             = rules.GetWords("name_fields")
	valueFields            = rules.GetWords("value_fields")
	columnFields           = rules.GetWords("column_fields")
	termSuffixes           = slices.Sorted(maps.Keys(rules.GetWords("term_suffixes")))

	// termLabels maps the concatenated words of each term to its label.
	// unspacedTerms lists the terms of the scripts that do not separate their words.
	termLabels, unspacedTerms = indexTerms()
)

// Terms yields each built-in term, with dashes between its words, and its label.
func Terms() iter.Seq2[string, Label] {
	confidences := []string{"minimal", "low", "medium", "high"}
	return func(yield func(string, Label) bool) {
		for _, rule := range rules.BuiltIn {
			for _, labels := range rule.Labels {
				label := Label{Confidence: Confidence(slices.Index(confidences, labels.Confidence))}
				for kind, definition := range kindDefinitions {
					if definition.name == labels.Kind && definition.rule == rule.Name {
						label.Kind = Kind(kind)
					}
				}
				for term := range labels.Terms {
					if !yield(term, label) {
						return
					}
				}
			}
		}
	}
}

func indexTerms() (labels map[string]Label, unspaced []string) {
	labels = map[string]Label{}
	for term, label := range Terms() {
		joined := strings.ReplaceAll(term, "-", "")
		if labels[joined] = label; lex.HasUnspacedScript(joined) {
			unspaced = append(unspaced, joined)
		}
	}
	return labels, unspaced
}

// ClassifyLabel classifies a key or a phrase by its last term and the words around that.
// configuredKeys holds the concatenated words of each of the user's keys.
//
//nolint:revive // The name pairs with IsSensitiveValue.
func ClassifyLabel(text string, configuredKeys lex.WordSet) Label {
	if start := strings.LastIndex(text, marker.RedactedOpening); start >= 0 {
		_, text, _ = strings.Cut(text[start:], "]")
	}
	var words splitLabel
	words.load(text)
	for from := 0; len(configuredKeys) > 0 && from < words.count; from++ {
		if configuredKeys[string(words.joinWords(from, words.count))] {
			return Label{Kind: KindConfigured, Confidence: ConfidenceHigh}
		}
	}
	var label Label
	if lex.HasUnspacedScript(text) {
		label = findUnspacedTerm(string(words.joinWords(0, words.count)))
	}
	if label.Kind == KindNone {
		label = words.findLastTerm()
	}
	last := words.count - 1
	label.Role = words.findRole()
	if words.isIn(last, neutralWords) {
		last--
	}
	label.IsIdentifier = label.Kind < KindPIN && words.isIn(last, identifierWords)
	return label
}

func (w *splitLabel) findRole() Role {
	switch last, joined := w.count-1, w.joinWords(0, w.count); {
	case string(joined) == "kind":
		return RoleKind
	case string(joined) == "kty":
		return RoleKeyType
	case last >= 0 && (string(w.joinWords(last, w.count)) == "auth" || string(joined) == "credentials"):
		return RoleCredentials
	case w.isIn(last, valueFields), w.count == 2 && string(w.joinWords(0, 1)) == "value":
		return RoleValue
	case w.isIn(last, columnFields):
		return RoleColumns
	case w.isIn(last, nameFields):
		return RoleName
	}
	return RoleNone
}

func (w *splitLabel) findLastTerm() (fallback Label) {
	for to := w.count; to > 0; to-- {
		from, label := w.findTermEndingAt(to)
		if label.Kind == KindNone {
			continue
		}
		isWeakTerm := label.IsAmbiguousPersonal() || label.Kind == KindEmail
		label = w.qualifyTerm(label, from, to)
		// The code of pin_code, or the key of "API key (prod key)", must not override the term before it.
		isWeakTerm = isWeakTerm || label.Kind == KindSignature ||
			label.IsSensitive() && label.Confidence == ConfidenceMinimal
		if !isWeakTerm {
			if label.Kind == KindNone && fallback.Kind > KindPIN {
				break
			}
			return label
		}
		if fallback.Kind == KindNone {
			fallback = label
		}
		to = from + 1
	}
	return fallback
}

// findUnspacedTerm returns the label of the term that ends last, and of those the longest.
func findUnspacedTerm(text string) Label {
	best, bestEnd := "", 0
	for _, term := range unspacedTerms {
		start := strings.LastIndex(text, term)
		if end := start + len(term); start >= 0 && (end > bestEnd || end == bestEnd && len(term) > len(best)) {
			best, bestEnd = term, end
		}
	}
	label := termLabels[best]
	if bestEnd < len(text) && (label.Kind < KindPIN || label.Kind > KindEmail) {
		return label.LimitConfidence(ConfidenceMedium)
	}
	return label
}

func (w *splitLabel) findTermEndingAt(to int) (from int, label Label) {
	for from = max(0, to-MaxPhraseWords); from < to; from++ {
		if label, isTerm := termLabels[string(w.joinWords(from, to))]; isTerm {
			return from, label
		}
	}
	word := string(w.joinWords(to-1, to))
	for _, suffix := range termSuffixes {
		if qualifier, hasSuffix := strings.CutSuffix(word, suffix); hasSuffix && !harmlessQualifiers[qualifier] {
			return to - 1, termLabels[suffix]
		}
	}
	if word == "sessionid" {
		return to - 1, WeakSecret
	}
	return to - 1, Label{}
}

// qualifyTerm adjusts the label of the term in words [from, to) by the words around it.
func (w *splitLabel) qualifyTerm(label Label, from, to int) Label {
	isLastWord := true
	for i := to; i < w.count && !w.isIn(i, prepositions); i++ {
		if w.isNumber(i) || w.isIn(i, neutralWords) {
			continue
		}
		isMetadata := w.isIn(i, metadataWords) && (label.Kind != KindPassword || !w.isIn(i, hashWords))
		if isMetadata || label.Kind == KindSignature || label.Confidence == ConfidenceMinimal ||
			label.Kind > KindEmail {
			return Label{}
		}
		isLastWord = false
	}
	qualifier := from - 1
	if qualifier > 0 && w.isNumber(qualifier) {
		qualifier--
	}
	isCertain := label.Confidence == ConfidenceHigh
	switch {
	case label.IsAmbiguousPersonal():
		if label.Confidence == ConfidenceLow && qualifier >= 0 && !w.isIn(qualifier, personalQualifiers) {
			return Label{}
		}
	case label.Kind == KindPassword && !isCertain && w.isIn(qualifier, harmlessPassQualifiers),
		label.Kind != KindPassword && label.Kind.IsCredential() && !isCertain && w.isIn(qualifier, harmlessQualifiers):
		return Label{}
	case label.Confidence == ConfidenceMinimal && from > 0 && !w.isIn(qualifier, articles):
		label.Confidence = ConfidenceLow
	case isLastWord:
	case label.Kind == KindAuthorization, label.Kind == KindCookie, label.Kind == KindSeedPhrase:
		return WeakSecret
	case label.Kind == KindPIN, label.Kind == KindPrivateKey, label.Confidence <= ConfidenceLow && w.count-to > 1:
		return Label{}
	default:
		label.Confidence = max(ConfidenceLow, label.Confidence-1)
	}
	return label
}
