name: langfuse
title: Langfuse
recorded: true
match:
  scopes: [langfuse-sdk]
  keys: [langfuse.observation.type]
operation:
  from: langfuse.observation.type
  values:
    generation: chat
    embedding: embeddings
    tool: execute_tool
    agent: invoke_agent
    retriever: retrieval
    chain: chain
    span: chain
    "*": none
request: [langfuse.observation.model.parameters, langfuse.observation.input]
response: [langfuse.observation.output, langfuse.observation.output#kwargs]
attributes:
  root: langfuse.internal.is_app_root
  failed: {from: langfuse.observation.level, values: {ERROR: true}}
  error.message: langfuse.observation.status_message
  gen_ai.conversation.id: [session.id, langfuse.session.id]
  user.id: langfuse.user.id
  gen_ai.usage.cost: [langfuse.observation.cost_details#total, langfuse.observation.cost_details]
model:
  gen_ai.provider.name:
    - langfuse.observation.metadata.ls_provider
    - "$name ~ {}.*"
    - "$name ~ {}-*"
    - "$name ~ Chat{}"
    - {from: $name, values: {AzureChat*: azure}}
  gen_ai.response.model: langfuse.observation.model.name
  usage:
    - langfuse.observation.output#kwargs.response_metadata.usage
    - langfuse.observation.output#usage
    - langfuse.observation.usage_details
  gen_ai.usage.input_tokens:
    - langfuse.observation.usage_details#input_tokens
    - langfuse.observation.usage_details#promptTokens
  gen_ai.usage.output_tokens:
    - langfuse.observation.usage_details#output_tokens
    - langfuse.observation.usage_details#completionTokens
  gen_ai.usage.cache_read.input_tokens: langfuse.observation.usage_details#cache_read_input_tokens
  gen_ai.usage.cache_write.input_tokens: langfuse.observation.usage_details#cache_creation_input_tokens
tool:
  gen_ai.tool.name: $name
  gen_ai.tool.call.id:
    - langfuse.observation.metadata.lc_tool_call_id
    - langfuse.observation.output#tool_call_id
    - langfuse.observation.output#kwargs.tool_call_id
  gen_ai.tool.call.arguments: langfuse.observation.input
  gen_ai.tool.call.result: langfuse.observation.output
agent:
  gen_ai.agent.name: $name
  gen_ai.input.messages: langfuse.observation.input
  gen_ai.output.messages: langfuse.observation.output
content: [langfuse.trace.input, langfuse.trace.output]
