name: laminar
title: Laminar
match:
  scopes: [lmnr.tracer]
  keys: [lmnr.span.type, lmnr.span.path]
operation:
  - {from: lmnr.span.type, values: {TOOL: execute_tool}}
  - {from: llm.request.type, values: {embedding: embeddings}}
  - {from: lmnr.span.type, values: {LLM: chat}}
  - {from: lmnr.span.type, values: {DEFAULT: chain}, when: lmnr.span.input}
attributes:
  gen_ai.conversation.id: lmnr.association.properties.session_id
  user.id: lmnr.association.properties.user_id
model:
  total_tokens: llm.usage.total_tokens
  gen_ai.input.messages: lmnr.span.input
  gen_ai.output.messages: lmnr.span.output
tool:
  gen_ai.tool.name: $name
  gen_ai.tool.call.arguments: lmnr.span.input
  gen_ai.tool.call.result: lmnr.span.output
agent:
  gen_ai.input.messages: lmnr.span.input
  gen_ai.output.messages: lmnr.span.output
# The Anthropic instrumentation adds the cache to the input, although it uses Anthropic's key names.
input_excludes_cache: []
