package media

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

const dataBytes = 3000

func encodeRandomData(size int) (base64Text, byteList, indexedList string) {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(data)
	var values, members []string
	for i, value := range data {
		values, members = append(values, fmt.Sprint(value)), append(members, fmt.Sprintf(`"%d":%d`, i, value))
	}
	return base64.StdEncoding.EncodeToString(data), strings.Join(values, ","), strings.Join(members, ",")
}

func TestOmitReplacesEachEncoding(t *testing.T) {
	encoded, byteList, indexedList := encodeRandomData(dataBytes)
	const omitted = "<omitted: 3000 bytes>"
	for name, c := range map[string]struct{ format, value, replacement string }{
		"data URL":        {`{"text":"See ![a](data:image/png;base64,%s)."}`, encoded, omitted},
		"string":          {`["x","%s"]`, encoded, omitted},
		"escaped slashes": {`{"a":"%s"}`, strings.ReplaceAll(encoded, "/", `\/`), omitted},
		"line breaks":     {`{"a":"%s"}`, encoded[:76] + `\r\n` + encoded[76:], omitted},
		"zero bytes":      {`{"data": "%s"}`, strings.Repeat("A", 4000), omitted},
		"Python repr":     {`{'a': '%s'}`, encoded, omitted},
		"truncated JSON":  {`{"a":"%s`, encoded, omitted},
		"Uint8Array":      {`{"a":%s}`, "{" + indexedList + "}", `"` + omitted + `"`},
		"Buffer":          {`{"type":"Buffer","data":%s}`, "[" + byteList + "]", `"` + omitted + `"`},
	} {
		input, expected := fmt.Sprintf(c.format, c.value), fmt.Sprintf(c.format, c.replacement)
		for depth := range 3 {
			for _, maxBytes := range []int{100, dataBytes - 1} {
				require.Equal(t, expected, Omit(input, maxBytes), "%s at depth %d", name, depth)
			}
			require.Equal(t, input, Omit(input, dataBytes), "%s at the limit", name)
			input, expected = string(rawjson.Quote(input)), string(rawjson.Quote(expected))
			if name == "truncated JSON" {
				break
			}
		}
	}
}

func TestOmitKeepsOtherText(t *testing.T) {
	encoded, byteList, _ := encodeRandomData(dataBytes)
	for name, text := range map[string]string{
		"prose":              strings.Repeat("The parcel is in zone R2. ", 200),
		"repeated character": `{"text":"` + strings.Repeat("x", 5000) + `"}`,
		"DNA sequence":       `"` + strings.Repeat("GATTACA", 700) + `"`,
		"part of a sentence": `"Decode ` + encoded + ` for me"`,
		"token IDs":          `{"tokens":[` + byteList + `]}`,
		"large numbers":      `{"data":[` + byteList + `,256]}`,
	} {
		assert.Equal(t, text, Omit(text, 100), name)
	}
}

func BenchmarkOmit(b *testing.B) {
	encoded, _, _ := encodeRandomData(1 << 20)
	for name, text := range map[string]string{"media": encoded, "prose": strings.Repeat("Zone R2. ", 1<<17)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Omit(text, 64<<10)
			}
		})
	}
}
