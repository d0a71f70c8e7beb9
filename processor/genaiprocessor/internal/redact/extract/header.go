package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var (
	tokenBytes       = lex.ParseByteSet("a-zA-Z0-9._~+/=:|%!$*@#^-")
	cookieNameBytes  = lex.ParseByteSet("a-zA-Z0-9._$%[]:|@-")
	cookieValueBytes = lex.ParseByteSet("!#-&(-+--:<-_a-~")

	authorizationSchemes = rules.GetWords("authorization_schemes")
	cookieAttributes     = rules.GetWords("cookie_attributes")
	sessionCookieStems   = rules.GetWords("session_cookie_stems")
)

// SplitAuthorization yields the credentials in the value of an Authorization header, without the scheme.
func SplitAuthorization(text string, header Field, yield func(Field)) {
	const maxSchemeBytes = 24
	text = text[:header.End]
	start, field := header.Start, header
	field.Label = classify.Label{Kind: classify.KindSecret, Confidence: classify.ConfidenceMedium}
	schemeEnd := lex.SkipAtMost(text, start, lex.URLSafe, maxSchemeBytes)
	scheme, separatorEnd := text[start:schemeEnd], lex.SkipAny(text, schemeEnd, " ", "%20")
	if scheme == "Bearer" {
		separatorEnd = max(separatorEnd, lex.SkipAny(text, schemeEnd, "+"))
	}
	if separatorEnd > schemeEnd &&
		(len(scheme) <= 6 || !classify.IsRandom(scheme) || strings.HasPrefix(scheme, "AWS4")) {
		if authorizationSchemes.Contains(scheme) {
			field.Label.Confidence, field.Syntax = classify.ConfidenceHigh, max(field.Syntax, classify.SyntaxConfig)
		}
		start = lex.Skip(text, separatorEnd, lex.Blanks)
		// Digest, OAuth 1 and AWS send a list of parameters.
		equals := lex.SkipAtMost(text, start, lex.WordBytes, maxSchemeBytes)
		if lex.ByteAt(text, equals) == '=' && !lex.IsOneOf(lex.ByteAt(text, equals+1), "= \n") &&
			!classify.IsRandom(text[start:equals]) {
			for field.Label = classify.WeakSecret; equals < len(text); equals = lex.IndexFrom(text, field.End, '=') {
				field.Start = lex.SkipAtMost(text, equals+1, lex.Quotes, 1)
				field.End = lex.Skip(text, field.Start, tokenBytes)
				yield(field)
			}
			return
		}
	}
	if end := lex.Skip(text, start, tokenBytes); !lex.IsOneOf(lex.ByteAt(text, end), "{(") {
		field.Range = lex.Range{Start: start, End: start + len(strings.TrimRight(text[start:end], ".:"))}
		yield(field)
	}
}

// SplitCookies yields the values in a Cookie or Set-Cookie header, without names and attributes.
func SplitCookies(text string, header Field, yield func(Field)) {
	text = text[:header.End]
	for offset := header.Start; offset < len(text); {
		start := lex.Skip(text, offset, lex.Blanks)
		equals := lex.Skip(text, start, cookieNameBytes)
		isPair := lex.ByteAt(text, equals) == '=' &&
			(offset > header.Start || !lex.IsOneOf(lex.ByteAt(text, equals+1), "=\n"))
		if name := text[start:equals]; isPair && !cookieAttributes.Contains(name) {
			value := lex.Range{Start: lex.SkipAtMost(text, equals+1, lex.Quotes, 1)}
			if value.End = lex.Skip(text, value.Start, cookieValueBytes); !strings.Contains(value.Slice(text), "[") {
				value.End = value.Start + len(strings.TrimRight(value.Slice(text), "]}"))
			}
			yield(Field{value, labelCookie(name), classify.SyntaxLiteral, header.Name})
		} else if !isPair && offset == header.Start {
			value := lex.Range{Start: start, End: lex.Skip(text, start, tokenBytes)}
			yield(Field{value, classify.WeakSecret, classify.SyntaxExpression, header.Name})
		}
		separator := strings.IndexAny(text[equals:], ";,")
		if separator < 0 {
			return
		}
		offset = equals + separator + 1
	}
}

func labelCookie(name string) classify.Label {
	name = strings.ToLower(name)
	for stem := range sessionCookieStems {
		if strings.Contains(name, stem) {
			return classify.Label{Kind: classify.KindCookie, Confidence: classify.ConfidenceHigh}
		}
	}
	return classify.Label{Kind: classify.KindCookie, Confidence: classify.ConfidenceLow}
}
