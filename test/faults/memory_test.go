//go:build deploy || soak

package faults

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

// readStatusMiB reads a memory field of /proc/PID/status.
func readStatusMiB(t *testing.T, instance *testcluster.CollectorInstance, field string) int {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("memory is read from Linux's /proc")
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", instance.GetPID()))
	require.NoError(t, err)
	match := regexp.MustCompile(field + `:\s+(\d+) kB`).FindSubmatch(status)
	require.NotNil(t, match, "the collector has exited")
	kibibytes, err := strconv.Atoi(string(match[1]))
	require.NoError(t, err)
	return kibibytes / 1024
}
