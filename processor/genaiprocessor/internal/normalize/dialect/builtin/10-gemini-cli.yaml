name: gemini-cli
title: Gemini CLI
recorded: true
match:
  scopes: [gemini-cli]
  names: [gemini_cli.*]
operation:
  - from: $name
    values:
      gemini_cli.api_response: generate_content
      gemini_cli.api_error: generate_content
      gemini_cli.tool_call: execute_tool
      gemini_cli.*: none
      llm_call: generate_content
      tool_call: execute_tool
      agent_call: invoke_agent
      user_prompt: chain
      schedule_tool_calls: none
attributes:
  user.id: user.email
  otelcol_genai.duration_ms: duration_ms
  failed: [{from: success, values: {"false": true}}, {from: $name, values: {gemini_cli.api_error: true}}]
  error.type: error_type
  error.message: error
  gen_ai.input.messages: [prompt, request_text]
model:
  gen_ai.provider.name: {from: auth_type, values: {gemini-api-key: gcp.gemini, vertex-ai: gcp.vertex_ai}}
  gen_ai.request.model: model
  gen_ai.response.finish_reasons: finish_reasons
  gen_ai.usage.input_tokens: input_token_count
  gen_ai.usage.output_tokens: output_token_count
  gen_ai.usage.cache_read.input_tokens: cached_content_token_count
  gen_ai.usage.reasoning.output_tokens: thoughts_token_count
  extra_input_tokens: tool_token_count
  grounding_queries: response_text#0.candidates.0.groundingMetadata.webSearchQueries
  gen_ai.output.messages: response_text
# On a tool span, gen_ai.input.messages holds the request and gen_ai.output.messages the scheduler's record.
tool:
  gen_ai.tool.name: function_name
  gen_ai.tool.type: {from: tool_type, values: {mcp: mcp}}
  otelcol_genai.tool.server:
    - mcp_server_name
    - gen_ai.input.messages#display.name ~ * ({} MCP Server)
    # Gemini CLI itself splits the name at the first underscore after the prefix.
    - gen_ai.tool.name ~ mcp_{}_*
  gen_ai.tool.call.id: gen_ai.tool.call_id
  gen_ai.tool.call.arguments: [function_args, gen_ai.input.messages#args, gen_ai.input.messages]
  gen_ai.tool.call.result:
    - "gen_ai.output.messages#response.responseParts.0.functionResponse.response.output ~ \
      <untrusted_context>\n{}\n</untrusted_context>"
    - gen_ai.output.messages#response.responseParts.0.functionResponse.response
    - gen_ai.output.messages
  otelcol_genai.tool.result_bytes: content_length
  exit_code: [metadata#exitCode, gen_ai.output.messages#response.data.exitCode]
  failed: {from: gen_ai.output.messages#status, values: {error: true}}
  error.type: gen_ai.output.messages#response.errorType
  outcome:
    - {from: decision, values: {reject: rejected}}
    - {from: gen_ai.output.messages#outcome, values: {cancel: rejected}}
agent:
  gen_ai.agent.name: [gen_ai.input.messages#agent_name, gen_ai.agent.name]
input_excludes_cache: []
output_excludes_reasoning: [{providers: ["*"]}]
wrappers: [output]
content: [reasoning, input-json, output-json]
