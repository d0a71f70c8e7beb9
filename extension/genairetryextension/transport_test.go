package genairetryextension

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/extension/extensiontest"

	"github.com/otelcol-genai/otelcol-genai/extension/genairetryextension/internal/metadata"
)

// stubTransport responds to every request with one status.
type stubTransport struct{ status int }

func (s *stubTransport) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: s.status, Body: http.NoBody}, nil
}

// newRetryProbe returns a function that sends body, responds with status, and reports whether the middleware
// returned a retryable error.
func newRetryProbe(t *testing.T) func(body string, status int) bool {
	t.Helper()
	created, err := createExtension(t.Context(), extensiontest.NewNopSettings(metadata.Type), newDefaultConfig())
	require.NoError(t, err)
	wrapTransport, err := created.(*retryExtension).GetHTTPRoundTripper(t.Context())
	require.NoError(t, err)
	stub := &stubTransport{}
	transport, err := wrapTransport(t.Context(), stub)
	require.NoError(t, err)
	return func(body string, status int) bool {
		stub.status = status
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "/v1/traces", strings.NewReader(body))
		require.NoError(t, err)
		response, err := transport.RoundTrip(request)
		if err != nil {
			return true
		}
		require.NoError(t, response.Body.Close())
		assert.Equal(t, status, response.StatusCode)
		return false
	}
}

func TestOtherStatusesAreUnchanged(t *testing.T) {
	isRetried := newRetryProbe(t)
	for _, status := range []int{200, 400, 413, 429, 503} {
		assert.False(t, isRetried("a", status), status)
	}
}

func TestMaxElapsedTimeAppliesOnlyToLimitedStatuses(t *testing.T) {
	for status, isUnlimited := range map[int]bool{401: true, 404: true, 403: false, 500: false} {
		synctest.Test(t, func(t *testing.T) {
			isRetried := newRetryProbe(t)
			for range 60 {
				require.True(t, isRetried("a", status), status)
				time.Sleep(time.Minute)
			}
			assert.Equal(t, isUnlimited, isRetried("a", status), status)
			assert.True(t, isRetried("b", status), "each request has its own limit")
		})
	}
}

func TestAnotherStatusResetsTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		isRetried := newRetryProbe(t)
		require.True(t, isRetried("a", 500))
		isRetried("a", 503)
		time.Sleep(2 * time.Hour)
		assert.True(t, isRetried("a", 500))
	})
}

func TestMaxIsolatedFailures(t *testing.T) {
	isRetried := newRetryProbe(t)
	for range 20 {
		require.True(t, isRetried("a", 500))
		isRetried("b", 200)
	}
	assert.False(t, isRetried("a", 500))
}

func TestValidateRejectsInvalidValues(t *testing.T) {
	require.NoError(t, newDefaultConfig().Validate())
	for expected, modifyConfig := range map[string]func(*Config){
		"got 200":               func(c *Config) { c.LimitedStatuses = []int{200} },
		"401 is in both":        func(c *Config) { c.LimitedStatuses = []int{401} },
		"max_elapsed_time":      func(c *Config) { c.MaxElapsedTime = 0 },
		"max_isolated_failures": func(c *Config) { c.MaxIsolatedFailures = 0 },
	} {
		config := newDefaultConfig()
		modifyConfig(config)
		assert.ErrorContains(t, config.Validate(), expected)
	}
}

// The client follows a redirect with another round trip, so each attempt has both responses.
func TestRedirectDoesNotResetTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		isRetried := newRetryProbe(t)
		for _, expected := range []bool{true, false} {
			require.False(t, isRetried("a", http.StatusTemporaryRedirect))
			assert.Equal(t, expected, isRetried("a", 500))
			time.Sleep(time.Hour)
		}
	})
}
