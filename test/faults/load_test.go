package faults

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

// loadProfile sets the request rate and size. Each sender pauses between requests.
type loadProfile struct {
	senders, promptBytes int
	runsPerRequest       uint64
	pause                time.Duration
}

var steadyLoad = loadProfile{senders: 4, promptBytes: 500, runsPerRequest: 10, pause: 20 * time.Millisecond}

// loadGenerator runs senders that continue after failures, never resend, and record every response.
type loadGenerator struct {
	senders   sync.WaitGroup
	isStopped atomic.Bool
	runs      atomic.Uint64

	mu           sync.Mutex
	acknowledged testcluster.SpanCosts
	failures     []error
}

func startLoad(t *testing.T, send testcluster.SendFunc, s loadProfile) *loadGenerator {
	t.Helper()
	l := &loadGenerator{acknowledged: testcluster.SpanCosts{}}
	t.Cleanup(l.stop)
	for range s.senders {
		l.senders.Go(func() {
			for !l.isStopped.Load() {
				request := testcluster.GenerateRuns(1+l.runs.Add(s.runsPerRequest), s.runsPerRequest, s.promptBytes)
				err := send(request)
				l.mu.Lock()
				if err == nil {
					l.acknowledged.AddRequest(request)
				} else {
					l.failures = append(l.failures, err)
				}
				l.mu.Unlock()
				time.Sleep(s.pause)
			}
		})
	}
	return l
}

func (l *loadGenerator) getCounts() (spans, failures int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.acknowledged), len(l.failures)
}

// waitForMoreSpans waits until spanCount more spans have been acknowledged.
func (l *loadGenerator) waitForMoreSpans(t *testing.T, spanCount int) {
	t.Helper()
	before, _ := l.getCounts()
	require.Eventually(t, func() bool {
		spans, _ := l.getCounts()
		return spans >= before+spanCount
	}, testcluster.WaitTimeout, time.Millisecond)
}

func (l *loadGenerator) waitForFailures(t *testing.T, count int) {
	t.Helper()
	require.Eventually(t, func() bool {
		_, failures := l.getCounts()
		return failures >= count
	}, testcluster.WaitTimeout, time.Millisecond)
}

func (l *loadGenerator) stop() {
	l.isStopped.Store(true)
	l.senders.Wait()
}
