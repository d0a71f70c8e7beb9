package runrecord

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDecodeMetadataAgreesWithDecodeLine(t *testing.T) {
	lines := [][]byte{
		[]byte(`{ "tool" : "a\u00e9", "user_id": "u", "environment": "e", "ok": false, "args": {"a": {}} }`),
		[]byte("\ufeff" + `{"tool":"a","ts":null,"args":{"b":{}}}`), []byte(`{"tool":"a","ts":"1"}`),
		[]byte(`{"tool":1}`),
	}
	session := listFormat1Sessions(t)[0]
	for _, path := range session.ListRecordPaths() {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		lines = append(lines, bytes.Split(text, []byte("\n"))...)
	}
	var buffer bytes.Buffer
	for _, line := range lines {
		for length := range len(line) + 1 {
			expected, isValid := session.DecodeLine(line[:length])
			actual, ok := session.DecodeMetadata(line[:length], &buffer)
			require.Equal(t, isValid, ok, "%s", line[:length])
			if !ok {
				continue
			}
			for i, payload := range expected.ListPayloads() {
				*payload.Value, *actual.ListPayloads()[i].Value = nil, nil
			}
			require.Equal(t, expected, actual)
		}
	}
}
