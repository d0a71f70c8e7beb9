// Package report builds the page that shows runs in a browser, and the data that the page reads. A report embeds the
// data; package server provides it over HTTP. The page's script creates only text nodes from that data, and a content
// security policy blocks every other script and resource.
package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"html/template"
	"io"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

//go:embed page/*.html page/*.css page/*.js
var assets embed.FS

// The files are concatenated in this order.
var (
	styleFiles  = []string{"theme.css", "layout.css", "trace.css", "detail.css", "views.css"}
	scriptFiles = []string{
		"dom.js", "format.js", "charts.js", "payload.js", "detail.js", "waterfall.js",
		"route.js", "query.js", "source.js", "theme.js", "run-list.js", "run-view.js", "call-parts.js",
		"overview-view.js", "conversation-view.js", "diff-view.js", "main.js",
	}
)

// MarshalOptions encode the page's data.
var MarshalOptions = json.JoinOptions(runrecord.LenientOptions, json.Deterministic(true), jsontext.EscapeForHTML(true),
	jsontext.EscapeForJS(true))

// WriteLivePage writes the page without data, so that it requests runs from its origin.
func WriteLivePage(w io.Writer) error { return writePage(w, nil, "'self'") }

// writePage embeds data, which may be nil. connectSource is the connect-src of the content security policy.
func writePage(w io.Writer, data *reportData, connectSource string) error {
	encoded, err := json.Marshal(data, MarshalOptions)
	if err != nil {
		return err
	}
	page, err := template.ParseFS(assets, "page/index.html")
	if err != nil {
		return err
	}
	style, err := concatAssets(styleFiles)
	if err != nil {
		return err
	}
	script, err := concatAssets(scriptFiles)
	if err != nil {
		return err
	}
	policy := []string{
		"default-src 'none'", "base-uri 'none'", "form-action 'none'", "img-src data:", "connect-src " + connectSource,
		"style-src " + computeCSPHash(style), "script-src " + computeCSPHash(script),
	}
	return page.Execute(w, map[string]any{
		"Policy": strings.Join(policy, "; "), "Style": template.CSS(style), "Script": template.JS(script),
		"Data": template.JS(term.EscapeControls(string(encoded))),
	})
}

func concatAssets(names []string) (string, error) {
	var combined strings.Builder
	for _, name := range names {
		text, err := assets.ReadFile("page/" + name)
		if err != nil {
			return "", err
		}
		combined.Write(text)
	}
	// Browsers hash the text with LF line endings, even if Git checked the files out with CRLF.
	return strings.ReplaceAll(combined.String(), "\r\n", "\n"), nil
}

func computeCSPHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
