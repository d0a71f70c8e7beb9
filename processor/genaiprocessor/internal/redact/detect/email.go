package detect

import (
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

const maxLocalPartBytes, maxDomainBytes = 64, 255

var (
	localPartBytes   = lex.ParseByteSet("a-zA-Z0-9._%+'-")
	labeledLocalPart = lex.ParseByteSet("a-zA-Z0-9._%+'=!#$&*~\x80-\xff-")
	privateDomains   = rules.GetWords("private_domains")
	extensionDomains = rules.GetWords("extension_domains")
	remoteShells     = rules.GetWords("remote_shells")
	systemLogins     = rules.GetWords("system_logins")
)

func checkEmail(c *Context, at int) {
	text := c.Text
	start := lex.SkipWordBack(text, at, localPartBytes, maxLocalPartBytes)
	for start < at && lex.IsOneOf(text[start], ".'%+-") {
		start++
	}
	// An apostrophe belongs to O'Brien, but not to b'name@host'.
	domain := readDomain(text, at+1)
	if quote := strings.IndexByte(text[start:at], '\''); quote >= 0 &&
		lex.ByteAt(text, at+1+len(domain)) == '\'' && lex.ByteAt(text, start-1) != '\'' {
		start += quote + 1
	}
	localPart := text[start:at]
	if localPart == "" || systemLogins[localPart] {
		return
	}
	// A sentence can follow the address without a space.
	for !isMailDomain(domain, localPart) {
		dot := strings.LastIndexByte(domain, '.')
		if dot < 0 || !lex.Uppercase[domain[dot+1]] {
			return
		}
		domain = domain[:dot]
	}
	if end := at + 1 + len(domain); lex.SkipAny(text, end, ":/", ":~", "()") == end &&
		!isRemoteShellTarget(text, start) {
		c.report(start, end, rules.Email)
		c.Report(findDisplayName(text, start), rules.PersonName)
	}
}

// readDomain reads labels in any script. Within a label, a change to an unspaced script is the sentence continuing.
func readDomain(text string, start int) string {
	end := start
	for end-start < maxDomainBytes {
		if lex.IsWide(text, end) {
			rest := lex.SliceAfter(text, end, maxDomainBytes)
			end += len(rest) - len(strings.TrimLeftFunc(rest,
				func(r rune) bool { return unicode.In(r, unicode.L, unicode.M) }))
		}
		labelEnd := lex.SkipWord(text, end, hostBytes, maxDomainBytes)
		isStuck := labelEnd == end
		if end = labelEnd; isStuck || text[end-1] != '.' || !lex.IsWide(text, end) ||
			isTopLevelDomain(text[strings.LastIndexAny(text[:end-1], ".@")+1:end-1]) {
			break
		}
	}
	domain, _, _ := strings.Cut(strings.TrimRight(text[start:end], ".-"), "..")
	return domain
}

func isMailDomain(domain, localPart string) bool {
	dot := strings.LastIndexByte(domain, '.')
	if dot <= 0 {
		return false
	}
	top := strings.ToLower(domain[dot+1:])
	if top == "com" || top == "net" || top == "org" || top == "example" || top == "test" {
		return true
	}
	// A version also follows an @, as in pkg@1.2.3-rc.dev and action@v2.1.next.
	major, rest, _ := strings.Cut(strings.TrimPrefix(domain, "v"), ".")
	if strings.Contains(rest, ".") && lex.Digits.ContainsAll(major) {
		return false
	}
	if privateDomains[top] || extensionDomains[top] {
		isFileName := extensionDomains[top] && lex.Digits[domain[0]]
		return strings.ContainsAny(localPart, "._") && !isFileName || strings.Contains(domain, ".com.")
	}
	return isTopLevelDomain(top)
}

// isTopLevelDomain reports whether ICANN delegates top. Some have no rule of their own, only a wildcard or second
// levels.
func isTopLevelDomain(top string) bool {
	top, err := idna.Punycode.ToASCII(strings.ToLower(top))
	if err != nil || top == "" {
		return false
	}
	_, isListed := publicsuffix.PublicSuffix("unregistered-label." + top)
	if !isListed {
		_, isListed = publicsuffix.PublicSuffix("unregistered-label.co." + top)
	}
	return isListed
}

// isRemoteShellTarget reports whether only options and their values separate offset from ssh or a similar program.
func isRemoteShellTarget(text string, offset int) bool {
	const maxArguments = 6
	precedesOption := true
	for range maxArguments {
		if lex.ByteAt(text, offset-1) != ' ' {
			break
		}
		start := lex.SkipBack(text, offset-1, shellWordBytes, 64)
		word := text[start : offset-1]
		if remoteShells[strings.TrimLeft(word[strings.LastIndexAny(word, ":/")+1:], "+-")] {
			return precedesOption
		}
		isOption := strings.HasPrefix(word, "-")
		if !isOption && !precedesOption {
			break
		}
		offset, precedesOption = start, isOption
	}
	return false
}

// matchLabeledEmail accepts an address in any script and at any domain.
func matchLabeledEmail(text string, start int) lex.Range {
	at := lex.SkipAtMost(text, start, labeledLocalPart, 3*maxLocalPartBytes)
	if at == start || lex.ByteAt(text, at) != '@' || systemLogins[text[start:at]] {
		return lex.Range{}
	}
	if domain := readDomain(text, at+1); strings.Contains(domain, ".") && !lex.Digits[domain[len(domain)-1]] {
		return lex.Range{Start: start, End: at + 1 + len(domain)}
	}
	return lex.Range{}
}
