// Package configdefault decodes a component's configuration so that an empty value means the key's default.
// The Collector's decoder turns a null or an unset environment variable into false or 0, which can disable a
// safeguard.
package configdefault

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/confmap"
)

// Unmarshal decodes conf into config, which holds the defaults. A key whose value is null or "" keeps its
// default. An empty list element has no default, and is an error.
func Unmarshal[T any](conf *confmap.Conf, config *T) error {
	for _, key := range conf.AllKeys() {
		list, _ := conf.Get(key).([]any)
		if index := slices.IndexFunc(list, isEmpty); index >= 0 {
			return fmt.Errorf("%s[%d] is empty; set its environment variable, or remove the element", key, index)
		}
	}
	for key, field := range ListFields(config) {
		// YAML reads a variable such as "#abc" as null, but a string field receives its text.
		isStringWithoutDefault := field.Kind() == reflect.String && field.IsZero()
		if conf.IsSet(key) && isEmpty(conf.Get(key)) && !isStringWithoutDefault {
			conf.Delete(key)
		}
	}
	return conf.Unmarshal(config)
}

func isEmpty(value any) bool { return value == nil || value == "" }

// ListFields yields the key and the value of each field of the struct that config points to, at every depth.
func ListFields(config any) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		visitFields("", reflect.ValueOf(config).Elem(), yield)
	}
}

func visitFields(prefix string, section reflect.Value, yield func(string, reflect.Value) bool) bool {
	for field, value := range section.Fields() {
		tag, isTagged := field.Tag.Lookup("mapstructure")
		if !isTagged {
			continue
		}
		nestedPrefix := prefix
		// A squashed field has no name, and its keys belong to the enclosing section.
		if name, _, _ := strings.Cut(tag, ","); name != "" {
			if !yield(prefix+name, value) {
				return false
			}
			nestedPrefix = prefix + name + confmap.KeyDelimiter
		}
		if value.Kind() == reflect.Struct && !visitFields(nestedPrefix, value, yield) {
			return false
		}
	}
	return true
}
