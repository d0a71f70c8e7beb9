- scope: gemini-cli
  name: tool_call
  attributes: {gen_ai.operation.name: tool_call, gen_ai.tool.name: read_file, gen_ai.tool.call_id: c1,
    gen_ai.input.messages: '{"name":"read_file","args":{"path":"a.go"}}', gen_ai.output.messages: package a}
  expected: {$name: execute_tool read_file, gen_ai.tool.call.id: c1, gen_ai.tool.call.arguments: {path: a.go}}
- log: true
  scope: gemini-cli
  attributes: {event.name: gemini_cli.api_response, session.id: s-1, model: gemini-2.5-pro, auth_type: vertex-ai, response_text: Done.,
    input_token_count: 4000, tool_token_count: 96, cached_content_token_count: 1800, output_token_count: 375, thoughts_token_count: 128, finish_reasons: [STOP]}
  expected: {gen_ai.provider.name: gcp.vertex_ai, gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503, gen_ai.usage.cost: 0.008125}
- log: true
  scope: gemini-cli
  attributes: {event.name: gen_ai.client.inference.operation.details, gen_ai.operation.name: generate_content,
    gen_ai.request.model: gemini-2.5-pro, gen_ai.usage.input_tokens: 4000, gen_ai.usage.output_tokens: 375}
  expected: {otelcol_genai.duplicate: true, gen_ai.usage.cost: null}
- log: true
  scope: gemini-cli
  attributes: {event.name: gemini_cli.tool_call, function_name: mcp_github_list_issues, function_args: '{"repo":"a"}', success: true, tool_type: mcp, mcp_server_name: github}
  expected: {gen_ai.tool.name: github__list_issues}
