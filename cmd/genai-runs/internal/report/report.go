package report

import (
	"io"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/diff"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/stats"
)

const (
	// These limit one payload and all payloads of a report.
	maxReportPayloadBytes = 256 << 10
	maxReportTotalBytes   = 32 << 20
	// maxComparedRuns is the number of runs up to which a report contains the comparison of every pair.
	maxComparedRuns = 8
)

// Selection describes the runs of a report.
type Selection struct {
	RunIDs []string `json:"-"`
	// Filter describes how runs were selected, and MatchCount is how many were. RunIDs has the newest of them.
	Filter     string `json:"filter"`
	MatchCount int    `json:"match_count"`
}

type reportData struct {
	Selection
	Created     int64              `json:"created"`
	Runs        []*RunData         `json:"runs"`
	Overview    *stats.Overview    `json:"overview"`
	Comparisons []*diff.Comparison `json:"comparisons"`
}

// WriteReport writes the page with the selected runs embedded.
func WriteReport(w io.Writer, index *runreader.Index, selection Selection) error {
	data := &reportData{Selection: selection, Created: time.Now().Unix()}
	var overview stats.OverviewBuilder
	loadRun := func(source *runreader.Source) (*RunData, error) {
		records, err := source.LoadRecords()
		return newRunData(records, index.Directory, maxReportPayloadBytes), err
	}
	for runData, err := range runreader.MapRuns(index, selection.RunIDs, loadRun) {
		if err != nil {
			return err
		} else if runData != nil {
			data.Runs = append(data.Runs, runData)
			overview.Add(runData.digest)
		}
	}
	data.Overview = overview.Build()
	if len(data.Runs) <= maxComparedRuns {
		data.compareAllPairs()
	}
	encodePayloads(data.Runs, maxReportTotalBytes)
	return writePage(w, data, "'none'")
}

func (d *reportData) compareAllPairs() {
	for _, a := range d.Runs {
		for _, b := range d.Runs {
			if a != b {
				d.Comparisons = append(d.Comparisons, diff.Compare(a.Run, b.Run))
			}
		}
	}
}
