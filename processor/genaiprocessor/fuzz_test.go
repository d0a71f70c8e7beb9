package genaiprocessor

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// FuzzAttribute replaces one attribute, or the body, of a recorded span or log record with arbitrary text. The
// converted messages must be valid JSON, and processing must be idempotent.
func FuzzAttribute(f *testing.F) {
	all := loadTestInputs(f)
	var seeds []request
	for _, name := range slices.Sorted(maps.Keys(all)) {
		seeds = append(seeds, splitPerItem(all[name])...)
	}
	for i := 0; i < len(seeds); i += 7 {
		index := 0
		for _, value := range seeds[i].listItems()[0].Attributes.All() {
			if text := value.Str(); len(text) > 40 && len(text) < 1500 {
				f.Add(uint16(i), uint8(index), text)
			}
			index++
		}
	}
	p := startProcessor(f, unredacted)
	f.Fuzz(func(t *testing.T, seed uint16, index uint8, text string) {
		input := seeds[int(seed)%len(seeds)].clone()
		spanOrLog := input.listItems()[0]
		var targets []pcommon.Value
		for _, value := range spanOrLog.Attributes.All() {
			targets = append(targets, value)
		}
		if spanOrLog.IsLog {
			targets = append(targets, spanOrLog.Record.Body())
		} else {
			spanOrLog.Span.SetTraceID(pcommon.TraceID{}) // No state is carried from one input to the next.
		}
		if len(targets) > 0 {
			targets[int(index)%len(targets)].SetStr(text)
		}
		firstPass := input.processCopy(t, p)
		before, after := input.listFields()[0], firstPass.listFields()[0]
		for _, key := range []string{
			attr.InputMessages, attr.OutputMessages, attr.SystemInstructions, attr.ToolDefinitions,
		} {
			if written, isText := after[key].(string); isText && written != before[key] {
				require.True(t, rawjson.Value(written).IsValid(), "%s: %s", key, written)
			}
		}
		require.Equal(t, after, firstPass.processCopy(t, p).listFields()[0])
	})
}
