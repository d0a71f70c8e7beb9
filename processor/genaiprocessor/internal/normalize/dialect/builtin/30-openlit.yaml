name: openlit
title: OpenLIT
recorded: true
match:
  scopes: ["@openlit/*", openlit*]
  keys: [openlit.agent.version_hash]
attributes:
  # The cost is computed from OpenLIT's price list, and is 0 for an unlisted model.
  gen_ai.usage.cost: []
  otelcol_genai.cost.estimate: gen_ai.usage.cost
model:
  gen_ai.request.stream: gen_ai.request.is_stream
  total_tokens: gen_ai.client.token.usage
tool:
  gen_ai.tool.call.arguments: [gen_ai.tool.args, gen_ai.tool.input]
input_excludes_cache:
  - {providers: [anthropic, aws.bedrock], scopes: ["@openlit/*anthropic", "*bedrock", "*claude*", "*strands", openlit]}
  # Python releases that send this hash may include the cache, so only arithmetic applies to them.
  - {scopes: [openlit.instrumentation.anthropic], unless: openlit.agent.version_hash}
output_excludes_reasoning:
  - {providers: [gcp.*], scopes: ["*google*", "*vertex*"]}
repair_messages: true
