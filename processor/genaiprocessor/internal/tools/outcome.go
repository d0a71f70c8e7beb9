package tools

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/valuetext"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/payload"
)

// maxCauseBytes is the length of the error message prefix that is searched. The rest is usually a stack trace.
const maxCauseBytes = 300

var (
	// failurePrefixes start the results that SDKs substitute when a tool raises an exception.
	failurePrefixes = []string{"Error calling tool", "Error executing tool", "An error occurred while running the tool"}
	// failureSuffixes end the Python repr of a failed MCP result.
	failureSuffixes = []string{" isError=True", " isError=True)", " is_error=True", " is_error=True)"}
	timeoutPhrases  = []string{
		"timed out", "deadline exceeded", "deadline_exceeded", "etimedout", "timeouterror", "timeoutexception",
		"timeout:",
		"timeout after", "timeout of ", "timeout exceeded", "timeout expired", "timeout while", "timeout waiting",
		"i/o timeout",
		"read timeout", "request timeout", "connection timeout", "gateway timeout", "gateway time-out",
	}
)

// result is a tool's unwrapped result.
type result struct {
	// object is set if the result is a JSON object, and text otherwise.
	object rawjson.Value
	text   string
	failed bool
}

// classifyOutcome writes the call's outcome, and its result size before truncation.
func classifyOutcome(it *item.Item) {
	var res result
	if it.Tool.HasResult {
		whole := readText(it.Tool.Result)
		res = parseResult(whole)
		if it.Tool.ResultBytes == 0 {
			it.Tool.ResultBytes = getOriginalSize(whole)
		}
	}
	page := parseResponse(&res)
	var arguments rawjson.Value
	if it.Tool.HasArguments {
		arguments = rawjson.ParseEmbedded(readText(it.Tool.Arguments))
	}
	if it.Tool.HasResult {
		it.Attributes.PutInt(attr.ToolResultBytes, it.Tool.ResultBytes)
	}

	it.Tool.Outcome = attr.OutcomeOK
	exception, hasException := it.FindException()
	if it.Interruption != "" {
		it.Tool.Outcome = it.Interruption
	} else if it.IsFailed || hasException || res.failed || page.failed {
		it.MarkFailed()
		causes := []string{it.ErrorMessage, res.text, page.errorText}
		if hasException {
			if message, found := exception.Get(attr.ExceptionMessage); found {
				causes = append(causes, message.Str())
			}
		}
		if it.Tool.Outcome = classifyFailure(it, causes...); page.timedOut {
			it.Tool.Outcome = attr.OutcomeTimeout
		}
	} else if reason := findSuspectReason(it, &res, &page, arguments); reason != "" {
		it.Tool.Outcome = attr.OutcomeSuspect
		it.Attributes.PutStr(attr.ToolSuspect, reason)
	}
	it.Attributes.PutStr(attr.ToolOutcome, it.Tool.Outcome)
}

// classifyFailure returns the outcome of a call that did not succeed.
func classifyFailure(it *item.Item, causes ...string) string {
	if it.Interruption != "" {
		return it.Interruption
	}
	if isTimeoutType(it.ErrorType) || slices.ContainsFunc(causes, isTimeoutMessage) {
		return attr.OutcomeTimeout
	}
	return attr.OutcomeError
}

func readText(value pcommon.Value) string {
	if value.Type() == pcommon.ValueTypeBytes {
		return string(value.Bytes().AsRaw())
	}
	return valuetext.Format(value)
}

func parseResult(whole string) (res result) {
	res.text = whole
	v := rawjson.ParseEmbedded(whole)
	if quoted := rawjson.Value(whole); quoted.IsString() { // Some SDKs JSON-encode a text result.
		v = quoted
	}
	if v != "" {
		v, res.failed = payload.UnwrapResult(v, nil)
		if res.text = ""; v.IsObject() {
			res.object = v
		} else if v.IsString() {
			res.text = v.Text()
		}
	}
	res.failed = res.failed ||
		slices.ContainsFunc(failurePrefixes, func(opening string) bool {
			return strings.HasPrefix(res.text, opening)
		}) ||
		slices.ContainsFunc(failureSuffixes, func(ending string) bool { return strings.HasSuffix(res.text, ending) })
	return res
}

// getOriginalSize returns the size in the truncation marker of text, or else its length.
func getOriginalSize(text string) int64 {
	_, size := marker.CutTruncated(text)
	return int64(max(size, len(text)))
}

func isTimeoutType(errorType string) bool {
	const mcpRequestTimeout = "-32001"
	return errorType == mcpRequestTimeout || strings.Contains(strings.ToLower(errorType), "timeout") ||
		isTimeoutMessage(errorType)
}

// isTimeoutMessage matches phrases, because the word alone also occurs in "timeout must be a number".
func isTimeoutMessage(message string) bool {
	head := strings.ToLower(message[:min(len(message), maxCauseBytes)])
	if !strings.Contains(head, "time") && !strings.Contains(head, "deadline") {
		return false
	}
	return head == "timeout" || strings.HasSuffix(head, ": timeout") ||
		bytescan.ContainsOneOf(head, timeoutPhrases...)
}
