package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

func TestSearchFindsTextInEveryField(t *testing.T) {
	directory := writeRunsDirectory(t, append(buildSampleRuns(),
		spantest.NewToolCall(7, "shell").AddAttributes(attributeMap{
			attr.ToolArguments: `{"command":"echo \"Привет\"\nexit","path":"C:\\Temp"}`,
			attr.ToolResult:    strings.Repeat("x ", 50_000) + "offloaded",
		}))...)
	for query, expected := range map[string]string{
		"FLOOD ZONE?":                  `[["prompt","flood zone?"]]`,
		"it is not":                    `[["answer","It is not"]]`,
		"connection refused":           `[["error","connection refused"]]`,
		`"status":302`:                 `[["result","\"status\":302"]]`,
		"\"привет\"\nexit":             `[["args","\"Привет\"\nexit"]]`,
		`c:\temp`:                      `[["args","C:\\Temp"]]`,
		"offloaded":                    `[["result","offloaded"]]`,
		"tool:fetch maps.example 9e37": `[["args","maps.example"],["name","maps.example"]]`,
		"assistant":                    "",
		"tool:other flood":             "",
		"has:tools flood missing":      "",
	} {
		assert.Equal(t, expected, queryJSON(t, directory, "0.matches.#.[field,text]", "search", query), query)
	}
	assert.Contains(t, executeCommand(t.Context(), "", directory, "search", "is:slow").stderr, "expected is:failed")
	assert.Contains(t, executeCommand(t.Context(), "", directory, "search", "chat", "-n", "1").stderr,
		"More than 1 run")
}

func TestSearchAndDiffViews(t *testing.T) {
	newFetch := func(id uint64, arguments, result string) spantest.Item {
		return spantest.NewToolCall(id, "fetch").AddAttributes(attributeMap{
			attr.ToolArguments: arguments, attr.ToolResult: result,
		})
	}
	newChat := func(id uint64, usd float64, system string) spantest.Item {
		return addCost(spantest.NewChatCall(id, "sonnet", 10, int(id)), usd, "tool_use").
			AddAttributes(attributeMap{attr.SystemInstructions: system})
	}
	checkTranscript(t, "diff.txt", writeRunsDirectory(t,
		newChat(1, 1, "Be brief."), newFetch(2, `{"a":1,"b":2}`, "ok"),
		newChat(3, 1, "Be brief.\nUse tools."), newFetch(4, `{"url":"a"}`, "line 1\nline 2"),
		newChat(11, 1, "Be brief.").SetTraceID(2), newFetch(12, `{"b":2,"a":1}`, "ok").SetTraceID(2),
		markFailed(spantest.NewToolCall(13, "login"), "denied").SetTraceID(2),
		newChat(14, 3, "Be brief.\nGuess.").SetTraceID(2), newFetch(15, `{"url":"b"}`, "line 1\nline 3").SetTraceID(2),
	), "diff 9e37 3c6e", "diff 9e37 9e37", "search line", "search denied")
}
