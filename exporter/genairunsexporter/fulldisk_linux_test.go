package genairunsexporter

import (
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer/consumererror"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

// RLIMIT_FSIZE causes a short write, as a full disk does.
func TestShortWriteIsRolledBackAndRetryable(t *testing.T) {
	r := startExporter(t, t.TempDir())
	var limit syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	batch := []spantest.Item{spantest.NewChatCall(1, "m", 1, 1)}
	for id := range uint64(100) {
		batch = append(batch, spantest.NewToolCall(id+2, "a").AddAttributes(attributeMap{
			attr.ToolResult: strings.Repeat("x", 50_000),
		}))
	}
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4 << 20, Max: limit.Max}))
	err := r.traces.ConsumeTraces(t.Context(), spantest.BuildTraces(batch...))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	require.ErrorIs(t, err, syscall.EFBIG)
	assert.False(t, consumererror.IsPermanent(err))
	assert.Empty(t, r.readLines("*.jsonl"))

	r.sendSpans(batch...)
	assert.Len(t, r.readLines("*.jsonl"), 101)
}
