name: openinference
title: OpenInference, with its LangChain, OpenAI Agents, CrewAI and Claude Agent SDK packages
recorded: true
match:
  scopes: [openinference.*, "@arizeai/openinference*"]
  keys: [openinference.span.kind]
operation:
  - from: openinference.span.kind
    values:
      LLM: chat
      EMBEDDING: embeddings
      TOOL: execute_tool
      RETRIEVER: retrieval
      CHAIN: chain
  # A LangGraph node has the kind AGENT whenever its name contains "agent".
  - {from: metadata#langgraph_node, values: {"*": chain}}
  - {from: openinference.span.kind, values: {AGENT: invoke_agent, "*": none}}
  # In a long conversation, the SDK's limit of 128 attributes can drop openinference.span.kind.
  - {from: llm.token_count.prompt, values: {"*": chat}}
request: [llm.invocation_parameters, input.value]
response: [output.value#generations.0.0.message.kwargs, output.value]
attributes:
  root:
    - {from: metadata#langgraph_node, values: {"*": false}}
    - {from: metadata#ls_integration, values: {langchain_create_agent: true, langgraph: true, deepagents: true}}
    - {from: $name, values: {LangGraph: true, AgentExecutor: true, "*.kickoff": true}}
  gen_ai.conversation.id: [session.id, metadata#thread_id, metadata#session_id]
  user.id: metadata#user_id
  otelcol_genai.cost.estimate: llm.cost.total
model:
  gen_ai.provider.name:
    - metadata#ls_provider
    - {from: llm.system, values: {vertexai: gcp.vertex_ai}}
    - llm.provider
    - llm.system
  gen_ai.request.model: [llm.request.model_name, embedding.model_name]
  gen_ai.response.model: [llm.response.model_name, output.value#model, llm.model_name]
  gen_ai.response.finish_reasons: [llm.finish_reason, llm.stop_reason]
  gen_ai.usage.input_tokens: llm.token_count.prompt
  gen_ai.usage.output_tokens: llm.token_count.completion
  gen_ai.usage.cache_read.input_tokens: llm.token_count.prompt_details.cache_read
  gen_ai.usage.cache_write.input_tokens: llm.token_count.prompt_details.cache_write
  gen_ai.usage.reasoning.output_tokens: llm.token_count.completion_details.reasoning
  gen_ai.usage.audio.input_tokens: llm.token_count.prompt_details.audio
  gen_ai.usage.audio.output_tokens: llm.token_count.completion_details.audio
  total_tokens: llm.token_count.total
  gen_ai.system_instructions: output.value#instructions
  # Prefer the raw values: flattening drops parallel tool results, and attribute limits leave gaps.
  gen_ai.input.messages: [input.value, llm.input_messages.N]
  gen_ai.output.messages: [output.value, llm.output_messages.N]
  gen_ai.tool.definitions: [llm.invocation_parameters#tools, llm.tools.N]
tool:
  gen_ai.tool.name: [tool.name, "$name ~ {}.run", $name]
  gen_ai.tool.description: tool.description
  gen_ai.tool.call.id:
    - tool.id
    - tool_call.id
    - metadata#lc_tool_call_id
    - output.value#data.tool_call_id
    - output.value#output.kwargs.tool_call_id
  gen_ai.tool.call.arguments: input.value
  gen_ai.tool.call.result: output.value
agent:
  gen_ai.agent.name: [agent.name, graph.node.id, $name]
  gen_ai.input.messages: input.value
  gen_ai.output.messages: output.value
input_excludes_cache:
  - {scopes: ["*bedrock*", "*claude*agent*"]}
  - {providers: [anthropic, aws.bedrock], scopes: ["*agno"]}
wrappers: [output]
content:
  - llm.prompts*
  - llm.prompt_template.*
  - llm.function_call
  - llm.choices.*
  - tool.parameters
  - retrieval.documents.*
  - reranker.query
  - reranker.*_documents.*
  - embedding.embeddings.*
