package detect

import (
	"encoding/base64"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

func newTokenDetectors() []Detector {
	detectors := []Detector{{
		Anchors: []prefilter.Pattern{prefilter.NewLiteralPattern("eyJ"), prefilter.NewLiteralPattern("eyAi")},
		Check:   checkJWT,
	}}
	for _, rule := range rules.BuiltIn {
		for _, format := range rule.Formats {
			if format.Regex != "" {
				detectors = append(detectors, newRegexpDetector(rule.Name, regexp.MustCompile(format.Regex), true))
			}
			alphabet := lex.ParseByteSet(format.Alphabet)
			for prefix := range format.Prefixes {
				token := prefixedToken{rule.Name, len(prefix), format.MinLength, alphabet}
				anchor := prefilter.NewLiteralPattern(prefix, alphabet, alphabet, alphabet)
				detectors = append(detectors, Detector{Anchors: []prefilter.Pattern{anchor}, Check: token.check})
			}
		}
	}
	return detectors
}

type prefixedToken struct {
	rule                    string
	prefixLength, minLength int
	alphabet                *lex.ByteSet
}

func (t prefixedToken) check(c *Context, start int) int {
	// A shorter prefix also occurs inside words, and by chance in base64.
	const distinctivePrefixBytes = 7
	text, body, isDistinctive := c.Text, start+t.prefixLength, t.prefixLength >= distinctivePrefixBytes
	if !isDistinctive && (!lex.StartsWord(text, start) || isInsideBase64(text, start)) {
		return start
	}
	end := lex.SkipAtMost(text, body, t.alphabet, classify.MaxClassifiedBytes)
	if end-body < t.minLength || !classify.IsGenerated(text[body:end]) {
		return start
	}
	if end = lex.Skip(text, end, t.alphabet); isDistinctive || !lex.Alphanumerics[lex.ByteAt(text, end)] {
		end = lex.Skip(text, end, lex.Alphanumerics)
		c.report(start, start+len(strings.TrimRight(text[start:end], ".:")), t.rule)
	}
	return end
}

var unpaddedBase64 = lex.ParseByteSet("a-zA-Z0-9+/_-")

// isInsideBase64 reports whether offset follows a long random run that only +, /, - or _ interrupts.
func isInsideBase64(text string, offset int) bool {
	const runBytes = 48
	if lex.SkipBack(text, offset, unpaddedBase64, runBytes) != offset-runBytes {
		return false
	}
	run := text[offset-runBytes : offset]
	return lex.Uppercase.Count(run) > runBytes/6 && lex.Alphanumerics.Count(run) > runBytes*5/6
}

// checkJWT finds signed and encrypted tokens, also when the signature is truncated.
func checkJWT(c *Context, start int) int {
	const minHeaderBytes, minRestBytes, maxParts = 12, 12, 4
	text := c.Text
	if !lex.StartsWord(text, start) {
		return start
	}
	dot := lex.SkipAny(text, lex.Skip(text, start, lex.URLSafe), "==", "=")
	if dot-start < minHeaderBytes {
		return dot
	}
	end := dot
	for part := 0; part < maxParts && lex.ByteAt(text, end) == '.'; part++ {
		if next := lex.ByteAt(text, end+1); !lex.URLSafe[next] && (part > 0 || next != '.') {
			break
		}
		end = lex.SkipAny(text, lex.Skip(text, end+1, lex.URLSafe), "==", "=")
	}
	header, _ := base64.RawURLEncoding.DecodeString(text[start : start+minHeaderBytes])
	if end-dot > minRestBytes && strings.Contains(string(header), `"`) {
		c.report(start, end, rules.JWT)
	}
	return end
}

// NewPatternDetector returns the detector of a user's regular expression. If the expression has no required
// substring, the detector has no anchors, and must be checked at offset 0 of every text.
func NewPatternDetector(rule string, expression *regexp.Regexp) Detector {
	return newRegexpDetector(rule, expression, false)
}

// newRegexpDetector runs expression only on the run of its alphabet around an anchor.
// With isToken, a match counts only if it looks generated.
func newRegexpDetector(rule string, expression *regexp.Regexp, isToken bool) Detector {
	group, alphabet := max(0, expression.SubexpIndex("secret")), lex.AnyByte
	var anchors []prefilter.Pattern
	if tree, err := syntax.Parse(expression.String(), syntax.Perl); err == nil {
		if anchors = prefilter.FindRequiredPatterns(tree); anchors != nil {
			alphabet = prefilter.ComputeAlphabet(tree)
		}
	}
	return Detector{Anchors: anchors, Check: func(c *Context, offset int) int {
		offset = max(0, offset)
		runEnd := lex.Skip(c.Text, offset, alphabet)
		// One more byte on each side gives \b, ^ and $ the context that they have in the whole text.
		start := max(0, lex.SkipBack(c.Text, offset, alphabet, offset)-1)
		run := c.Text[start:min(len(c.Text), runEnd+1)]
		for _, match := range expression.FindAllStringSubmatchIndex(run, -1) {
			from, to := match[2*group], match[2*group+1]
			if from < to && (!isToken || isGeneratedToken(rule, run[from:to])) {
				c.report(start+from, start+to, rule)
			}
		}
		return runEnd
	}}
}

// isGeneratedToken distinguishes a credential from a name, a digest or a publishable key of the same shape.
func isGeneratedToken(rule, value string) bool {
	const minRandomSuffixBytes = 24
	if rule == "clickhouse_key" && lex.HexDigits.ContainsAll(value) ||
		rule == rules.APIKey && !classify.IsRandom(value[len(value)-minRandomSuffixBytes:]) {
		return false
	}
	return classify.IsGenerated(value) && lex.SkipAny(value, 0, "pk_", "cs_") == 0
}
