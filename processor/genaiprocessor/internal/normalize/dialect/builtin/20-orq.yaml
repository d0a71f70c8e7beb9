name: orq
title: orq.ai, and routers that name spans span.agent, span.chat_completion and span.tool
match:
  keys: [orq.span_type, orq.span.kind]
  names: [span.agent*, span.chat_completion, span.completion, span.responses, span.embedding, span.retrieval, span.tool]
operation:
  - from: orq.span_type
    values: &types
      trace: chain
      span.agent: invoke_agent
      span.agent_execution: invoke_agent
      span.chat_completion: chat
      span.responses: chat
      span.completion: text_completion
      span.embedding: embeddings
      span.retrieval: retrieval
      span.tool: execute_tool
      span.agent_tool_execution: execute_tool
  - {from: $name, values: *types}
  - {from: orq.span.kind, values: {llm: chat, tool: execute_tool, agent: invoke_agent}}
attributes:
  gen_ai.usage.cost: orq.billing.total_cost
model:
  gen_ai.input.messages: [gen_ai.input.messages.N, gen_ai.input, orq.input.value]
  gen_ai.output.messages: [gen_ai.output.messages.N, gen_ai.output, orq.output.value]
tool:
  gen_ai.tool.call.arguments: [gen_ai.input, orq.input.value]
  gen_ai.tool.call.result: [gen_ai.output, orq.output.value]
input_excludes_cache:
  - {scopes: ["*claude*code*"]}
