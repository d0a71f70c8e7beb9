# The model and tool spans are those of the Vercel AI SDK.
name: opencode
title: opencode
recorded: true
match:
  scopes: [opencode]
# opencode runs the loop itself, so each ai.streamText is one step and not an agent.
operation: {from: $name, values: {SessionPrompt.prompt: invoke_agent, ai.streamText: chain}}
agent:
  gen_ai.agent.name: {from: $name, values: {"*": opencode}}
tool:
  gen_ai.tool.call.result: ai.toolCall.result#output
  exit_code: ai.toolCall.result#metadata.exit
  outcome: {from: $event/exception/exception.type, values: {PermissionDeniedError: rejected}}
