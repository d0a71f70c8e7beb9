package runs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	firstTurnID  = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
	secondTurnID = "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
	longRunID    = "cccccccccccccccccccccccccccccccc"
)

// formatRecord returns a record that ends at second endTime of the sample, and has the JSON members in members.
func formatRecord(runID, id string, endTime int, members string) string {
	return fmt.Sprintf(`{"ts":%d,"duration_ms":900,"trace_id":%q,"id":%q,"service":"support",%s}`+"\n",
		1_797_000_000+endTime, runID, id, members)
}

func formatModelCall(usd float64, question, answer string) string {
	const message = `[{"role":%q,"parts":[{"type":"text","content":%q}]}]`
	return fmt.Sprintf(`"kind":"model","ok":true,"model":{"name":"sonnet"},"cost":{"usd":%g,"input":%g,"output":%g},`+
		`"input":`+message+`,"output":`+message, usd, usd*0.75, usd*0.25, "user", question, "assistant", answer)
}

func appendRecords(t *testing.T, directory string, records ...string) {
	t.Helper()
	file, err := os.OpenFile(filepath.Join(directory, "session-1.jsonl"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	require.NoError(t, err)
	defer file.Close()
	_, err = file.WriteString(strings.Join(records, ""))
	require.NoError(t, err)
}

// writeSampleDirectory returns a directory with a conversation of two runs, a run of 600 calls in which one failed and
// was retried, and 40 older runs.
func writeSampleDirectory(t *testing.T) string {
	t.Helper()
	const attribution = `,"user_id":"u1","conversation_id":"chat 1"`
	records := []string{
		formatRecord(firstTurnID, "m1", 2001, formatModelCall(1, "Where is order 12345?", "In Leipzig.")+attribution),
		formatRecord(firstTurnID, "t1", 2002, `"tool":"run_shell","ok":true,"args":{"command":"cd /\nls \"a b\""}`),
		formatRecord(secondTurnID, "m2", 2011, formatModelCall(2, "Refund it.", "Done.")+attribution+
			`,"anomalies":["cache_miss"],"cache_miss":{"reason":"system_changed","usd":0.5,`+
			`"change":{"section":"system","number":2,"text":"It is 10:01."}}`),
	}
	for i := range 600 {
		records = append(records, formatRecord(longRunID, fmt.Sprint("c", i), 1000+i,
			fmt.Sprintf(`"tool":"orders__find_order","call_id":"call_%d","ok":%t,"args":{}`, i, i != 500)))
	}
	for i := range 40 {
		records = append(records, formatRecord(fmt.Sprint("old-", i), "m", 100-i,
			formatModelCall(float64(i), "Hi", "Hello")))
	}
	directory := t.TempDir()
	appendRecords(t, directory, records...)
	return directory
}
