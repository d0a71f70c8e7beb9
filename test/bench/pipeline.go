package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/collector/pdata/plog/plogotlp"
	"go.opentelemetry.io/collector/pdata/ptrace/ptraceotlp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
)

const config = `
receivers:
  otlp: {protocols: {%s: {endpoint: "%s"}}}
exporters:
  otlp_http: {endpoint: "%s", compression: none, sending_queue: {enabled: false}, retry_on_failure: {enabled: false}}
service:
  telemetry: {logs: {level: error}, metrics: {level: none}}
  pipelines:
    traces: {receivers: [otlp], processors: [%[4]s], exporters: [otlp_http]}
    logs: {receivers: [otlp], processors: [%[4]s], exporters: [otlp_http]}
%s
`

// pipeline is a collector under measurement, with its totals so far.
type pipeline struct {
	name string
	// processors is YAML that defines them, and order their names.
	processors, order string
	// file, if set, is a shipped configuration to run instead.
	file string

	process *collector.Process
	backend *httptest.Server
	address string
	// connection is nil for HTTP.
	connection *grpc.ClientConn

	// warmUpCPUTime is the CPU time before the measurement, and cpu the time within it.
	warmUpCPUTime, cpu time.Duration
	itemCount, bytesIn int
	bytesOut           atomic.Int64
}

func (p *pipeline) start(directory string, overGRPC bool) (err error) {
	p.backend = httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		size, _ := io.Copy(io.Discard, r.Body) // A short body fails the export, and so the run.
		p.bytesOut.Add(size)
	}))
	p.address = collector.FindFreeAddress()
	protocol := "http"
	if overGRPC {
		protocol = "grpc"
		if p.connection, err = grpc.NewClient(p.address,
			grpc.WithTransportCredentials(insecure.NewCredentials())); err != nil {
			return err
		}
	}
	if directory, err = os.MkdirTemp(directory, ""); err != nil {
		return err
	}
	settings := collector.Settings{
		Dir:    directory,
		Config: fmt.Sprintf(config, protocol, p.address, p.backend.URL, p.order, p.processors),
		// All get one heap size, so that a larger live heap does not reduce the number of collections.
		Env: []string{"GOGC=off", "GOMEMLIMIT=256MiB"},
	}
	if p.file != "" {
		settings = p.buildShippedSettings(directory, protocol)
	}
	settings.Address = p.address
	p.process, err = collector.Start(settings)
	return err
}

func (p *pipeline) stop() error {
	defer p.backend.Close()
	if p.connection != nil {
		p.connection.Close()
	}
	return p.process.Stop()
}

func (p *pipeline) resetTotals() {
	p.warmUpCPUTime, p.itemCount, p.bytesIn = p.readCPUTime(), 0, 0
	p.bytesOut.Store(0)
}

// getThroughput returns the bytes received per CPU second.
func (p *pipeline) getThroughput() float64 { return float64(p.bytesIn) / p.cpu.Seconds() }

// sendRepeatedly sends the requests repeatedly for duration.
func (p *pipeline) sendRepeatedly(signal string, requests []*request, duration time.Duration) error {
	for deadline := time.Now().Add(duration); time.Now().Before(deadline); {
		prefix, number := binary.BigEndian.AppendUint64(nil, rand.Uint64()), fmt.Append(nil, 10000+rand.IntN(90000))
		for _, r := range requests {
			body := r.renderBody(prefix, number)
			if err := p.send(context.Background(), signal, body); err != nil {
				return err
			}
			p.itemCount, p.bytesIn = p.itemCount+r.itemCount, p.bytesIn+len(body)
		}
	}
	p.cpu = p.readCPUTime() - p.warmUpCPUTime // This includes the work of a queue between time slices.
	return nil
}

func (p *pipeline) send(ctx context.Context, signal string, body []byte) (err error) {
	switch {
	case p.connection == nil:
		return collector.Post(ctx, p.address, signal, body)
	case signal == "logs":
		export := plogotlp.NewExportRequest()
		if err = export.UnmarshalProto(body); err == nil {
			_, err = plogotlp.NewGRPCClient(p.connection).Export(ctx, export)
		}
	default:
		export := ptraceotlp.NewExportRequest()
		if err = export.UnmarshalProto(body); err == nil {
			_, err = ptraceotlp.NewGRPCClient(p.connection).Export(ctx, export)
		}
	}
	return err
}

// readCPUTime sums the time that the kernel's scheduler has given the collector's threads.
func (p *pipeline) readCPUTime() (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.process.GetPID()))
	if len(threads) == 0 {
		panic("this system has no /proc/PID/task/*/schedstat to read CPU time from")
	}
	for _, path := range threads {
		var running time.Duration
		if text, err := os.ReadFile(path); err == nil { // A thread may have ended.
			_, _ = fmt.Sscan(string(text), &running)
		}
		total += running
	}
	return total
}
