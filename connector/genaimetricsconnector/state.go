package genaimetricsconnector

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"slices"

	"go.opentelemetry.io/collector/extension/xextension/storage"

	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
)

const (
	// stateVersion is the version of the stored state. Raise it if a stored field or a hash changes its meaning.
	stateVersion = 1
	// stateKey's value is a gob stream of stateVersion and a storedState.
	stateKey = "state"
)

// storedState lets a restarted connector recognize the items that it has counted.
//
// It is saved only at shutdown, after the final export. An ID that was saved while its call was held would, after a
// crash, make the connector skip the redelivery of a call that it never exported.
type storedState struct {
	DeliveredIDs   []uint64
	UnmatchedCalls []dedup.UnmatchedCall[firstObservation]
	// TraceDimensions holds the values of DimensionKeys by trace hash.
	DimensionKeys   []string
	TraceDimensions map[uint64][]string
}

func saveState(ctx context.Context, client storage.Client, a *aggregator, dimensionKeys []string) error {
	state := storedState{
		UnmatchedCalls: a.crossSignal.ListUnmatched(), DimensionKeys: dimensionKeys,
		TraceDimensions: map[uint64][]string{},
	}
	a.deliveredIDs.VisitEntries(func(id uint64, _ struct{}) { state.DeliveredIDs = append(state.DeliveredIDs, id) })
	a.traceDimensions.VisitEntries(func(hash uint64, values []string) { state.TraceDimensions[hash] = values })

	var encoded bytes.Buffer
	encoder := gob.NewEncoder(&encoded)
	for _, value := range []any{stateVersion, &state} {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return client.Set(ctx, stateKey, encoded.Bytes())
}

// loadState leaves the aggregator unchanged if it returns an error.
func loadState(ctx context.Context, client storage.Client, a *aggregator, dimensionKeys []string) error {
	encoded, err := client.Get(ctx, stateKey)
	if err != nil || encoded == nil {
		return err
	}
	decoder := gob.NewDecoder(bytes.NewReader(encoded))
	var version int
	if err := decoder.Decode(&version); err != nil {
		return fmt.Errorf("invalid state version: %w", err)
	}
	if version != stateVersion {
		return fmt.Errorf("the state has version %d, and this release reads version %d", version, stateVersion)
	}
	var state storedState
	if err := decoder.Decode(&state); err != nil {
		return fmt.Errorf("invalid state: %w", err)
	}

	for _, id := range state.DeliveredIDs {
		a.deliveredIDs.Put(id, struct{}{})
	}
	for i := range state.UnmatchedCalls {
		a.crossSignal.Put(&state.UnmatchedCalls[i].Key, state.UnmatchedCalls[i].Value)
	}
	if slices.Equal(state.DimensionKeys, dimensionKeys) {
		for hash, values := range state.TraceDimensions {
			if len(values) == len(dimensionKeys) {
				a.traceDimensions.Put(hash, values)
			}
		}
	}
	return nil
}
