package server

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/diff"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/report"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/stats"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// maxRunCalls limits the memory that one request needs.
const maxRunCalls = 50_000

// api implements the endpoints that page/source.js calls. They are not a stable interface.
type api struct {
	catalog *Catalog

	overviewMu      sync.Mutex
	overview        *stats.Overview
	overviewVersion int64

	searchCache searchCache
}

// requestError is an error that the request caused, such as an unknown run ID. The page shows its message.
type requestError struct{ error }

func newHandler(catalog *Catalog) http.Handler {
	a, mux := &api{catalog: catalog}, http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = report.WriteLivePage(w) // It fails only if the client has disconnected.
	})
	for name, handle := range map[string]func(*http.Request) (any, error){
		"status": a.getStatus, "runs": a.listRuns, "run": a.getRun, "payload": a.getPayload,
		"overview": a.getOverview, "diff": a.compareRuns,
	} {
		mux.HandleFunc("GET /api/"+name, func(w http.ResponseWriter, r *http.Request) {
			result, err := handle(r)
			w.Header().Set("Content-Type", "application/json")
			if err != nil {
				if _, isRequestError := errors.AsType[requestError](err); !isRequestError {
					w.WriteHeader(http.StatusInternalServerError)
				}
				result = map[string]string{"failure": err.Error()}
			}
			_ = json.MarshalWrite(w, result, report.MarshalOptions) // As above.
		})
	}
	return mux
}

func (a *api) getStatus(r *http.Request) (any, error) {
	return a.catalog.getStatus(r.FormValue("run")), nil
}

// loadRecords returns the records of the run whose ID is, or starts with, prefix.
func (a *api) loadRecords(prefix string) ([]*runrecord.Record, error) {
	id, err := a.catalog.index.ResolveRunID(prefix)
	if err != nil {
		return nil, requestError{err}
	}
	if callCount := a.catalog.countCalls(id); callCount > maxRunCalls {
		const format = "run %s has %d calls, and the page shows at most %d; use `genai-runs show`"
		return nil, requestError{fmt.Errorf(format, id, callCount, maxRunCalls)}
	}
	records, err := a.catalog.index.LoadRun(id)
	if err == nil && len(records) == 0 {
		err = requestError{fmt.Errorf("run %s has no valid record", id)}
	}
	return records, err
}

func (a *api) getRun(r *http.Request) (any, error) {
	records, err := a.loadRecords(r.FormValue("run"))
	return report.NewLiveRunData(records, a.catalog.index.Directory), err
}

// getPayload returns one complete payload as a string of JSON text.
func (a *api) getPayload(r *http.Request) (any, error) {
	records, err := a.loadRecords(r.FormValue("run"))
	if err != nil {
		return nil, err
	}
	for _, node := range run.New(records).Nodes {
		for _, payload := range node.ListPayloads() {
			if node.ID == r.FormValue("record") && payload.Field == r.FormValue("field") {
				err := node.LoadBodies(a.catalog.index.Directory)
				return string(*payload.Value), err
			}
		}
	}
	return nil, requestError{errors.New("the run has no such record or field")}
}

func (a *api) compareRuns(r *http.Request) (any, error) {
	var runs []*run.Run
	for _, parameter := range []string{"run", "other"} {
		records, err := a.loadRecords(r.FormValue(parameter))
		if err != nil {
			return nil, err
		}
		for _, record := range records {
			_ = record.LoadBodies(a.catalog.index.Directory) // An unreadable payload keeps its preview.
		}
		runs = append(runs, run.New(records))
	}
	return diff.Compare(runs[0], runs[1]), nil
}

func (a *api) getOverview(*http.Request) (any, error) {
	a.overviewMu.Lock()
	defer a.overviewMu.Unlock()
	if entries, version := a.catalog.listEntries(); version != a.overviewVersion {
		var (
			builder  stats.OverviewBuilder
			unpacker stats.Unpacker
		)
		for _, entry := range entries {
			builder.Add(unpacker.Unpack(entry.digest))
		}
		a.overview, a.overviewVersion = builder.Build(), version
	}
	return a.overview, nil
}
