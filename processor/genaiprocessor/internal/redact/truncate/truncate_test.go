package truncate

import (
	"encoding/json/jsontext"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

func truncateText(text string, limits Limits) string {
	return new(Truncator).TruncateText(text, limits)
}

func quoteJSON(text string) string { return string(rawjson.Quote(text)) }

func isValidJSON(text string) bool {
	return jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func getMemberText(document, key string) string { return rawjson.Value(document).Get(key).Text() }

func repeatJoined(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

var smallLimits = Limits{String: 256, Payload: 1024}

func TestPlainTextIsOneString(t *testing.T) {
	actual := truncateText(strings.Repeat("é", 1000), smallLimits)
	assert.Equal(t, strings.Repeat("é", 111)+"... <truncated, 2000 bytes total>", actual)
	assert.Equal(t, strings.Repeat("é", 47)+"... <truncated, 2000 bytes total>", truncateText(actual, Limits{128, 128}),
		"a smaller limit keeps the first size")
}

func TestTruncationDoesNotSplitPlaceholder(t *testing.T) {
	head := strings.Repeat("x", 215)
	assert.Equal(t, head+"... <truncated, 446 bytes total>", truncateText(head+"[REDACTED:email]"+head, smallLimits))
}

func TestStringLimitCountsDecodedBytes(t *testing.T) {
	text := `["` + strings.Repeat(`\u00e9`, 128) + `"]`
	assert.Equal(t, text, truncateText(text, smallLimits))
	actual := getMemberText(truncateText(`["`+strings.Repeat(`\ud83d\ude00`, 65)+`"]`, smallLimits), "0")
	assert.Equal(t, strings.Repeat("😀", 56)+"... <truncated, 260 bytes total>", actual)
}

func TestShortMembersSurviveLongMember(t *testing.T) {
	for _, prefix := range []string{"", "data: ", "event: result\ndata: "} {
		actual := truncateText(prefix+`{"rows":[`+repeatJoined(500,
			`{"id":%d}`)+`],"ok":false,"duration_ms":412.3}`+"\n", smallLimits)
		document, hasPrefix := strings.CutPrefix(actual, prefix)
		require.True(t, hasPrefix && isValidJSON(document), actual)
		assert.LessOrEqual(t, len(actual), smallLimits.Payload)
		assert.Greater(t, len(actual), smallLimits.Payload*3/4)
		assert.Contains(t, actual, `"rows":[{"id":0},`)
		assert.Contains(t, actual, `,"... <truncated, 5391 bytes total>"],"ok":false,"duration_ms":412.3}`)
	}
}

func TestWideObjectDropsLastMembers(t *testing.T) {
	actual := truncateText("{"+repeatJoined(500, `"k%d":1`)+"}", smallLimits)
	assert.True(t, strings.HasPrefix(actual, `{"k0":1,`) &&
		strings.HasSuffix(actual, `,"...":"... <truncated, 4391 bytes total>"}`), actual)
}

func TestJSONInsideAStringStaysJSON(t *testing.T) {
	inner := `{"body":` + quoteJSON(strings.Repeat("a \"line\"\n", 200)) + `,"status":200}`
	actual := getMemberText(truncateText(`{"text":`+quoteJSON(inner)+`}`, smallLimits), "text")
	assert.LessOrEqual(t, len(actual), smallLimits.String)
	assert.True(t, isValidJSON(actual), actual)
	assert.True(t, strings.HasSuffix(actual, `... <truncated, 1800 bytes total>","status":200}`), actual)
}

func TestStructuredValuesAreTruncatedLikeJSON(t *testing.T) {
	value := pcommon.NewValueMap()
	value.Map().PutStr("body", strings.Repeat("x", 300))
	rows := value.Map().PutEmptySlice("rows")
	wide := value.Map().PutEmptyMap("wide")
	for i := range 500 {
		rows.AppendEmpty().SetInt(int64(i))
		wide.PutBool(fmt.Sprint("k", i), true)
	}
	value.Map().PutBool("ok", true)

	assert.InEpsilon(t, len(value.AsString()), MeasureValue(value), 0.01)
	assert.True(t, new(Truncator).TruncateValue(value, smallLimits))
	actual := value.AsString()
	assert.LessOrEqual(t, MeasureValue(value), smallLimits.Payload)
	assert.Len(t, getMemberText(actual, "body"), smallLimits.String)
	assert.Equal(t, "true", getMemberText(actual, "ok"))
	assert.Contains(t, rows.At(rows.Len()-1).Str(), "<truncated, ")
	assert.Contains(t, wide.AsRaw(), "...")
	assert.False(t, new(Truncator).TruncateValue(value, smallLimits))
}

func FuzzTruncateText(f *testing.F) {
	long := strings.Repeat("word é\\n", 40)
	for _, seed := range []string{
		`{"a":"` + long + `","b":[` + repeatJoined(90, "%d") + `], "c" : {` + repeatJoined(30, `"k%d":"v"`) + ` } }`,
		quoteJSON(`[` + quoteJSON(`{"a":"`+long+`","b":["`+long+`"]}`) + `]`),
		strings.Repeat("[", 200) + strings.Repeat("]", 200),
		`data: ["` + strings.Repeat(`\ud83d`, 80) + "\xff\"]",
	} {
		f.Add(seed, uint8(0), uint8(100))
	}
	f.Fuzz(func(t *testing.T, text string, overString, overPayload uint8) {
		limits := Limits{MinBytes + int(overString), MinBytes + 2*int(overPayload)}
		actual := truncateText(text, limits)
		require.True(t, utf8.ValidString(actual) || !utf8.ValidString(text), actual)
		require.LessOrEqual(t, len(actual), limits.Payload, actual)
		require.Equal(t, actual, truncateText(actual, limits))
		if strings.ContainsAny(text[:min(1, len(text))], `[{"`) && isValidJSON(text) &&
			len(strings.TrimSpace(text)) == len(text) {
			require.True(t, isValidJSON(actual), actual)
		}
	})
}
