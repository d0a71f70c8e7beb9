package convert

import (
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	maxPendingTraces        = 5000
	maxPendingSpansPerTrace = 8
)

// pendingSpans holds the records of non-GenAI spans until their trace has a GenAI span. It is safe for concurrent use.
type pendingSpans struct {
	mu      sync.Mutex
	byTrace *simplelru.LRU[pcommon.TraceID, []*runrecord.Record]
}

func newPendingSpans() *pendingSpans {
	// Only a size below 1 fails.
	byTrace, _ := simplelru.NewLRU[pcommon.TraceID, []*runrecord.Record](maxPendingTraces, nil)
	return &pendingSpans{byTrace: byTrace}
}

// addRecord stores r. At maxPendingSpansPerTrace, a failed span replaces a successful one and others are dropped.
func (p *pendingSpans) addRecord(traceID pcommon.TraceID, r *runrecord.Record) {
	p.mu.Lock()
	defer p.mu.Unlock()
	records, _ := p.byTrace.Peek(traceID)
	if len(records) < maxPendingSpansPerTrace {
		p.byTrace.Add(traceID, append(records, r))
	} else if index := slices.IndexFunc(records, func(r *runrecord.Record) bool { return r.OK }); index >= 0 && !r.OK {
		records[index] = r
	}
}

// appendItems appends a copy of each record of traceID to items. The records stay, in case the write fails.
func (p *pendingSpans) appendItems(items []Item, traceID pcommon.TraceID) []Item {
	p.mu.Lock()
	defer p.mu.Unlock()
	records, _ := p.byTrace.Peek(traceID)
	for _, r := range records {
		items = append(items, Item{Record: new(*r)})
	}
	return items
}
