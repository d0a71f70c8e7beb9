package logline

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestStripPrefixRemovesLogPrefixes(t *testing.T) {
	for _, prefix := range []string{
		"", "\ufeff", "data:", "event: tool_call\ndata: ", "app-1  | ", "[INFO] ", "\x1b[32mINFO\x1b[0m ",
		"2026-12-11T14:40:00.000000001Z stdout F ", `level=info msg="call" `,
	} {
		assert.JSONEq(t, `{"tool":"find"}`, StripPrefix(prefix+`{"tool":"find"}`), prefix)
	}
}

func TestStripPrefixKeepsJSONAndPlainText(t *testing.T) {
	for _, line := range []string{
		"", `[{"tool":"find"}]`, `[1, {"tool":`, `"{\"tool\":\"find\"}"`, "data: [DONE]", "started",
	} {
		assert.Equal(t, line, StripPrefix(line))
	}
}

func TestParseTime(t *testing.T) {
	expected := time.Date(2026, 12, 11, 14, 40, 0, 250e6, time.UTC)
	for _, text := range []string{
		"1797000000.25", "1797000000250", "1797000000250000", "1797000000250000000", "1.79700000025e9",
		"2026-12-11T14:40:00.25Z", "2026-12-11 15:40:00.250+01:00", "2026-12-11T14:40:00.25+0000",
		"2026-12-11 16:40:00,250+02", "2026-12-11 14:40:00.25 UTC", "2026/12/11 15:40:00.25 +0100 CET",
	} {
		actual, hasZone, ok := ParseTime(text)
		assert.True(t, ok && hasZone, text)
		assert.Equal(t, expected, actual.UTC(), text)
	}
	actual, hasZone, ok := ParseTime("2026-12-11 14:40:00")
	assert.True(t, ok && !hasZone)
	assert.Equal(t, time.Date(2026, 12, 11, 14, 40, 0, 0, time.Local), actual)
	for _, text := range []string{
		"", "0", "-5", "NaN", "1e30", "11/12/2026 14:40:00", "2026-12-11", "0001-01-01T00:00:00Z",
	} {
		_, _, ok := ParseTime(text)
		assert.False(t, ok, text)
	}
}
