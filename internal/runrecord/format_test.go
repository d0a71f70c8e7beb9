package runrecord

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func listFormat1Sessions(t *testing.T) []Session {
	t.Helper()
	sessions, err := ListSessions(filepath.Join("..", "..", "testdata", "runs-format-1"))
	require.NoError(t, err)
	require.Len(t, sessions, 2)
	return sessions
}

func readAllRecords(t *testing.T, session Session) (records []*Record) {
	t.Helper()
	for _, path := range session.ListRecordPaths() {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		for line := range bytes.Lines(text) {
			r, ok := session.DecodeLine(line)
			require.True(t, ok, "%s", line)
			var encoded bytes.Buffer
			require.NoError(t, AppendLine(&encoded, r))
			require.JSONEq(t, string(line), encoded.String(), "every stored field is read")
			records = append(records, r)
		}
	}
	return records
}

func readManifestTotals(t *testing.T, session Session) Manifest {
	t.Helper()
	manifest, isCurrent, err := session.ReadManifest()
	require.NoError(t, err)
	require.True(t, isCurrent)
	manifest.SessionID, manifest.ExportedAt, manifest.CallsBytes, manifest.StepsBytes = "", time.Time{}, 0, 0
	return manifest
}

func TestFormat1RoundTrip(t *testing.T) {
	for _, stored := range listFormat1Sessions(t) {
		records := readAllRecords(t, stored)
		for _, r := range records {
			require.NoError(t, r.LoadBodies(stored.Directory))
		}
		copied := NewSession(t.TempDir(), time.Now())
		writer, err := CreateWriter(copied, WriterSettings{Mode: PrivateMode, Sync: true})
		require.NoError(t, err)
		require.NoError(t, writer.Append(records))
		require.NoError(t, writer.Close())
		assert.Equal(t, readManifestTotals(t, stored), readManifestTotals(t, copied))

		require.NoError(t, os.Remove(copied.GetManifestPath()))
		require.NoError(t, copied.RebuildManifest(PrivateMode))
		assert.Equal(t, readManifestTotals(t, stored), readManifestTotals(t, copied))

		_, err = CreateWriter(copied, WriterSettings{Mode: PrivateMode})
		assert.ErrorIs(t, err, os.ErrExist)
	}
}

func TestFormat1PartsMergeIntoCalls(t *testing.T) {
	var parts PartIndex
	var tools []string
	for _, r := range readAllRecords(t, listFormat1Sessions(t)[1]) {
		if r.Kind == KindToolPart {
			parts.Add(r)
		} else if parts.MergeParts(r); len(r.Merged) == 1 {
			tools = append(tools, r.Tool)
		}
	}
	assert.ElementsMatch(t, []string{"crm__search", "geo__enrich", "geo__enrich", "crm__write_record"}, tools)
	unmerged := slices.Collect(parts.ListUnmergedParts())
	require.Len(t, unmerged, 1)
	assert.JSONEq(t, `{"query":"never answered"}`, FormatPayload(unmerged[0].Args))
}
