package tools

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

// Values of otelcol_genai.tool.suspect.
const (
	suspectExitCode        = "nonzero_exit_code"
	suspectRedirect        = "http_redirect"
	suspectHTTPError       = "http_error"
	suspectEmpty           = "empty_body"
	suspectBlock           = "block_page"
	suspectConsent         = "consent_page"
	suspectLogin           = "login_page"
	suspectNoScheme        = "url_without_scheme"
	suspectTruncatedRecord = "record_cut_short"
)

const (
	// maxTitleOffset bounds the search for an HTML title.
	maxTitleOffset = 4096
	// maxNoticeBytes is the size of the largest body that is classified by its text. A longer one may only quote a
	// notice.
	maxNoticeBytes   = 1024
	maxExitLineBytes = 64
)

var exitLinePattern = regexp.MustCompile(
	`(?i)^\W*(?:exit[ _](?:code|status)|(?:process|command) (?:exited with|failed with exit) code)[:= ]+-?[1-9]\d*\W*$`)

// interstitialPages describes the pages that a server returns instead of the requested content.
var interstitialPages = []struct {
	reason string
	// titles are title prefixes, and notices are phrases in the body.
	titles, notices []string
}{
	{
		suspectBlock,
		[]string{
			"just a moment", "attention required", "access denied", "403 forbidden", "robot check", "are you a robot",
			"are you a human", "pardon our interruption", "captcha", "request blocked",
			"access to this page has been denied",
		},
		[]string{
			"enable javascript and cookies to continue", "verify you are human", "verify that you are human",
			"detected unusual traffic", "checking your browser", "complete the captcha",
		},
	},
	{
		suspectConsent,
		[]string{"before you continue", "cookie consent", "we value your privacy", "consent"},
		[]string{"accept all cookies", "accept cookies to continue", "before you continue to"},
	},
	{
		suspectLogin,
		[]string{"sign in", "sign-in", "log in", "login", "please log in", "please sign in"},
		[]string{"sign in to continue", "log in to continue", "login to continue", `type="password"`},
	},
}

// httpResponse is a tool result interpreted as an HTTP response.
type httpResponse struct {
	status, exitCode int64
	// head is a prefix of the body, and size the body's length.
	head, title string
	size        int
	hasBody     bool
	redirected  bool

	failed, timedOut bool
	errorText        string
}

func parseResponse(res *result) httpResponse {
	p := httpResponse{head: res.text[:min(len(res.text), maxTitleOffset)], size: len(res.text)}
	if rest, found := strings.CutPrefix(p.head, "HTTP/"); found {
		if _, rest, _ = strings.Cut(rest, " "); len(rest) >= 3 {
			p.status, _ = strconv.ParseInt(rest[:3], 10, 64)
		}
	}
	members, hasErrorStatus := 0, false
	for name, value := range res.object.Members() {
		members++
		switch name {
		case "status", "status_code", "statusCode", "http_status":
			if status, ok := value.Int(); ok {
				p.status = status
			}
			hasErrorStatus = hasErrorStatus || value == `"error"`
		case "body", "html", "content", "text", "markdown":
			if p.hasBody = true; len(value) > p.size && value != "null" && value != `""` {
				p.head, p.size = "", len(value)
				// Decode only a short body, or one that has a title.
				if p.size <= maxNoticeBytes || bytescan.Contains(string(value[:min(p.size, maxTitleOffset)]), "title") {
					p.head = decodePrefix(value)
				}
			}
		case "exit_code", "exitCode", "returncode", "return_code", "exit_status":
			p.exitCode, _ = value.Int()
		case "title":
			p.title = decodePrefix(value)
		case "redirect_to", "redirect_url":
			p.redirected = len(value) > len("null")
		case "error", "error_message":
			if value.IsString() || value.IsObject() && len(value) > 2 {
				p.errorText = decodePrefix(value)
			}
		case "timed_out":
			p.timedOut = value == "true"
		}
	}
	// An error member beside other data, as in a fetched log entry, is not a failure.
	p.failed = p.timedOut || p.errorText != "" && (members == 1 || hasErrorStatus)
	return p
}

// decodePrefix decodes at most maxTitleOffset bytes of value.
func decodePrefix(value rawjson.Value) string {
	if len(value) <= maxTitleOffset || !value.IsString() {
		return value[:min(len(value), maxTitleOffset)].Text()
	}
	// Truncating at a space never splits an escape sequence.
	return (value[:max(1, strings.LastIndexByte(string(value[:maxTitleOffset]), ' '))] + `"`).Text()
}

// findSuspectReason returns why a call that reported success may have failed, or "".
func findSuspectReason(it *item.Item, res *result, p *httpResponse, arguments rawjson.Value) string {
	switch {
	case it.IsOutcomeTruncated:
		return suspectTruncatedRecord
	case it.ExitCode != 0 || p.exitCode != 0 || hasNonzeroExitLine(res.text):
		return suspectExitCode
	case p.status >= 300 && p.status < 400 && p.status != http.StatusNotModified, p.redirected:
		return suspectRedirect
	case p.status >= 400 && p.status < 600:
		return suspectHTTPError
	case p.status == http.StatusOK && p.hasBody && p.size <= maxNoticeBytes && strings.TrimSpace(p.head) == "":
		return suspectEmpty
	}
	if reason := classifyInterstitialPage(p); reason != "" {
		return reason
	}
	if lacksScheme(arguments.Get("url").Text()) {
		return suspectNoScheme
	}
	return ""
}

func classifyInterstitialPage(p *httpResponse) string {
	var title, notice string
	if p.status != 0 { // Without a status, the title may be that of a ticket or a document.
		title = p.title
	}
	if _, rest, found := strings.Cut(p.head, "<title"); found {
		_, rest, _ = strings.Cut(rest, ">")
		title, _, _ = strings.Cut(rest, "<")
	}
	if p.size <= maxNoticeBytes {
		notice = strings.ToLower(p.head)
	}
	if title == "" && notice == "" {
		return ""
	}
	title = strings.ToLower(strings.TrimSpace(title))
	matchesTitle := func(prefix string) bool {
		rest, found := strings.CutPrefix(title, prefix)
		// "Sign in to GitHub" and "Login | Acme" match; "Login flows explained" does not.
		rest = strings.TrimLeft(rest, " ")
		return found && (rest == "" || rest[0] < 'a' || rest[0] > 'z' || strings.HasPrefix(rest, "to ")) ||
			strings.HasSuffix(title, " - "+prefix) || strings.HasSuffix(title, " | "+prefix)
	}
	for _, page := range interstitialPages {
		if slices.ContainsFunc(page.titles, matchesTitle) ||
			bytescan.ContainsOneOf(notice, page.notices...) &&
				(p.status != 0 || page.reason == suspectBlock || strings.Contains(notice, "<html")) {
			return page.reason
		}
	}
	return ""
}

// hasNonzeroExitLine reports whether the first or last line of text states a nonzero exit code.
func hasNonzeroExitLine(text string) bool {
	text = strings.TrimSpace(text)
	firstLine, _, _ := strings.Cut(text, "\n")
	for _, line := range [...]string{firstLine, text[strings.LastIndexByte(text, '\n')+1:]} {
		if len(line) <= maxExitLineBytes && strings.Contains(line, "xit") && exitLinePattern.MatchString(line) {
			return true
		}
	}
	return false
}

// lacksScheme reports whether a URL starts with a host, such as shop.example.com/cart.
func lacksScheme(address string) bool {
	host := address
	if end := strings.IndexAny(address, "/?#"); end >= 0 {
		host = address[:end]
	}
	host, port, hasPort := strings.Cut(host, ":")
	if hasPort && port != "" {
		_, err := strconv.Atoi(port)
		return err == nil
	}
	dot := strings.LastIndexByte(host, '.')
	return !hasPort && dot > 0 && dot < len(host)-1 && host[0] != '.' && !strings.ContainsAny(host, " @{$")
}
