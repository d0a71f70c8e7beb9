name: stream-events
title: A stream's tool_call and tool_result events
match:
  bodies:
    - {type: tool_call, id: "*"}
    - {type: tool_result, id: "*"}
operation: {from: $body#type, values: {"*": execute_tool}}
tool:
  otelcol_genai.tool.phase: {from: $body#type, values: {tool_call: call, tool_result: result}}
  gen_ai.tool.name: $body#name
  gen_ai.tool.call.id: $body#id
  gen_ai.tool.call.arguments: [$body#input, $body#arguments]
  gen_ai.tool.call.result: [$body#output, $body#result]
  otelcol_genai.tool.source: $body#source
  otelcol_genai.run_id: [$body#trace_id, $body#input._trace]
  gen_ai.conversation.id: [$body#conversation_id, $body#session_id]
  user.id: $body#user_id
  failed:
    - {from: $body#is_error, values: {"true": true}}
    - {from: $body#success, values: {"false": true}}
    - {from: $body#error, values: {"false": false, "*": true}}
  error.message: {from: $body#error, values: {"false": none, "true": none, "*": keep}}
content: [input, output]
