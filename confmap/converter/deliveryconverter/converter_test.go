package deliveryconverter

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.yaml.in/yaml/v3"
)

func parseConf(t *testing.T, text string) *confmap.Conf {
	t.Helper()
	var values map[string]any
	require.NoError(t, yaml.Unmarshal([]byte(text), &values))
	return confmap.NewFromStringMap(values)
}

func assertConversion(t *testing.T, input, expected string) {
	t.Helper()
	conf := parseConf(t, input)
	require.NoError(t, NewFactory().Create(confmap.ConverterSettings{}).Convert(t.Context(), conf))
	assert.Equal(t, parseConf(t, expected).ToStringMap(), conf.ToStringMap())
}

func TestExportersWithAPersistentQueueGetTheExtensions(t *testing.T) {
	const expected = `
extensions: {gen_ai_retry: null, gen_ai_queue_storage/file_storage: {storage: file_storage}}
exporters:
  otlp_http/backend:
    sending_queue: {storage: gen_ai_queue_storage/file_storage}
    middlewares: [{id: other}, {id: gen_ai_retry}]
  load_balancing:
    sending_queue: {storage: gen_ai_queue_storage/file_storage}
    protocol: {otlp: {middlewares: [{id: gen_ai_retry}]}}
service: {extensions: [file_storage, pprof, gen_ai_queue_storage/file_storage, gen_ai_retry]}`
	assertConversion(t, `
exporters:
  otlp_http/backend: {sending_queue: {storage: file_storage}, middlewares: [{id: other}]}
  load_balancing: {sending_queue: {storage: file_storage}}
service: {extensions: [file_storage, pprof]}`, expected)
	assertConversion(t, expected, expected)
}

func TestExtensionSettingsAreKept(t *testing.T) {
	assertConversion(t, `
extensions: {gen_ai_retry: {max_elapsed_time: 1m}}
exporters: {otlp_grpc: {sending_queue: {storage: gen_ai_queue_storage}}}
service: {extensions: [gen_ai_retry]}`, `
extensions: {gen_ai_retry: {max_elapsed_time: 1m}}
exporters: {otlp_grpc: {sending_queue: {storage: gen_ai_queue_storage}, middlewares: [{id: gen_ai_retry}]}}
service: {extensions: [gen_ai_retry]}`)
}

func TestOtherExportersAreUnchanged(t *testing.T) {
	const config = `
exporters:
  kafka: {sending_queue: {storage: file_storage}}
  otlp_http/memory: {sending_queue: {storage: null}}
  otlp_http/custom: {sending_queue: {storage: gen_ai_queue_storage}, middlewares: [{id: gen_ai_retry/custom}]}`
	assertConversion(t, config, config)
}

func TestIncludedSectionsKeepTheirSettings(t *testing.T) {
	documents := map[string]string{
		"test:main":       "extensions: ${test:extensions}\nexporters: ${test:exporters}\nservice: ${test:service}",
		"test:extensions": `{file_storage: {directory: "${test:digits}"}}`,
		"test:digits":     `0123`,
		"test:exporters":  `{load_balancing: "${test:exporter}"}`,
		"test:exporter":   `{sending_queue: "${test:queue}", protocol: "${test:protocol}"}`,
		"test:queue":      `{storage: file_storage, queue_size: 5}`,
		"test:protocol":   `{otlp: "${test:otlp}"}`,
		"test:otlp":       `{compression: zstd}`,
		"test:service":    `{extensions: [file_storage], pipelines: {traces: null}}`,
	}
	resolver, err := confmap.NewResolver(confmap.ResolverSettings{
		URIs: []string{"test:main"}, ConverterFactories: []confmap.ConverterFactory{NewFactory()},
		ProviderFactories: []confmap.ProviderFactory{confmap.NewProviderFactory(
			func(confmap.ProviderSettings) confmap.Provider { return documentProvider(documents) })},
	})
	require.NoError(t, err)
	conf, err := resolver.Resolve(t.Context())
	require.NoError(t, err)

	assert.Equal(t, parseConf(t, `
extensions:
  {file_storage: {directory: 0123}, gen_ai_retry: null, gen_ai_queue_storage/file_storage: {storage: file_storage}}
exporters:
  load_balancing:
    sending_queue: {storage: gen_ai_queue_storage/file_storage, queue_size: 5}
    protocol: {otlp: {compression: zstd, middlewares: [{id: gen_ai_retry}]}}
service: {extensions: [file_storage, gen_ai_queue_storage/file_storage, gen_ai_retry], pipelines: {traces: null}}
`).ToStringMap(), conf.ToStringMap())

	storageConf, err := conf.Sub("extensions::file_storage")
	require.NoError(t, err)
	var storageConfig struct {
		Directory string `mapstructure:"directory"`
	}
	require.NoError(t, storageConf.Unmarshal(&storageConfig))
	assert.Equal(t, "0123", storageConfig.Directory, "a string field gets the original text of a reference")
}

// documentProvider maps URIs with the scheme test to YAML.
type documentProvider map[string]string

func (p documentProvider) Retrieve(_ context.Context, uri string, _ confmap.WatcherFunc) (*confmap.Retrieved, error) {
	return confmap.NewRetrievedFromYAML([]byte(p[uri]))
}

func (documentProvider) Scheme() string                 { return "test" }
func (documentProvider) Shutdown(context.Context) error { return nil }
