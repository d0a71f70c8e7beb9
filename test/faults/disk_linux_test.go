package faults

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

// runInMountNamespace runs the test again in a child process that may mount file systems. It returns true in the
// parent process.
func runInMountNamespace(t *testing.T) bool {
	t.Helper()
	const variable = "FAULTS_IN_MOUNT_NAMESPACE"
	if os.Getenv(variable) != "" {
		return false
	}
	probe := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--mount", "true")
	if output, err := probe.CombinedOutput(); err != nil {
		t.Skipf("cannot create a mount namespace: %v: %s", err, output)
	}
	command := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--mount",
		os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), variable+"=1")
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return true
}

// mountStateDirectory returns a directory on a file system of 32 MiB.
func mountStateDirectory(t *testing.T) string {
	t.Helper()
	stateDirectory := t.TempDir()
	require.NoError(t, syscall.Mount("tmpfs", stateDirectory, "tmpfs", 0, "size=32m"))
	t.Cleanup(func() { require.NoError(t, syscall.Unmount(stateDirectory, syscall.MNT_DETACH)) })
	return stateDirectory
}

func TestFullStateDiskIsARetryableRefusal(t *testing.T) {
	t.Parallel()
	if runInMountNamespace(t) {
		return
	}
	for name, newInstance := range forwarderFactories {
		for _, protocol := range testcluster.Protocols {
			t.Run(name+"/"+string(protocol), func(t *testing.T) {
				stateDirectory := mountStateDirectory(t)
				paddingPath := filepath.Join(stateDirectory, "padding")
				require.NoError(t, os.WriteFile(paddingPath, make([]byte, 16*mebibyte), 0o600))

				backend := testcluster.StartBackend(t)
				backend.IsDown.Store(true)
				instance := newInstance(t, backend.URL).SetEnv("STATE_DIR", stateDirectory).Start(t)
				l := startLoad(t, instance.NewClient(t, protocol), steadyLoad)
				l.waitForFailures(t, 20)
				l.stop()
				for _, err := range l.failures {
					require.True(t, testcluster.IsRetryable(err), err)
					require.ErrorContains(t, err, "free disk space")
				}
				require.NotEmpty(t, l.acknowledged)
				backend.IsDown.Store(false)
				testcluster.WaitForSpans(t, backend, l.acknowledged)

				require.NoError(t, os.Remove(paddingPath))
				require.NoError(t, instance.NewClient(t, protocol)(testcluster.GenerateRuns(1, 1, 0)))
			})
		}
	}
}

func TestStateDiskFilledByAnotherProcess(t *testing.T) {
	t.Parallel()
	if runInMountNamespace(t) {
		return
	}
	stateDirectory := mountStateDirectory(t)
	backend := testcluster.StartBackend(t)
	backend.IsDown.Store(true)
	agent := testcluster.NewAgent(t, backend.URL).SetEnv("STATE_DIR", stateDirectory).Start(t)
	send := agent.NewClient(t, testcluster.HTTP)
	var requests []ptrace.Traces
	for index := range uint64(99) {
		requests = append(requests, testcluster.GenerateRuns(1+100*index, 50, 500))
	}
	// A dequeue rewrites the database node that has key "99". That item is larger than any free range of pages.
	expected := sendRequests(t, send, append(requests, testcluster.GenerateRuns(10000, 2000, 500))...)
	paddingPath := filepath.Join(stateDirectory, "padding")
	require.ErrorIs(t, os.WriteFile(paddingPath, make([]byte, 32*mebibyte), 0o600), syscall.ENOSPC)
	require.ErrorContains(t, send(testcluster.GenerateRuns(1, 1, 0)), "free disk space")
	backend.IsDown.Store(false)
	testcluster.WaitForSpans(t, backend, expected)
}
