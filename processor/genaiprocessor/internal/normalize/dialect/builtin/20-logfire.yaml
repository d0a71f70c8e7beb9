name: logfire
title: Logfire's OpenAI, Anthropic, Claude Agent SDK and MCP instrumentation
match:
  scopes: [logfire.openai*, logfire.anthropic, logfire.mcp, logfire.claude_agent_sdk]
  names: ["MCP request: *", "MCP server handle request: *"]
operation:
  from: $name
  values:
    "MCP *: tools/call*": execute_tool
    "MCP *": none
    Chat Completion with *: chat
    Message with *: chat
    Responses API with *: chat
    streaming response from *: chat
    Completion with *: text_completion
    Embedding Creation with *: embeddings
    "Agent run: *": invoke_agent
    "Function: *": execute_tool
    "OpenAI Agents trace: *": chain
request: request_data
response: [response_data, response]
attributes:
  mcp.method.name: request#method
  otelcol_genai.cost.estimate: operation.cost
model:
  usage: gen_ai.usage.raw
tool:
  gen_ai.tool.name: [request#params.name, name]
  otelcol_genai.tool.server: mcp_data#server
  gen_ai.tool.call.arguments: [request#params.arguments, input]
  gen_ai.tool.call.result: [response, output]
agent:
  gen_ai.agent.name: name
input_excludes_cache: []
content: [events, raw_input]
