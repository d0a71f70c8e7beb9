package deploy

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

var combinations = []string{
	"agent", "agent files", "agent metrics", "agent backend",
	"agent backend metrics files sampling", "agent sampling files metrics backend", "agent scale-out files",
	"gateway", "gateway sampling", "gateway files", "agent kubernetes scale-out",
	"agent backend backends/mlflow sampling", "gateway sampling backends/phoenix",
}

type retryConfig struct {
	Enabled        bool
	MaxElapsedTime string `yaml:"max_elapsed_time"`
}

// resolvedConfig is the part of print-config's output that decides whether data can be lost.
type resolvedConfig struct {
	Receivers map[string]struct {
		Retry     retryConfig `yaml:"retry_on_failure"`
		Protocols struct {
			GRPC struct {
				MaxMiB int `yaml:"max_recv_msg_size_mib"`
			}
		}
	}
	Exporters map[string]struct {
		Retry *retryConfig             `yaml:"retry_on_failure"`
		Queue struct{ Storage string } `yaml:"sending_queue"`
	}
	Extensions map[string]struct {
		Fsync           bool
		CreateDirectory bool `yaml:"create_directory"`
	}
	Service struct {
		Pipelines map[string]struct{ Receivers, Processors, Exporters []string }
	}
}

func TestFilesCombineWithoutLosingData(t *testing.T) {
	t.Parallel()
	unlimitedRetry := retryConfig{Enabled: true, MaxElapsedTime: "0s"}
	for _, names := range combinations {
		t.Run(names, func(t *testing.T) {
			_, err := runCollectorCommand(t, requiredVariables, "validate", buildConfigFlags(names)...)
			require.NoError(t, err)
			printed, err := runCollectorCommand(t, requiredVariables, "print-config", buildConfigFlags(names)...)
			require.NoError(t, err)
			var config resolvedConfig
			require.NoError(t, yaml.Unmarshal([]byte(printed), &config))

			assert.Equal(t, 128, config.Receivers["otlp"].Protocols.GRPC.MaxMiB)
			assert.True(t, config.Extensions["file_storage"].Fsync)
			assert.True(t, config.Extensions["file_storage"].CreateDirectory)
			if files, ok := config.Receivers["file_log"]; ok {
				assert.Equal(t, unlimitedRetry, files.Retry)
			}

			var entries, exporters []string
			for id, pipeline := range config.Service.Pipelines {
				exporters = append(exporters, pipeline.Exporters...)
				_, hasExternalReceiver := config.Receivers[pipeline.Receivers[0]]
				assert.Equal(t, hasExternalReceiver, slices.Contains(pipeline.Processors, "gen_ai"),
					"gen_ai must run only in entry pipelines: %s", id)
				if signal, _, _ := strings.Cut(id, "/"); hasExternalReceiver {
					assert.NotContains(t, entries, signal+" "+pipeline.Receivers[0], "gen_ai runs twice")
					entries = append(entries, signal+" "+pipeline.Receivers[0])
				}
			}
			for id, exporter := range config.Exporters {
				if id != "debug" {
					assert.Contains(t, exporters, id, "another file has replaced it")
				}
				if exporter.Retry != nil {
					assert.Equal(t, unlimitedRetry, *exporter.Retry, id)
					assert.Equal(t, "gen_ai_queue_storage/file_storage", exporter.Queue.Storage, id)
				}
			}
		})
	}
}

func TestEveryFileAndVariableIsCovered(t *testing.T) {
	paths, err := filepath.Glob(repo.ResolvePath("config", "*.yaml"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	variable := regexp.MustCompile(`OTELCOL_GENAI_\w+`)
	documented := variable.FindAllString(readFile(t, repo.ResolvePath("docs", "deploy.md")), -1)
	tested := strings.Fields(strings.Join(combinations, " "))
	for _, path := range paths {
		assert.Contains(t, tested, strings.TrimSuffix(filepath.Base(path), ".yaml"))
		for _, name := range variable.FindAllString(readFile(t, path), -1) {
			assert.Contains(t, documented, name, "docs/deploy.md does not list the variable")
		}
	}
}

func TestMissingSettingStopsStartUp(t *testing.T) {
	t.Parallel()
	gateway := func() *testcluster.CollectorInstance { return testcluster.NewGateway(t, "http://127.0.0.1:1") }
	for _, c := range []struct {
		instance        *testcluster.CollectorInstance
		variable, cause string
	}{
		{testcluster.NewAgent(t, ""), "ENDPOINT", "otlp_http/backend: at least one endpoint must be specified"},
		{gateway(), "ENDPOINT", "otlp_http/backend: at least one endpoint must be specified"},
		{gateway(), "TOKEN", "no bearer token provided"},
		{testcluster.NewGRPCAgent(t, gateway()), "TOKEN", "no bearer token provided"},
		{testcluster.NewGRPCAgent(t, gateway()), "GATEWAYS", "no endpoints specified"},
		{testcluster.NewInstance(t, "agent.yaml", "files.yaml"), "FILES", "'include' must be specified"},
	} {
		t.Run(c.variable, func(t *testing.T) {
			assertStartUpFails(t, c.instance.SetEnv(c.variable, ""), "OTELCOL_GENAI_"+c.variable, c.cause)
			assertStartUpFails(t, c.instance.UnsetEnv(c.variable), "OTELCOL_GENAI_"+c.variable, c.cause)
		})
	}
	assertStartUpFails(t, gateway().SetEnv("CERT_FILE", "absent.crt"), "absent.crt")
}

func TestEndpointWithoutSchemeStopsStartUp(t *testing.T) {
	t.Parallel()
	assertStartUpFails(t, testcluster.NewAgent(t, "127.0.0.1:1"), "otlp_http/backend::endpoint is not an HTTP URL")
	assertStartUpFails(t, testcluster.NewGateway(t, "localhost"), "otlp_http/backend::endpoint is not an HTTP URL")
}

func TestEmptyVariablesGiveTheDefaults(t *testing.T) {
	t.Parallel()
	pattern := regexp.MustCompile(`\$\{env:(\w+):-`)
	for _, names := range []string{"agent backend metrics files sampling", "agent scale-out", "gateway"} {
		env := slices.Clone(requiredVariables)
		for name := range strings.FieldsSeq(names) {
			text := readFile(t, repo.ResolvePath("config", name+".yaml"))
			for _, match := range pattern.FindAllStringSubmatch(text, -1) {
				env = append(env, match[1]+"=")
			}
		}
		expected, err := runCollectorCommand(t, requiredVariables, "print-config", buildConfigFlags(names)...)
		require.NoError(t, err)
		actual, err := runCollectorCommand(t, env, "print-config", buildConfigFlags(names)...)
		require.NoError(t, err)
		assert.Equal(t, expected, actual, names)
	}
}

func assertStartUpFails(t *testing.T, instance *testcluster.CollectorInstance, expectedMessages ...string) {
	t.Helper()
	process, err := collector.Start(instance.Settings)
	if err == nil {
		process.Kill()
	}
	for _, message := range expectedMessages {
		require.ErrorContains(t, err, message)
	}
}

// A YAML example in the docs that starts with "# After agent backend" is merged after those files.
func TestDocumentedExamplesAreValid(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"deploy.md", "scale-out.md", "backends.md"} {
		examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").
			FindAllStringSubmatch(readFile(t, repo.ResolvePath("docs", page)), -1)
		require.NotEmpty(t, examples, page)
		for _, example := range examples {
			heading, _, _ := strings.Cut(example[1], "\n")
			require.Contains(t, heading, "# After ", page)
			names := strings.NewReplacer("# After ", "", ".yaml", "", " and", "").Replace(heading)
			_, err := runCollectorCommand(t, requiredVariables, "validate",
				append(buildConfigFlags(names), "--config=yaml:"+example[1])...)
			assert.NoError(t, err, page)
		}
	}
}
