package redact

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules/rulestest"
)

const (
	email         = "ana@example.com"
	redactedEmail = "[REDACTED:email]"
	opaqueToken   = "kQ7vX2mB9pL4zR8tW3nY6cJ1"
)

// rawMap is a map as pcommon takes it.
type rawMap = map[string]any

// keyRoles gives the keys "content" and "result" those roles, and treats a log body as content.
type keyRoles struct{}

func (keyRoles) GetAttributeRole(key string) Role {
	return map[string]Role{"content": RoleContent, "result": RoleResult}[key]
}
func (r keyRoles) GetEventAttributeRole(_, key string) Role { return r.GetAttributeRole(key) }
func (keyRoles) GetBodyRole() Role                          { return RoleContent }

var (
	toolCall  = Subject{IsToolCall: true, Roles: keyRoles{}}
	modelCall = Subject{Roles: keyRoles{}}
)

func newTestRedactor(tb testing.TB, configure func(*Config)) *Redactor {
	tb.Helper()
	config := NewDefaultConfig()
	if configure != nil {
		configure(&config)
	}
	redactor, err := New(config)
	require.NoError(tb, err)
	return redactor
}

// redactAttributes also checks that a second pass changes and reports nothing.
func redactAttributes(t *testing.T, redactor *Redactor, subject Subject, attributes rawMap) (rawMap, Report) {
	t.Helper()
	span := ptrace.NewSpan()
	require.NoError(t, span.Attributes().FromRaw(attributes))
	batch := redactor.BeginBatch()
	batch.RedactSpan(span, subject)
	report := batch.EndBatch()
	actual := span.Attributes().AsRaw()
	batch = redactor.BeginBatch()
	batch.RedactSpan(span, subject)
	assert.Equal(t, Report{}, batch.EndBatch(), "second pass of %v", actual)
	assert.Equal(t, actual, span.Attributes().AsRaw(), "after a second pass")
	delete(actual, attr.RedactedFields)
	delete(actual, attr.Redacted)
	return actual, report
}

func TestAttributesOfEveryType(t *testing.T) {
	redactor := newTestRedactor(t, func(c *Config) { c.Keys = []string{"patient", "user.phone"} })
	const secret, password = "[REDACTED:secret]", "[REDACTED:password]"
	for _, c := range []struct{ input, expected rawMap }{
		{
			rawMap{"http.request.header.x-api-key": []any{opaqueToken}},
			rawMap{"http.request.header.x-api-key": []any{secret}},
		},
		{
			rawMap{"otelcol_genai.original.db.password": "letmein"},
			rawMap{"otelcol_genai.original.db.password": password},
		},
		{rawMap{"app.body": []byte("to " + email)}, rawMap{"app.body": []byte("to " + redactedEmail)}},
		{
			rawMap{"n": int64(4539578763621486), "d": 4539578763621486.0},
			rawMap{"n": "[REDACTED:card]", "d": "[REDACTED:card]"},
		},
		{
			rawMap{"a": rawMap{"b": []any{rawMap{"pin": int64(4821), "n": int64(4821)}}}},
			rawMap{"a": rawMap{"b": []any{rawMap{"pin": password, "n": int64(4821)}}}},
		},
		{
			rawMap{"secrets": rawMap{"stripe": opaqueToken, "owner": "payments"}},
			rawMap{"secrets": rawMap{"stripe": secret, "owner": "payments"}},
		},
		{
			rawMap{"h": rawMap{"name": "X-Api-Key", "value": opaqueToken}},
			rawMap{"h": rawMap{"name": "X-Api-Key", "value": secret}},
		},
		{
			rawMap{"h.0.name": "X-Api-Key", "h.0.value": opaqueToken},
			rawMap{"h.0.name": "X-Api-Key", "h.0.value": secret},
		},
		{rawMap{"h": []any{"X-Api-Key", opaqueToken}}, rawMap{"h": []any{"X-Api-Key", secret}}},
		{
			rawMap{"args": []any{"mysql", "-ps3cret", "--token", opaqueToken}},
			rawMap{"args": []any{"mysql", "-p" + password, "--token", secret}},
		},
		{
			rawMap{"seen": rawMap{email: true}, "by." + email: int64(1)},
			rawMap{"seen": rawMap{redactedEmail: true}, redactedEmail: int64(1)},
		},
		{
			rawMap{"to": rawMap{email: true, "bo@example.com": true}},
			rawMap{"to": rawMap{redactedEmail: true, redactedEmail + " (2)": true}},
		},
		{
			rawMap{"patient": rawMap{"name": "Ana", "kg": 61.5}},
			rawMap{"patient": rawMap{"name": "[REDACTED:key]", "kg": "[REDACTED:key]"}},
		},
		{
			rawMap{"user.email": email, "user.phone": "x", "user.password": "hunter2"},
			rawMap{"user.email": email, "user.phone": "[REDACTED:key]", "user.password": password},
		},
	} {
		actual, _ := redactAttributes(t, redactor, Subject{}, c.input)
		assert.Equal(t, c.expected, actual)
	}
}

func TestHarmlessAttributesAreUnchanged(t *testing.T) {
	attributes := rawMap{
		attr.RunID: "4539578763621486", attr.InputTokens: int64(4539578763621486), "session.id": opaqueToken,
		attr.MCPSessionID:             opaqueToken,
		"metadata.user_api_key_alias": "team-a-2", "metadata.user_api_key_team_id": opaqueToken,
		"metadata.user_api_key_spend": 12.5,
		"gen_ai.request.max_tokens":   int64(128000), "llm.token_count.prompt": int64(12345678), "enduser.id": email,
		"auth_mode": "oauth2",
	}
	actual, report := redactAttributes(t, newTestRedactor(t, nil), Subject{}, attributes)
	assert.Equal(t, attributes, actual)
	assert.Equal(t, Report{}, report)
}

func TestEveryPartOfASpanIsRedactedAndMarked(t *testing.T) {
	span := ptrace.NewSpan()
	span.SetName("GET /" + email)
	span.Status().SetMessage("password=hunter2")
	span.TraceState().FromRaw("who=" + email)
	span.Attributes().PutEmptySlice(attr.Redacted).AppendEmpty().SetStr("jwt")
	event := span.Events().AppendEmpty()
	event.SetName(email)
	event.Attributes().PutStr("content", email)
	span.Links().AppendEmpty().Attributes().PutStr("why", email)

	batch := newTestRedactor(t, nil).BeginBatch()
	batch.RedactSpan(span, modelCall)
	assert.Equal(t, map[string]int64{"email": 5, "password": 1}, batch.EndBatch().Findings)
	assert.Equal(t, rawMap{
		attr.Redacted: []any{"email", "jwt", "password"},
		attr.RedactedFields: []any{
			"content (email)", "event_name (email)", "name (email)", "status.message#password (password)",
			"trace_state (email)", "why (email)",
		},
	}, span.Attributes().AsRaw())
	assert.Equal(t, []string{"GET /" + redactedEmail, "password=[REDACTED:password]", redactedEmail},
		[]string{span.Name(), span.Status().Message(), event.Name()})
}

func TestLogsMetricsResourcesAndScopes(t *testing.T) {
	batch := newTestRedactor(t, nil).BeginBatch()
	var maps []pcommon.Map
	injectEmail := func(attributes pcommon.Map) {
		attributes.PutStr("to", email)
		maps = append(maps, attributes)
	}
	resource, scope, record := pcommon.NewResource(), pcommon.NewInstrumentationScope(), plog.NewLogRecord()
	injectEmail(resource.Attributes())
	injectEmail(scope.Attributes())
	injectEmail(record.Body().SetEmptyMap())
	batch.RedactResource(resource)
	batch.RedactScope(scope)
	batch.RedactLogRecord(record, toolCall)
	for _, point := range []func(pmetric.Metric) dataPoint{
		func(m pmetric.Metric) dataPoint { return m.SetEmptyGauge().DataPoints().AppendEmpty() },
		func(m pmetric.Metric) dataPoint { return m.SetEmptySum().DataPoints().AppendEmpty() },
		func(m pmetric.Metric) dataPoint { return m.SetEmptyHistogram().DataPoints().AppendEmpty() },
		func(m pmetric.Metric) dataPoint { return m.SetEmptyExponentialHistogram().DataPoints().AppendEmpty() },
	} {
		metric := pmetric.NewMetric()
		added := point(metric)
		injectEmail(added.Attributes())
		injectEmail(added.Exemplars().AppendEmpty().FilteredAttributes())
		batch.RedactMetric(metric)
	}
	summary := pmetric.NewMetric()
	injectEmail(summary.Metadata())
	injectEmail(summary.SetEmptySummary().DataPoints().AppendEmpty().Attributes())
	batch.RedactMetric(summary)

	assert.Equal(t, map[string]int64{"email": int64(len(maps))}, batch.EndBatch().Findings)
	for _, attributes := range maps {
		assert.Equal(t, rawMap{"to": redactedEmail}, attributes.AsRaw())
	}
	assert.Equal(t, rawMap{attr.Redacted: []any{"email"}, attr.RedactedFields: []any{"body#to (email)"}},
		record.Attributes().AsRaw())
}

func TestNestingPastTheLimitIsReplacedWhole(t *testing.T) {
	deep := rawMap{"to": email}
	for range 150 {
		deep = rawMap{"in": deep}
	}
	actual, report := redactAttributes(t, newTestRedactor(t, nil), Subject{}, deep)
	assert.Equal(t, Report{Replaced: 1}, report)
	assert.Contains(t, formatJSON(t, actual), "[REDACTED:unscannable]")
}

func formatJSON(t *testing.T, value rawMap) string {
	t.Helper()
	text, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	require.NoError(t, err)
	return string(text)
}

func TestTruncationByCaptureMode(t *testing.T) {
	long := strings.Repeat("x", 3000)
	truncateTo := func(limit int) string { return long[:limit-33] + "... <truncated, 3000 bytes total>" }
	for _, c := range []struct {
		configure func(*Config)
		subject   Subject
		expected  string
	}{
		{nil, toolCall, truncateTo(2048)},
		{nil, modelCall, long},
		{func(c *Config) { c.MaxPromptStringBytes = 500 }, modelCall, truncateTo(500)},
		{func(c *Config) { c.Capture = CaptureFull }, toolCall, long},
	} {
		actual, report := redactAttributes(t, newTestRedactor(t, c.configure), c.subject,
			rawMap{"content": long, "result": rawMap{"a": long, "b": long}, "other": long})
		assert.Equal(t, rawMap{"content": c.expected, "result": rawMap{"a": c.expected, "b": c.expected},
			"other": long}, actual)
		assert.Equal(t, int64(2*strings.Count(c.expected, "truncated")), report.Truncated)
	}
}

func TestTruncationExposesNoPartOfSecret(t *testing.T) {
	redactor := newTestRedactor(t, nil)
	for _, secret := range []string{"4539-5787-6362-1486", "anamaria.souza@example.com", "password=" + opaqueToken,
		"postgres://a:" + opaqueToken + "@db/x"} {
		for padding := 1970; padding < 2030; padding++ {
			text := strings.Repeat("x", padding) + "(" + secret + ")" + strings.Repeat("y", 3000)
			actual, _ := redactAttributes(t, redactor, toolCall, rawMap{"content": text})
			assert.NotRegexp(t, "453|ana|kQ7", actual["content"])
			assert.LessOrEqual(t, len(actual["content"].(string)), 2048)
		}
	}
}

func TestHeadersOnly(t *testing.T) {
	redactor := newTestRedactor(t, func(c *Config) { c.Capture = CaptureHeadersOnly })
	for _, c := range []struct{ input, expected rawMap }{
		{
			rawMap{"content": "hello", "result": int64(42), "model": "gpt-5"},
			rawMap{"content": "<omitted: 5 bytes>", "result": "<omitted: 2 bytes>", "model": "gpt-5"},
		},
		{rawMap{"content": `{"status":200}`}, rawMap{"content": "<omitted: 14 bytes>"}},
		{rawMap{"content": "hello <omitted: 5 bytes>"}, rawMap{"content": "<omitted: 24 bytes>"}},
		{
			rawMap{"result": `{"headers":["name","salary"],"status":"Ana was let go on Monday"}`},
			rawMap{"result": "<omitted: 65 bytes>"},
		},
		{
			rawMap{"result": `{"status":200,"text":"hello","headers":{"from":"` + email + `"}}`},
			rawMap{"result": `{"status":200,"headers":{"from":"` + redactedEmail + `"},"body":"<omitted: 66 bytes>"}`},
		},
		{
			rawMap{"result": rawMap{"status": "ok", "body": "hello", "headers": rawMap{"from": email}}},
			rawMap{"result": rawMap{"status": "ok", "body": "<omitted: 69 bytes>",
				"headers": rawMap{"from": redactedEmail}}},
		},
	} {
		actual, _ := redactAttributes(t, redactor, toolCall, c.input)
		assert.Equal(t, c.expected, actual)
	}
}

func TestCopiesOfAValueAreEachCounted(t *testing.T) {
	text := email + strings.Repeat(" more", 1000)
	actual, report := redactAttributes(t, newTestRedactor(t, nil), toolCall, rawMap{"content": text, "result": text})
	assert.Equal(t, actual["content"], actual["result"])
	assert.Equal(t, Report{Findings: map[string]int64{"email": 2}, Truncated: 2}, report)
}

func TestRedactText(t *testing.T) {
	assert.Equal(t, "no price for "+redactedEmail, newTestRedactor(t, nil).RedactText("no price for "+email))
}

func TestManualListsEveryRule(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/redaction.md")
	require.NoError(t, err)
	quoted := slices.DeleteFunc(strings.Split(string(manual), "`"),
		func(text string) bool { return !marker.IsValidRuleName(text) })
	for _, rule := range rules.ListNames() {
		assert.Contains(t, quoted, rule, "docs/redaction.md does not list this rule")
	}
}

func FuzzContent(f *testing.F) {
	for _, example := range rulestest.LoadExamples(2) {
		f.Add(example.Input, uint8(len(example.Input)))
	}
	f.Add(`{!AuthoriZAtion1:b"A0000100100010`, uint8(53))
	f.Add(`{"dob":19"15","c`, uint8(0))
	f.Add("ghp_"+strings.Repeat("a7Kq2Z", 6)+" and a long remark on A7PWOjjk4Y9", uint8(0))
	redactor := newTestRedactor(f, func(c *Config) { c.MaxStringBytes, c.MaxPayloadBytes = 160, 320 })
	f.Fuzz(func(t *testing.T, text string, padding uint8) {
		padded := strings.Repeat(". ", int(padding)/3) + text
		for _, content := range []string{text, padded, formatJSON(t, rawMap{"a": padded, "b": []any{text, text}})} {
			attributes, _ := redactAttributes(t, redactor, toolCall, rawMap{"content": content})
			actual := attributes["content"].(string)
			require.LessOrEqual(t, len(actual), 320)
			require.True(t, actual != unscannablePlaceholder || actual == content, "a rule panicked on %q", content)
			require.True(t, utf8.ValidString(actual) || !utf8.ValidString(content), actual)
			require.True(t, isValidJSON(actual) || !strings.HasPrefix(content, "{") ||
				!strings.HasSuffix(content, "}") || !isValidJSON(content), actual)
		}
	})
}

func isValidJSON(text string) bool {
	return jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}
