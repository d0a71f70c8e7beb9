- scope: agent_framework
  name: chat claude-sonnet-4-5
  attributes: {gen_ai.operation.name: chat, gen_ai.provider.name: anthropic, gen_ai.request.model: claude-sonnet-4-5,
    gen_ai.usage.input_tokens: 2048, gen_ai.usage.output_tokens: 503, gen_ai.usage.cache_read.input_tokens: 1800, gen_ai.usage.cache_creation.input_tokens: 248}
  expected: {gen_ai.usage.input_tokens: 4096, gen_ai.usage.cost: 0.015159}
- scope: Experimental.Microsoft.Extensions.AI
  name: orchestrate_tools
  trace: 2
  parent: 9
  attributes: {gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503}
  expected: {gen_ai.operation.name: null, gen_ai.usage.cost: null}
- scope: Experimental.Microsoft.Extensions.AI
  name: chat claude-sonnet-4-5
  trace: 2
  attributes: {gen_ai.operation.name: chat, gen_ai.provider.name: anthropic, gen_ai.request.model: claude-sonnet-4-5, gen_ai.response.finish_reasons: '["stop"]',
    gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503, gen_ai.usage.cache_read.input_tokens: 1800}
  expected: {gen_ai.usage.input_tokens: 4096, gen_ai.response.finish_reasons: [stop]}
- scope: Microsoft.SemanticKernel.Diagnostics
  name: chat.completions gpt-5
  trace: 3
  attributes: {gen_ai.operation.name: chat.completions, gen_ai.system: openai, gen_ai.request.model: gpt-5, gen_ai.response.finish_reason: "Stop, Length",
    gen_ai.response.prompt_tokens: 1000, gen_ai.response.completion_tokens: 100}
  events:
    - {name: gen_ai.user.message, attributes: {gen_ai.event.content: '{"role":"user","content":"Hi"}'}}
    - {name: gen_ai.choice, attributes: {gen_ai.event.content: '{"index":0,"message":{"role":"assistant","content":"Hello"},"finish_reason":"Stop"}'}}
  expected:
    $name: chat gpt-5
    gen_ai.usage.cost: 0.00225
    gen_ai.response.finish_reasons: [Stop, Length]
    gen_ai.output.messages: [{role: assistant, parts: [{type: text, content: Hello}], finish_reason: stop}]
