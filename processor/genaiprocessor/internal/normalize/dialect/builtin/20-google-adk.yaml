name: google-adk
title: Google ADK
recorded: true
match:
  scopes: [gcp.vertex.agent]
  keys: [gcp.vertex.agent.event_id, gcp.vertex.agent.llm_request, gcp.vertex.agent.tool_response]
operation:
  - {from: gen_ai.tool.name, values: {(merged*: none}}
  - from: $name
    values:
      execute_tool (merged*: none
      call_llm: generate_content
      invocation*: chain
      agent_run [*]: invoke_agent
      tool_call [*]: execute_tool
request: gcp.vertex.agent.llm_request
response: gcp.vertex.agent.llm_response
attributes:
  root: {from: $name, values: {invocation*: true}}
  gen_ai.conversation.id: gcp.vertex.agent.session_id
model:
  gen_ai.usage.reasoning.output_tokens: gen_ai.usage.experimental.reasoning_tokens
tool:
  gen_ai.tool.name: "$name ~ tool_call [{}]"
  gen_ai.tool.type: {from: gen_ai.tool.type, values: {MCPTool: mcp, McpTool: mcp, FunctionTool: function, "*": keep}}
  gen_ai.tool.call.arguments: gcp.vertex.agent.tool_call_args
  gen_ai.tool.call.result: gcp.vertex.agent.tool_response
  failed: {from: gcp.vertex.agent.tool_response#error, values: {"false": false, "*": true}}
agent:
  gen_ai.agent.name: "$name ~ agent_run [{}]"
output_excludes_reasoning: [{providers: [gcp.*], unless: gen_ai.usage.reasoning.output_tokens}]
wrappers: [result]
content: [gcp.vertex.agent.data]
