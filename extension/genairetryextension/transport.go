package genairetryextension

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cespare/xxhash/v2"
	lru "github.com/hashicorp/golang-lru/v2"
)

// maxDiscardedBytes is how much of a response body is read so that its connection can be reused.
const maxDiscardedBytes = 64 << 10

// retryTransport turns a response into a transport error, which the exporter retries. Each exporter has one for
// each signal.
type retryTransport struct {
	extension    *retryExtension
	next         http.RoundTripper
	successCount atomic.Uint64
	// failures is keyed by hashRequest.
	failures *lru.Cache[uint64, failureRecord]
}

// failureRecord describes one request's consecutive failures with a limited status.
type failureRecord struct {
	firstFailureTime     time.Time
	isolatedFailureCount int
	// successCount is the transport's successCount at the latest failure.
	successCount uint64
}

// RoundTrip implements [http.RoundTripper].
func (t *retryTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.next.RoundTrip(request)
	config := t.extension.config
	isLimited := err == nil && slices.Contains(config.LimitedStatuses, response.StatusCode)
	// A redirect is not the result of an attempt, since the client follows it.
	isRedirect := err == nil && response.StatusCode/100 == 3
	if !isLimited && !isRedirect && t.failures.Len() > 0 {
		t.failures.Remove(hashRequest(request))
	}
	if err != nil {
		return nil, err
	}
	if !isLimited && !slices.Contains(config.UnlimitedStatuses, response.StatusCode) {
		if response.StatusCode < http.StatusMultipleChoices {
			t.successCount.Add(1)
		}
		return response, nil
	}
	if isLimited && t.recordFailure(hashRequest(request)) {
		// The exporter drops the request, logs the response's message and counts the items.
		t.extension.countResponse(request.Context(), "dropped")
		return response, nil
	}
	_, _ = io.CopyN(io.Discard, response.Body, maxDiscardedBytes)
	_ = response.Body.Close()
	t.extension.recordRetry(request.Context(), request.URL.Host+request.URL.Path, response.Status)
	return nil, fmt.Errorf("the server responded with HTTP status %s", response.Status)
}

// recordFailure updates a request's record, and reports whether the request has reached a retry limit.
func (t *retryTransport) recordFailure(requestHash uint64) (isLimitReached bool) {
	successCount := t.successCount.Load()
	record, ok := t.failures.Get(requestHash)
	if !ok {
		record.firstFailureTime = time.Now()
	} else if record.successCount != successCount {
		record.isolatedFailureCount++
	}
	record.successCount = successCount
	config := t.extension.config
	if record.isolatedFailureCount >= config.MaxIsolatedFailures ||
		time.Since(record.firstFailureTime) >= config.MaxElapsedTime {
		t.failures.Remove(requestHash)
		return true
	}
	t.failures.Add(requestHash, record)
	return false
}

// hashRequest identifies a request across attempts by its body, or by its length if the body cannot be read again.
func hashRequest(request *http.Request) uint64 {
	if request.GetBody != nil {
		if body, err := request.GetBody(); err == nil {
			defer body.Close()
			digest := xxhash.New()
			if _, err := io.Copy(digest, body); err == nil {
				return digest.Sum64()
			}
		}
	}
	return uint64(max(request.ContentLength, 0))
}
