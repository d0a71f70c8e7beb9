- case: a span whose kind was dropped by the attribute limit is still a call
  input:
    - scope: openinference.instrumentation.openai
      attributes: {llm.model_name: gpt-5, llm.token_count.prompt: 1000, llm.input_messages.70.message.content: Hello}
      expected: {$name: chat gpt-5, gen_ai.usage.cost: 0.00125}

- case: model calls with vendor operation names
  input:
    - scope: livekit-agents
      name: agent_turn
      attributes: {gen_ai.request.model: gpt-realtime, gen_ai.usage.input_tokens: 1000, gen_ai.usage.input_audio_tokens: 0, lk.realtime_model_metrics: "{}"}
      expected: {$name: chat gpt-realtime, gen_ai.usage.cost: 0.004}
    - scope: logfire.openai
      name: streaming response from {request_data[model]!r} took {duration:.2f}s
      trace: 2
      attributes: {request_data: '{"model":"gpt-5"}', response_data: '{"usage":{"prompt_tokens":1000,"completion_tokens":0}}'}
      expected: {$name: chat gpt-5, gen_ai.usage.cost: 0.00125}
    - {name: anthropic.chat, trace: 3, attributes: {llm.request.type: completion}, expected: {gen_ai.operation.name: chat}}
    - {name: anthropic.completion, trace: 4, attributes: {llm.request.type: completion}, expected: {gen_ai.operation.name: text_completion}}

- case: numbers that were sent as text get their types
  input:
    - attributes: {gen_ai.operation.name: embeddings, server.port: "443", gen_ai.request.choice.count: "2", gen_ai.embeddings.dimension.count: "256"}
      expected: {server.port: 443, gen_ai.request.choice.count: 2, gen_ai.embeddings.dimension.count: 256}

- case: a failed model call has an error type
  input:
    - {error: slow down, attributes: {gen_ai.operation.name: chat}, events: [{name: exception, attributes: {exception.type: RateLimitError}}], expected: {error.type: RateLimitError}}
    - {error: gave up, attributes: {gen_ai.operation.name: invoke_agent}, expected: {error.type: _OTHER}}
    - {error: gave up, parent: 1, attributes: {openinference.span.kind: CHAIN}, expected: {error.type: null}}

- case: a provider in a fallback source
  input:
    - name: litellm_request
      attributes: {llm.request.type: responses, gen_ai.system: "", hidden_params: '{"litellm_model_name":"groq/openai/gpt-oss-120b"}'}
      expected: {gen_ai.provider.name: groq}
    - {attributes: {mlflow.spanType: '"CHAT_MODEL"', mlflow.message.format: '"bedrock"'}, expected: {gen_ai.provider.name: aws.bedrock}}
    - {attributes: {mlflow.spanType: '"CHAT_MODEL"', mlflow.message.format: '"openai"'}, expected: {gen_ai.provider.name: null}}
    - {attributes: {gen_ai.operation.name: chat, gen_ai.provider.name: api.deepseek.com}, expected: {gen_ai.provider.name: deepseek}}
    - {attributes: {gen_ai.operation.name: chat, gen_ai.system: _OTHER}, expected: {gen_ai.provider.name: null}}
