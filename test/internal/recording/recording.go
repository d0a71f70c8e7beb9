// Package recording loads the agent runs of testdata/recordings, with synthetic secrets
// in place of their PLANT markers.
package recording

import (
	"encoding/hex"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/secrettest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
)

// Recording is one OTLP/JSON export request.
type Recording struct {
	// Name is the file's name without .json, such as fastmcp.traces.
	Name string
	JSON []byte
	// Secrets are the injected values, which the collector must not export.
	Secrets []string
}

var traceIDPattern = regexp.MustCompile(`"traceId": ?"\w{32}"`)

// LoadMatching loads the recordings whose names match a pattern such as "*.traces". A seed other
// than 0 also gives them new trace IDs, so that they count as other runs.
func LoadMatching(pattern string, seed uint64) []Recording {
	paths, err := filepath.Glob(repo.ResolvePath("testdata", "recordings", pattern+".json"))
	if err != nil || len(paths) == 0 {
		panic("no recording matches " + pattern)
	}
	recordings := make([]Recording, len(paths))
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			panic(err)
		}
		recordings[i].JSON, recordings[i].Secrets = secrettest.InjectSecrets(text, seed)
		recordings[i].Name = strings.TrimSuffix(filepath.Base(path), ".json")
		if seed != 0 {
			recordings[i].JSON = traceIDPattern.ReplaceAllFunc(recordings[i].JSON, func(member []byte) []byte {
				return reseedTraceID(member, seed)
			})
		}
	}
	return recordings
}

// reseedTraceID keeps the first half of a trace ID, so that the traces and logs of one run stay linked.
func reseedTraceID(member []byte, seed uint64) []byte {
	var half [8]byte
	source := rand.New(rand.NewPCG(seed, 1))
	for i := range half {
		half[i] = byte(source.Uint32())
	}
	return []byte(string(member[:len(member)-17]) + hex.EncodeToString(half[:]) + `"`)
}

// IsLogs reports whether the recording holds log records and not spans.
func (r Recording) IsLogs() bool { return strings.HasSuffix(r.Name, ".logs") }

// DecodeTraces decodes a recording of spans.
func (r Recording) DecodeTraces() ptrace.Traces {
	traces, err := new(ptrace.JSONUnmarshaler).UnmarshalTraces(r.JSON)
	if err != nil {
		panic(err)
	}
	return traces
}

// DecodeLogs decodes a recording of log records.
func (r Recording) DecodeLogs() plog.Logs {
	logs, err := new(plog.JSONUnmarshaler).UnmarshalLogs(r.JSON)
	if err != nil {
		panic(err)
	}
	return logs
}
