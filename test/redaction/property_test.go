package redaction

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"flag"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// TestMain fixes the seed, unless the command line gives one: -rapid.seed=0 selects a random one.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "3000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func quoteJSON(text string) string {
	quoted, _ := json.Marshal(text, jsontext.EscapeForHTML(true))
	return string(quoted)
}

// containerFormats put a value under a label.
var containerFormats = []func(name, value string) string{
	func(name, value string) string { return `{"id":7,` + quoteJSON(name) + `: ` + quoteJSON(value) + `}` },
	func(name, value string) string { return `{'` + name + `': '` + value + `', 'n': None}` },
	func(name, value string) string {
		return `[{"name":` + quoteJSON(name) + `,"value":` + quoteJSON(value) + `}]`
	},
	func(name, value string) string { return "app:\n  " + name + ": " + value + "\n  replicas: 2" },
	func(name, value string) string { return "export " + strings.ToUpper(name) + `="` + value + `"` },
	func(name, value string) string { return "deploy --" + name + " '" + value + "' --dry-run" },
	func(name, value string) string {
		return "/find?page=2&" + name + "=" + url.QueryEscape(value) + "&sort=id"
	},
	func(name, value string) string {
		return "<" + name + ">" + html.EscapeString(value) + "</" + name + ">"
	},
	func(name, value string) string { return "id," + name + ",plan\n7," + value + ",free" },
	func(name, value string) string { return "INSERT INTO t (id, " + name + ") VALUES (7, '" + value + "')" },
	func(name, value string) string { return "The " + name + " is " + value + ", thanks." },
}

// sensitivePayload is a payload and a sensitive part of it.
type sensitivePayload struct{ payload, part string }

func drawSensitivePayload(t *rapid.T) sensitivePayload {
	// rapid favors small and repetitive values, which no issuer does, so it only seeds the draw.
	source := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	generateString := func(alphabet string, length int) string {
		text := make([]byte, length)
		for i := range text {
			text[i] = alphabet[source.IntN(len(alphabet))]
		}
		return string(text)
	}
	const digits, lower = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	token, local := generateString(digits+lower+strings.ToUpper(lower), 40), generateString(lower, 10)
	password, number := "Harbor"+generateString(digits, 4)+generateString("!#&*", 1)+generateString(lower, 2),
		generateString(digits, 7)
	secret := rapid.SampledFrom([]struct{ name, value, part string }{
		{"note", "ghp_" + token, token},
		{"note", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0." + token, token},
		{"note", "postgres://app:" + token + "@db/shop", token},
		{"note", local + "@example.org", local},
		{"note", "+44 207 " + number, number},
		{"note", "4539 5787 6362 1486", "5787"},
		{"note", "DE89370400440532013000", "370400440532013000"},
		{"client_secret", token, token},
		{"accessToken", token, token},
		{"db_password", password, password[:10]},
		{"phone", "020 " + number, number},
	}).Draw(t, "secret")
	payload := rapid.SampledFrom(containerFormats).Draw(t, "format")(secret.name, secret.value)
	for range rapid.IntRange(0, 3).Draw(t, "layers") {
		before := strings.Repeat("é word ", rapid.IntRange(0, 40).Draw(t, "words"))
		payload = `{"log":` + quoteJSON(rapid.String().Draw(t, "noise")) + `,"text":` + quoteJSON(before+"\n"+payload) +
			`}`
	}
	return sensitivePayload{payload, secret.part}
}

// drawText mixes any text with the pieces of syntax that the rules look for.
func drawText(t *rapid.T) string {
	pieces := rapid.SampledFrom([]string{
		"password", "token", "cookie", "Authorization", "phone", "Bearer ", "=", ": ", `"`, `'`, `\`, ",", ";", "&",
		" ", "\n", "[", "]", "{", "}", "<", ">", "%22",
		"hunter22", "kQ7vX2mB9pL4zR8tW3nY", "4539578763621486", "a@example.com", "+1 415 555 2671", "://", "@",
		"[REDACTED:email]", "é😀", strings.Repeat("long ", 30),
	})
	return strings.Join(rapid.SliceOfN(rapid.OneOf(pieces, pieces, pieces, rapid.String()), 0, 24).Draw(t, "pieces"),
		"")
}

func drawJSON(t *rapid.T, depth int) string {
	kind := rapid.IntRange(0, 2+2*min(depth, 1)).Draw(t, "kind")
	switch kind {
	case 0:
		return quoteJSON(drawText(t))
	case 1:
		return rapid.SampledFrom([]string{"null", "true", "-1.5e3", "4539578763621486", "4155552671"}).Draw(t, "scalar")
	case 2:
		return quoteJSON(drawJSON(t, max(0, depth-1)))
	}
	items := make([]string, rapid.IntRange(0, 5).Draw(t, "items"))
	for i := range items {
		if items[i] = drawJSON(t, depth-1); kind == 3 {
			items[i] = quoteJSON(rapid.SampledFrom([]string{"password", "phone", "name", "value", "cookie", "api_keys",
				"a"}).Draw(t, "key")) + ":" + items[i]
		}
	}
	return fmt.Sprintf([]string{"{%s}", "[%s]"}[kind-3], strings.Join(items, ", "))
}

// checkInEachMode checks a property with results whole, and with limits that most of them exceed.
func checkInEachMode(t *testing.T, property func(t *rapid.T, redact func(string) string)) {
	t.Helper()
	for name, mode := range map[string]settings{"full": {"capture": "full"},
		"truncated": {"max_string_bytes": 200, "max_payload_bytes": 400}} {
		t.Run(name, func(t *testing.T) {
			p := newProcessor(t, mode)
			rapid.Check(t, func(drawn *rapid.T) {
				property(drawn, func(result string) string { return redactResult(t, p, result) })
			})
		})
	}
}

func TestInjectedSecretIsRedacted(t *testing.T) {
	checkInEachMode(t, func(t *rapid.T, redact func(string) string) {
		p := drawSensitivePayload(t)
		require.NotContains(t, redact(p.payload), p.part[:min(len(p.part), 7)], p.payload)
	})
}

func TestValidJSONAndUTF8StayValid(t *testing.T) {
	checkInEachMode(t, func(t *rapid.T, redact func(string) string) {
		document := "[" + drawJSON(t, 3) + "]"
		actual := redact(document)
		require.True(t, jsontext.Value(actual).IsValid(jsontext.AllowDuplicateNames(true)) &&
			utf8.ValidString(actual), "%s\nbecame\n%s", document, actual)
		require.True(t, utf8.ValidString(redact(drawText(t))))
	})
}

func TestSecondPassChangesNothing(t *testing.T) {
	checkInEachMode(t, func(t *rapid.T, redact func(string) string) {
		for _, payload := range []string{drawSensitivePayload(t).payload, drawText(t), drawJSON(t, 2)} {
			once := redact(payload)
			require.NotContains(t, once, "unscannable", payload)
			require.Equal(t, once, redact(once), payload)
		}
	})
}
