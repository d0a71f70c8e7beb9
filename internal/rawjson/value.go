// Package rawjson reads JSON text without decoding it. Members and elements are
// substrings, so a megabyte of prompt can be skipped or copied without being unescaped.
//
// Reading is lenient, so the leading fields of a value that an SDK truncated are still accessible. Check
// [Value.IsValid] before copying a value into other JSON.
package rawjson

import (
	"iter"
	"strconv"
	"strings"
)

// Value is the text of one JSON value, with no space around it. The empty Value is absent.
type Value string

// ParseEmbedded returns the object or array that text contains as JSON or as a Python repr.
func ParseEmbedded(text string) Value {
	v := Value(strings.TrimSpace(text))
	if !v.IsObject() && !v.IsArray() {
		return ""
	}
	if hasPythonQuotes(string(v)) {
		return convertPythonRepr(string(v))
	}
	return v
}

// Exists reports whether the value is present and not null.
func (v Value) Exists() bool { return v != "" && v != "null" }

// IsObject reports whether the value starts as an object.
func (v Value) IsObject() bool { return v != "" && v[0] == '{' }

// IsArray reports whether the value starts as an array.
func (v Value) IsArray() bool { return v != "" && v[0] == '[' }

// IsString reports whether the value is quoted.
func (v Value) IsString() bool { return len(v) >= 2 && v[0] == '"' && v[len(v)-1] == '"' }

// Int returns an integer, also when it is quoted or written with a decimal point.
func (v Value) Int() (int64, bool) {
	if !v.Exists() {
		return 0, false
	}
	text := v.Text()
	if integerPart, fraction, found := strings.Cut(text, "."); found && strings.Trim(fraction, "0") == "" {
		text = integerPart
	}
	number, err := strconv.ParseInt(text, 10, 64)
	return number, err == nil
}

// DecodeEmbedded returns the complete object or array that a string contains, or else the value itself.
func (v Value) DecodeEmbedded() Value {
	if v.IsString() && (v[1] == '{' || v[1] == '[') {
		if inner := ParseEmbedded(v.Text()); inner.IsValid() {
			return inner
		}
	}
	return v
}

// Members yields the names and values of an object.
func (v Value) Members() iter.Seq2[string, Value] { return (*Index)(nil).Members(v) }

// Elements yields the values of an array.
func (v Value) Elements() iter.Seq[Value] { return (*Index)(nil).Elements(v) }

// Get returns an object's member by name or an array's element by index.
// The step "*" is the first of either.
func (v Value) Get(step string) Value {
	for name, value := range v.Members() {
		if name == step || step == "*" {
			return value
		}
	}
	if !v.IsArray() {
		return ""
	}
	index := 0
	for value := range v.Elements() {
		if step == "*" || step == strconv.Itoa(index) {
			return value
		}
		index++
	}
	return ""
}

// GetPath follows a path of [Value.Get] steps, through strings that hold JSON too.
func (v Value) GetPath(path ...string) Value {
	for _, step := range path {
		if v = v.DecodeEmbedded().Get(step); v == "" {
			break
		}
	}
	return v
}

// GetSingleElement returns the element of an array that has exactly one.
func (v Value) GetSingleElement() Value {
	var single Value
	for value := range v.Elements() {
		if single != "" {
			return ""
		}
		single = value
	}
	return single
}

// FindFirstPresent returns the first of the values that exists.
func FindFirstPresent(values ...Value) Value {
	for _, v := range values {
		if v.Exists() {
			return v
		}
	}
	return ""
}
