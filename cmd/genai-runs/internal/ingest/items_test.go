package ingest

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestItemsKeepTheirLineNumbers(t *testing.T) {
	const text = "a\r\n\r\n[\n 1,\r 2]\n{\"b\":\n{}\n{}\rlast\r"
	for _, reader := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		var items []item
		require.NoError(t, newItemReader(reader).readItems(func(found item) error {
			items = append(items, found)
			return nil
		}))
		assert.Equal(t, []item{
			{line: 1, text: "a"}, {line: 4, text: "1"}, {line: 5, text: "2"}, {line: 6, text: `{"b":`, errorLine: 8},
			{line: 7, text: "{}"}, {line: 8, text: "{}"}, {line: 9, text: "last"},
		}, items)
	}
}

func BenchmarkLongLine(b *testing.B) {
	line := `{"response":"` + strings.Repeat("some words ", 2<<20) + "\"}\n"
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		require.NoError(b, newItemReader(strings.NewReader(line)).readItems(func(item) error { return nil }))
	}
}
