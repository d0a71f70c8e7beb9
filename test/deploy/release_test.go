//go:build deploy

package deploy

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

var licenses = []string{"LICENSE", "NOTICE", "table.json.LICENSE"}

// cloneRepository returns a copy of the last commit, outside the checkout.
func cloneRepository(t *testing.T) string {
	t.Helper()
	if _, err := os.Stat(repo.ResolvePath(".git")); err != nil {
		t.Skip("this test clones the repository, and needs a git checkout")
	}
	dir := filepath.Join(t.TempDir(), "otelcol-genai")
	runCommand(t, "", "git", "clone", "--quiet", repo.ResolvePath(), dir)
	return dir
}

// assertPricesAndRecordsRuns prices and records some runs with the commands in bin. The instance names its
// configuration.
func assertPricesAndRecordsRuns(t *testing.T, bin, version string, agent *testcluster.CollectorInstance) {
	t.Helper()
	for _, command := range []string{"otelcol-genai", "genai-runs"} {
		assert.Equal(t, command+" version "+version+"\n", runCommand(t, "", filepath.Join(bin, command), "--version"))
	}
	if agent.Settings.Binary == "" {
		agent.Settings.Binary = filepath.Join(bin, "otelcol-genai")
	}
	require.NoError(t, agent.Start(t).NewClient(t, testcluster.HTTP)(testcluster.GenerateRuns(1, 10, 100)))
	require.NoError(t, agent.Stop())
	sum := sumRecordedRuns(t, filepath.Join(bin, "genai-runs"), agent.Settings.Dir)
	assert.Equal(t, 10, sum.ToolCalls)
	assert.InDelta(t, 20*testcluster.CallCostUSD, sum.Cost, 1e-9)
}

func newInstalledAgent(t *testing.T, dir string) *testcluster.CollectorInstance {
	t.Helper()
	for _, name := range licenses {
		assert.FileExists(t, filepath.Join(dir, name))
	}
	agent := testcluster.NewInstance(t)
	agent.Settings.ConfigFiles = []string{filepath.Join(dir, "config", "agent.yaml")}
	return agent
}

func findSingleFile(t *testing.T, dir, pattern string) string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	require.NoError(t, err)
	require.Len(t, paths, 1, pattern)
	return paths[0]
}

func TestInstall(t *testing.T) {
	source := cloneRepository(t)
	runCommand(t, source, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "tag", "-a", "-m", "Test",
		"v999.0.0")
	unpacked := t.TempDir()
	runCommand(t, source, "git", "archive", "-o", filepath.Join(unpacked, "source.tar"), "v999.0.0")
	runCommand(t, unpacked, "tar", "-xf", "source.tar")

	for name, dir := range map[string]string{"from a clone": source, "from a source archive": unpacked} {
		t.Run(name, func(t *testing.T) {
			prefix := filepath.Join(t.TempDir(), "my tools")
			runCommand(t, dir, "make", "install", "PREFIX="+prefix)
			require.NoError(t, os.RemoveAll(dir))
			assertPricesAndRecordsRuns(t, filepath.Join(prefix, "bin"), "v999.0.0",
				newInstalledAgent(t, filepath.Join(prefix, "share", "otelcol-genai")))
		})
	}
}

func TestDist(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only the Linux release is tested")
	}
	const version = "v1.2.0-rc1-3-gabc1234"
	dist := t.TempDir()
	runCommand(t, repo.ResolvePath(), "make", "dist", "PLATFORMS=linux/"+runtime.GOARCH, "VERSION="+version,
		"DIST="+dist)
	assert.Equal(t, 3, strings.Count(runCommand(t, dist, "sha256sum", "--check", "checksums.txt"), ": OK"))
	findSingleFile(t, dist, "otelcol-genai-1.2.0~rc1+3.gabc1234-1.*.rpm")

	t.Run("archive", func(t *testing.T) {
		dir := t.TempDir()
		runCommand(t, dir, "tar", "-xzf", findSingleFile(t, dist, "*.tar.gz"))
		dir = findSingleFile(t, dir, "*")
		for _, command := range []string{"otelcol-genai", "genai-runs"} {
			binary, err := elf.Open(filepath.Join(dir, command))
			require.NoError(t, err)
			assert.Nil(t, binary.Section(".interp"), "%s is not static", command)
			require.NoError(t, binary.Close())
		}
		assertPricesAndRecordsRuns(t, dir, version, newInstalledAgent(t, dir))
	})

	t.Run("deb", func(t *testing.T) {
		installDeb(t, findSingleFile(t, dist, "*.deb"))
		for _, name := range licenses {
			assert.FileExists(t, filepath.Join("/usr/share/otelcol-genai", name))
		}
		assertPricesAndRecordsRuns(t, "/usr/bin", version, newServiceInstance(t))

		edited := readFile(t, environmentFile) + "OTELCOL_GENAI_RUNS_MIB=10\n"
		require.NoError(t, os.WriteFile(environmentFile, []byte(edited), 0o600))
		runCommand(t, "", "dpkg", "--install", findSingleFile(t, dist, "*.deb"))
		assert.Equal(t, edited, readFile(t, environmentFile), "an upgrade keeps edits")
		assert.Equal(t, "600 root\n", runCommand(t, "", "stat", "--format=%a %U", environmentFile))

		if _, err := exec.LookPath("systemd-analyze"); err != nil {
			t.Skip("the unit is not checked, because systemd-analyze is not on PATH")
		}
		runCommand(t, "", "systemd-analyze", "verify", unitFile)
		// The threshold is an exposure of 2.0, on a scale that gives a unit with no hardening 9.6.
		runCommand(t, "", "systemd-analyze", "security", "--offline=true", "--threshold=20", unitFile)
	})
}

const (
	unitFile        = "/usr/lib/systemd/system/otelcol-genai.service"
	environmentFile = "/etc/otelcol-genai/otelcol-genai.env"
)

// installDeb installs the package for the length of the test.
func installDeb(t *testing.T, deb string) {
	t.Helper()
	if _, err := exec.LookPath("dpkg"); err != nil || os.Geteuid() != 0 {
		t.Skip("the deb is not installed, because that needs dpkg and root")
	}
	for _, probe := range [][]string{{"dpkg", "--status", "otelcol-genai"}, {"id", "otelcol-genai"}} {
		if _, err := tryCommand("", nil, probe...); err == nil {
			t.Skip("the deb is not installed, because this machine has otelcol-genai or its user already")
		}
	}
	t.Cleanup(func() {
		runCommand(t, "", "dpkg", "--purge", "otelcol-genai")
		runCommand(t, "", "userdel", "otelcol-genai")
		assert.NoDirExists(t, "/etc/otelcol-genai")
	})
	runCommand(t, "", "dpkg", "--install", deb)
}

// newServiceInstance does what systemd would with the installed unit, short of the sandbox: it runs the
// unit's command as its user, with its environment file, in a directory that the user owns.
func newServiceInstance(t *testing.T) *testcluster.CollectorInstance {
	t.Helper()
	getUnitSetting := func(key string) string {
		return regexp.MustCompile(`(?m)^` + key + `=(.*)$`).FindStringSubmatch(readFile(t, unitFile))[1]
	}
	agent := testcluster.NewInstance(t)
	require.NoError(t, os.Chmod(filepath.Dir(agent.Settings.Dir), 0o755))
	runCommand(t, "", "chown", getUnitSetting("User"), agent.Settings.Dir)
	agent.Settings.Binary = "sh"
	agent.Settings.Args = []string{"-aec", ". " + getUnitSetting("EnvironmentFile") +
		"; exec setpriv --clear-groups --reuid " + getUnitSetting("User") + " --regid " + getUnitSetting("Group") +
		" " + getUnitSetting("ExecStart")}
	return agent
}
