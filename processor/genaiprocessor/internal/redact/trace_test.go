package redact

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

// redactInTrace redacts one batch, with a span of the given trace for each text.
func redactInTrace(redactor *Redactor, trace byte, texts ...string) (outputs []string, report Report) {
	spans, batch := ptrace.NewSpanSlice(), redactor.BeginBatch()
	for _, text := range texts {
		span := spans.AppendEmpty()
		span.SetTraceID(pcommon.TraceID{trace})
		span.Attributes().PutStr("content", text)
		batch.RedactSpan(span, modelCall)
	}
	report = batch.EndBatch()
	for _, span := range spans.All() {
		outputs = append(outputs, span.Attributes().AsRaw()["content"].(string))
	}
	return outputs, report
}

func TestLabeledValuesPropagateWithinTrace(t *testing.T) {
	const record = `{"first_name":"José","last_name":"Brown","middle_name":"Mark","password":"plum\"Harbor&71",
		"pin":"4821","db_password":"postgres","phone":"0207946032","address":{"line1":"41 Alder Gardens"},"氏名":"山田太郎"}`
	const name, password = "[REDACTED:person_name]", "[REDACTED:password]"
	redactor := newTestRedactor(t, nil)
	redactInTrace(redactor, 1, record)
	for input, expected := range map[string]string{
		"José Brown and Mark Brown":                 name + " " + name + " and " + name + " " + name,
		"Mark the Brown shoes, josé_7, Joséphine":   "Mark the Brown shoes, josé_7, Joséphine",
		`["Jos\u00e9","\u5c71\u7530\u592a\u90ce様"]`: `["` + name + `","` + name + `様"]`,
		`login deploy/plum"Harbor&71 refused`:       "login deploy/" + password + " refused",
		`{"a":"x\nplum\"Harbor\u002671"}`:           `{"a":"x\n` + password + `"}`,
		"/maps?q=41%20Alder%20Gardens":              "/maps?q=[REDACTED:street_address]",
		`{"n":[0207946032]}`:                        `{"n":["[REDACTED:phone]"]}`,
		"postgres has 4821 rows":                    "postgres has 4821 rows",
	} {
		outputs, _ := redactInTrace(redactor, 1, input)
		assert.Equal(t, expected, outputs[0])
		outputs, _ = redactInTrace(redactor, 2, input)
		assert.Equal(t, input, outputs[0], "another trace")
	}
}

func TestPropagationIgnoresOrderWithinBatch(t *testing.T) {
	outputs, _ := redactInTrace(newTestRedactor(t, nil), 1, "refused plum-Harbor-71", "password=plum-Harbor-71")
	assert.Equal(t, "refused [REDACTED:password]", outputs[0])
}

func TestPropagationPrecedesTruncation(t *testing.T) {
	result := "refused plum-Harbor-71\n" + strings.Repeat("x ", 3000) + "\npassword=plum-Harbor-71"
	actual, _ := redactAttributes(t, newTestRedactor(t, nil), toolCall, rawMap{"result": result})
	assert.NotContains(t, actual["result"], "Harbor")
}

func TestLogRecordsPropagateWithinConversation(t *testing.T) {
	redactor := newTestRedactor(t, nil)
	redactBody := func(conversation, body string) string {
		record, batch := plog.NewLogRecord(), redactor.BeginBatch()
		record.Attributes().PutStr(attr.ConversationID, conversation)
		record.Body().SetStr(body)
		batch.RedactLogRecord(record, modelCall)
		batch.EndBatch()
		return record.Body().Str()
	}
	redactBody("a", "password=plum-Harbor-71")
	assert.Equal(t, "refused [REDACTED:password]", redactBody("a", "refused plum-Harbor-71"))
	assert.Equal(t, "refused plum-Harbor-71", redactBody("b", "refused plum-Harbor-71"))
}

func TestPropagationLimitIsCounted(t *testing.T) {
	var text strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&text, "password=Harbor%06d!\n", i)
	}
	outputs, report := redactInTrace(newTestRedactor(t, nil), 1, text.String())
	assert.NotContains(t, outputs[0], "Harbor")
	assert.Positive(t, report.EvictedValues)
	assert.Less(t, report.EvictedValues, int64(17000))
}

type mapStorage struct {
	storage.Client
	values map[string][]byte
}

func (m mapStorage) Get(_ context.Context, key string) ([]byte, error) { return m.values[key], nil }

func (m mapStorage) Set(_ context.Context, key string, value []byte) error {
	m.values[key] = value
	return nil
}

func TestConversationIDsStayDistinctAndStable(t *testing.T) {
	redactID := func(client storage.Client, id string) any {
		redactor := newTestRedactor(t, nil)
		require.NoError(t, redactor.RestoreHashKey(t.Context(), client))
		actual, _ := redactAttributes(t, redactor, Subject{},
			rawMap{attr.ConversationID: id, "session.id": id, "note": id})
		assert.Equal(t, actual[attr.ConversationID], actual["session.id"])
		assert.Equal(t, "whatsapp:[REDACTED:phone]", actual["note"])
		return actual[attr.ConversationID]
	}
	const id = "whatsapp:+14155550132"
	client := mapStorage{values: map[string][]byte{}}
	first := redactID(client, id)
	assert.Equal(t, first, redactID(client, id), "after a restart")
	assert.NotEqual(t, first, redactID(client, "whatsapp:+14155550199"))
	assert.NotEqual(t, first, redactID(storage.NewNopClient(), id), "without storage")

	// printf +14155550132 | openssl dgst -sha256 -hmac "$(cat testdata/hash_key_v1)"
	stored := mapStorage{values: map[string][]byte{"redact/hash_key/v1": readFile(t, "testdata/hash_key_v1")}}
	assert.Equal(t, "whatsapp:[REDACTED:phone:58e7aa79fad1]", redactID(stored, id))
}

func TestPostalBlock(t *testing.T) {
	actual, _ := redactAttributes(t, newTestRedactor(t, nil), toolCall,
		rawMap{"content": "Ship to:\nPerpetua Nakamura\n4410 W Fir\nTacoma"})
	assert.Equal(t, "Ship to:\n[REDACTED:person_name]\n[REDACTED:street_address]\nTacoma", actual["content"])
}

func TestLDAPEntry(t *testing.T) {
	const name = "[REDACTED:person_name]"
	actual, _ := redactAttributes(t, newTestRedactor(t, nil), toolCall,
		rawMap{"content": "dn: cn=Ngozi Adeyemi,dc=example\ncn: Ngozi Adeyemi\nsn: Adeyemi\n\nmodel: X\nsn: Qx"})
	assert.Equal(t, "dn: cn="+name+" "+name+",dc=example\ncn: "+name+"\nsn: "+name+"\n\nmodel: X\nsn: Qx",
		actual["content"])
}
