name: braintrust
title: Braintrust
match:
  keys: [braintrust.span_attributes, braintrust.metrics, braintrust.input_json]
operation:
  - {from: braintrust.span_attributes#type, values: {llm: chat, tool: execute_tool, task: chain, "*": none}}
  - {from: braintrust.metrics#prompt_tokens, values: {"*": chat}}
request: [braintrust.metadata, braintrust.input_json]
response: braintrust.output_json
model:
  gen_ai.provider.name: braintrust.metadata#provider
  gen_ai.usage.input_tokens: braintrust.metrics#prompt_tokens
  gen_ai.usage.output_tokens: braintrust.metrics#completion_tokens
  gen_ai.usage.cache_read.input_tokens: braintrust.metrics#prompt_cached_tokens
  gen_ai.usage.cache_write.input_tokens: braintrust.metrics#prompt_cache_creation_tokens
  cache_write_5m_tokens: braintrust.metrics#prompt_cache_creation_5m_tokens
  otelcol_genai.usage.cache_write_1h.input_tokens: braintrust.metrics#prompt_cache_creation_1h_tokens
  gen_ai.usage.reasoning.output_tokens: braintrust.metrics#completion_reasoning_tokens
  total_tokens: braintrust.metrics#tokens
  otelcol_genai.cost.estimate: braintrust.metrics#estimated_cost
  gen_ai.input.messages: braintrust.input_json
tool:
  gen_ai.tool.name: [braintrust.span_attributes#name, $name]
  gen_ai.tool.call.arguments: [braintrust.input_json, braintrust.input]
  gen_ai.tool.call.result: [braintrust.output_json, braintrust.output]
input_excludes_cache:
  - {providers: [anthropic, aws.bedrock], scopes: [braintrust-java], before_version: 0.3.22}
  - {providers: [anthropic, aws.bedrock], except_scopes: [braintrust-java]}
content: [braintrust.expected*]
