# The fallback for all other dialects. A field's target attribute is read without being listed.
name: otel
title: The conventions, old and new, with OpenTelemetry's instrumentations, Vercel AI SDK 7 and AutoGen
recorded: true
match:
  keys:
    - gen_ai.operation.name
    - gen_ai.system
    - gen_ai.provider.name
    - gen_ai.request.model
    - gen_ai.response.model
    - gen_ai.usage.cost
    - gen_ai.tool.name
    - gen_ai.tool.call.arguments
    - gen_ai.tool.call.result
    - gen_ai.input.messages
    - gen_ai.output.messages
    - gen_ai.system_instructions
    - gen_ai.retrieval.query.text
    - gen_ai.retrieval.documents
    - gen_ai.prompt
    - gen_ai.completion
    - gen_ai.prompt.0.content
    - gen_ai.completion.0.content
operation:
  - from: gen_ai.operation.name
    values:
      chat*: chat
      responses: chat
      messages: chat
      "*text_completion*": text_completion
      "*completion": chat
      "*embedding": embeddings
      AgentInvoke: invoke_agent
      "*agent*": keep
      "*workflow*": keep
      "*chain*": keep
      "*memory*": keep
      execute_tool: keep
      generate_content: keep
      embeddings: keep
      retrieval: keep
      plan: keep
      invoke_runner: keep
      fetch_response: keep
  # Any other operation is a model call if the span has a model and token counts.
  - from: gen_ai.operation.name
    values: {"*": chat}
    when: {from: gen_ai.request.model, when: gen_ai.usage.input_tokens}
  - from: gen_ai.operation.name
    values: {"*": chat}
    when: {from: gen_ai.response.model, when: gen_ai.usage.input_tokens}
  - {from: gen_ai.operation.name, values: {"*": keep}}
  - from: $name
    values:
      execute_tool *: execute_tool
      invoke_agent*: invoke_agent
      create_agent *: create_agent
      embeddings *: embeddings
      chat *: chat
  # Older emitters send no operation name.
  - {from: gen_ai.usage.input_tokens, values: {"*": chat}}
  - {from: gen_ai.usage.prompt_tokens, values: {"*": chat}}
  - {from: gen_ai.tool.name, values: {"*": execute_tool}}
attributes:
  gen_ai.conversation.id: [session.id, gen_ai.session.id, gen_ai.thread.id, conversation.id]
  user.id: [enduser.id, gen_ai.user.id, gen_ai.request.user]
  otelcol_genai.step: "$name ~ step {}"
  gen_ai.provider.name: gen_ai.system
  gen_ai.usage.cost:
    - &dollars {from: gen_ai.usage.cost.currency, values: {USD: keep, "*": none}}
    - {from: gen_ai.usage.cost.source, values: {local: none}}
    - gen_ai.usage.cost.amount
    - gen_ai.usage.total_cost
  otelcol_genai.cost.estimate: [*dollars, gen_ai.usage.cost.amount]
  gen_ai.usage.input_tokens: gen_ai.usage.prompt_tokens
  gen_ai.usage.output_tokens: gen_ai.usage.completion_tokens
  gen_ai.usage.cache_read.input_tokens:
    - gen_ai.usage.cache_read_input_tokens
    - gen_ai.usage.prompt_tokens_details.cached_tokens
    - gen_ai.usage.input_tokens_details.cached_tokens
    - gen_ai.usage.cached_tokens
    - gen_ai.usage.cached_input_tokens
    - gen_ai.usage.input_cached_tokens
  gen_ai.usage.cache_write.input_tokens:
    - gen_ai.usage.cache_creation.input_tokens
    - gen_ai.usage.cache_creation_input_tokens
    - gen_ai.usage.cache_write_input_tokens
    - gen_ai.usage.input_cache_creation
    - gen_ai.usage.prompt_tokens_details.cache_creation_tokens
  cache_write_5m_tokens:
    - gen_ai.usage.cache_creation.5m_input_tokens
    - gen_ai.usage.cache_creation.ephemeral_5m_input_tokens
  otelcol_genai.usage.cache_write_1h.input_tokens:
    [gen_ai.usage.cache_creation.1h_input_tokens, gen_ai.usage.cache_creation.ephemeral_1h_input_tokens]
  gen_ai.usage.reasoning.output_tokens:
    - gen_ai.usage.reasoning_tokens
    - gen_ai.usage.completion_tokens_details.reasoning_tokens
  total_tokens: gen_ai.usage.total_tokens
model:
  gen_ai.response.finish_reasons:
    - gen_ai.response.finish_reason
    - gen_ai.response.stop_reason
    - $event/gen_ai.choice/finish_reason
  gen_ai.request.seed: gen_ai.openai.request.seed
  gen_ai.output.type: {from: gen_ai.openai.request.response_format, values: {json*: json, text: text}}
  openai.response.system_fingerprint: [gen_ai.openai.response.system_fingerprint, gen_ai.openai.system_fingerprint]
  otelcol_genai.service_tier:
    - openai.response.service_tier
    - gen_ai.openai.response.service_tier
    - gen_ai.usage.service_tier
    - openai.request.service_tier
    - gen_ai.openai.request.service_tier
  gen_ai.system_instructions: $event/gen_ai.client.inference.operation.details/gen_ai.system_instructions
  gen_ai.input.messages:
    - gen_ai.prompt.N
    - gen_ai.prompt
    - $events
    - $event/gen_ai.client.inference.operation.details/gen_ai.input.messages
    - $event/gen_ai.content.prompt/gen_ai.prompt
  gen_ai.output.messages:
    - gen_ai.completion.N
    - gen_ai.completion
    - $events
    - $event/gen_ai.client.inference.operation.details/gen_ai.output.messages
    - $event/gen_ai.content.completion/gen_ai.completion
tool:
  gen_ai.tool.name: "$name ~ execute_tool {}"
  gen_ai.tool.call.arguments: gen_ai.tool.arguments
  gen_ai.tool.call.result: gen_ai.tool.result
  otelcol_genai.tool.server: mcp.server.name
  failed: [{from: tool.success, values: {"false": true}}, is_error, isError, tool.is_error]
agent:
  gen_ai.input.messages: [gen_ai.prompt, $events]
  gen_ai.output.messages: [gen_ai.completion, $events]
content:
  - gen_ai.retrieval.documents
  - gen_ai.memory.*
  - gen_ai.evaluation.explanation
  - gen_ai.prompt.variable*
  - gen_ai.tool.call.arguments.*
  - gen_ai.tool.call.result.*
  - gen_ai.*_ref
