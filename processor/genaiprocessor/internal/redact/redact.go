// Package redact replaces credentials and personal data in telemetry, and limits how much content it keeps.
//
// A batch is redacted in three phases. The first scans each value with package engine. The second redacts the
// copies of values that the first found under a label in the same trace. The third truncates, so that a size
// limit never removes the structure that identifies a secret.
package redact

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"

	"go.opentelemetry.io/collector/extension/xextension/storage"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/engine"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/propagate"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/truncate"
)

// resultCacheSlots gives the result cache 2 MiB of keys.
const resultCacheSlots = 1 << 17

// Redactor holds the compiled rules and the per-trace state. It is safe for concurrent use.
type Redactor struct {
	config Config
	engine *engine.Engine
	values *propagate.Store
	// generatedHashKey is the hash key if the configuration has none.
	generatedHashKey []byte
	// toolLimits apply to a tool's arguments and result, and promptLimits to other content.
	toolLimits, promptLimits truncate.Limits
	batches                  sync.Pool
}

// New compiles a configuration.
func New(config Config) (*Redactor, error) { return newRedactor(config, resultCacheSlots) }

func newRedactor(config Config, cacheSlots int) (*Redactor, error) {
	settings, err := config.compileSettings()
	if err != nil {
		return nil, err
	}
	r := &Redactor{
		config: config, values: propagate.NewStore(), toolLimits: truncate.NoLimits, promptLimits: truncate.NoLimits,
	}
	if settings.CacheSlots = cacheSlots; !settings.HashesAll {
		r.generatedHashKey = []byte(rand.Text())
		settings.HashKey = r.generatedHashKey
	}
	r.engine = engine.New(settings)
	if config.Capture != CaptureFull {
		r.toolLimits.String = min(config.MaxStringBytes, truncate.Unlimited)
		r.toolLimits.Payload = min(config.MaxPayloadBytes, truncate.Unlimited)
	}
	if config.MaxPromptStringBytes > 0 {
		r.promptLimits.String = min(config.MaxPromptStringBytes, truncate.Unlimited)
	}
	r.batches.New = func() any { return newBatchRedactor(r) }
	return r, nil
}

// hashKeyStorageKey names the stored key and its format: the bytes of the key.
const hashKeyStorageKey = "redact/hash_key/v1"

// RestoreHashKey replaces the generated hash key with the one in client, or else stores it there, so that an
// identifier keeps its hash after a restart. It must be called before the first batch.
func (r *Redactor) RestoreHashKey(ctx context.Context, client storage.Client) error {
	if r.generatedHashKey == nil {
		return nil
	}
	key, err := client.Get(ctx, hashKeyStorageKey)
	if err == nil && len(key) >= minHashKeyBytes {
		r.engine.SetHashKey(key)
	} else if err == nil {
		err = client.Set(ctx, hashKeyStorageKey, r.generatedHashKey)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the generated hash key: %w", err)
	}
	return nil
}

// BeginBatch returns the redactor of one batch, which EndBatch must finish.
func (r *Redactor) BeginBatch() *BatchRedactor { return r.batches.Get().(*BatchRedactor) }

// RedactText redacts a string that is not part of a batch, such as a name for the collector's own log.
func (r *Redactor) RedactText(text string) string {
	b := r.BeginBatch()
	defer b.EndBatch()
	return b.redactString(text, site{})
}
