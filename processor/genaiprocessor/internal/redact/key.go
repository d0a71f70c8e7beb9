package redact

import (
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/engine"
)

const maxCachedKeys, maxCachedKeyBytes = 16384, 256

// attributeKey is the classification of an attribute's key.
type attributeKey struct {
	site
	text string
	// original is the key that an otelcol_genai.original.* key preserves, or else the key itself.
	original string
	// needsRenaming is true if the key itself contains a finding.
	needsRenaming bool
	// isMeasurement marks a key whose numbers are never sensitive.
	isMeasurement bool
	textClass     textClass
	// cleanValue is a short value without findings that the key had in the batch with number cleanBatch.
	cleanValue string
	cleanBatch uint64
	// next is the key that last followed this one. Similar spans order their keys alike, so it usually saves a lookup.
	next *attributeKey
}

type keyCache struct {
	byText   map[string]*attributeKey
	previous *attributeKey
}

func newKeyCache() keyCache { return keyCache{map[string]*attributeKey{}, &attributeKey{text: "\x00"}} }

func (b *BatchRedactor) lookUpKey(text string) *attributeKey {
	key := b.keys.previous.next
	if key == nil || key.text != text {
		if key = b.keys.byText[text]; key == nil {
			return b.newKey(text)
		}
		b.keys.previous.next = key
	}
	b.keys.previous = key
	return key
}

var conversationWords = []string{"conversation", "session", "thread", "chat"}

func (b *BatchRedactor) newKey(text string) *attributeKey {
	text = strings.Clone(text)
	redacted := engine.Apply(text, b.scan(text, engine.Options{}))
	key := &attributeKey{
		text: text, original: strings.TrimPrefix(text, attr.OriginalPrefix), needsRenaming: redacted != text,
	}
	key.name, key.label = redacted, b.scanner.ClassifyLabel(key.original)
	if key.label.Kind != classify.KindConfigured {
		key.isIdentity = strings.HasPrefix(key.original, "user.") || strings.HasPrefix(key.original, "enduser.")
		key.isMeasurement = strings.HasPrefix(key.original, attr.UsagePrefix) ||
			strings.HasPrefix(key.original, attr.Prefix)
	}
	words := classify.SplitWords(key.original)
	if count := len(words); count >= 2 && words[count-1] == "id" {
		key.isIdentifier = slices.Contains(conversationWords, words[count-2])
	}
	key.textClass = classifyText(key.original, words, b.config.MetadataKeys)
	if len(text) <= maxCachedKeyBytes && !key.needsRenaming {
		if len(b.keys.byText) == maxCachedKeys {
			b.keys = newKeyCache()
		}
		b.keys.byText[text], b.keys.previous = key, key
	}
	return key
}
