name: claude-code
title: Claude Code and the Claude Agent SDK
recorded: true
match:
  scopes: [com.anthropic.claude_code*]
  names: [claude_code.*]
operation:
  # A rejected call has no tool_result record.
  - {from: $name, values: {"*tool_decision": execute_tool}, when: {from: decision, values: {reject: true}}}
  - from: $name
    values:
      "*api_request": chat
      "*api_error": chat
      claude_code.llm_request: chat
      "*tool_result": execute_tool
      claude_code.tool: execute_tool
      claude_code.interaction: invoke_agent
      "*": none
attributes:
  # A sub-agent's spans have its agent ID as their conversation ID, but its log records have only the session's.
  gen_ai.conversation.id: [session.id, gen_ai.conversation.id]
  gen_ai.agent.id: agent_id
  otelcol_genai.duration_ms: duration_ms
  failed: [{from: success, values: {"false": true}}, {from: $name, values: {"*api_error": true}}]
  outcome: [{from: decision, values: {reject: rejected}}, {from: decision_type, values: {reject: rejected}}]
  fails_parent: {from: $name, values: {claude_code.tool.execution: true, claude_code.tool.blocked_on_user: true}}
  error.type: [error_type]
  error.message: error
  gen_ai.input.messages:
    - {from: user_prompt, values: &captured {<REDACTED>: none, "*": keep}}
    - {from: prompt, values: *captured}
  gen_ai.output.messages: {from: response, values: *captured}
agent:
  gen_ai.agent.name: &main_agent {from: $name, values: {"*": claude-code}}
model:
  gen_ai.agent.name: [agent.name, "query_source_safe ~ agent.*.{}", *main_agent]
  gen_ai.provider.name:
    from: anthropic.provider
    values: {firstParty: anthropic, bedrock: aws.bedrock, vertex: gcp.vertex_ai, foundry: azure.ai.inference}
  gen_ai.request.model: model
  # request_id is not the response ID that spans report, so it would keep a span and its log record from matching.
  gen_ai.response.finish_reasons: stop_reason
  otelcol_genai.service_tier: {from: speed, values: {fast: keep}}
  gen_ai.usage.input_tokens: input_tokens
  gen_ai.usage.output_tokens: output_tokens
  gen_ai.usage.cache_read.input_tokens: cache_read_tokens
  gen_ai.usage.cache_write.input_tokens: cache_creation_tokens
  otelcol_genai.usage.cache_write_1h.input_tokens:
    - cache_creation_1h_tokens
    - {from: cache_creation_tokens, when: {from: cache_ttl, values: {1h: true}}}
  # cost_usd reflects cache TTLs and search fees, but uses Anthropic's rates for other vendors' models too.
  list_price_cost: {from: cost_usd, when: {from: model, values: {"*claude*": true, "arn:*": true}}}
  error.type: status_code
  gen_ai.output.messages: response.model_output
tool:
  gen_ai.tool.name: [tool_parameters#mcp_tool_name, tool_name]
  otelcol_genai.tool.server: [anthropic.mcp.server.name, tool_parameters#mcp_server_name, mcp_server_name]
  gen_ai.tool.type: {from: tool_name, values: {mcp_tool: mcp}}
  gen_ai.tool.call.id: tool_use_id
  gen_ai.tool.call.arguments:
    - "tool_input ~ [TOOL INPUT: *]\n{}"
    - tool_input
    # For an MCP tool, tool_parameters holds only the server and tool names.
    - {from: tool_parameters, when: {from: tool_name, values: {mcp_*: false, "*": true}}}
    - full_command
  gen_ai.tool.call.result:
    [$event/tool.output/output, $event/tool.output/content, "new_context ~ [TOOL RESULT: *]\n{}"]
  otelcol_genai.tool.result_bytes: tool_result_size_bytes
# Only the bare input_tokens excludes the cache.
input_excludes_cache: [{unless: gen_ai.usage.input_tokens}]
content: [prompt_text, body, file_path, system_prompt_preview, system_reminders, tools]
