package message

import (
	"cmp"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/payload"
)

type partKind uint8

const (
	// partNone is a block without content, such as empty text.
	partNone partKind = iota
	// partUnknown is a block in an unknown format. Its body is the entire block.
	partUnknown
	partText
	partReasoning
	partToolCall
	partToolResponse
	partBlob
	partURI
	partFile
)

type part struct {
	kind partKind
	// body is the text, the arguments, the response, the data, the URI or the file's id.
	body               rawjson.Value
	id, name           rawjson.Value
	modality, mimeType string
}

func (c *Converter) parsePart(block rawjson.Value) part {
	switch {
	case block.IsObject():
		f := fields{index: &c.index}
		f.readObject(block)
		if f.nested.IsObject() && !f.toolCall.Exists() {
			f.readObject(f.nested)
		}
		return f.toPart()
	case block == `"null"`: // OpenLLMetry's encoding of absent content.
		return part{}
	}
	return newTextPart(partText, block)
}

func newTextPart(kind partKind, text rawjson.Value) part {
	if !text.Exists() || text == `""` {
		return part{}
	}
	if !text.IsString() {
		text = rawjson.Quote(string(text))
	}
	return part{kind: kind, body: text}
}

func (f *fields) toPart() part {
	switch f.kind.Text() {
	case "text", "input_text", "output_text", "summary_text", "textBlock", "refusal":
		return newTextPart(partText, rawjson.FindFirstPresent(f.text, f.content, f.refusal))
	case "thinking", "reasoning", "reasoningBlock", "redacted_thinking":
		return f.toReasoningPart()
	case "tool_use", "toolUse", "tool-call", "tool_call", "function_call", "function", "custom_tool_call",
		"mcp_tool_use":
		return f.toToolCallPart("")
	case "tool_result", "toolResult", "tool-result", "tool_call_response", "function_call_output",
		"custom_tool_call_output", "mcp_tool_result":
		return f.toToolResponsePart()
	case "image", "image_url", "input_image":
		return f.toMediaPart("image")
	case "input_audio", "audio":
		return f.toMediaPart("audio")
	case "document", "file", "input_file", "media":
		return f.toMediaPart("")
	case "", "functionCall", "functionResponse", "function_response":
		return f.toUntypedPart()
	}
	return part{kind: partUnknown, body: f.raw}
}

// toUntypedPart converts the blocks of Gemini, Bedrock and Genkit, whose only member name is their type.
func (f *fields) toUntypedPart() part {
	switch {
	case f.isThought, f.reasoning.Exists() && !f.text.Exists():
		return f.toReasoningPart()
	case f.text.IsString():
		return newTextPart(partText, f.text)
	case f.toolCall.IsObject(), f.functionCall.IsObject(), f.toolName.Exists() && !f.output.Exists(),
		f.name.Exists() && f.arguments.Exists():
		return f.toToolCallPart("")
	case f.toolResult.IsObject():
		inner := fields{index: f.index}
		inner.readObject(f.toolResult)
		return inner.toToolResponsePart()
	case f.media.IsObject():
		return f.toMediaPart("")
	case f.isCachePoint:
		return part{}
	}
	return part{kind: partUnknown, body: f.raw}
}

func (f *fields) toReasoningPart() part {
	if f.reasoning.IsArray() { // OpenAI's summaries.
		var summaries []string
		for summary := range f.reasoning.Elements() {
			summaries = append(summaries, summary.Get("text").Text())
		}
		return newTextPart(partReasoning, rawjson.Quote(strings.Join(summaries, "\n\n")))
	}
	if f.reasoning.IsObject() {
		return newTextPart(partReasoning,
			rawjson.FindFirstPresent(f.reasoning.GetPath("reasoningText", "text"), f.reasoning.Get("text"),
				f.reasoning.Get("reasoning_text")))
	}
	return newTextPart(partReasoning, rawjson.FindFirstPresent(f.reasoning, f.text, f.content))
}

// toToolCallPart converts a tool call, whose ID may be up to two levels above its name.
func (f *fields) toToolCallPart(id rawjson.Value) part {
	inner := *f
	for range 2 {
		id = rawjson.FindFirstPresent(inner.callID, inner.id, id)
		next := rawjson.FindFirstPresent(inner.toolCall, inner.functionCall)
		if !next.IsObject() {
			break
		}
		inner.readObject(next)
	}
	return part{
		kind: partToolCall,
		id:   rawjson.FindFirstPresent(inner.callID, inner.id, id),
		name: rawjson.FindFirstPresent(inner.name, inner.toolName, `""`),
		body: rawjson.FindFirstPresent(inner.arguments, inner.input).DecodeEmbedded(),
	}
}

func (f *fields) toToolResponsePart() part {
	response := rawjson.FindFirstPresent(f.output, f.content)
	// A string is exactly what the model received, so only blocks and typed outputs are unwrapped.
	if response.IsArray() || f.kind == `"tool-result"` {
		response, _ = payload.UnwrapResult(response, nil)
	}
	return part{
		kind: partToolResponse, id: rawjson.FindFirstPresent(f.callID, f.id),
		name: rawjson.FindFirstPresent(f.name, f.toolName), body: response,
	}
}

// toMediaPart converts an image or a file, whose data may be nested up to three levels deep.
func (f *fields) toMediaPart(modality string) part {
	inner, p := *f, part{}
	for range 4 {
		modality = cmp.Or(modality, inner.modality)
		p.mimeType = cmp.Or(inner.mediaType.Text(), p.mimeType)
		if !inner.media.IsObject() {
			break
		}
		inner.readObject(inner.media)
	}
	p.body = rawjson.FindFirstPresent(inner.data, inner.location, inner.media)
	header, data, hasHeader := strings.Cut(string(p.body), ";base64,")
	switch {
	case inner.fileID.Exists():
		p.kind, p.body = partFile, inner.fileID
	case !p.body.IsString():
		return part{kind: partUnknown, body: f.raw}
	case hasHeader && strings.HasPrefix(header, `"data:`):
		p.kind, p.body, p.mimeType = partBlob, rawjson.Value(`"`+data), header[len(`"data:`):]
	case inner.location.Exists(), strings.HasPrefix(string(p.body), `"http`):
		p.kind = partURI
	default:
		p.kind = partBlob
	}
	family, _, hasSubtype := strings.Cut(p.mimeType, "/")
	if family == "image" || family == "audio" || family == "video" {
		modality = family
	}
	if p.mimeType != "" && !hasSubtype { // A bare format, such as png.
		p.mimeType = cmp.Or(modality, "application") + "/" + p.mimeType
	}
	p.modality = cmp.Or(modality, "document")
	return p
}
