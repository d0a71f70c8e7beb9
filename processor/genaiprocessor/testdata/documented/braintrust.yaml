- scope: braintrust-java
  name: anthropic.messages.create
  attributes:
    braintrust.span_attributes: '{"type":"llm"}'
    braintrust.metadata: '{"provider":"anthropic","model":"claude-sonnet-4-5"}'
    braintrust.metrics: '{"prompt_tokens":2048,"completion_tokens":503,"prompt_cached_tokens":1800,"prompt_cache_creation_1h_tokens":248}'
    braintrust.input_json: '[{"role":"user","content":"Hi"}]'
    braintrust.output_json: '{"role":"assistant","content":[{"type":"text","text":"Hello"}]}'
  expected: {$name: chat claude-sonnet-4-5, gen_ai.usage.input_tokens: 4096, gen_ai.usage.cost: 0.015717}
- scope: braintrust-java
  name: weather
  attributes: {braintrust.span_attributes: '{"type":"tool"}', braintrust.input_json: '{"city":"Oslo"}', braintrust.output_json: '"sun"'}
  expected: {$name: execute_tool weather, gen_ai.tool.call.result: sun}
