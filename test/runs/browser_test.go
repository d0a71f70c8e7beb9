package runs_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
)

// page is a report or a served page that is open in Chromium.
type page struct {
	t   *testing.T
	ctx context.Context
	url string

	mu               sync.Mutex
	requests, errors []string
}

func findBrowser(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("the page is not tested, because neither Chromium nor Chrome is on PATH")
	return ""
}

// writeReport writes the report of directory and returns its URL.
func writeReport(t *testing.T, directory string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "runs.html")
	runCLI(t, directory, append([]string{"report", "-o", path}, args...)...)
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

// startServer runs genai-runs serve until the test ends, and returns its URL.
func startServer(t *testing.T, directory string) string {
	t.Helper()
	cmd := exec.Command(repo.ResolvePath("_build", "genai-runs"), "--dir", directory, "serve", "--listen",
		"127.0.0.1:0")
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { require.NoError(t, errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait())) })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(line[strings.LastIndex(line, "http://"):])
}

// forEachSource runs test on the report of directory, and on the page that serve provides for it.
func forEachSource(t *testing.T, directory string, test func(*page)) {
	t.Helper()
	t.Run("report", func(t *testing.T) { test(openPage(t, writeReport(t, directory))) })
	t.Run("serve", func(t *testing.T) { test(openPage(t, startServer(t, directory))) })
}

// openPage opens pageURL. When the test ends, the page must have logged no error and requested nothing outside pageURL.
func openPage(t *testing.T, pageURL string) *page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.WindowSize(1280, 900))

	ctx, cancelTimeout := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Minute)
	t.Cleanup(cancelTimeout)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	p := &page{t: t, url: pageURL}
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(p.recordEvent))
	t.Cleanup(func() {
		closeTab()
		p.mu.Lock()
		defer p.mu.Unlock()
		require.Empty(t, p.errors)
		for _, request := range p.requests {
			require.True(t, strings.HasPrefix(request, p.url), request)
		}
	})
	p.ctx = ctx
	p.runActions(chromedp.Navigate(p.url))
	return p
}

func (p *page) recordEvent(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		p.requests = append(p.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		p.errors = append(p.errors, event.ExceptionDetails.Exception.Description)
	case *log.EventEntryAdded:
		p.errors = append(p.errors, event.Entry.Text)
	}
}

func (p *page) runActions(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.ctx, actions...))
}

// pressKeys types as a keyboard does: a key that the page takes as a shortcut gives no character.
// chromedp.KeyEvent would send the character regardless.
func (p *page) pressKeys(keys string) {
	p.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[len(events)-2].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, *event)
			require.NoError(p.t, err)
		}
	}
}

// click clicks the element once it is visible. It uses a script, because a live update can replace the element.
func (p *page) click(selector string) {
	p.t.Helper()
	p.waitUntil(fmt.Sprintf("$(%q).checkVisibility() && !$(%[1]q).click()", selector))
}

func evaluate[T any](p *page, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script))
	require.NoError(p.t, err)
	return value
}

// load opens the page anew, with fragment.
func (p *page) load(fragment string) {
	p.t.Helper()
	p.runActions(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url+"#"+fragment))
}

// waitUntil waits for a JavaScript expression to be truthy. In it, $ is document.querySelector.
func (p *page) waitUntil(expression string) {
	p.t.Helper()
	script := "(($) => { try { return Boolean(" + expression +
		") } catch { return false } })((s) => document.querySelector(s))"
	for deadline := time.Now().Add(30 * time.Second); !evaluate[bool](p, script); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			require.FailNow(p.t, "timeout: "+expression, p.getText("body"))
		}
	}
}

func (p *page) waitForText(selector, text string) {
	p.t.Helper()
	p.waitUntil(fmt.Sprintf("$(%q).checkVisibility() && $(%[1]q).innerText.includes(%q)", selector, text))
}

// waitUntilOnScreen waits until the center of the element is in the viewport and is not covered.
func (p *page) waitUntilOnScreen(selector string) {
	p.t.Helper()
	p.waitUntil(fmt.Sprintf(`((box) => $(%q).contains(
		document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))($(%[1]q).getBoundingClientRect())`,
		selector))
}

func (p *page) runScript(script string) {
	p.t.Helper()
	evaluate[bool](p, "{"+script+"}; true")
}

func (p *page) getText(selector string) string {
	p.t.Helper()
	return evaluate[string](p, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

func (p *page) countElements(selector string) int {
	p.t.Helper()
	return evaluate[int](p, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}
