package genaiqueuestorageextension

import (
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/config/configstorage"

	"github.com/otelcol-genai/otelcol-genai/internal/storagetest"
)

func TestMissingStorageIsNamed(t *testing.T) {
	wrapper := &queueStorage{storageID: configstorage.ID(component.MustNewID("missing"))}
	require.NoError(t, wrapper.Start(t.Context(), storagetest.New(nil)))
	_, err := wrapper.GetClient(t.Context(), component.KindExporter, component.MustNewID("otlp_http"), "traces")
	require.ErrorContains(t, err, `cannot use storage "missing"`)
}

func TestExtensionCannotWrapItself(t *testing.T) {
	config := Config{Storage: configstorage.ID(component.MustNewID("gen_ai_queue_storage"))}
	require.ErrorContains(t, config.Validate(), "another type")
}
