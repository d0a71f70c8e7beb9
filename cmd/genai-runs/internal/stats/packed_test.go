package stats

import (
	"encoding/json/v2"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

func TestPackedDigestKeepsSummaryAndCalls(t *testing.T) {
	index, err := runreader.Open(runreader.Settings{
		Directory: filepath.Join("..", "..", "..", "..", "testdata", "runs-format-1"),
	})
	require.NoError(t, err)
	digests := []*Digest{OverviewSettings.NewDigest([]*runrecord.Record{{
		TraceID: "a", Kind: runrecord.KindModel, Model: &runrecord.Model{}, Cost: &runrecord.Cost{USD: -1},
		UserID: "u", ConversationID: "c", Environment: "e", Attributes: map[string]string{"k": "v"},
		FirstSessionID: "1",
		Anomalies:      []string{"cache_miss"}, CacheMiss: &runrecord.CacheMiss{USD: 2},
	}})}
	for digest, err := range runreader.MapRuns(index, index.ListRunIDs(), OverviewSettings.ReadDigest) {
		require.NoError(t, err)
		digests = append(digests, digest)
	}
	encode := func(digest *Digest) string {
		var builder OverviewBuilder
		builder.Add(digest)
		text, err := json.Marshal([]any{digest.Summary, digest.End, digest.HasEnded, builder.Build()})
		require.NoError(t, err)
		return string(text)
	}
	var unpacker Unpacker
	for _, digest := range digests {
		expected := encode(digest)
		assert.JSONEq(t, expected, encode(unpacker.Unpack(digest.Pack())))
	}
}
