// Package sink is an OTLP/HTTP backend on loopback that stores the telemetry that it receives.
package sink

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// Sink is a running backend. Close it when done.
type Sink struct {
	*httptest.Server
	// IsDown makes the sink return status 503, which senders retry.
	IsDown atomic.Bool
	// ErrorStatus, unless it is 0, is the status of every response.
	ErrorStatus atomic.Int32

	mu      sync.Mutex
	traces  ptrace.Traces
	logs    plog.Logs
	metrics pmetric.Metrics
	header  http.Header
}

// Start returns a sink that listens at its URL.
func Start() *Sink {
	s := &Sink{traces: ptrace.NewTraces(), logs: plog.NewLogs(), metrics: pmetric.NewMetrics()}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.IsDown.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else if status := s.ErrorStatus.Load(); status != 0 {
			w.WriteHeader(int(status))
		} else if err := s.receiveRequest(r); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	}))
	return s
}

func (s *Sink) receiveRequest(r *http.Request) (err error) {
	reader := r.Body
	if r.Header.Get("Content-Encoding") == "gzip" {
		if reader, err = gzip.NewReader(reader); err != nil {
			return err
		}
	}
	body, err := io.ReadAll(reader)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.header = r.Header
	switch r.URL.Path {
	case "/v1/traces":
		var traces ptrace.Traces
		if traces, err = new(ptrace.ProtoUnmarshaler).UnmarshalTraces(body); err == nil {
			traces.ResourceSpans().MoveAndAppendTo(s.traces.ResourceSpans())
		}
	case "/v1/logs":
		var logs plog.Logs
		if logs, err = new(plog.ProtoUnmarshaler).UnmarshalLogs(body); err == nil {
			logs.ResourceLogs().MoveAndAppendTo(s.logs.ResourceLogs())
		}
	default:
		var metrics pmetric.Metrics
		if metrics, err = new(pmetric.ProtoUnmarshaler).UnmarshalMetrics(body); err == nil {
			metrics.ResourceMetrics().MoveAndAppendTo(s.metrics.ResourceMetrics())
		}
	}
	return err
}

// CopyTraces returns a copy of every span received.
func (s *Sink) CopyTraces() ptrace.Traces { return copyUnderLock(s, s.traces, ptrace.NewTraces()) }

// CopyLogs returns a copy of every log record received.
func (s *Sink) CopyLogs() plog.Logs { return copyUnderLock(s, s.logs, plog.NewLogs()) }

// CopyMetrics returns a copy of every metric received.
func (s *Sink) CopyMetrics() pmetric.Metrics {
	return copyUnderLock(s, s.metrics, pmetric.NewMetrics())
}

// GetHeader returns the named header of the latest request.
func (s *Sink) GetHeader(name string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.header.Get(name)
}

func copyUnderLock[T interface{ CopyTo(T) }](s *Sink, from, to T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	from.CopyTo(to)
	return to
}
