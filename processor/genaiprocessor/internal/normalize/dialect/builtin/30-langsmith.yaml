name: langsmith
title: LangSmith
recorded: true
match:
  scopes: [langsmith]
  keys: [langsmith.span.kind]
# gen_ai.operation.name is unreliable: it is chat for prompt templates and embeddings for retrievers.
operation:
  from: langsmith.span.kind
  values:
    llm: chat
    LLM: chat
    tool: execute_tool
    embedding: embeddings
    retriever: retrieval
    chain: chain
    "*": none
request: gen_ai.prompt
response: [gen_ai.completion#generations.0.0.message.kwargs, gen_ai.completion]
attributes:
  root: langsmith.is_root
  gen_ai.conversation.id:
    - langsmith.metadata.thread_id
    - langsmith.metadata.session_id
    - langsmith.metadata.conversation_id
  user.id: [langsmith.metadata.user_id, langsmith.metadata.userId]
model:
  gen_ai.provider.name: langsmith.metadata.ls_provider
  gen_ai.request.model: langsmith.metadata.ls_model_name
  usage: [gen_ai.completion#generations.0.0.message.kwargs.response_metadata.usage, langsmith.usage_metadata]
  gen_ai.usage.cache_read.input_tokens: gen_ai.usage.input_token_details#cache_read
  gen_ai.usage.cache_write.input_tokens: gen_ai.usage.input_token_details#cache_creation
  cache_write_5m_tokens: gen_ai.usage.input_token_details#ephemeral_5m_input_tokens
  otelcol_genai.usage.cache_write_1h.input_tokens:
    - gen_ai.usage.input_token_details#ephemeral_1h_input_tokens
    - gen_ai.usage.input_token_details#ephemeral_1hr_input_tokens
  gen_ai.usage.reasoning.output_tokens: gen_ai.usage.output_token_details#reasoning
tool:
  gen_ai.tool.name: [langsmith.trace.name, $name]
  gen_ai.tool.call.id:
    - langsmith.metadata.lc_tool_call_id
    - gen_ai.completion#output.tool_call_id
    - gen_ai.completion#output.kwargs.tool_call_id
  gen_ai.tool.call.arguments: gen_ai.prompt
  gen_ai.tool.call.result: gen_ai.completion
input_excludes_cache: []
wrappers: [input, output, outputs]
