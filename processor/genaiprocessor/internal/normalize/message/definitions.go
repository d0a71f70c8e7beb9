package message

import "github.com/otelcol-genai/otelcol-genai/internal/rawjson"

// ConvertDefinitions returns tools as the JSON of gen_ai.tool.definitions, or "" if tools is invalid or empty.
func (c *Converter) ConvertDefinitions(tools rawjson.Value) string {
	// Consecutive model calls usually repeat the same definitions.
	if tools == c.cachedTools {
		return c.cachedDefinitions
	}
	if c.index.Build(tools) {
		c.output.Grow(len(tools) + len(tools)/8)
		c.writeDefinitions(tools, 0)
	}
	if c.output.Len() > 0 {
		c.output.WriteByte(']')
	}
	c.cachedTools, c.cachedDefinitions = tools, c.takeOutput()
	return c.cachedDefinitions
}

func (c *Converter) writeDefinitions(v rawjson.Value, depth int) {
	if depth > maxDepth {
		return
	}
	v = v.DecodeEmbedded()
	for element := range c.index.Elements(v) {
		c.writeDefinitions(element, depth+1)
	}
	var kind, name, description, parameters rawjson.Value
	if v.IsString() && depth == 1 {
		name = v
	}
	for member, value := range c.index.Members(v) {
		switch member {
		case "function", "toolSpec", "tool", "json_schema", "functionDeclarations", "function_declarations":
			if value.Exists() {
				c.writeDefinitions(value, depth+1)
				return
			}
		case "type":
			kind = value
		case "name":
			name = value
		case "description":
			description = value
		case "parameters", "input_schema", "inputSchema", "arguments", "parametersJsonSchema", "parameters_json_schema":
			parameters = rawjson.FindFirstPresent(parameters, value.DecodeEmbedded())
		}
	}
	// A provider's built-in tool may have only a type.
	if name = rawjson.FindFirstPresent(name, kind); !name.IsString() {
		return
	}
	if !kind.IsString() || kind == `"custom"` {
		kind = `"function"`
	}
	if len(parameters) > 7 && parameters[:7] == `{"json"` { // Bedrock's wrapper.
		parameters = parameters.Get("json")
	}
	separator := byte(',')
	if c.output.Len() == 0 {
		separator = '['
	}
	c.output.WriteByte(separator)
	c.writeMember(`{"type":`, kind)
	c.writeMember(`,"name":`, name)
	c.writeMember(`,"description":`, rawjson.FindFirstPresent(description))
	c.writeMember(`,"parameters":`, parameters)
	c.output.WriteByte('}')
}
