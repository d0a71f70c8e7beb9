package server

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/jsontest"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

const testToken = "0123456789abcdef"

func openTestCatalog(t *testing.T, directory string) *Catalog {
	t.Helper()
	catalog, err := OpenCatalog(t.Context(), directory, nil)
	require.NoError(t, err)
	return catalog
}

func sendRequest(handler http.Handler, method, target string, header http.Header) *httptest.ResponseRecorder {
	request, recorder := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	maps.Copy(request.Header, header)
	handler.ServeHTTP(recorder, request)
	return recorder
}

func TestListenValidatesAddressAndToken(t *testing.T) {
	for _, test := range []struct{ address, token, expected string }{
		{":0", "", "reachable from other machines"},
		{"0.0.0.0:0", "", "reachable from other machines"},
		{"localhost:0", "short", "fewer than 16 characters"},
		{"4319", "", "expected a host and a port"},
	} {
		_, err := Listen(test.address, test.token)
		assert.ErrorContains(t, err, test.expected)
	}
}

func TestWithoutTokenOnlyLoopbackHostsCanRead(t *testing.T) {
	handler := restrictAccess(newHandler(openTestCatalog(t, t.TempDir())), "")
	for target, expected := range map[string]int{
		"http://localhost:4319/": 200, "http://127.0.0.1/api/runs": 200, "http://[::1]:1/api/overview": 200,
		"http://example.com/api/runs": 403, "http://localhost.example.com/": 403,
		"http://localhost/session-1.jsonl": 404,
	} {
		assert.Equal(t, expected, sendRequest(handler, http.MethodGet, target, nil).Code, target)
	}
	assert.Equal(t, http.StatusMethodNotAllowed,
		sendRequest(handler, http.MethodPost, "http://localhost/api/runs", nil).Code)
}

func TestTokenIsRequiredOnEveryRequest(t *testing.T) {
	handler := restrictAccess(newHandler(openTestCatalog(t, t.TempDir())), testToken)
	getStatus := func(target string, header http.Header) int {
		return sendRequest(handler, http.MethodGet, target, header).Code
	}
	assert.Equal(t, http.StatusUnauthorized, getStatus("http://localhost/", nil))
	assert.Equal(t, http.StatusUnauthorized, getStatus("/api/runs?token=wrong", nil))
	assert.Equal(t, http.StatusOK, getStatus("/api/runs", http.Header{"Authorization": {"Bearer " + testToken}}))
	login := sendRequest(handler, http.MethodGet, "/?token="+testToken, nil)
	assert.Equal(t, http.StatusSeeOther, login.Code)
	assert.Equal(t, http.StatusOK, getStatus("/api/runs", http.Header{"Cookie": {login.Header().Get("Set-Cookie")}}))
}

func TestListReturnsFirstRunsAndCounts(t *testing.T) {
	var lines []byte
	for i := range 100 {
		lines = fmt.Appendf(lines, `{"ts":%d,"trace_id":"%[1]d","tool":"t","ok":%t}`+"\n", i+1, i%2 == 0)
	}
	directory := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(directory, "session-1.jsonl"), lines, 0o600))
	response := sendRequest(newHandler(openTestCatalog(t, directory)), http.MethodGet, "/api/runs?limit=3&q=is:failed",
		nil)
	list := rawjson.Value(response.Body.String())
	assert.JSONEq(t, `["100","98","96"]`, string(jsontest.Select(list, "runs.#.id")))
	assert.JSONEq(t, "[true,50,100]", string(jsontest.Select(list, "[has_more,match_count,total_count]")))
}

func TestRunOverCallLimitIsRefused(t *testing.T) {
	var lines []byte
	for id := range maxRunCalls + 1 {
		lines = fmt.Appendf(lines, `{"trace_id":"a","id":"%d","tool":"t"}`+"\n", id)
	}
	directory := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(directory, "session-1.jsonl"), lines, 0o600))
	response := sendRequest(newHandler(openTestCatalog(t, directory)), http.MethodGet, "/api/run?run=a", nil)
	assert.Contains(t, response.Body.String(), "run a has 50001 calls")
}

func TestCatalogFollowsAppendsAndDeletions(t *testing.T) {
	directory := t.TempDir()
	catalog := openTestCatalog(t, directory)
	handler := newHandler(catalog)
	// writeAndList replaces a file, or deletes it if text is empty, and returns the runs that contain "find".
	writeAndList := func(name, text string) string {
		path := filepath.Join(directory, name)
		if text == "" {
			require.NoError(t, os.Remove(path))
		} else {
			require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		}
		require.NoError(t, catalog.refresh(t.Context()))
		body := sendRequest(handler, http.MethodGet, "/api/runs?q=find", nil).Body.String()
		return string(jsontest.Select(rawjson.Value(body), "runs.#.[id,tool_calls,failures,incomplete]"))
	}
	const (
		first  = `{"trace_id":"a","id":"1","tool":"find","ok":true}` + "\n"
		second = `{"trace_id":"a","id":"2","tool":"find","ok":true,"first_session_id":"1"}` + "\n"
		part   = `{"trace_id":"a","id":"3","parent_id":"2","kind":"tool_part","tool":"find","ok":false}` + "\n"
	)
	assert.Equal(t, "[]", writeAndList("session-1.jsonl", first[:20]))
	assert.Equal(t, `[["a",1,0]]`, writeAndList("session-1.jsonl", first))
	assert.Equal(t, `[["a",2,0]]`, writeAndList("session-2.jsonl", second+second))
	assert.Equal(t, `[["a",2,1]]`, writeAndList("steps-2.jsonl", part))
	assert.Equal(t, `[["a",1,1,true]]`, writeAndList("session-1.jsonl", ""))
	assert.Equal(t, `[["a",1,0,true]]`, writeAndList("steps-2.jsonl", ""))
	assert.Equal(t, `[["b",1,1]]`, writeAndList("session-2.jsonl", `{"trace_id":"b","tool":"find"}`))
}

func TestLaterSpanMovesLogRecordToItsTrace(t *testing.T) {
	directory := t.TempDir()
	const (
		logRecord = `{"conversation_id":"chat","id":"log-1","tool":"t","ok":true}` + "\n"
		span      = `{"trace_id":"a","id":"2","kind":"tool_part","tool":"t","ok":true,"repeats":"log-1"}` + "\n"
	)
	require.NoError(t, os.WriteFile(filepath.Join(directory, "session-1.jsonl"), []byte(logRecord), 0o600))
	live := openTestCatalog(t, directory)
	require.NoError(t, os.WriteFile(filepath.Join(directory, "steps-2.jsonl"), []byte(span), 0o600))
	require.NoError(t, live.refresh(t.Context()))
	for _, catalog := range []*Catalog{live, openTestCatalog(t, directory)} {
		body := sendRequest(newHandler(catalog), http.MethodGet, "/api/runs", nil).Body.String()
		assert.JSONEq(t, `[["a",1]]`, string(jsontest.Select(rawjson.Value(body), "runs.#.[id,tool_calls]")))
	}
}
