package runs_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLiveUpdatesKeepPosition(t *testing.T) {
	directory := writeSampleDirectory(t)
	p := openPage(t, startServer(t, directory))
	p.load(longRunID)
	p.waitForText("#detail", "call_500")
	p.waitForText("#scope", "live")
	p.runScript(`document.querySelector("#run-list").scrollTop = 1000;
		document.querySelector("#sheet").scrollTop = 3000;
		document.querySelector("#detail details").open = false`)
	const getPositions = `["[data-key=old-15]", "[data-key=c100]"]
		.map((selector) => document.querySelector(selector).getBoundingClientRect().top)`
	expected := evaluate[[]float64](p, getPositions)

	appendRecords(t, directory, formatRecord("new", "n", 5000, `"tool":"a","ok":true`),
		formatRecord(longRunID, "early", 999, `"tool":"authenticate","ok":false`))
	p.waitForText("#matches", "44 runs")
	p.waitUntil(`$(".row[data-key=early]")`)
	assert.InDeltaSlice(t, expected, evaluate[[]float64](p, getPositions), 1)
	assert.Contains(t, p.getText("#detail"), "call_500")
	assert.Equal(t, 1, p.countElements("#detail details:not([open])"))

	// A click succeeds although the list changes between its press and its release.
	sendMouseEvent := func(eventType input.DispatchMouseEventType) {
		_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: eventType, X: 100, Y: 400, Button: input.MouseButtonLeft, ClickCount: 1,
		})
		require.NoError(t, err)
	}
	sendMouseEvent("mousePressed")
	appendRecords(t, directory, formatRecord("newer", "n", 5001, `"tool":"a","ok":true`))
	time.Sleep(700 * time.Millisecond)
	sendMouseEvent("mouseReleased")
	p.waitForText("#sheet .heading", "old-")

	p.load("view=conversation&conversation=chat+1")
	p.waitForText("#conversation", "2 runs")
	appendRecords(t, directory, formatRecord("third", "m", 6000,
		formatModelCall(4, "Thanks.", "Bye.")+`,"conversation_id":"chat 1"`))
	p.waitForText("#conversation", "total $7.0000")
}

func TestServerStartsEmptyAndLoadsPayloadOnDemand(t *testing.T) {
	directory := filepath.Join(t.TempDir(), "runs")
	p := openPage(t, startServer(t, directory))
	p.waitForText("#run-list", "No runs yet")
	require.NoError(t, os.Mkdir(directory, 0o700))
	appendRecords(t, directory, formatRecord("run", "t", 1,
		fmt.Sprintf(`"tool":"read","ok":true,"first_session_id":"0","response":"%sthe end"`,
			strings.Repeat("word ", 20_000))))
	p.waitForText("#sheet", "This run is incomplete")
	assert.NotContains(t, p.getText("#detail"), "the end")
	p.click("#detail .link")
	p.waitForText("#detail", "the end")
}

// The page names its run in status requests only after it has drawn that run without an exception.
func TestPageDrawsRunInFirefox(t *testing.T) {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		if path, err = exec.LookPath("firefox"); err != nil {
			t.Skip("Firefox is not on PATH")
		}
	}
	target, err := url.Parse(startServer(t, writeSampleDirectory(t)))
	require.NoError(t, err)
	var isDrawn atomic.Bool
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/status" && r.FormValue("run") == firstTurnID {
			isDrawn.Store(true)
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	defer proxy.Close()

	// Without DNS, Firefox cannot contact its vendor's services.
	profile := filepath.Dir(writeTempFile(t, "user.js", []byte(`user_pref("network.dns.disabled", true);`)))
	firefox := exec.Command(path, "--headless", "--no-remote", "--profile", profile, proxy.URL+"/#q=12345")
	firefox.Env = append(os.Environ(), "HOME="+profile)
	require.NoError(t, firefox.Start())
	defer func() {
		require.NoError(t, firefox.Process.Signal(os.Interrupt))
		_ = firefox.Wait() // It exits with the signal's status.
	}()
	assert.Eventually(t, isDrawn.Load, time.Minute, 50*time.Millisecond)
}
