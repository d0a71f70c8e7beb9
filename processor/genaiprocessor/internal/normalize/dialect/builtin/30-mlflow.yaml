name: mlflow
title: MLflow
recorded: true
match:
  keys: [mlflow.spanType]
operation:
  # LlamaIndex spans that make no request, or that end before their stream is consumed.
  - {from: $name, values: {"*._prepare_chat_with_tools": none}}
  - {from: mlflow.spanOutputs, values: {"<*generator object *>": none}, when: model_dict}
  - from: mlflow.spanType
    values:
      CHAT_MODEL: chat
      LLM: chat
      EMBEDDING: embeddings
      TOOL: execute_tool
      AGENT: invoke_agent
      RETRIEVER: retrieval
      CHAIN: chain
      WORKFLOW: chain
      "*": none
request: [mlflow.spanInputs, invocation_params]
response: [mlflow.spanOutputs#generations.0.0.message, mlflow.spanOutputs]
attributes:
  gen_ai.conversation.id: mlflow.trace.session
  user.id: mlflow.trace.user
model:
  # The other message formats do not identify a provider.
  gen_ai.provider.name:
    - mlflow.llm.provider
    - metadata#ls_provider
    - {from: mlflow.message.format, values: {bedrock: aws.bedrock}}
  gen_ai.request.model: [mlflow.llm.model, model, model_name]
  gen_ai.usage.input_tokens: [mlflow.chat.tokenUsage#input_tokens, usage#input_tokens]
  gen_ai.usage.output_tokens: [mlflow.chat.tokenUsage#output_tokens, usage#output_tokens]
  gen_ai.usage.cache_read.input_tokens: mlflow.chat.tokenUsage#cache_read_input_tokens
  gen_ai.usage.cache_write.input_tokens: mlflow.chat.tokenUsage#cache_creation_input_tokens
  total_tokens: mlflow.chat.tokenUsage#total_tokens
  otelcol_genai.cost.estimate: mlflow.llm.cost#total_cost
  gen_ai.tool.definitions: mlflow.chat.tools
  output_chunks: $event/mlflow.chunk.item.*/mlflow.chunk.value
tool:
  gen_ai.tool.name: [{from: name, when: {from: $name, values: {"*Tool.*call": true}}}, $name]
  gen_ai.tool.call.id: mlflow.spanOutputs#tool_call_id
  gen_ai.tool.call.arguments: mlflow.spanInputs
  gen_ai.tool.call.result: mlflow.spanOutputs
agent:
  gen_ai.agent.name: $name
  gen_ai.input.messages: mlflow.spanInputs
  gen_ai.output.messages: mlflow.spanOutputs
input_excludes_cache: [{providers: [anthropic, aws.bedrock]}]
wrappers: [kwargs]
content: [tools, mlflow.chunk.value]
