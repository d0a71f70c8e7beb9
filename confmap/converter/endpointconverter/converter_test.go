package endpointconverter

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
)

func TestEndpointMustBeAnHTTPURL(t *testing.T) {
	convertKey := func(key string, value any) error {
		conf := confmap.NewFromStringMap(map[string]any{key: value})
		return NewFactory().Create(confmap.ConverterSettings{}).Convert(t.Context(), conf)
	}
	for _, key := range []string{"exporters::otlp_http/backend::endpoint", "exporters::otlphttp::traces_endpoint"} {
		for _, value := range []any{"host", "host:4318", "127.0.0.1:4318", "grpc://host", "https://", "http:/host",
			4318} {
			require.ErrorContains(t, convertKey(key, value), key+" is not an HTTP URL", value)
		}
		for _, value := range []any{"http://127.0.0.1:4318", "HTTPS://host/otlp", "http://[::1]", "", nil} {
			require.NoError(t, convertKey(key, value), value)
		}
	}
	assert.NoError(t, convertKey("exporters::otlp_grpc::endpoint", "host:4317"))
}
