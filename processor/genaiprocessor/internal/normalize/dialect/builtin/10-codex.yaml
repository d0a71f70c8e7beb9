name: codex
title: Codex CLI
recorded: true
match:
  scopes: [codex_otel*]
  keys: [codex.mcp.call.outcome, codex.turn.reasoning_effort]
  names: [codex.*, handle_responses, dispatch_tool_call_with_*, mcp.tools.call, session_task.turn]
operation:
  - {from: $name, values: {codex.tool_result: execute_tool, mcp.tools.call: execute_tool}}
  - {from: $name, values: {session_task.turn: invoke_agent}}
  # The span that dispatches a tool call has the call's fields in a codex.tool_result event.
  - {from: $event/*/output_length, values: {"*": execute_tool}}
  # A completed response is reported twice, and only one of the two reports has counts.
  - {from: input_token_count, values: {"*": chat}}
  - {from: gen_ai.usage.input_tokens, values: {"*": chat}}
  # There is one codex.api_request for each HTTP attempt. Only a failed one has no other record.
  - {from: $name, values: {codex.api_request: chat}, when: error.message}
  - {from: $name, values: {"*": none}}
attributes:
  gen_ai.conversation.id: [conversation.id, $event/*/conversation.id]
  user.id: [user.account_id, user.email]
  otelcol_genai.duration_ms: duration_ms
  ended: event.timestamp
  gen_ai.input.messages: {from: prompt, values: {"[REDACTED]": none, "*": keep}}
model:
  gen_ai.request.model: model
  gen_ai.usage.input_tokens: input_token_count
  gen_ai.usage.output_tokens: output_token_count
  gen_ai.usage.cache_read.input_tokens: cached_token_count
  gen_ai.usage.cache_write.input_tokens: cache_write_token_count
  gen_ai.usage.reasoning.output_tokens: [reasoning_token_count, codex.usage.reasoning_output_tokens]
  total_tokens: [tool_token_count, codex.usage.total_tokens]
  otelcol_genai.service_tier: service_tier
  failed: {from: error.message, values: {"*": true}}
  error.type: {from: http.response.status_code, values: {4*: keep, 5*: keep}}
tool:
  gen_ai.tool.name: [tool_name, tool.name, $event/*/tool_name]
  otelcol_genai.tool.server:
    - mcp_server
    - tool_namespace ~ mcp__{}__
    - tool_namespace ~ mcp__{}
    - $event/*/tool_namespace ~ mcp__{}__
    - $event/*/tool_namespace ~ mcp__{}
  gen_ai.tool.call.id: [call_id, tool.call_id, $event/*/call_id]
  gen_ai.tool.call.arguments: arguments
  gen_ai.tool.call.result:
    - "output ~ Wall time: *\nOutput:\n{}"
    - "output ~ Chunk ID: *\nOutput:\n{}"
    - "output ~ Exit code: *\nOutput:\n{}"
    - output
  exit_code:
    - "output ~ Chunk ID: *\nWall time: * seconds\nProcess exited with code {}\n*"
    - "output ~ Exit code: {}\n*"
    - output#metadata.exit_code
  failed: [{from: success, values: {"false": true}}, {from: $event/*/success, values: {"false": true}}]
  outcome:
    from: output
    values:
      "*rejected by user*": rejected
      "*user rejected*": rejected
      "*user cancelled*": rejected
      "*blocked by policy*": rejected
      "*MCP tool call cancelled*approval*": rejected
      "*requires approval*": rejected
    when: {from: success, values: {"false": true}}
agent:
  gen_ai.agent.name: {from: $name, values: {"*": codex}}
input_excludes_cache: []
