name: anthropic-sdk
title: Anthropic's SDK
recorded: true
match:
  scopes: [com.anthropic.sdk*]
  keys: [anthropic.message.stop_reason, anthropic.tool_result.content]
model:
  gen_ai.response.finish_reasons: anthropic.message.stop_reason
  otelcol_genai.service_tier: anthropic.response.service_tier
  otelcol_genai.usage.cache_write_1h.input_tokens: anthropic.usage.cache_creation.ephemeral_1h_input_tokens
  otelcol_genai.usage.web_searches: anthropic.usage.server_tool_use.web_search_requests
tool:
  gen_ai.tool.call.result: anthropic.tool_result.content
input_excludes_cache: []
