package message

import (
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
)

// AddEvent adds a deprecated message event, such as gen_ai.user.message, if it has the converter's direction. members
// is the log body or the span event's attributes.
func (c *Converter) AddEvent(name string, members pcommon.Map) {
	role, direction := classifyEvent(name)
	if role == "" || direction != c.direction {
		return
	}
	var object rawjson.Value
	if content, found := members.Get("gen_ai.event.content"); found { // Semantic Kernel's form.
		object = rawjson.ParseEmbedded(content.Str())
	}
	if !object.IsValid() {
		size := 0
		for key, value := range members.All() {
			size += estimateMemberSize(key, value)
		}
		out := append(make([]byte, 0, size), '{')
		for key, value := range members.All() {
			if len(out) > 1 {
				out = append(out, ',')
			}
			out = appendValue(append(rawjson.AppendQuote(out, key), ':'), value)
		}
		object = rawjson.WrapBuffer(append(out, '}'))
	}
	var f fields
	f.readObject(object)
	finishReason := f.finishReason
	if inner := f.message.DecodeEmbedded(); inner.IsObject() && inner.Get("role").Exists() || f.message.IsObject() {
		f.readObject(inner)
	} else if f.message.Exists() {
		f.content = f.message
	}
	c.addMessage(role, &f, finishReason)
}

func classifyEvent(name string) (string, Direction) {
	switch name {
	case "gen_ai.system.message":
		return roleSystem, Input
	case "gen_ai.user.message":
		return roleUser, Input
	case "gen_ai.assistant.message":
		return roleAssistant, Input
	case "gen_ai.tool.message":
		return roleTool, Input
	case "gen_ai.choice":
		return roleAssistant, Output
	}
	return "", Input
}
