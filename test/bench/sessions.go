package main

import (
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
)

// buildSessionsRequests returns the steps of coding sessions that read this project's source files, one step a request.
// Each model call repeats the history. One session uses the conventions' messages, and the other OpenInference's.
func buildSessionsRequests() (requests []*request) {
	const stepCount = 30
	paths := must(filepath.Glob(repo.ResolvePath("cmd", "genai-runs", "internal", "*", "*.go")))
	for session, usesConventions := range []bool{true, false} {
		texts := []string{"Fix the failing test. The staging password is plum-Harbor-" + recordNumber + "."}
		for step := range stepCount {
			path := paths[(session*stepCount+step)%len(paths)]
			reply := fmt.Sprintf("For issue %s I will read %s next.", recordNumber, filepath.Base(path))
			result := "// " + recordNumber + "\n" + string(must(os.ReadFile(path)))
			b := newSpanBuilder(uint64(session*stepCount + step))
			b.addSpan("chat gpt-5", formatModelCall(texts, usesConventions),
				map[string]int{attr.InputTokens: 1000 * len(texts), attr.OutputTokens: 100})
			b.addSpan("execute_tool read", map[string]string{
				attr.Operation: attr.OperationExecuteTool, attr.ToolName: "read", attr.ToolResult: result,
				attr.ToolArguments: fmt.Sprintf(`{"path":%q}`, filepath.Base(path)),
			}, nil)
			for _, span := range b.spans.All() {
				span.SetTraceID(pcommon.TraceID{byte(session + 1)})
			}
			requests, texts = append(requests, encodeTraces(b.traces)), append(texts, reply, result)
		}
	}
	return requests
}

func formatModelCall(texts []string, usesConventions bool) map[string]string {
	attributes := map[string]string{
		attr.Operation: attr.OperationChat, attr.Provider: "openai", attr.RequestModel: "gpt-5",
	}
	format, key, wrapper := `{"role":%q,"parts":[{"type":"text","content":%s}]}`, attr.InputMessages, "[%s]"
	if !usesConventions {
		attributes = map[string]string{
			"openinference.span.kind": "LLM", "llm.system": "openai", "llm.model_name": "gpt-5",
		}
		format, key, wrapper = `{"role":%q,"content":%s}`, "input.value", `{"messages":[%s]}`
	}
	messages := make([]string, len(texts))
	for i, text := range texts {
		role := []string{"user", "assistant"}[i%2]
		if messages[i] = fmt.Sprintf(format, role, must(json.Marshal(text))); !usesConventions {
			prefix := fmt.Sprintf("llm.input_messages.%d.message.", i)
			attributes[prefix+"role"], attributes[prefix+"content"] = role, text
		}
	}
	attributes[key] = fmt.Sprintf(wrapper, strings.Join(messages, ","))
	return attributes
}
