// Package jsontest selects parts of JSON documents, so that a test can assert several fields in one comparison.
package jsontest

import (
	"encoding/json/jsontext"
	"slices"
	"strconv"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// Select returns the compact JSON at path in document, or "" if there is none. The segments of path are separated by
// dots. Each is a member name, an array index, "#" or a list of paths:
//
//	runs.#           the length of runs
//	runs.#.id        an array with the id of each element
//	runs.0.[id,ok]   an array with the values at the paths id and ok, without the absent ones
func Select(document rawjson.Value, path string) rawjson.Value {
	selected := jsontext.Value(selectPath(rawjson.Value(strings.TrimSpace(string(document))), path))
	if err := selected.Compact(); err != nil {
		return ""
	}
	return rawjson.Value(selected)
}

func selectPath(value rawjson.Value, path string) rawjson.Value {
	var selected []string
	switch segment, rest, _ := strings.Cut(path, "."); {
	case path == "" || value == "":
		return value
	case path == "#":
		return rawjson.Value(strconv.Itoa(len(slices.Collect(value.Elements()))))
	case segment == "#":
		for element := range value.Elements() {
			selected = append(selected, string(selectPath(element, rest)))
		}
	case path[0] == '[':
		for member := range strings.SplitSeq(path[1:len(path)-1], ",") {
			selected = append(selected, string(selectPath(value, member)))
		}
	default:
		return selectPath(value.Get(segment), rest)
	}
	selected = slices.DeleteFunc(selected, func(text string) bool { return text == "" })
	return rawjson.Value("[" + strings.Join(selected, ",") + "]")
}
