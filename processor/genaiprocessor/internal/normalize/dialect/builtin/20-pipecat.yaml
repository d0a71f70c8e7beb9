name: pipecat
title: Pipecat
match:
  scopes: [pipecat*]
operation:
  - {from: $name, values: {conversation: invoke_agent, turn: agent_step}}
  - {from: tool.function_name, values: {"*": execute_tool}}
attributes:
  gen_ai.conversation.id: conversation.id
  otelcol_genai.step: turn.number
model:
  gen_ai.request.stream: stream
  gen_ai.input.messages: input
  output_text: [output, text_output]
  gen_ai.tool.definitions: [tools, tools.definitions]
tool:
  gen_ai.tool.name: tool.function_name
  gen_ai.tool.call.id: tool.call_id
  gen_ai.tool.call.arguments: tool.arguments
  gen_ai.tool.call.result: tool.result
  failed: {from: tool.result_status, values: {error: true}}
input_excludes_cache: [{providers: [anthropic, aws.bedrock]}]
content: [transcript, text, system]
