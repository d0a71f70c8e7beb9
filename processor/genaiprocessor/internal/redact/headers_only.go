package redact

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/truncate"
)

// textClass selects which of an attribute's text headers_only keeps.
type textClass uint8

const (
	// keepsTokens keeps a value only if it is no free text. It is the class of an unknown key.
	keepsTokens textClass = iota
	keepsNothing
	keepsShortText
	keepsText
	// keepsConfigured also overrides a dialect that declares the attribute to be content.
	keepsConfigured
)

const maxTokenBytes, maxShortTextBytes = 128, 256

var (
	metadataPrefixes = rules.GetWords("metadata_key_prefixes")
	metadataSuffixes = rules.GetWords("metadata_key_suffixes")
	freeTextSuffixes = rules.GetWords("free_text_key_suffixes")
	tokenBytes       = lex.ParseByteSet("a-zA-Z0-9_.:/@+=,[]-")
)

// classifyText returns the class of a key, whose lowercase words are given.
func classifyText(key string, words, configuredKeys []string) textClass {
	if slices.ContainsFunc(configuredKeys, func(configured string) bool {
		prefix, isPrefix := strings.CutSuffix(configured, "*")
		return key == configured || isPrefix && strings.HasPrefix(key, prefix)
	}) {
		return keepsConfigured
	}
	namespace, _, _ := strings.Cut(key, ".")
	lastWord := ""
	if len(words) > 0 {
		lastWord = words[len(words)-1]
	}
	switch {
	case metadataPrefixes[key], metadataPrefixes[key[:strings.LastIndexByte(key, '.')+1]]:
		return keepsText
	case freeTextSuffixes[lastWord]:
		return keepsNothing
	case metadataPrefixes[namespace+".*"]:
		return keepsText
	case metadataSuffixes[lastWord]:
		return keepsShortText
	}
	return keepsTokens
}

// omitItemContent replaces an item's content and free text with their sizes.
func (b *BatchRedactor) omitItemContent(it *pendingItem) {
	b.omitAttributes(it.getAttributes(), it.subject.getAttributeRoles())
	if it.isLog {
		if role := it.subject.getBodyRole(); role != RoleNone {
			omitContent(it.record.Body(), role)
		} else if it.subject.Roles != nil || isEvent(it.record) {
			omitFreeText(it.record.Body(), keepsTokens)
		}
		return
	}
	if message := it.span.Status().Message(); isFreeText(message, keepsTokens) {
		it.span.Status().SetMessage(marker.FormatOmitted(len(message)))
	}
	for _, event := range it.span.Events().All() {
		b.omitAttributes(event.Attributes(), it.subject.getEventRoles(event.Name()))
	}
	for _, link := range it.span.Links().All() {
		b.omitAttributes(link.Attributes(), nil)
	}
}

// isEvent distinguishes a record that an instrumentation emits from an ordinary line of a log.
func isEvent(record plog.LogRecord) bool {
	for key := range record.Attributes().All() {
		if key == "event.name" || strings.HasPrefix(key, "gen_ai.") || strings.HasPrefix(key, "llm.") {
			return true
		}
	}
	return record.EventName() != ""
}

func (b *BatchRedactor) omitAttributes(attributes pcommon.Map, getRole roleFunc) {
	for text, value := range attributes.All() {
		key, role := b.lookUpKey(text), RoleNone
		if getRole != nil && key.textClass != keepsConfigured {
			role = getRole(key.original)
		}
		if role != RoleNone {
			omitContent(value, role)
		} else if key.textClass < keepsText {
			omitFreeText(value, key.textClass)
		}
	}
}

func omitFreeText(value pcommon.Value, class textClass) {
	if hasFreeText(value, class, 0) {
		value.SetStr(marker.FormatOmitted(truncate.MeasureValue(value)))
	}
}

func hasFreeText(value pcommon.Value, class textClass, depth int) bool {
	switch value.Type() {
	case pcommon.ValueTypeStr:
		return isFreeText(value.Str(), class)
	case pcommon.ValueTypeSlice:
		for _, element := range value.Slice().All() {
			if depth == document.MaxDepth || hasFreeText(element, class, depth+1) {
				return true
			}
		}
		return false
	default:
		// The keys of a map, like its strings, are not known to be metadata.
		return value.Type() == pcommon.ValueTypeBytes || value.Type() == pcommon.ValueTypeMap && value.Map().Len() > 0
	}
}

func isFreeText(text string, class textClass) bool {
	switch {
	case text == "" || marker.IsOmitted(text):
		return false
	case class == keepsShortText:
		return len(text) > maxShortTextBytes
	}
	return class == keepsNothing || len(text) > maxTokenBytes || !tokenBytes.ContainsAll(text)
}

// What headers_only keeps of a result. One member replaces all others.
const headersKey, omittedKey = "headers", "body"

var statusKeys = []string{"status", "status_code", "statusCode"}

func omitContent(value pcommon.Value, role Role) {
	if value.Type() == pcommon.ValueTypeEmpty || marker.IsOmitted(value.Str()) {
		return
	}
	omitted := marker.FormatOmitted(truncate.MeasureValue(value))
	var tree document.Tree
	if role == RoleResult && value.Type() == pcommon.ValueTypeMap {
		tree.Load(value, func(tooDeep pcommon.Value) { tooDeep.SetStr(omitted) })
	} else if text := strings.TrimSpace(value.Str()); role != RoleResult || !strings.HasPrefix(text, "{") ||
		!isJSON(tree.Parse(text, 0), text) {
		value.SetStr(omitted)
		return
	}
	var keptKeys, keptMembers []string
	hasContent := false
	for _, member := range tree.Children(0) {
		key, kind, text := tree.GetKey(member), tree.Nodes[member].Kind, tree.GetText(member)
		if key == headersKey && kind == document.Object ||
			slices.Contains(statusKeys, key) && kind < document.Array && isStatus(text) {
			if kind == document.String {
				text = `"` + text + `"`
			}
			keptKeys, keptMembers = append(keptKeys, key), append(keptMembers, `"`+key+`":`+text)
		} else if key != omittedKey || !marker.IsOmitted(text) {
			hasContent = true
		}
	}
	switch {
	case len(keptKeys) == 0:
		value.SetStr(omitted)
	case !hasContent:
	case value.Type() == pcommon.ValueTypeMap:
		value.Map().RemoveIf(func(key string, _ pcommon.Value) bool { return !slices.Contains(keptKeys, key) })
		value.Map().PutStr(omittedKey, omitted)
	default:
		value.SetStr("{" + strings.Join(keptMembers, ",") + `,"` + omittedKey + `":"` + omitted + `"}`)
	}
}

func isJSON(result document.Result, text string) bool {
	return result == document.Result{Status: document.Complete, End: len(text)}
}

// isStatus distinguishes a code or a word such as "shipped" from content under the key status.
func isStatus(text string) bool {
	const maxStatusBytes = 24
	return len(text) <= maxStatusBytes && strings.Count(text, " ") <= 2 && !strings.ContainsAny(text, "{[")
}
