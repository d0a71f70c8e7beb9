- scope: logfire.anthropic
  name: Message with {request_data[model]!r}
  attributes:
    gen_ai.provider.name: anthropic
    request_data: '{"model":"claude-sonnet-4-5","messages":[{"role":"user","content":"Hi"}]}'
    response_data: '{"message":{"role":"assistant","content":"Hello"}}'
    gen_ai.usage.input_tokens: 4096
    gen_ai.usage.output_tokens: 503
    gen_ai.usage.raw: '{"input_tokens":2048,"output_tokens":503,"cache_read_input_tokens":1800,"cache_creation_input_tokens":248,"cache_creation":{"ephemeral_1h_input_tokens":248}}'
  expected: {$name: chat claude-sonnet-4-5, gen_ai.usage.cost: 0.015717, gen_ai.output.messages: [{role: assistant, parts: [{type: text, content: Hello}]}]}
- scope: logfire.mcp
  name: "MCP request: tools/call find"
  attributes:
    request: '{"method":"tools/call","params":{"name":"find","arguments":{"q":"x"}}}'
    response: '{"meta":null,"content":[{"type":"text","text":"no index"}],"isError":true}'
  expected: {$name: tools/call find, gen_ai.tool.call.arguments: {q: x}, gen_ai.tool.call.result: no index, otelcol_genai.tool.outcome: error}
