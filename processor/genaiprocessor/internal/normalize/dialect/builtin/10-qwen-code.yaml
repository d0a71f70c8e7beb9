name: qwen-code
title: Qwen Code
recorded: true
match:
  scopes: [qwen-code]
  names: [qwen-code.*]
operation:
  - from: $name
    values:
      qwen-code.llm_request: chat
      qwen-code.api_response: chat
      qwen-code.api_error: chat
      qwen-code.tool: execute_tool
      qwen-code.tool_call: execute_tool
      qwen-code.interaction: invoke_agent
      qwen-code.subagent: invoke_agent
      "*": none
attributes:
  otelcol_genai.duration_ms: duration_ms
  gen_ai.input.messages: [prompt, request_text]
  gen_ai.agent.name: [qwen-code.subagent.name, subagent_name]
model:
  gen_ai.provider.name:
    from: auth_type
    values: {openai*: openai, anthropic: anthropic, gemini: gcp.gemini, vertex-ai: gcp.vertex_ai}
  gen_ai.request.model: model
  gen_ai.response.id: response_id
  gen_ai.usage.input_tokens: input_token_count
  gen_ai.usage.output_tokens: output_token_count
  gen_ai.usage.cache_read.input_tokens: cached_content_token_count
  gen_ai.usage.reasoning.output_tokens: thoughts_token_count
  # The output count includes the thoughts for some providers only, which the total reveals.
  total_tokens: total_token_count
  gen_ai.output.messages: response_text
  failed: [{from: success, values: {"false": true}}, {from: $name, values: {qwen-code.api_error: true}}]
  error.type: [error_type, {from: status_code, values: {4*: keep, 5*: keep}}]
  error.message: error
tool:
  gen_ai.tool.name: [function_name, tool_name]
  gen_ai.tool.type: {from: tool_type, values: {mcp: mcp}}
  otelcol_genai.tool.server: mcp_server_name
  gen_ai.tool.call.id: call_id
  gen_ai.tool.call.arguments: function_args
  otelcol_genai.tool.result_bytes: content_length
  failed: {from: success, values: {"false": true}}
  error.type: error_type
  error.message: error
  outcome:
    - {from: decision, values: {reject: rejected}}
    - {from: tool.failure_kind, values: {"*denied": rejected, "*blocked": rejected}}
input_excludes_cache: []
