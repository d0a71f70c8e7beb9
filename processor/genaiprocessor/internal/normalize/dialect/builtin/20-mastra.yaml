name: mastra
title: Mastra
recorded: true
match:
  keys: [mastra.span.type, mastra.traceId]
operation:
  - from: gen_ai.operation.name
    values:
      chat: keep
      embeddings: keep
      execute_tool: keep
      invoke_agent: keep
      invoke_workflow: keep
      agent_step: keep
  - {from: mastra.span.type, values: {workflow_run: invoke_workflow, "*": none}}
attributes:
  otelcol_genai.step: mastra.model_step.step_index
  gen_ai.conversation.id: mastra.metadata.threadId
  user.id: [mastra.metadata.userId, mastra.metadata.resourceId]
tool:
  otelcol_genai.tool.server: mastra.mcp_tool_call.server_name
agent:
  gen_ai.input.messages: [mastra.agent_run.input, mastra.workflow_run.input]
  gen_ai.output.messages: [mastra.agent_run.output#text, mastra.workflow_run.output]
input_excludes_cache: []
content:
  - mastra.*.input
  - mastra.*.output
  - mastra.metadata.body
  - mastra.log.tracing*
  - mastra.log.metrics
  - mastra.log.loggerVNext
