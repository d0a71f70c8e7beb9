package engine

import (
	"encoding/json/jsontext"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules/rulestest"
)

func TestLimitsFailClosed(t *testing.T) {
	const unscannable = "[REDACTED:unscannable]"
	s := defaultEngine.NewScanner()
	assert.Equal(t, "see "+unscannable, redact(s, "see a%"+strings.Repeat("25", maxLayers)+"40example.com"), "layers")
	assert.Equal(t, unscannable, redact(s, "["+strings.Repeat("1,", document.MaxNodes)+"1]"), "nodes")
	// Each label reads the rest of the text as its value.
	excessiveWork := strings.Repeat("token=/a/", 20000)
	assert.JSONEq(t, `["`+unscannable+`","kept"]`, redact(s, `["`+excessiveWork+`","kept"]`), "work")
}

func isValidJSON(text string) bool {
	return jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// FuzzScan covers the parser, the decoders, the extractors and the detectors. None may panic.
func FuzzScan(f *testing.F) {
	for _, example := range rulestest.LoadExamples(2) {
		f.Add(example.Input)
	}
	s := New(Settings{Keys: []string{"role"},
		Patterns: []Pattern{{"own", regexp.MustCompile(`Q\S+|77|"z":"\w`)}}}).NewScanner()
	f.Fuzz(func(t *testing.T, text string) {
		for _, input := range []string{text, wrapInJSON(text)} {
			for _, key := range []string{"", "password", "cookie", "authorization", "phone", "surname", "street",
				"dob"} {
				actual := Apply(input, s.Scan(input, Options{Label: s.ClassifyLabel(key)}))
				require.True(t, utf8.ValidString(actual) || !utf8.ValidString(input), "%q became %q", input, actual)
				isDocument := isValidJSON(input) && strings.ContainsAny(strings.TrimSpace(input)[:1], `[{`)
				require.True(t, !isDocument || isValidJSON(actual), "%q became %q under %q", input, actual, key)
			}
		}
	})
}

// BenchmarkRepeatedSyntax shows that time is linear: each text has about the same throughput at both sizes.
func BenchmarkRepeatedSyntax(b *testing.B) {
	s := defaultEngine.NewScanner()
	for _, unit := range []string{
		`"`, `\`, `\"`, "4", "4111 ", "@", "a@", "a@a.", "[", "%25", "&amp;", "eyJ", "sk-", "sk-aB3", "://a:", "+1",
		"password",
		"password=", `password="`, "password ", "password,", "password,\n", "password:\n", `"password":[`,
		`"secrets":{`,
		"<password>", "cookie: a=b;", "Authorization: Bearer ", "-----BEGIN PRIVATE KEY-----",
		"-----END PRIVATE KEY-----\nAAAA\n",
		"curl -u ", "kind: Secret\ndata:\n", `"name":"token",`, "<tr><th>password</th>", "a_key_",
		"insert into a (a,password)values(",
		"a,password\n\"a,b,c\n", `UPDATE a SET password=?",[`, "│ password ", ".login(", "1\tpassword: |\n",
		"name: token\n",
		"password  a\n", "x {'a':", "a\\n'", "0000: 41 ", "Dear Ana ", "1 Main St ", "QUFB", "<password><![CDATA[",
		`key="""`,
	} {
		for name, size := range map[string]int{"100KB": 100 << 10, "1MB": 1 << 20} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(unit+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					s.Scan(text, Options{})
				}
			})
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New(Settings{})
	}
}
