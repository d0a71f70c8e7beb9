- name: chat gpt-5
  attributes: {sentry.op: gen_ai.chat, gen_ai.system: openai, gen_ai.request.model: gpt-5, gen_ai.usage.input_tokens: 4096, gen_ai.usage.input_tokens.cached: 1800,
    gen_ai.usage.output_tokens: 503, gen_ai.request.messages: '[{"role":"user","content":"Hi"}]', gen_ai.response.text: '["Looking."]',
    gen_ai.response.tool_calls: '[{"id":"c1","type":"function","function":{"name":"find","arguments":"{}"}}]'}
  expected:
    gen_ai.usage.cost: 0.008125
    gen_ai.output.messages: [{role: assistant, parts: [{type: text, content: Looking.}, {type: tool_call, id: c1, name: find, arguments: {}}]}]
- name: tools/call find
  attributes: {sentry.op: mcp.server, mcp.tool.name: find, mcp.request.argument.q: x, mcp.request.argument.limit: 3, mcp.tool.result.is_error: true}
  expected: {gen_ai.tool.call.arguments: {q: x, limit: 3}, otelcol_genai.tool.outcome: error, gen_ai.tool.type: mcp}
