- name: handle_responses
  attributes: {model: gpt-5, gen_ai.usage.input_tokens: 4096, gen_ai.usage.cache_read.input_tokens: 1800, gen_ai.usage.output_tokens: 503}
  expected: {$name: chat gpt-5, gen_ai.usage.cost: 0.008125}
- log: true
  scope: codex_otel.log_only
  name: event otel/src/events.rs:12
  attributes: {event.name: codex.sse_event, event.kind: response.completed, conversation.id: c-1, model: gpt-5,
    input_token_count: "4096", output_token_count: "503", cached_token_count: 1800, reasoning_token_count: 128, tool_token_count: "4599"}
  expected: {gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503, gen_ai.usage.cost: 0.008125, gen_ai.conversation.id: c-1}
- log: true
  scope: codex_otel.log_only
  attributes: {event.name: codex.sse_event, event.kind: response.completed, conversation.id: c-1, model: gpt-5}
  expected: {gen_ai.operation.name: null}
- log: true
  scope: codex_otel.log_only
  attributes: {event.name: codex.tool_result, tool_name: find, tool_namespace: mcp__docs__, mcp_server: "", call_id: call_1,
    arguments: '{"q":"x"}', output: none found, success: "true"}
  expected: {gen_ai.tool.name: docs__find, otelcol_genai.tool.outcome: ok}
- log: true
  scope: codex_otel.log_only
  attributes: {event.name: codex.tool_result, tool_name: shell, mcp_server: "", call_id: call_2, success: "false"}
  expected: {gen_ai.tool.name: shell, gen_ai.tool.type: null, otelcol_genai.tool.outcome: error}
