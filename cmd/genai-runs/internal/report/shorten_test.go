package report

import (
	"encoding/json/jsontext"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

func TestComputeSizeLimitShortensOnlyLargestPayloads(t *testing.T) {
	assert.Equal(t, 10_000, computeSizeLimit([]int{4000, 6000}, 10_000))
	assert.Equal(t, 4500, computeSizeLimit([]int{9000, 1000, 0, 8000}, 10_000))
	assert.Equal(t, minPayloadBytes, computeSizeLimit([]int{9000, 9000}, 10))
}

func TestShortenJSONKeepsStructureAndOriginalSize(t *testing.T) {
	original := jsontext.Value(`[{"text":"` + strings.Repeat("é ", 2000) + `","image":"` +
		strings.Repeat("QUJD", 50_000) + `","n":1}]`)
	once := shortenJSON(original, 10_000)
	assert.Equal(t, strings.Repeat("é ", 2000), rawjson.Value(once).GetPath("0", "text").Text())
	assert.Equal(t, strings.Repeat("QUJD", 8)+"... <truncated, 200000 bytes total>",
		rawjson.Value(once).GetPath("0", "image").Text())

	twice := shortenJSON(once, 300)
	assert.True(t, twice.IsValid())
	assert.LessOrEqual(t, len(twice), 300)
	assert.Regexp(t, `6000 bytes total.*200000 bytes total.*"n":1`, string(twice))

	wide := shortenJSON(jsontext.Value("["+strings.Repeat("1,", 5000)+"1]"), 300)
	assert.Regexp(t, `^"\[1,1,.*10003 bytes total>"$`, string(wide))
}
