package report

import (
	"slices"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/stats"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// These limit one payload and all payloads of a run that the server sends. The page requests the rest on demand.
const (
	maxLivePayloadBytes = 64 << 10
	maxLiveTotalBytes   = 4 << 20
)

// RunData is a run as the page reads it. Each payload is a string of JSON text, so that the page parses only those that
// it shows, and can keep numbers that JavaScript would round.
type RunData struct {
	*run.Run
	Latency []*stats.ToolGroup `json:"latency"`
	// ShortenedFields lists, by record ID, the payloads that are incomplete in this data.
	ShortenedFields map[string][]string `json:"shortened"`

	digest *stats.Digest
}

// NewLiveRunData returns the data that the server sends for a run, or nil if records is empty. It modifies records.
func NewLiveRunData(records []*runrecord.Record, directory string) *RunData {
	data := newRunData(records, directory, maxLivePayloadBytes)
	if data != nil {
		encodePayloads([]*RunData{data}, maxLiveTotalBytes)
	}
	return data
}

func newRunData(records []*runrecord.Record, directory string, maxPayloadBytes int) *RunData {
	if len(records) == 0 {
		return nil
	}
	data := &RunData{ShortenedFields: map[string][]string{}, digest: stats.OverviewSettings.NewDigest(records)}
	for _, r := range records {
		_ = r.LoadBodies(directory) // An unreadable payload keeps its preview, which states its size.
		data.shortenPayloads(r, maxPayloadBytes)
	}
	var tools stats.ToolAggregator
	tools.Add(data.digest)
	data.Run, data.Latency = run.New(records), tools.ListGroups()
	return data
}

func (d *RunData) shortenPayloads(r *runrecord.Record, maxBytes int) {
	for _, payload := range r.ListPayloads() {
		if len(*payload.Value) <= maxBytes {
			continue
		}
		*payload.Value = shortenJSON(*payload.Value, maxBytes)
		if !slices.Contains(d.ShortenedFields[r.ID], payload.Field) {
			d.ShortenedFields[r.ID] = append(d.ShortenedFields[r.ID], payload.Field)
		}
	}
}

// encodePayloads shortens the largest payloads until all fit in maxTotalBytes, and quotes each.
func encodePayloads(runs []*RunData, maxTotalBytes int) {
	var sizes []int
	for _, data := range runs {
		for _, node := range data.Nodes {
			for _, payload := range node.ListPayloads() {
				sizes = append(sizes, len(*payload.Value))
			}
		}
	}
	maxBytes := computeSizeLimit(sizes, maxTotalBytes)
	for _, data := range runs {
		for _, node := range data.Nodes {
			data.shortenPayloads(node.Record, maxBytes)
			for _, payload := range node.ListPayloads() {
				if *payload.Value != nil {
					*payload.Value = runrecord.QuotePayload(string(*payload.Value))
				}
			}
		}
	}
}
