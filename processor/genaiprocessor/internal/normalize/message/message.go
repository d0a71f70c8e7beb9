// Package message converts providers' and frameworks' messages, system instructions and
// tool definitions to the conventions' schema. It copies their JSON without decoding it.
package message

import (
	"cmp"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// maxDepth bounds the nesting around a message, which keeps the running time linear.
const maxDepth = 8

// Direction distinguishes input messages from output messages.
type Direction uint8

// Values of Direction.
const (
	Input Direction = iota
	Output
)

const (
	roleSystem    = "system"
	roleUser      = "user"
	roleAssistant = "assistant"
	roleTool      = "tool"
)

type message struct {
	role string
	// The message's parts are Converter.parts[start:end].
	start, end   int
	finishReason rawjson.Value
	// isImplicit is true for a message built from standalone parts. Adjacent implicit messages of one role are merged.
	isImplicit bool
}

// Converter accumulates messages and encodes them. It reuses its buffers.
type Converter struct {
	direction Direction
	messages  []message
	parts     []part
	// index covers the JSON that is being read.
	index rawjson.Index
	// output holds the JSON that is being written, and quoted one string of it.
	output strings.Builder
	quoted []byte
	// cachedDefinitions is the result of ConvertDefinitions for cachedTools.
	cachedTools       rawjson.Value
	cachedDefinitions string
}

// Release clears all references to telemetry.
func (c *Converter) Release() {
	c.Reset(Input)
	c.index.Reset()
	c.cachedTools, c.cachedDefinitions = "", ""
}

// Reset starts a new list of messages.
func (c *Converter) Reset(direction Direction) {
	clear(c.parts)
	clear(c.messages)
	c.direction, c.messages, c.parts = direction, c.messages[:0], c.parts[:0]
}

// Add adds the messages in v, a list, message, request or response. It reports whether it found content, and whether v
// is valid JSON.
func (c *Converter) Add(v rawjson.Value) (hasContent, isValid bool) {
	if !c.index.Build(v) {
		return false, false
	}
	before := len(c.parts)
	c.addValue(v, "", 0)
	if len(c.parts) == 0 {
		c.messages = c.messages[:0]
	}
	return len(c.parts) > before, true
}

// AddText adds unstructured text.
func (c *Converter) AddText(text string) {
	c.addStandalonePart(part{kind: partText, body: rawjson.Quote(text)})
}

// AddReasoning adds reasoning text that was reported separately from its message.
func (c *Converter) AddReasoning(text string) {
	c.addStandalonePart(part{kind: partReasoning, body: rawjson.Quote(text)})
}

// AddToolCalls appends the tool calls in v to the last message, unless a tool call was already added.
func (c *Converter) AddToolCalls(v rawjson.Value) bool {
	if c.hasPart(0, partToolCall) {
		return false
	}
	messageCount, start := len(c.messages), len(c.parts)
	if messageCount > 0 {
		c.messages[messageCount-1].isImplicit = false
	}
	c.addValue(v, "", 0)
	addedParts := c.parts[start:]
	c.messages, c.parts = c.messages[:messageCount], c.parts[:start]
	if messageCount > 0 {
		c.messages[messageCount-1].isImplicit = true
	}
	for _, p := range addedParts {
		if p.kind == partToolCall {
			c.addStandalonePart(p)
		}
	}
	return len(c.parts) > start
}

// IsEmpty reports whether no part has been added.
func (c *Converter) IsEmpty() bool { return len(c.parts) == 0 }

func (c *Converter) getDefaultRole() string {
	if c.direction == Output {
		return roleAssistant
	}
	return roleUser
}

func (c *Converter) addStandalonePart(p part) {
	role := c.getDefaultRole()
	switch p.kind {
	case partToolCall, partReasoning:
		role = roleAssistant
	case partToolResponse:
		role = roleTool
	}
	c.parts = append(c.parts, p)
	c.finishMessage(message{role: role, start: len(c.parts) - 1, isImplicit: true})
}

// finishMessage ends m at the last added part and appends it.
func (c *Converter) finishMessage(m message) {
	m.end = len(c.parts)
	if last := len(c.messages) - 1; m.isImplicit && last >= 0 && c.messages[last].isImplicit &&
		c.messages[last].role == m.role {
		c.messages[last].end = m.end
		return
	}
	c.messages = append(c.messages, m)
}

func (c *Converter) hasPart(start int, kind partKind) bool {
	for i := start; i < len(c.parts); i++ {
		if c.parts[i].kind == kind {
			return true
		}
	}
	return false
}

// hasRecentToolCall reports whether one of the last maxScannedParts parts calls the tool name.
func (c *Converter) hasRecentToolCall(name rawjson.Value) bool {
	const maxScannedParts = 256
	return slices.ContainsFunc(c.parts[max(0, len(c.parts)-maxScannedParts):], func(p part) bool {
		return p.kind == partToolCall && p.name == name
	})
}

func (c *Converter) addValue(v, finishReason rawjson.Value, depth int) {
	switch {
	case depth > maxDepth:
	case v.IsString():
		if depth > 0 && len(v) > 2 {
			c.addStandalonePart(part{kind: partText, body: v})
		}
	case v.IsArray():
		for element := range c.index.Elements(v) {
			c.addValue(element, finishReason, depth+1)
		}
	case v.IsObject():
		f := fields{index: &c.index}
		f.readObject(v)
		c.addObject(&f, rawjson.FindFirstPresent(f.finishReason, finishReason), depth)
	}
}

func (c *Converter) addObject(f *fields, finishReason rawjson.Value, depth int) {
	if f.isSerialized && f.kwargs.IsObject() { // LangChain encodes the role in the class name.
		class := f.id
		f.readObject(f.kwargs)
		f.role = rawjson.FindFirstPresent(f.role, getRoleFromClass(class))
	}
	role := normalizeRole(rawjson.FindFirstPresent(f.role, f.kind))
	if f.role.Exists() && role == "" {
		role = f.role.Text()
		if c.hasRecentToolCall(f.role) { // Langfuse uses the tool name as a result's role.
			role, f.name = roleTool, f.role
		}
	}
	switch inner := c.unwrapEnvelope(f); {
	case role != "" && f.data.IsObject() && !f.content.Exists():
		c.addValue(f.data, finishReason, depth+1)
	case role == "" && inner != "":
		c.addValue(inner, finishReason, depth+1)
	case role != "" && f.message.Exists() && !f.content.Exists():
		c.addMessage(role, &fields{content: f.message}, finishReason)
	case role != "", f.parts.IsArray(), !f.kind.Exists() && (f.content.Exists() || f.toolCalls.Exists()):
		c.addMessage(cmp.Or(role, c.getDefaultRole()), f, finishReason)
	default:
		if p := f.toPart(); p.kind != partUnknown && p.kind != partNone ||
			depth > 0 && p.kind == partUnknown && f.kind.Exists() {
			c.addStandalonePart(p)
		}
	}
}

// unwrapEnvelope returns the messages inside a request, a response or a choice.
func (c *Converter) unwrapEnvelope(f *fields) rawjson.Value {
	switch {
	case f.message.IsObject():
		return f.message
	case f.content.IsObject() && !f.kind.Exists(): // Gemini's candidate.
		return f.content
	case f.kind.Exists() || f.toolName.Exists() || f.name.Exists() && f.input.IsObject():
		return ""
	case c.direction == Input:
		return rawjson.FindFirstPresent(f.messages, f.contents, f.input, f.prompt)
	case f.messages.IsArray() && !f.choices.Exists() && !f.output.Exists():
		// A graph's final state holds the whole conversation.
		var last rawjson.Value
		for last = range c.index.Elements(f.messages) { //nolint:revive // The loop keeps the last element.
		}
		return last
	}
	return rawjson.FindFirstPresent(f.choices, f.output, f.message)
}

func (c *Converter) addMessage(role string, f *fields, finishReason rawjson.Value) {
	start := len(c.parts)
	if f.reasoning.IsString() && len(f.reasoning) > 2 {
		c.parts = append(c.parts, part{kind: partReasoning, body: f.reasoning})
	}
	content := rawjson.FindFirstPresent(f.parts, f.content, f.contents, f.refusal)
	c.addParts(content)
	if (role == roleTool || f.callID.Exists() && role != roleAssistant) && !c.hasPart(start, partToolResponse) {
		if len(c.parts) == start+1 && c.parts[start].kind == partText {
			content = c.parts[start].body
		}
		c.parts = append(c.parts[:start], part{
			kind: partToolResponse, id: rawjson.FindFirstPresent(f.callID, f.id), name: f.name, body: content,
		})
	}
	// LangChain and OpenInference report a tool call twice: in the content, and with its ID in tool_calls.
	if toolCalls := f.toolCalls.DecodeEmbedded(); toolCalls.Get("0") != "" {
		otherParts := slices.DeleteFunc(c.parts[start:], func(p part) bool { return p.kind == partToolCall })
		c.parts = c.parts[:start+len(otherParts)]
		for toolCall := range c.index.Elements(toolCalls) {
			c.addToolCall(toolCall.DecodeEmbedded())
		}
	} else if !c.hasPart(start, partToolCall) {
		c.addToolCall(f.functionCall)
	}
	if len(c.parts) > start && c.parts[start].kind == partToolResponse &&
		c.parts[len(c.parts)-1].kind == partToolResponse {
		role = roleTool
	}
	// In OpenAI's Responses API, a message item and the adjacent tool call items form one turn.
	isImplicit := f.kind == `"message"` && role == roleAssistant && !finishReason.Exists()
	c.finishMessage(message{role: role, start: start, finishReason: finishReason, isImplicit: isImplicit})
}

func (c *Converter) addToolCall(v rawjson.Value) {
	if v.IsObject() {
		f := fields{index: &c.index}
		f.readObject(v)
		c.parts = append(c.parts, f.toToolCallPart(""))
	}
}

func (c *Converter) addParts(content rawjson.Value) {
	if content.IsString() && strings.HasPrefix(string(content), `"[{`) {
		// Flattened attributes and events hold a list of blocks as a string.
		if blocks := content.DecodeEmbedded(); blocks.IsArray() && c.parsePart(blocks.Get("0")).kind != partUnknown {
			content = blocks
		}
	}
	if !content.IsArray() {
		c.addPart(content)
	}
	for block := range c.index.Elements(content) {
		c.addPart(block)
	}
}

func (c *Converter) addPart(block rawjson.Value) {
	if p := c.parsePart(block); p.kind != partNone {
		c.parts = append(c.parts, p)
	}
}

func normalizeRole(name rawjson.Value) string {
	switch strings.ToLower(string(name)) {
	case `"system"`:
		return roleSystem
	case `"user"`, `"human"`:
		return roleUser
	case `"assistant"`, `"ai"`, `"model"`, `"chatbot"`, `"aimessagechunk"`:
		return roleAssistant
	case `"tool"`:
		return roleTool
	}
	return ""
}

func getRoleFromClass(path rawjson.Value) rawjson.Value {
	switch text := string(path); {
	case strings.Contains(text, `"SystemMessage`):
		return `"system"`
	case strings.Contains(text, `"HumanMessage`):
		return `"user"`
	case strings.Contains(text, `"AIMessage`):
		return `"assistant"`
	case strings.Contains(text, `"ToolMessage`), strings.Contains(text, `"FunctionMessage`):
		return `"tool"`
	}
	return ""
}
