package message

import (
	"github.com/otelcol-genai/otelcol-genai/internal/finishreason"
	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/media"
)

const (
	// maxMediaBytes is the decoded size of the largest inline media value that is copied into a message.
	maxMediaBytes = 64 << 10
	// maxMessageOverhead is the usual limit of the bytes around a message's role and parts.
	maxMessageOverhead = len(`{"role":"","parts":[],"finish_reason":"content_filter"},`)
)

// EncodeMessages returns the added messages as the JSON of gen_ai.input.messages or gen_ai.output.messages.
// finishReason is the default for output messages.
func (c *Converter) EncodeMessages(finishReason string) string {
	size := c.prepareParts()
	for i := range c.messages {
		size += len(c.messages[i].role) + maxMessageOverhead
	}
	c.output.Grow(size)
	c.output.WriteByte('[')
	for i, m := range c.messages {
		c.writeSeparator(i)
		c.output.WriteString(`{"role":`)
		c.writeQuoted(m.role)
		c.output.WriteString(`,"parts":`)
		c.writeParts(c.parts[m.start:m.end])
		if c.direction == Output {
			if m.finishReason.IsString() {
				finishReason = m.finishReason.Text()
			}
			c.writeText(`,"finish_reason":`, toSchemaFinishReason(finishReason))
		}
		c.output.WriteByte('}')
	}
	c.output.WriteByte(']')
	return c.takeOutput()
}

// EncodeInstructions returns the added parts as the JSON of gen_ai.system_instructions.
func (c *Converter) EncodeInstructions() string {
	c.output.Grow(c.prepareParts())
	c.writeParts(c.parts)
	return c.takeOutput()
}

// prepareParts omits large media, and returns an estimate of the length of the parts as a JSON list.
func (c *Converter) prepareParts() int {
	size := len("[]")
	for i := range c.parts {
		p := &c.parts[i]
		if len(p.body) > maxMediaBytes {
			p.body = omitLargeMedia(p)
		}
		size += len(partFormats[p.kind].prefix) + len(partFormats[p.kind].bodyPrefix) + len(p.body) + len("null},")
		if length := len(p.id) + len(p.name) + len(p.modality) + len(p.mimeType); length > 0 {
			size += length + len(`,"modality":"","mime_type":""`)
		}
	}
	return size
}

func (c *Converter) takeOutput() string {
	defer c.output.Reset()
	return c.output.String()
}

// toSchemaFinishReason returns the message schema's equivalent of reason, or reason if there is none.
func toSchemaFinishReason(reason string) string {
	switch finishreason.Classify(reason) {
	case finishreason.Stop:
		return "stop"
	case finishreason.ToolCall:
		return "tool_call"
	case finishreason.Length:
		return "length"
	case finishreason.ContentFilter:
		return "content_filter"
	}
	return reason
}

func (c *Converter) writeParts(parts []part) {
	c.output.WriteByte('[')
	for i := range parts {
		c.writeSeparator(i)
		c.writePart(&parts[i])
	}
	c.output.WriteByte(']')
}

var partFormats = [...]struct{ prefix, bodyPrefix string }{
	partUnknown:      {`{"type":"unknown"`, `,"content":`},
	partText:         {`{"type":"text"`, `,"content":`},
	partReasoning:    {`{"type":"reasoning"`, `,"content":`},
	partToolCall:     {`{"type":"tool_call"`, `,"arguments":`},
	partToolResponse: {`{"type":"tool_call_response"`, `,"response":`},
	partBlob:         {`{"type":"blob"`, `,"content":`},
	partURI:          {`{"type":"uri"`, `,"uri":`},
	partFile:         {`{"type":"file"`, `,"file_id":`},
}

// omitLargeMedia returns the body of p with each media value above maxMediaBytes replaced by its size.
func omitLargeMedia(p *part) rawjson.Value {
	body := rawjson.Value(media.Omit(string(p.body), maxMediaBytes))
	// A blob is media in any encoding, including those that package media does not recognize.
	if size := (len(body) - len(`""`)) * 3 / 4; p.kind == partBlob && size > maxMediaBytes+len("==") {
		return rawjson.Quote(marker.FormatOmitted(size))
	}
	return body
}

func (c *Converter) writePart(p *part) {
	if p.kind == partUnknown && p.body.Get("type").IsString() { // The schema allows any type.
		c.output.WriteString(string(p.body))
		return
	}
	c.output.WriteString(partFormats[p.kind].prefix)
	c.writeMember(`,"id":`, p.id)
	c.writeMember(`,"name":`, p.name)
	c.writeText(`,"modality":`, p.modality)
	c.writeText(`,"mime_type":`, p.mimeType)
	if p.kind == partToolResponse && p.body == "" {
		p.body = "null"
	}
	c.writeMember(partFormats[p.kind].bodyPrefix, p.body)
	c.output.WriteByte('}')
}

// writeMember writes prefix and value, unless value is absent.
func (c *Converter) writeMember(prefix string, value rawjson.Value) {
	if value != "" {
		c.output.WriteString(prefix)
		c.output.WriteString(string(value))
	}
}

// writeText writes prefix and text as a JSON string, unless text is empty.
func (c *Converter) writeText(prefix, text string) {
	if text != "" {
		c.output.WriteString(prefix)
		c.writeQuoted(text)
	}
}

func (c *Converter) writeQuoted(text string) {
	c.quoted = rawjson.AppendQuote(c.quoted[:0], text)
	c.output.Write(c.quoted)
}

// writeSeparator writes the comma before the list element at index, unless it is the first.
func (c *Converter) writeSeparator(index int) {
	if index > 0 {
		c.output.WriteByte(',')
	}
}
