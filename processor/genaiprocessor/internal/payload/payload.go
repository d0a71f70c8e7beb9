// Package payload removes the wrappers that SDKs put around a tool's arguments and result.
package payload

import (
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// maxWrapperDepth bounds the work on malformed input. Real payloads have at most three wrappers.
const maxWrapperDepth = 6

// UnwrapArguments returns the tool's arguments in v. An object whose only member is in wrappers is also unwrapped.
func UnwrapArguments(v rawjson.Value, wrappers []string) rawjson.Value {
	for range maxWrapperDepth {
		v = v.DecodeEmbedded()
		inner := unwrapArgumentsOnce(v, wrappers)
		if !inner.Exists() {
			break
		}
		v = inner
	}
	return v
}

func unwrapArgumentsOnce(v rawjson.Value, wrappers []string) rawjson.Value {
	var args, kwargs, arguments, inputs, declaredWrapper, kind, toolName, inputText rawjson.Value
	memberCount := 0
	for name, value := range v.Members() {
		memberCount++
		switch name {
		case "args":
			args = value
		case "kwargs":
			kwargs = value
		case "arguments":
			arguments = value
		case "inputs":
			inputs = value
		case "input_str":
			inputText = value
		case "type":
			kind = value
		case "tool_name":
			toolName = value
		}
		if memberCount == 1 && slices.Contains(wrappers, name) {
			declaredWrapper = value
		}
	}
	switch {
	case memberCount == 2 && args.IsArray() && kwargs.IsObject(): // A Python decorator's *args and **kwargs.
		if args.Get("0") == "" {
			return kwargs
		}
		if kwargs.Get("*") == "" {
			return args.GetSingleElement()
		}
	case memberCount == 2 && toolName.Exists():
		return arguments
	case kind == `"tool_call"`: // LangChain's ToolCall.
		return args
	case inputText.Exists() && kwargs.Exists(): // LangChain's callback arguments.
		return rawjson.FindFirstPresent(inputs, inputText)
	case memberCount == 1:
		if inner := rawjson.FindFirstPresent(declaredWrapper.GetSingleElement(),
			declaredWrapper).DecodeEmbedded(); inner.IsObject() {
			return inner
		}
	}
	return ""
}

// UnwrapResult returns the tool's result in v, and whether it or any wrapper reports a failure. An object whose only
// member is in wrappers is also unwrapped.
func UnwrapResult(v rawjson.Value, wrappers []string) (unwrapped rawjson.Value, failed bool) {
	for range maxWrapperDepth {
		v = v.DecodeEmbedded()
		inner, isFailed := unwrapResultOnce(v, wrappers)
		failed = failed || isFailed
		if inner == "" {
			break
		}
		v = inner
	}
	return v, failed
}

// envelope holds the object members that identify a result wrapper.
type envelope struct {
	kind, status, content, structured, text, json, value, kwargs, rawOutput, declaredWrapper rawjson.Value

	isFailed, hasErrorFlag, hasCallID, isSerialized, isRPC bool
	// payloadMemberCount counts the members that are not wrapper metadata.
	payloadMemberCount int
}

func parseEnvelope(v rawjson.Value, wrappers []string) (e envelope) {
	for name, value := range v.Members() {
		switch name {
		case "isError", "is_error":
			e.hasErrorFlag, e.isFailed = true, e.isFailed || value == "true"
			continue
		case "kwargs":
			e.kwargs = value
			continue
		case "structuredContent", "structured_content":
			e.structured = value
			continue
		case "annotations", "_meta", "meta":
			continue
		case "ok", "success":
			e.isFailed = e.isFailed || value == "false"
		case "tool_call_id", "tool_use_id", "toolUseId":
			e.hasCallID = true
		case "jsonrpc":
			e.isRPC = true
		case "lc":
			e.isSerialized = true
		case "type":
			e.kind = value
		case "status":
			e.status = value
		case "content":
			e.content = value
		case "text":
			e.text = value
		case "raw_output":
			e.rawOutput = value
		case "json":
			e.json = value
		case "value":
			e.value = value
		case "data":
			if e.kind == `"tool"` {
				e.isSerialized, e.kwargs = true, value
			}
		}
		if e.payloadMemberCount++; slices.Contains(wrappers, name) {
			e.declaredWrapper = value
		}
	}
	return e
}

func unwrapResultOnce(v rawjson.Value, wrappers []string) (inner rawjson.Value, failed bool) {
	if v.IsArray() {
		return unwrapContentBlock(v.GetSingleElement()), false
	}
	e := parseEnvelope(v, wrappers)
	switch {
	case e.isRPC:
		failure := v.Get("error")
		return rawjson.FindFirstPresent(failure, v.Get("result")), failure.Exists()
	case e.isSerialized: // A LangChain message.
		return e.kwargs, e.isFailed
	case e.hasErrorFlag && e.rawOutput.Exists(): // LlamaIndex's ToolOutput.
		return e.rawOutput, e.isFailed
	case e.hasCallID && e.content.Exists():
		return e.content, e.isFailed || e.status == `"error"`
	case e.payloadMemberCount == 1 && e.content == "[]" && e.structured.Exists():
		return e.structured, e.isFailed
	case e.payloadMemberCount == 1 && e.content.IsArray() &&
		(e.hasErrorFlag || e.content.GetPath("0", "type").Exists()): // MCP's CallToolResult.
		return e.content, e.isFailed
	case e.payloadMemberCount == 1 && e.declaredWrapper != "":
		return e.declaredWrapper, e.isFailed
	case e.payloadMemberCount == 2 && e.kind == `"text"`:
		return rawjson.FindFirstPresent(e.text, e.value), e.isFailed
	case e.payloadMemberCount == 2 && (e.kind == `"json"` || e.kind == `"content"`):
		return e.value, e.isFailed
	case e.payloadMemberCount == 2 && (e.kind == `"error-text"` || e.kind == `"error-json"`):
		return e.value, true
	}
	return "", e.isFailed
}

// unwrapContentBlock returns the payload of a text or JSON content block.
func unwrapContentBlock(block rawjson.Value) rawjson.Value {
	e := parseEnvelope(block, nil)
	if e.payloadMemberCount == 1 || e.kind == `"text"` || e.kind == `"input_text"` || e.kind == `"json"` {
		return rawjson.FindFirstPresent(e.text, e.json)
	}
	return ""
}
