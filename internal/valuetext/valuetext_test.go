package valuetext

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
)

func requireFormatMatchesAsString(t *testing.T, raw any) {
	t.Helper()
	value := pcommon.NewValueEmpty()
	require.NoError(t, value.FromRaw(raw))
	require.Equal(t, value.AsString(), Format(value))
}

func FuzzFormatMatchesAsString(f *testing.F) {
	f.Add("é<&>\x7f", "\"\\\n\b\f\x00", 0.5)
	f.Add("", "\u2028", 1e21)
	f.Add("\u2029", "", math.Copysign(0, -1))
	f.Add("\xff", "\xe2\x80", 1e-7)
	f.Add("a", "b", 1e-7)
	f.Add("a", "b", math.Copysign(0, -1))
	f.Add("a", "b", math.NaN())
	f.Fuzz(func(t *testing.T, key, text string, number float64) {
		list := []any{text, number, int64(-7), true, nil, []any{}, map[string]any{}}
		requireFormatMatchesAsString(t, map[string]any{key: text, "list": list, "B": map[string]any{text: key}})
		requireFormatMatchesAsString(t, []any{[]byte(text)})
		for _, element := range list {
			requireFormatMatchesAsString(t, element)
		}
	})
}

func TestFormatOfDeepValue(t *testing.T) {
	var raw any
	for range maxDepth + 2 {
		raw = []any{raw}
	}
	requireFormatMatchesAsString(t, raw)
}

func TestFormatOfDuplicateKeys(t *testing.T) {
	logs, err := new(plog.JSONUnmarshaler).UnmarshalLogs([]byte(`{"resourceLogs":[{"scopeLogs":[{"logRecords":[{"body":
		{"kvlistValue":{"values":[{"key":"a","value":{"intValue":1}},{"key":"a","value":{"intValue":2}}]}}}]}]}]}`))
	require.NoError(t, err)
	body := logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().At(0).Body()
	assert.Equal(t, body.AsString(), Format(body))
}
