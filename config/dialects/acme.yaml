name: acme
match:
  keys: [acme.kind]
operation:
  from: acme.kind
  values: {llm: chat, action: execute_tool, run: invoke_agent, "*": none}
model:
  gen_ai.request.model: acme.model
  gen_ai.usage.input_tokens: acme.stats#in
  gen_ai.usage.cache_read.input_tokens: acme.stats#cached
  gen_ai.usage.output_tokens: acme.stats#out
  gen_ai.input.messages: acme.history
tool:
  gen_ai.tool.name: [acme.tool, "$name ~ acme/{}"]
  gen_ai.tool.call.arguments: acme.args
  gen_ai.tool.call.result: $event/finished/value
  failed: {from: acme.state, values: {crashed: true}}
input_excludes_cache:
  - providers: [anthropic, aws.bedrock]
