package detect

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var (
	hostBytes       = lex.ParseByteSet("a-zA-Z0-9.-")
	urlEnds         = lex.ParseByteSet("\x00- \"<>`\xe0-\xff")
	shellWordBytes  = lex.ParseByteSet("!#-&(-;=?-_a-~")
	portOrWildcard  = lex.ParseByteSet("0-9*")
	pgpassHostBytes = lex.ParseByteSet("a-zA-Z0-9.*_/-")
)

// newCredentialDetectors returns the detectors of credentials that their position in a fixed syntax identifies.
func newCredentialDetectors() []Detector {
	atSign := prefilter.NewLiteralPattern("@", lex.ParseByteSet("a-zA-Z0-9/\x80-\xff")).Prepend(lex.Whitespace.Invert())
	return []Detector{
		// One detector has both anchors, so that the @ of a URL is not checked again as an email address.
		{Anchors: []prefilter.Pattern{prefilter.NewLiteralPattern("://"), atSign}, Check: checkAddress},
		{
			Anchors: []prefilter.Pattern{prefilter.NewLiteralPattern("Basic ", lex.Base64, lex.Base64)},
			Check:   checkBasicScheme,
		},
		{
			Anchors: []prefilter.Pattern{
				prefilter.NewLiteralPattern(":", lex.Digits, lex.Digits, lex.Digits, lex.Digits,
					lex.ParseByteSet("0-9:")),
				prefilter.NewLiteralPattern(":*:"),
			},
			Check: checkPgpassLine,
		},
	}
}

func checkAddress(c *Context, offset int) int {
	if lex.HasPrefixAt(c.Text, offset, "://") {
		return checkURLUserInfo(c, offset)
	}
	if at := offset + 1; !checkDataSource(c, at) {
		checkEmail(c, at)
	}
	return offset
}

// checkURLUserInfo reports the password of scheme://user:password@host, or a token in place of both.
func checkURLUserInfo(c *Context, offset int) int {
	const minTokenBytes = 20
	text, start := c.Text, offset+len("://")
	colon, at, end := -1, -1, start
	for ; end < len(text); end++ {
		b := text[end]
		if lex.Alphanumerics[b] {
			continue
		}
		if _, length := marker.ParseRedacted(text[end:]); length > 0 {
			end += length - 1
			continue
		}
		// People paste passwords unescaped, so only a byte that cannot be part of one ends the search.
		endsHost := lex.IsOneOf(b, "/?#,;')") && (colon < 0 || b != '#' && (at >= 0 || isPort(text[colon+1:end])))
		if urlEnds[b] || endsHost || lex.HasPrefixAt(text, end, "://") {
			break
		}
		if b == ':' && colon < 0 {
			colon = end
		} else if b == '@' {
			at = end
		}
	}
	if at < 0 {
		return end - 1
	}
	user, password := text[start:at], ""
	if colon >= 0 && colon < at {
		user, password = text[start:colon], text[colon+1:at]
	}
	if len(user) >= minTokenBytes && classify.IsRandom(user) &&
		(password == "" || strings.HasPrefix(password, "x-oauth")) {
		c.report(start, start+len(user), rules.URLPassword)
	} else {
		reportURLPassword(c, at, password)
	}
	return end
}

func reportURLPassword(c *Context, end int, password string) {
	if classify.IsSensitiveValue(classify.URLPassword, password, classify.SyntaxLiteral) {
		c.report(end-len(password), end, rules.URLPassword)
	}
}

// isPort reports whether the text after a colon is a port, a reference to one, or the rest of an IPv6 address.
func isPort(text string) bool {
	return len(text) <= 5 && lex.Digits.ContainsAll(text) || strings.ContainsAny(text[max(0, len(text)-7):], "]}")
}

// checkDataSource reports the password of Go's user:password@tcp(host) and Oracle's user/password@host.
// It returns true if the @ at offset at ends the credentials of a data source name.
func checkDataSource(c *Context, at int) bool {
	text := c.Text
	start := lex.SkipBack(text, at, shellWordBytes, classify.MaxClassifiedBytes)
	credentials, separator := text[start:at], ":"
	if !strings.ContainsAny(credentials, ":/") {
		return false
	}
	if _, userInfo, isURL := strings.Cut(credentials, "://"); isURL {
		credentials = userInfo
	}
	if _, rest, isOracle := strings.Cut(credentials, "oracle:thin:"); isOracle {
		credentials, separator = rest, "/"
	} else if lex.HasPrefixAt(text, start-len("sqlplus "), "sqlplus ") {
		separator = "/"
	} else if lex.SkipAny(text, at+1, "tcp(", "unix(", "cloudsql(") == at+1 && !isHostAndPort(text, at+1) {
		return false
	}
	_, password, hasPassword := strings.Cut(credentials, separator)
	// grep prints file:line: before the user name.
	if line, rest, _ := strings.Cut(password, ":"); lex.Digits.ContainsAll(line) && strings.Contains(rest, ":") {
		_, password, _ = strings.Cut(rest, ":")
	}
	if hasPassword {
		reportURLPassword(c, at, password)
	}
	return hasPassword
}

func isHostAndPort(text string, start int) bool {
	colon := lex.SkipAtMost(text, start, hostBytes, classify.MaxClassifiedBytes)
	end := lex.SkipAtMost(text, colon+1, lex.Digits, 6)
	return colon > start && lex.ByteAt(text, colon) == ':' && end-colon > 2 &&
		!lex.Alphanumerics[lex.ByteAt(text, end)] && !lex.HasPrefixAt(text, start, "sha")
}

// checkBasicScheme reports the base64 of user:password after "Basic".
func checkBasicScheme(c *Context, offset int) int {
	start := offset + len("Basic ")
	end := lex.Skip(c.Text, start, lex.Base64)
	pair, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(c.Text[start:end], "="))
	if err == nil && len(pair) >= 6 && utf8.Valid(pair) && strings.Contains(string(pair), ":") &&
		classify.IsRandom(c.Text[start:end]) {
		c.report(start, end, rules.Authorization)
	}
	return end
}

// checkPgpassLine reports the last field of host:port:database:user:password. offset is the colon before the port.
func checkPgpassLine(c *Context, offset int) int {
	const maxPgpassBytes = 4096
	text := c.Text
	hostStart, end := lex.SkipBack(text, offset, pgpassHostBytes, 255), offset
	if hostStart == offset || lex.HexDigits.ContainsAll(text[hostStart:offset]) && offset-hostStart > 2 {
		return offset
	}
	for _, fieldBytes := range [...]*lex.ByteSet{portOrWildcard, pgpassHostBytes, pgpassHostBytes} {
		start := end + 1
		end = lex.SkipAtMost(text, start, fieldBytes, 64)
		isName := lex.Letters.Count(text[start:end]) > lex.Digits.Count(text[start:end]) || text[start:end] == "*"
		if end == start || lex.ByteAt(text, end) != ':' ||
			isName != (fieldBytes == pgpassHostBytes) && text[start] != '*' ||
			!isName && end-start > len("65535") {
			return offset
		}
	}
	password := lex.Range{Start: end + 1, End: lex.SkipAtMost(text, end+1, shellWordBytes, maxPgpassBytes)}
	hasMoreFields := strings.Count(password.Slice(text), ":") > strings.Count(password.Slice(text), `\:`)
	if next := lex.ByteAt(text, password.End); (lex.LineEnds[next] || lex.Quotes[next]) && !hasMoreFields &&
		classify.IsSensitiveValue(classify.Password, password.Slice(text), classify.SyntaxConfig) {
		c.Report(password, rules.Password)
	}
	return offset
}
