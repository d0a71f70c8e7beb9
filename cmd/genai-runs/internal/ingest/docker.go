package ingest

import (
	"strings"
	"time"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// dockerDecoder unwraps the lines of Docker's json-file log driver, which splits a container's line every 16 KiB.
type dockerDecoder struct {
	// partialLines holds the fragments of an unfinished line, by stream.
	partialLines map[string][]string
}

// unwrapLine returns the container's line that line completes, with its time, or "" if line is a fragment. Any other
// line is returned unchanged.
func (d *dockerDecoder) unwrapLine(line string) (string, time.Time) {
	if !strings.HasPrefix(line, `{"log":`) {
		return line, time.Time{}
	}
	entry := rawjson.Value(strings.TrimSpace(line))
	text, stream := entry.Get("log").Text(), entry.Get("stream").Text()
	writtenAt, err := time.Parse(time.RFC3339Nano, entry.Get("time").Text())
	if err != nil || stream == "" {
		return line, time.Time{}
	}
	if d.partialLines == nil {
		d.partialLines = map[string][]string{}
	}
	d.partialLines[stream] = append(d.partialLines[stream], text)
	fragments := d.partialLines[stream]
	if !strings.HasSuffix(text, "\n") && len(fragments) < maxItemBytes/dockerFragmentBytes &&
		len(text) >= dockerFragmentBytes/2 {

		return "", writtenAt
	}
	delete(d.partialLines, stream)
	return strings.TrimRight(strings.Join(fragments, ""), "\r\n"), writtenAt
}

// dockerFragmentBytes is the size at which Docker splits a line. A much shorter text without a newline is the end of
// the container's output.
const dockerFragmentBytes = 16 << 10
