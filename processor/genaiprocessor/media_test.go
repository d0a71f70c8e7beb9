package genaiprocessor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
)

func TestMessagesOmitLargeMedia(t *testing.T) {
	const size = 90_000
	encoded, byteList := strings.Repeat("iVBORw0K", size/6), "["+strings.Repeat("7,", size-1)+"7]"
	for block, expected := range map[string]string{
		`{"type":"image_url","image_url":{"url":"data:image/png;base64,DATA"}}`: `"mime_type":"image/png"`,
		`{"type":"image","source":{"type":"base64","data":"DATA"}}`:             `"modality":"image"`,
		`{"type":"tool_result","content":[{"type":"image","data":"DATA"}]}`:     `"type":"tool_call_response"`,
		`{"type":"file","data":{"type":"Buffer","data":BYTES}}`:                 `"type":"file"`,
	} {
		block = strings.NewReplacer("DATA", encoded, "BYTES", byteList).Replace(block)
		prompt, r := `[{"role":"user","content":[`+block+`]}]`, newRequest()
		r.addFixture(t, &fixture{Attributes: values{"openinference.span.kind": "LLM", "input.value": prompt}}, 0)
		actual := r.processCopy(t, startProcessor(t, nil)).listFields()[0]
		assert.Contains(t, actual[attr.InputMessages], expected)
		assert.Contains(t, actual[attr.InputMessages], `"<omitted: 90000 bytes>"`)
		assert.Less(t, len(fmt.Sprint(actual[attr.InputMessages])), 300)
		assert.Len(t, actual["input.value"], len(prompt))
	}
}
