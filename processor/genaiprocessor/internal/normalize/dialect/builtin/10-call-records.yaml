name: call-records
title: A tool server's JSON call records
match:
  bodies:
    - {tool: "*", ok: "*"}
    - {tool: "*", args: "*"}
operation: {from: $body#tool, values: {"*": execute_tool}}
tool:
  gen_ai.tool.name: $body#tool
  otelcol_genai.tool.server: $body#server
  gen_ai.tool.call.id: $body#call_id
  gen_ai.tool.call.arguments: $body#args
  gen_ai.tool.call.result: $body#response
  otelcol_genai.tool.result_bytes: $body#response_bytes
  otelcol_genai.run_id: [$body#trace_id, $body#args._trace]
  gen_ai.conversation.id: [$body#conversation_id, $body#session_id]
  user.id: $body#user_id
  otelcol_genai.duration_ms: $body#duration_ms
  started: $body#ts
  failed:
    - {from: $body#ok, values: {"false": true, "true": false, "0": true, "1": false, "False": true}}
    - {from: $body#error, values: {"false": false, "0": false, "*": true}}
  error.type: {from: $body#timed_out, values: {"true": timeout, "1": timeout}}
  error.message: $body#error
# A JSON parser in the receiver copies the line's members to attributes.
content: [args, response]
