# Definitions that all dialects share.

# Lowercase provider names, hosts and SDK IDs. The first match wins; `none` marks a framework name.
providers:
  gcp.vertex.agent: none
  langchain*: none
  langgraph: none
  llama*index: none
  strands*: none
  autogen: none
  crewai: none
  spring_ai: none
  semantic*kernel: none
  microsoft.agent_framework: none
  openai_agents: none
  pydantic*: none
  mastra: none
  litellm: none
  custom: none
  _other: none
  localhost*: none
  127.*: none
  "*bedrock*": aws.bedrock
  aws: aws.bedrock
  amazon: aws.bedrock
  "*vertex*": gcp.vertex_ai
  "*aiplatform.googleapis.com": gcp.vertex_ai
  gemini: gcp.gemini
  gcp.gemini: gcp.gemini
  googleai: gcp.gemini
  google-gla: gcp.gemini
  google_genai: gcp.gemini
  "google*generative*ai*": gcp.gemini
  generativelanguage.googleapis.com: gcp.gemini
  google-cloud: gcp.vertex_ai
  google: gcp.gen_ai
  gcp.gen_ai: gcp.gen_ai
  "az*inference": azure.ai.inference
  azure_ai: azure.ai.inference
  az.ai.openai: azure.ai.openai
  azure*: azure.ai.openai
  "*.openai.azure.com": azure.ai.openai
  openai: openai
  openai.*: openai
  openai-chat: openai
  openai-responses: openai
  text-completion-openai: openai
  api.openai.com: openai
  anthropic*: anthropic
  api.anthropic.com: anthropic
  x_ai: x_ai
  xai*: x_ai
  api.x.ai: x_ai
  mistral*: mistral_ai
  api.mistral.ai: mistral_ai
  cohere*: cohere
  deepseek*: deepseek
  api.deepseek.com: deepseek
  groq*: groq
  api.groq.com: groq
  perplexity*: perplexity
  api.perplexity.ai: perplexity
  "*watsonx*": ibm.watsonx.ai
  moonshot*: moonshot_ai
  ollama*: ollama
  openrouter*: openrouter
  together*: together
  api.together.*: together
  fireworks*: fireworks
  api.fireworks.ai: fireworks
  cerebras*: cerebras
  api.cerebras.ai: cerebras

# Paths of fields in a provider's raw request, which a dialect declares under `request`. A dot is the whole request.
request:
  gen_ai.request.model: [model, modelId, model_name, model_id]
  gen_ai.request.max_tokens:
    - max_tokens
    - max_completion_tokens
    - max_output_tokens
    - maxTokens
    - inferenceConfig.maxTokens
    - config.maxOutputTokens
    - config.max_output_tokens
  gen_ai.request.temperature: [temperature, inferenceConfig.temperature, config.temperature]
  gen_ai.request.top_p: [top_p, topP]
  gen_ai.request.top_k: top_k
  gen_ai.request.frequency_penalty: frequency_penalty
  gen_ai.request.presence_penalty: presence_penalty
  gen_ai.request.seed: seed
  gen_ai.request.stop_sequences: [stop, stop_sequences]
  gen_ai.request.stream: stream
  gen_ai.system_instructions:
    [system, instructions, systemInstruction, system_instruction, config.systemInstruction, config.system_instruction]
  gen_ai.input.messages: .
  gen_ai.tool.definitions: [tools, toolConfig.tools, config.tools]

# Paths of fields in a provider's raw response, or in a LangChain message.
response:
  gen_ai.response.model: [model, modelVersion, model_version, response_metadata.model_name, response_metadata.model]
  gen_ai.response.id:
    - responseId
    - response_id
    - response_metadata.id
    - {from: id, values: {run-*: none, lc_run*: none, "[*": none, "*": keep}}
  gen_ai.response.finish_reasons:
    - stop_reason
    - stopReason
    - finishReason
    - finish_reason
    - choices.0.finish_reason
    - candidates.0.finishReason
    - candidates.0.finish_reason
    - incomplete_details.reason
    - response_metadata.stop_reason
    - response_metadata.finish_reason
  otelcol_genai.service_tier: [service_tier, usage.service_tier, response_metadata.service_tier]
  usage: [usage, usageMetadata, response_metadata.usage, response_metadata.token_usage, usage_metadata, meta]
  hosted_tool_calls: output
  grounding_queries:
    - candidates.0.groundingMetadata.webSearchQueries
    - candidates.0.grounding_metadata.web_search_queries
    - grounding_metadata.web_search_queries
    - response_metadata.grounding_metadata.web_search_queries
  # LangChain sets total_cost to 0 on a message from its response cache.
  response_cache_hit: {from: usage_metadata.total_cost, values: {"0": true, "0.0": true}}
  gen_ai.output.messages: .
