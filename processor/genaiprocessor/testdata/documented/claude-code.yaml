- scope: com.anthropic.claude_code.tracing
  name: claude_code.interaction
  id: 1
  attributes: {session.id: s-1, user_prompt: File a bug.}
  expected: {$name: invoke_agent claude-code, gen_ai.conversation.id: s-1}
- scope: com.anthropic.claude_code.tracing
  name: claude_code.llm_request
  parent: 1
  attributes: {session.id: s-1, gen_ai.system: anthropic, gen_ai.request.model: claude-sonnet-4-5, request_id: req_1, stop_reason: tool_use,
    input_tokens: 2048, cache_read_tokens: 1800, cache_creation_tokens: 248, output_tokens: 503}
  expected: {$name: chat claude-sonnet-4-5, gen_ai.usage.input_tokens: 4096, gen_ai.usage.cost: 0.015159}
- scope: com.anthropic.claude_code.tracing
  name: claude_code.tool.execution
  parent: 3
  attributes: {success: false, error: exit status 1}
  expected: {gen_ai.operation.name: null}
- scope: com.anthropic.claude_code.tracing
  name: claude_code.tool
  id: 3
  parent: 1
  attributes: {tool_name: Bash, gen_ai.tool.call.id: toolu_1, full_command: make test}
  events: [{name: tool.output, attributes: {output: FAIL}}]
  expected: {$name: execute_tool Bash, $failed: true, otelcol_genai.tool.outcome: error, gen_ai.tool.call.result: FAIL}
- log: true
  scope: com.anthropic.claude_code.events
  body: claude_code.api_request
  attributes: {event.name: api_request, session.id: s-1, model: claude-sonnet-4-5, request_id: req_1, duration_ms: "900",
    input_tokens: "2048", cache_read_tokens: "1800", cache_creation_tokens: "248", output_tokens: "503", cost_usd: "0.015717"}
  expected: {gen_ai.usage.input_tokens: 4096, gen_ai.usage.cost: 0.015717, otelcol_genai.cost.source: reported}
- log: true
  scope: com.anthropic.claude_code.events
  attributes: {event.name: tool_result, tool_name: mcp_tool, tool_use_id: toolu_2, success: "false", error: Request timed out,
    tool_parameters: '{"mcp_server_name":"linear","mcp_tool_name":"create_issue"}', tool_input: '{"title":"Bug"}'}
  expected: {gen_ai.tool.name: linear__create_issue, gen_ai.tool.type: mcp, otelcol_genai.tool.outcome: timeout, gen_ai.tool.call.arguments: {title: Bug}}
- log: true
  scope: com.anthropic.claude_code.events
  attributes: {event.name: tool_decision, tool_name: Bash, decision: accept}
  expected: {gen_ai.operation.name: null}
- log: true
  scope: com.anthropic.claude_code.events
  attributes: {event.name: api_error, model: claude-sonnet-4-5, error: Overloaded, status_code: "529"}
  expected: {gen_ai.operation.name: chat, error.type: "529", gen_ai.usage.cost: null}
