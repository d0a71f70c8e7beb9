name: sentry
title: Sentry
recorded: true
match:
  scopes: ["@sentry/*", sentry*]
  keys:
    - gen_ai.request.messages
    - gen_ai.response.text
    - gen_ai.response.tool_calls
    - gen_ai.usage.input_tokens.cached
    - gen_ai.usage.input_tokens.cache_write
    - gen_ai.usage.output_tokens.reasoning
    - gen_ai.tool.input
    - gen_ai.tool.output
    - mcp.tool.name
operation:
  - {from: mcp.tool.name, values: {"*": execute_tool}}
  - from: sentry.op
    values:
      gen_ai.chat: chat
      gen_ai.responses: chat
      gen_ai.generate_text: chat
      gen_ai.embeddings: embeddings
      gen_ai.execute_tool: execute_tool
      gen_ai.invoke_agent: invoke_agent
      gen_ai.handoff: none
model:
  gen_ai.usage.cache_read.input_tokens: gen_ai.usage.input_tokens.cached
  gen_ai.usage.cache_write.input_tokens: gen_ai.usage.input_tokens.cache_write
  gen_ai.usage.reasoning.output_tokens: gen_ai.usage.output_tokens.reasoning
  gen_ai.input.messages: gen_ai.request.messages
  gen_ai.output.messages: gen_ai.response.text
  output_tool_calls: gen_ai.response.tool_calls
  gen_ai.tool.definitions: gen_ai.request.available_tools
tool:
  gen_ai.tool.name: mcp.tool.name
  gen_ai.tool.type: {from: mcp.tool.name, values: {"*": mcp}}
  gen_ai.tool.call.arguments: [gen_ai.tool.input, mcp.request.argument.*]
  gen_ai.tool.call.result: [gen_ai.tool.output, mcp.tool.result.content]
  failed: mcp.tool.result.is_error
content: [mcp.prompt.result.*]
