package price

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

const smallTable = `{"format":1,"date":"2027-02-03","providers":[
{"id":"acme","tier_factors":{"batch":0.5},"fallbacks":[],"models":[
{"id":"Owl","match":{"any":[{"prefix":["OWL"]}],"regex":[]},"prices":[
  {"rates":{"input":1},"above":[{"tokens":5000,"rates":{"input":3}},{"tokens":9000,"rates":{"input":4}}]},
  {"from":"2026-01-01","daily":["22:00","02:00"],"rates":{"input":2}}]}
]}]}`

func writePriceFile(t *testing.T, text string) Config {
	t.Helper()
	path := filepath.Join(t.TempDir(), "prices.json")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return Config{PriceFile: path}
}

func TestPriceFile(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallTable)
	require.NoError(t, err)
	for _, text := range []string{smallTable, "\ufeff" + strings.ReplaceAll(smallTable, "\n", "\r\n"), utf16} {
		table := newTable(t, writePriceFile(t, text))
		assert.Equal(t, "2027-02-03", table.GetDate())
		assert.Equal(t, ReasonUnknownModel, table.Quote(newChatCall("openai", "gpt-5")).Unpriced,
			"the file replaces the built-in table")

		c := newChatCall("acme", "owl-2")
		for at, expected := range map[string]float64{
			"2026-11-02T23:00:00Z": 0.002, "2026-11-02T01:59:59Z": 0.002, "2026-11-02T02:00:00Z": 0.001,
			"2025-11-02T23:00:00Z": 0.001,
		} {
			c.Start = parseTimestamp(at)
			assert.InDelta(t, expected, table.Quote(c).Input, tolerance, at)
		}
	}
}

func TestInvalidPriceFile(t *testing.T) {
	for _, tt := range []struct{ old, replacement, expected string }{
		{smallTable, "", "unexpected EOF"},
		{smallTable, `[{"id":"openai"}]`, "is not a table from `genai-runs prices`"},
		{`"format":1`, `"format":2`, "format is 2"},
		{`"date":"2027-02-03",`, ``, "date and at least one provider are required"},
		{`2026-01-01`, `1/1/2026`, "YYYY-MM-DD"},
		{`22:00`, `10pm`, "HH:MM"},
		{`"id":"acme"`, `"id":""`, "providers[0]"},
		{`"id":"Owl"`, `"id":""`, "id and prices are required"},
		{`"input":2`, `"inptu":2`, "inptu"},
		{`"input":3`, `"input":-3`, `provider "acme": model "Owl": input is -3`},
		{`9000`, `4000`, "ascending order"},
		{`0.5`, `0`, "tier_factors: batch"},
		{`"fallbacks":[]`, `"fallbacks":["x"]`, `fallback "x"`},
		{`"regex":[]`, `"regex":["("]`, "missing closing )"},
		{`"regex":[]`, `"regex":[null]`, "regex contains null"},
	} {
		_, err := New(writePriceFile(t, strings.Replace(smallTable, tt.old, tt.replacement, 1)))
		require.ErrorContains(t, err, "price_file: ")
		require.ErrorContains(t, err, tt.expected)
	}

	oversized := writePriceFile(t, smallTable)
	require.NoError(t, os.Truncate(oversized.PriceFile, maxPriceFileSize+1))
	_, err := New(oversized)
	require.ErrorContains(t, err, "over 32 MiB")
}

func BenchmarkReadCatalog(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, err := readCatalog(bytes.NewReader(builtInTable))
		require.NoError(b, err)
	}
}
