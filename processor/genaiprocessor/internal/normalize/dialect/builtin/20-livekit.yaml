name: livekit
title: LiveKit Agents
recorded: true
match:
  scopes: [livekit-agents]
operation:
  # A realtime model's usage is on the turn's span, if that is still open.
  - {from: lk.realtime_model_metrics, values: {"*": chat}}
  - {from: gen_ai.usage.input_audio_tokens, values: {"*": chat}}
  - {from: gen_ai.operation.name, values: {invoke_*: keep, create_agent: keep}}
  - from: $name
    values:
      llm_request: chat
      realtime_metrics: chat
      function_tool: execute_tool
      agent_session: invoke_agent
      agent_turn: agent_step
      "*": none
model:
  gen_ai.response.id: [lk.llm_metrics#request_id, lk.llm_metrics#requestId]
  total_tokens: [lk.llm_metrics#total_tokens, lk.llm_metrics#totalTokens]
  gen_ai.usage.cache_read.input_tokens: [lk.llm_metrics#prompt_cached_tokens, lk.llm_metrics#promptCachedTokens]
  gen_ai.usage.cache_write.input_tokens: [lk.llm_metrics#cache_creation_tokens, lk.llm_metrics#cacheCreationTokens]
  gen_ai.usage.audio.cache_read.input_tokens:
    - lk.realtime_model_metrics#input_token_details.cached_tokens_details.audio_tokens
    - lk.realtime_model_metrics#inputTokenDetails.cachedTokensDetails.audioTokens
  gen_ai.usage.audio.input_tokens: gen_ai.usage.input_audio_tokens
  gen_ai.usage.audio.output_tokens: gen_ai.usage.output_audio_tokens
tool:
  gen_ai.tool.name: lk.function_tool.name
  gen_ai.tool.call.id: lk.function_tool.id
  gen_ai.tool.call.arguments: [lk.pii.function_tool.arguments, lk.function_tool.arguments]
  gen_ai.tool.call.result: [lk.pii.function_tool.output, lk.function_tool.output]
  failed: lk.function_tool.is_error
agent:
  gen_ai.agent.name: [lk.agent_name, lk.agent_label]
input_excludes_cache: []
content: [lk.pii.*, lk.chat_ctx, lk.user_transcript, lk.response.function_calls, lk.input_text]
