package normalize

import (
	"math"
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/valuetext"
)

type valueEncoding uint8

const (
	encodingAbsent valueEncoding = iota
	encodingText
	encodingJSON
	// encodingNative is an attribute value of any type other than string or bytes.
	encodingNative
)

// sourceValue is a value that was read from a dialect source, in any of the encodings that emitters use.
type sourceValue struct {
	encoding valueEncoding
	text     string
	// native is a pointer because the compiler keeps only a struct of up to four words in registers.
	native *pcommon.Value
}

func wrapText(text string) sourceValue {
	if text == "" {
		return sourceValue{}
	}
	return sourceValue{encoding: encodingText, text: text}
}

func wrapJSON(v rawjson.Value) sourceValue {
	if !v.Exists() || v == `""` {
		return sourceValue{}
	}
	return sourceValue{encoding: encodingJSON, text: string(v)}
}

func wrapValue(value *pcommon.Value) sourceValue {
	switch value.Type() {
	case pcommon.ValueTypeEmpty:
		return sourceValue{}
	case pcommon.ValueTypeStr:
		return wrapText(value.Str())
	case pcommon.ValueTypeBytes:
		return wrapText(string(value.Bytes().AsRaw()))
	}
	return sourceValue{encoding: encodingNative, native: value}
}

// wrapValueCopy is wrapValue for a value that is not in a slot. It allocates nothing for a string.
func wrapValueCopy(value pcommon.Value) sourceValue {
	if value.Type() == pcommon.ValueTypeStr {
		return wrapText(value.Str())
	}
	return wrapValue(new(value))
}

func (d sourceValue) exists() bool { return d.encoding != encodingAbsent }

func (d sourceValue) hasNativeType(kind pcommon.ValueType) bool {
	return d.encoding == encodingNative && d.native.Type() == kind
}

func (d sourceValue) isObject() bool {
	return d.hasNativeType(pcommon.ValueTypeMap) || d.encoding != encodingNative && d.asJSON().IsObject()
}

// asText returns the value as text, removing one level of JSON string quoting.
func (d sourceValue) asText() string {
	if d.encoding == encodingNative {
		return valuetext.Format(*d.native)
	}
	if v := rawjson.Value(d.text); d.encoding == encodingJSON || v.IsString() && v.IsValid() {
		return v.Text()
	}
	return d.text
}

// asJSON returns the object or array that the value is or encodes. The result may be truncated JSON.
func (d sourceValue) asJSON() rawjson.Value {
	if d.encoding == encodingNative && !d.hasNativeType(pcommon.ValueTypeMap) &&
		!d.hasNativeType(pcommon.ValueTypeSlice) {
		return ""
	}
	return rawjson.ParseEmbedded(d.asText())
}

// getChild returns the object member or array element that name selects.
func (d sourceValue) getChild(name string) sourceValue {
	if !d.hasNativeType(pcommon.ValueTypeMap) || name == "*" {
		return wrapJSON(d.asJSON().Get(name))
	}
	if member, found := d.native.Map().Get(name); found {
		return wrapValueCopy(member)
	}
	return sourceValue{}
}

func (d sourceValue) asInt() (int64, bool) {
	if d.hasNativeType(pcommon.ValueTypeInt) {
		return d.native.Int(), true
	}
	return rawjson.Value(strings.TrimSpace(d.asText())).Int()
}

func (d sourceValue) asFloat() (float64, bool) {
	var number float64
	var err error
	if d.hasNativeType(pcommon.ValueTypeDouble) {
		number = d.native.Double()
	} else {
		number, err = strconv.ParseFloat(strings.TrimSpace(d.asText()), 64)
	}
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

func (d sourceValue) asBool() (value, ok bool) {
	value, err := strconv.ParseBool(d.asText())
	return value, err == nil
}

// asList returns the elements of a slice, a JSON array or a Python list repr. Other text is one element, or is split at
// commas if isCommaSeparated is true.
func (d sourceValue) asList(isCommaSeparated bool) (texts []string) {
	if d.hasNativeType(pcommon.ValueTypeSlice) {
		for _, element := range d.native.Slice().All() {
			texts = append(texts, element.AsString())
		}
		return texts
	}
	if list := d.asJSON(); list.IsArray() {
		for element := range list.Elements() {
			if element.Exists() {
				texts = append(texts, element.Text())
			}
		}
		return texts
	}
	if !isCommaSeparated {
		return []string{d.asText()}
	}
	for text := range strings.SplitSeq(d.asText(), ",") {
		if trimmed := strings.TrimSpace(text); trimmed != "" {
			texts = append(texts, trimmed)
		}
	}
	return texts
}

// asIdentifier returns the value as a name or ID, or "" if it is a placeholder for a missing one.
func (d sourceValue) asIdentifier() string {
	switch text := d.asText(); text {
	case "None", "null", "undefined", "unknown", "N/A", "<not specified>":
		return ""
	default:
		return text
	}
}
