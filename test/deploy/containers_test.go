//go:build deploy

package deploy

import (
	"cmp"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
)

// validateInImage checks a container's arguments and variables as the image's entry point would
// get them. With no arguments it takes the image's own.
func validateInImage(t *testing.T, args, env []string) {
	t.Helper()
	dockerfile := readFile(t, repo.ResolvePath("deploy", "docker", "Dockerfile"))
	readInstruction := func(name string) (words []string) {
		match := regexp.MustCompile(`(?m)^` + name + ` (.*)$`).FindStringSubmatch(dockerfile)
		require.NoError(t, json.Unmarshal([]byte(match[1]), &words))
		return words
	}
	if args == nil {
		args = readInstruction("CMD")
	}
	args = append(readInstruction("ENTRYPOINT")[1:], args...)
	for i := range args {
		args[i] = strings.Replace(args[i], "/etc/otelcol-genai", repo.ResolvePath("config"), 1)
	}
	for _, line := range regexp.MustCompile(`(?m)^ENV (.*)$`).FindAllStringSubmatch(dockerfile, -1) {
		env = slices.Insert(env, 0, line[1])
	}
	_, err := runCollectorCommand(t, env, "validate", args...)
	require.NoError(t, err)

	var configs string
	for _, arg := range args {
		if path, ok := strings.CutPrefix(arg, "--config="); ok {
			configs += readFile(t, path)
		}
	}
	for _, pair := range env {
		// The Go runtime reads GOGC.
		if name, _, _ := strings.Cut(pair, "="); name != "GOGC" && !strings.Contains(dockerfile, name) {
			assert.Contains(t, configs, "${env:"+name, "no configuration file reads the variable")
		}
	}
}

func TestImage(t *testing.T) { validateInImage(t, nil, nil) }

func TestCompose(t *testing.T) {
	dir := repo.ResolvePath("deploy", "docker")
	var compose struct {
		Services map[string]struct{ Command, Volumes, Ports []string }
	}
	require.NoError(t, yaml.Unmarshal([]byte(readFile(t, filepath.Join(dir, "compose.yaml"))), &compose))
	require.Len(t, compose.Services, 3)
	validateInImage(t, compose.Services["collector"].Command, nil)
	for _, service := range compose.Services {
		for _, volume := range service.Volumes {
			if source, _, _ := strings.Cut(volume, ":"); strings.HasPrefix(source, ".") {
				_, err := os.Stat(filepath.Join(dir, source))
				require.NoError(t, err)
			}
		}
		for _, port := range service.Ports {
			assert.Regexp(t, `^127\.0\.0\.1:`, port, "the services have no authentication")
		}
	}
}

type workload struct {
	Metadata struct{ Name, Namespace string }
	Spec     struct {
		Replicas    int
		ServiceName string `yaml:"serviceName"`
		Template    struct {
			Spec struct {
				Containers []struct {
					Args []string
					Env  []struct{ Name, Value string }
				}
			}
		}
	}
}

// secretValue replaces a value that the cluster supplies. It is a URL, because one such value is the endpoint.
const secretValue = "http://127.0.0.1:1"

func TestKubernetes(t *testing.T) {
	kustomize := repo.ResolvePath("_tools", "kustomize")
	manifests := runCommand(t, "", kustomize, "build", repo.ResolvePath("deploy", "kubernetes"))
	decoder := yaml.NewDecoder(strings.NewReader(manifests))
	var gateways, listed []string
	for {
		var w workload
		err := decoder.Decode(&w)
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, err)
		for replica := range w.Spec.Replicas {
			gateways = append(gateways, fmt.Sprintf("%s-%d.%s.%s.svc:4317", w.Metadata.Name, replica,
				w.Spec.ServiceName, w.Metadata.Namespace))
		}
		for _, container := range w.Spec.Template.Spec.Containers {
			var env []string
			for _, variable := range container.Env {
				env = append(env, variable.Name+"="+cmp.Or(variable.Value, secretValue))
				if variable.Name == "OTELCOL_GENAI_GATEWAYS" {
					listed = strings.Split(variable.Value, ",")
				}
			}
			validateInImage(t, container.Args, env)
		}
	}
	require.NotEmpty(t, gateways)
	assert.Equal(t, gateways, listed)
}
