package message

import "github.com/otelcol-genai/otelcol-genai/internal/rawjson"

// fields holds the known members of a request, message or content block. Each struct field covers the equivalent member
// names of all formats.
type fields struct {
	// index speeds up readObject. It may be nil.
	index *rawjson.Index
	raw   rawjson.Value

	kind, role, id, name, finishReason            rawjson.Value
	messages, contents, prompt, choices, message  rawjson.Value
	content, parts, text, refusal, reasoning      rawjson.Value
	input, output, arguments, callID, toolName    rawjson.Value
	toolCalls, functionCall, toolCall, toolResult rawjson.Value
	kwargs, data, nested                          rawjson.Value
	media, mediaType, location, fileID            rawjson.Value

	// modality is derived from a member name, such as image_url.
	modality                string
	isSerialized, isThought bool
	isCachePoint            bool
}

func (f *fields) readObject(object rawjson.Value) {
	*f = fields{index: f.index, raw: object}
	for name, value := range f.index.Members(object) {
		if value == "null" {
			continue
		}
		switch name {
		case "type", "block_type":
			f.kind = value
		case "role":
			f.role = value
		case "id", "ref":
			f.id = value
		case "name":
			f.name = value
		case "finish_reason", "finishReason", "stop_reason", "stopReason":
			f.finishReason = value
		case "messages":
			f.messages = value
		case "contents":
			f.contents = value
		case "prompt":
			f.prompt = value
		case "choices", "candidates", "generations", "replies":
			f.choices = value
		case "message", "delta":
			f.message = value
		case "content":
			f.content = value
		case "parts", "blocks":
			f.parts = value
		case "text":
			f.text = value
		case "refusal":
			f.refusal = value
		case "thinking", "reasoning", "reasoning_content", "reasoningContent", "reasoning_text", "summary":
			f.reasoning = value
		case "input":
			f.input = value
		case "output", "outputs", "response", "result":
			f.output = value
		case "arguments", "args", "tool_kwargs":
			f.arguments = value
		case "tool_call_id", "tool_use_id", "toolUseId", "toolCallId", "call_id":
			f.callID = value
		case "toolName", "tool_name":
			f.toolName = value
		case "tool_calls", "toolCalls":
			f.toolCalls = value
		case "function_call", "functionCall", "function":
			f.functionCall = value
		case "tool_call", "toolUse", "toolRequest":
			f.toolCall = value
		case "toolResult", "toolResponse", "functionResponse", "function_response", "tool_call_result":
			f.toolResult = value
		case "kwargs":
			f.kwargs = value
		case "origin": // The call that a Haystack tool result answers.
			f.callID = rawjson.FindFirstPresent(f.callID, value.Get("id"))
		case "additional_kwargs":
			f.callID = rawjson.FindFirstPresent(f.callID, value.Get("tool_call_id"))
		case "lc":
			f.isSerialized = true
		case "message_content":
			f.nested = value
		case "thought":
			f.isThought = value == "true"
		case "cachePoint":
			f.isCachePoint = true
		default:
			f.readMedia(name, value)
		}
	}
}

func (f *fields) readMedia(name string, value rawjson.Value) {
	switch name {
	case "image", "image_url":
		f.media, f.modality = value, "image"
	case "input_audio", "audio":
		f.media, f.modality = value, "audio"
	case "video":
		f.media, f.modality = value, "video"
	case "source", "file", "document", "media", "inlineData", "inline_data", "fileData", "s3Location":
		f.media = value
	case "file_data":
		if value.IsObject() { // A file reference in Gemini; inline data in OpenAI.
			f.media = value
		} else {
			f.data = value
		}
	case "data", "bytes", "base64":
		f.data = value
	case "url", "uri", "file_url", "fileUri", "file_uri":
		f.location = value
	case "file_id", "fileId":
		f.fileID = value
	case "media_type", "mediaType", "mime_type", "mimeType", "contentType", "format":
		f.mediaType = value
	}
}
