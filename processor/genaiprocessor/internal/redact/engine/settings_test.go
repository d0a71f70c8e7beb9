package engine

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/publicsuffix"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules/rulestest"
)

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ expression, input, expected string }{
		{`EMP-\d{6}`, "EMP-123456, EMP-12 and EMP-654321", "[REDACTED:own], EMP-12 and [REDACTED:own]"},
		{`(?i)badge (?P<secret>\w+)`, "BADGE x7 ok", "BADGE [REDACTED:own] ok"},
		{`\b\d{9}\b`, `{"a":123456789,"b":1234567890}`, `{"a":"[REDACTED:own]","b":1234567890}`},
		{`\d{4}`, `[1234567,-1.23456]`, `["[REDACTED:own]","[REDACTED:own]"]`},
		{`^id\d+$`, "id1 id2", "id1 id2"},
		{`"mrn":\s*"\w+"`, `{"mrn": "A1","n":1}`, `{"mrn": "[REDACTED:own]","n":1}`},
		{`"mrn":\s*(?P<secret>\d+)`, `{"a":"{\"mrn\":71}"}`, `{"a":"{\"mrn\":\"[REDACTED:own]\"}"}`},
		{`case .*`, "case 1\nrest", "[REDACTED:own]\nrest"},
		{`[A-Z]{5,}`, "[REDACTED:email] SECRET", "[REDACTED:email] [REDACTED:own]"},
		{`\d{4}`, "head... <truncated, 5000 bytes total>", "head... <truncated, 5000 bytes total>"},
		{`.é`, `{"a":"x\u00e9"}`, `{"a":"[REDACTED:own]"}`},
	} {
		s := New(Settings{Patterns: []Pattern{{"own", regexp.MustCompile(c.expression)}}}).NewScanner()
		assert.Equal(t, c.expected, redact(s, c.input), c.expression)
		assert.Equal(t, c.expected, redact(s, c.expected), "second pass of %s", c.expression)
	}
}

func TestConfiguredKeys(t *testing.T) {
	s := New(Settings{Keys: []string{"date_of_hire", "mrn"}}).NewScanner()
	for input, expected := range map[string]string{
		`{"dateOfHire":"1990-01-02","hire":"x"}`: `{"dateOfHire":"[REDACTED:key]","hire":"x"}`,
		`{"patient.mrn":-7,"mrn":null}`:          `{"patient.mrn":"[REDACTED:key]","mrn":null}`,
		`{"mrn":{"a":["x",2]},"b":"y"}`:          `{"mrn":{"a":["[REDACTED:key]","[REDACTED:key]"]},"b":"y"}`,
		"Date of hire: 1990-01-02":               "Date of hire: [REDACTED:key]",
		"/find?MRN=a&page=2":                     "/find?MRN=[REDACTED:key]&page=2",
		"the mrn is unknown, mrn_count=2":        "the mrn is unknown, mrn_count=2",
	} {
		assert.Equal(t, expected, redact(s, input))
		assert.Equal(t, expected, redact(s, expected))
	}
}

func TestAllowExemptsOneFinding(t *testing.T) {
	s := New(Settings{Allow: []*regexp.Regexp{regexp.MustCompile(`@example\.com$`)}}).NewScanner()
	assert.Equal(t, "a@example.com [REDACTED:email]", redact(s, "a@example.com b@example.org"))
}

func TestDisableAffectsOneRule(t *testing.T) {
	s := New(Settings{Disable: []string{"phone", "person_name"}}).NewScanner()
	assert.Equal(t, "+1 415 555 2671 Ana Souza <[REDACTED:email]>",
		redact(s, "+1 415 555 2671 Ana Souza <b@example.org>"))
	assert.Equal(t, "From: [REDACTED:person_name] <[REDACTED:email]>",
		redact(defaultEngine.NewScanner(), "From: Xolani Dube <b@example.org>"))
}

func TestNameThatStartsAnAnswer(t *testing.T) {
	s := defaultEngine.NewScanner()
	assert.Equal(t, "[REDACTED:person_name], but I lost the receipt.", redact(s, "Aarav Dube, but I lost the receipt."))
	assert.Equal(t, "Blue Widget, but larger.", redact(s, "Blue Widget, but larger."))
}

func TestHashDependsOnDecodedValueAndKey(t *testing.T) {
	s := New(Settings{HashKey: []byte("key"), HashesAll: true}).NewScanner()
	// printf a@example.com | openssl dgst -sha256 -hmac key
	const expected = "[REDACTED:email:a58174f17d84]"
	assert.Equal(t, expected, redact(s, "a@example.com"))
	assert.Equal(t, expected, redact(s, "a%40example.com"))
	assert.NotEqual(t, expected, redact(s, "b@example.com"))

	for _, example := range rulestest.LoadExamples(1) {
		redacted := redact(s, example.Input)
		assert.Equal(t, redacted, redact(s, redacted))
	}
}

// listTopLevelDomains returns every two-letter and three-letter domain that the public suffix list has a rule under,
// and longer ones of each structure.
func listTopLevelDomains() []string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	domains := strings.Fields("scot business education technology museum travel xn--p1ai рф 中国 香港")
	for _, first := range letters {
		for _, second := range letters {
			for _, third := range append(strings.Split(letters, ""), "") {
				top := string(first) + string(second) + third
				for _, parent := range []string{"", "co.", "com.", "org.", "gov."} {
					if _, isICANN := publicsuffix.PublicSuffix("a." + parent + top); isICANN {
						domains = append(domains, top)
						break
					}
				}
			}
		}
	}
	return domains
}

func TestEmailAtEveryTopLevelDomain(t *testing.T) {
	s, domains := defaultEngine.NewScanner(), listTopLevelDomains()
	require.Greater(t, len(domains), 400)
	for _, top := range domains {
		assert.Equal(t, "Write to [REDACTED:email] today.", redact(s, "Write to anna.berg@postfach."+top+" today."))
		assert.JSONEq(t, `{"email":"[REDACTED:email]"}`, redact(s, `{"email":"ana@posta.`+top+`"}`))
	}
}
