package rawjson

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGetPath(t *testing.T) {
	const document = Value(` {"a\u0062": [1, {"c": "x\\\"}"}, null], "nested": "{\"d\": [7.0]}", "cut": {"e": true,` +
		` "f": "hal`)
	for path, expected := range map[string]Value{
		"ab.1.c": `"x\\\"}"`, "ab.2": "null", "ab.3": "", "*.*": "1", "nested.d.0": "7.0", "cut.e": "true",
		"cut.f": `"hal`, "ab.c": "", "ab.0.z": "",
	} {
		assert.Equal(t, expected, ParseEmbedded(string(document)).GetPath(strings.Split(path, ".")...), path)
	}
}

func TestInt(t *testing.T) {
	for v, expected := range map[Value]int64{
		"7": 7, `"7"`: 7, "7.00": 7, "-7": -7, "9007199254740993": 9007199254740993,
	} {
		actual, ok := v.Int()
		assert.True(t, ok, v)
		assert.Equal(t, expected, actual, v)
	}
	for _, v := range []Value{"", "null", "7.5", `"x"`, "[7]", "99999999999999999999"} {
		_, ok := v.Int()
		assert.False(t, ok, v)
	}
}

func TestPythonReprs(t *testing.T) {
	for repr, expected := range map[string]Value{
		`{'a': None, 'b': (True, False,), 'c': "it's", 'd': 'q"\'\n\xe9'}`: `{"a":null,"b":[true,false],"c":"it's",` +
			`"d":"q\"'\né"}`,
		`{'usage': Details(cached=5, mode=<Mode.A: 'a'>), 'n': -1.5}`: `{"usage":{"cached":5,"mode":"<Mode.A: ` +
			`'a'>"},"n":-1.5}`,
		`[{'a': 'cut`: "",
		`{'a': 1}}`:   "",
		`{'a': nan}`:  "",
	} {
		assert.Equal(t, expected, ParseEmbedded(repr), repr)
	}
}

// FuzzValueMatchesStandardDecoder compares Members and Elements with the standard decoder.
func FuzzValueMatchesStandardDecoder(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,"\\",{"b":null}],"c\n":"é\ud83d\ude00"}`, `[[],{},"]"]`, `{'a': T(b=<c>)}`, `{"a":"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v := ParseEmbedded(text)
		members, elements := map[string]jsontext.Value{}, []jsontext.Value{}
		for name, value := range v.Members() {
			members[name] = jsontext.Value(value)
			value.DecodeEmbedded().Text()
		}
		for value := range v.Elements() {
			elements = append(elements, jsontext.Value(value))
		}
		if !v.IsValid() || !utf8.ValidString(text) {
			return
		}
		if v.IsObject() {
			var expected map[string]jsontext.Value
			require.NoError(t, json.Unmarshal([]byte(v), &expected, lenientOptions...))
			require.Equal(t, expected, members)
		} else {
			var expected []jsontext.Value
			require.NoError(t, json.Unmarshal([]byte(v), &expected, lenientOptions...))
			require.Equal(t, expected, elements)
		}
		require.Equal(t, text, Quote(text).Text())
	})
}
