package pricetable

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const sourceText = `[{"id":"anthropic","api_pattern":"https://api\\.acme\\.example(?:/v1)?","models":[
{"id":"claude-opus-5","match":{"equals":"Claude-Opus-5"},"prices":{"input_mtok":5,"web_searches_kcount":10}},
{"id":"owl","match":{"or":[{"starts_with":"owl"},{"regex":"^(?!.*-tts)bird"}]},
 "prices":[{"prices":{"input_mtok":{"base":1,"tiers":[{"start":9,"price":2}]},"audio_hours":3,"smell_mtok":4}},
  {"constraint":{"start_time":"01:00:00Z","end_time":"04:00:00Z"},"prices":{"input_mtok":3}}],
 "price_variants":[{"when":{"processing":"batch"},"constraint":{"start_date":"2026-01-02"},"prices":{"input_mtok":0.5}},
  {"when":{"region":"moon"},"prices":{"input_mtok":9}}]},
{"id":"owl:free","match":{"ends_with":":free"},"prices":{}},
{"id":"crow","match":{"regex":"crow(?=x)"},"prices":{"input_mtok":1}}]}]`

const expectedTable = `{"format":1,"date":"2027-02-03","source":"test","providers":[
{"id":"anthropic","hosts":{"regex":["^(?:api\\.acme\\.example)$"]},"tier_factors":{"batch":0.5},"models":[
{"id":"claude-opus-5","prices":[{"rates":{"input":5,"web_searches":10}},{"tier":"fast","rates":{"input":10}}]},
{"id":"owl","match":{"prefix":["owl"],"any":[{"all":[{"not":{"regex":["^(?:.*-tts)"]}},{"regex":["^(?:bird)"]}]}]},
 "prices":[{"rates":{"input":1},"above":[{"tokens":9,"rates":{"input":2}}]},
  {"daily":["01:00","04:00"],"rates":{"input":3}},{"tier":"batch","from":"2026-01-02","rates":{"input":0.5}}]},
{"id":"owl:free","match":{"suffix":[":free"]},"prices":[{"rates":{"input":0,"output":0}}]}]}]}`

func TestConvert(t *testing.T) {
	for _, text := range []string{sourceText, `{"units":{},"providers":` + sourceText + `}`} {
		table, err := Convert(strings.NewReader(text))
		require.NoError(t, err)
		encoded, err := table.Encode(time.Date(2027, time.February, 3, 0, 0, 0, 0, time.UTC), "test")
		require.NoError(t, err)
		assert.JSONEq(t, expectedTable, string(encoded))
		assert.Equal(t, []string{
			"omitted a price variant: unknown condition map[region:moon]",
			`omitted a rate: unknown unit "smell_mtok"`,
			`omitted anthropic/crow: unsupported regex "crow(?=x)"`,
		}, table.Warnings)
	}
}

func TestConvertRejectsOtherFiles(t *testing.T) {
	for _, text := range []string{"", "<html>", "[]", `{"gpt-5":{"input_cost_per_token":1}}`, expectedTable} {
		_, err := Convert(strings.NewReader(text))
		assert.Error(t, err, text)
	}
}
