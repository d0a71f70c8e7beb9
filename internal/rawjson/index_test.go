package rawjson

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// requireIndexMatchesScan visits the children of v in reverse, so that searches run in both directions.
func requireIndexMatchesScan(t *testing.T, index *Index, v Value) {
	t.Helper()
	members, elements := maps.Collect(v.Members()), slices.Collect(v.Elements())
	require.Equal(t, members, maps.Collect(index.Members(v)))
	require.Equal(t, elements, slices.Collect(index.Elements(v)))
	for _, child := range slices.Backward(slices.AppendSeq(elements, maps.Values(members))) {
		requireIndexMatchesScan(t, index, child.DecodeEmbedded())
	}
}

// FuzzIndexMatchesScan replaces each ~ in its input with text that is long enough to be indexed.
func FuzzIndexMatchesScan(f *testing.F) {
	for _, seed := range []string{
		`{"a":[{"b":"~\"","c":1},"~",[]],"~":{"d":"[\"~\",\"~\"]"},"e":"]"}`, `["~",["~","~`, `[1]`,
		strings.Repeat(`["~",`, maxIndexedDepth+2) + "0" + strings.Repeat("]", maxIndexedDepth+2),
	} {
		f.Add(seed)
	}
	var index Index
	f.Fuzz(func(t *testing.T, text string) {
		document := Value(strings.ReplaceAll(text, "~", strings.Repeat("1", minIndexedBytes)))
		require.Equal(t, document.IsValid(), index.Build(document))
		requireIndexMatchesScan(t, &index, document)
		requireIndexMatchesScan(t, &index, document[:len(document)/2])
	})
}
