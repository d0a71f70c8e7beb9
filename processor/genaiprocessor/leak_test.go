package genaiprocessor

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// secretFormats hold a secret, %s, that is detectable only by its surrounding case and punctuation.
var secretFormats = []string{
	"sse: https://mcp.example.com/sse?api_key=%s",
	"postgres://admin:%s@db.example.com/orders",
	"mcp__crm password=%s__a/b.tool",
	"Authorization: Bearer %s",
	"ghp_%s",
	"https://ghp_%s.example.com/",
	"password: 'x,%s'",
}

var (
	stringMemberPattern = regexp.MustCompile(`"(\w+)": ?"((?:[^"\\]|\\.)*)"`)
	indexPattern        = regexp.MustCompile(`\d+`)
)

func generateSecret(random *rand.Rand) string {
	const alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz0123456789"
	secret := []byte("Zq7" + strings.Repeat(" ", 33))
	for i := len("Zq7"); i < len(secret); i++ {
		secret[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(secret)
}

// TestRewritingExposesNoSecret puts a secret in each string attribute of each test input, and in each string member
// of its JSON attributes. No stage may copy it in a form that redaction no longer detects.
func TestRewritingExposesNoSecret(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 2)), startProcessor(t, nil)
	inputs, visited := loadTestInputs(t), map[string]bool{}
	isFirstVisit := func(parts ...any) bool {
		key := indexPattern.ReplaceAllString(fmt.Sprint(parts...), "")
		defer func() { visited[key] = true }()
		return !visited[key]
	}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		for _, single := range splitPerItem(inputs[name]) {
			original := single.listItems()[0]
			if !original.IsLog {
				original.Span.SetTraceID(pcommon.TraceID{}) // No state is shared between the variants.
			}
			baseline := single.processCopy(t, p).listFields()[0]
			assertRedacted := func(key, prefix, format, suffix string) {
				secret, variant := generateSecret(random), single.clone()
				variant.listItems()[0].Attributes.PutStr(key, prefix+fmt.Sprintf(format, secret)+suffix)
				for outputKey, value := range variant.processCopy(t, p).listFields()[0] {
					isLeaked := strings.Contains(strings.ToLower(fmt.Sprint(value)), strings.ToLower(secret))
					assert.False(t, isLeaked, "%s: %q in %s appears in %s", name, format, key, outputKey)
				}
			}
			for key, value := range original.Attributes.All() {
				text := value.Str()
				if text != "" && isFirstVisit(baseline[attr.Dialect], baseline[attr.Operation], key) {
					for _, format := range secretFormats {
						assertRedacted(key, "", format, "")
					}
				}
				if !rawjson.Value(text).IsValid() {
					continue
				}
				for _, m := range stringMemberPattern.FindAllStringSubmatchIndex(text, -1) {
					if isFirstVisit(baseline[attr.Dialect], key, text[m[2]:m[3]]) {
						assertRedacted(key, text[:m[4]], secretFormats[random.IntN(len(secretFormats))], text[m[5]:])
					}
				}
			}
		}
	}
	assert.Greater(t, len(visited), 1000)
}
