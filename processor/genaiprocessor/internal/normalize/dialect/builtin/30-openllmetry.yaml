name: openllmetry
title: OpenLLMetry
recorded: true
match:
  scopes: ["@traceloop/*", traceloop.tracer, opentelemetry.instrumentation.bedrock, opentelemetry.instrumentation.mcp*]
  keys: [traceloop.span.kind, traceloop.workflow.name, traceloop.entity.name, llm.request.type]
operation:
  # Older Python releases report Anthropic chat calls with the type completion.
  - {from: $name, values: {anthropic.chat: chat}}
  - {from: llm.request.type, values: {chat: chat, completion: text_completion, embedding: embeddings}}
  - {from: $name, values: {tools/call.mcp: execute_tool, "*.mcp": none}}
  - from: gen_ai.operation.name
    # The LangChain package reports every chain as a workflow.
    values:
      chat: keep
      text_completion: keep
      generate_content: keep
      embeddings: keep
      execute_tool: keep
      invoke_agent: keep
      workflow: chain
  - {from: traceloop.span.kind, values: {tool: execute_tool, agent: invoke_agent, workflow: invoke_workflow, "*": none}}
attributes:
  root: {from: $name, values: {workflow Compiled*Graph: true}}
  gen_ai.conversation.id: [traceloop.association.properties.session_id, traceloop.association.properties.thread_id]
  user.id: [traceloop.association.properties.user_id, llm.user]
  mcp.method.name: "$name ~ {}.mcp"
  mcp.protocol.version: traceloop.entity.output#protocolVersion
model:
  gen_ai.provider.name: traceloop.association.properties.ls_provider
  server.address: gen_ai.openai.api_base
  gen_ai.request.stream: llm.is_streaming
  gen_ai.response.finish_reasons:
    - gen_ai.completion.0.finish_reason
    - llm.response.finish_reason
    - llm.response.stop_reason
  gen_ai.usage.reasoning.output_tokens: llm.usage.reasoning_tokens
  total_tokens: llm.usage.total_tokens
  gen_ai.input.messages: llm.prompts.N
  gen_ai.output.messages: llm.completions.N
  gen_ai.tool.definitions: llm.request.functions.N
tool:
  # The LangChain package reports the tool's class name; only the result has the tool name.
  gen_ai.tool.name:
    - traceloop.entity.output#kwargs.name
    - traceloop.entity.name
    - "$name ~ {}.tool"
    - traceloop.entity.input#name
  gen_ai.tool.type: {from: $scope, values: {"*mcp*": mcp}}
  otelcol_genai.tool.server: "traceloop.workflow.name ~ {}.mcp"
  gen_ai.tool.call.id:
    - traceloop.entity.output#kwargs.tool_call_id
    - traceloop.entity.output#output.kwargs.tool_call_id
    - traceloop.entity.input#kwargs.tool_call_id
  gen_ai.tool.call.arguments: traceloop.entity.input
  gen_ai.tool.call.result: traceloop.entity.output
agent:
  gen_ai.agent.name: "$name ~ {}.agent"
  gen_ai.workflow.name: [traceloop.entity.name, traceloop.workflow.name]
  gen_ai.input.messages: [traceloop.entity.input#args.0, traceloop.entity.input#inputs]
  gen_ai.output.messages: traceloop.entity.output
input_excludes_cache:
  - {providers: [aws.bedrock], scopes: ["*bedrock"]}
  - {scopes: ["@traceloop/instrumentation-anthropic"]}
repair_messages: true
wrappers: [args, result, output]
content: [mcp.response.value, gen_ai.task.input, gen_ai.task.output, traceloop.prompt.*]
