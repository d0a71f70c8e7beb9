# Version 7 sends the conventions' own attributes.
name: vercel-ai
title: Vercel AI SDK 4 to 6
recorded: true
match:
  keys: [ai.operationId]
operation:
  from: ai.operationId
  values:
    ai.toolCall: execute_tool
    "*.doGenerate": chat
    "*.doStream": chat
    "*.doEmbed": embeddings
    ai.generate*: invoke_agent
    ai.stream*: invoke_agent
    "*": none
attributes:
  gen_ai.conversation.id: [ai.telemetry.metadata.sessionId, ai.telemetry.metadata.threadId]
  user.id: [ai.telemetry.metadata.userId, ai.telemetry.metadata.user_id]
model:
  gen_ai.provider.name:
    - {from: ai.model.provider, values: {gateway: none}}
    - "ai.model.provider ~ {}.chat"
    - ai.model.provider
  gen_ai.request.model: ai.model.id
  gen_ai.response.model: ai.response.model
  gen_ai.response.id: ai.response.id
  gen_ai.response.finish_reasons: ai.response.finishReason
  otelcol_genai.service_tier:
    - ai.response.providerMetadata#openai.serviceTier
    - ai.response.providerMetadata#anthropic.usage.service_tier
  usage: [ai.response.providerMetadata#*.usage, ai.response.providerMetadata#*.usageMetadata]
  gen_ai.usage.input_tokens: [ai.usage.inputTokens, ai.usage.promptTokens, ai.usage.tokens]
  gen_ai.usage.output_tokens: [ai.usage.outputTokens, ai.usage.completionTokens]
  gen_ai.usage.cache_read.input_tokens:
    - ai.usage.inputTokenDetails.cacheReadTokens
    - ai.usage.cachedInputTokens
    - ai.response.providerMetadata#*.cachedPromptTokens
    - ai.response.providerMetadata#*.promptCacheHitTokens
    - ai.response.providerMetadata#*.cacheReadInputTokens
    - ai.response.providerMetadata#*.usage.cacheReadInputTokens
    - ai.response.providerMetadata#openrouter.usage.promptTokensDetails.cachedTokens
  gen_ai.usage.cache_write.input_tokens:
    - ai.usage.inputTokenDetails.cacheWriteTokens
    - ai.response.providerMetadata#*.cacheCreationInputTokens
    - ai.response.providerMetadata#*.usage.cacheWriteInputTokens
  gen_ai.usage.reasoning.output_tokens:
    - ai.usage.outputTokenDetails.reasoningTokens
    - ai.usage.reasoningTokens
    - ai.response.providerMetadata#*.reasoningTokens
  total_tokens: ai.usage.totalTokens
  # The gateway charges 0 if the user supplies the provider key, so the call is then priced from the table.
  gen_ai.usage.cost: {from: ai.response.providerMetadata#gateway.cost, values: {"0": none, "*": keep}}
  grounding_queries: ai.response.providerMetadata#*.groundingMetadata.webSearchQueries
  gen_ai.input.messages: ai.prompt.messages
  output_text: [ai.response.text, ai.response.object]
  output_reasoning: ai.response.reasoning
  output_tool_calls: ai.response.toolCalls
  gen_ai.tool.definitions: ai.prompt.tools
tool:
  gen_ai.tool.name: ai.toolCall.name
  gen_ai.tool.call.id: ai.toolCall.id
  gen_ai.tool.call.arguments: [ai.toolCall.args, ai.toolCall.input]
  gen_ai.tool.call.result: [ai.toolCall.result, ai.toolCall.output]
agent:
  gen_ai.agent.name: ai.telemetry.functionId
  gen_ai.system_instructions: ai.prompt#system
  gen_ai.input.messages: ai.prompt
  output_text: [ai.response.text, ai.response.object]
input_excludes_cache:
  - {providers: [anthropic, aws.bedrock], unless: ai.usage.inputTokenDetails.noCacheTokens}
content: [ai.result.*, ai.value, ai.values, ai.embedding, ai.embeddings, ai.documents]
