- case: arithmetic proves what a count excludes
  input:
    - attributes: {<<: &chat {gen_ai.operation.name: chat, gen_ai.provider.name: anthropic}, gen_ai.usage.prompt_tokens: 12, gen_ai.usage.cache_read.input_tokens: 1000}
      expected: {gen_ai.usage.input_tokens: 1012, gen_ai.usage.prompt_tokens: 1012, otelcol_genai.original.gen_ai.usage.prompt_tokens: 12}
    - attributes: {<<: *chat, gen_ai.usage.input_tokens: 500, gen_ai.usage.cache_read.input_tokens: 100, gen_ai.usage.output_tokens: 10, gen_ai.usage.total_tokens: 610}
      expected: {gen_ai.usage.input_tokens: 600}
    - attributes: {<<: *chat, gen_ai.usage.input_tokens: 500, gen_ai.usage.cache_read.input_tokens: 100, gen_ai.usage.output_tokens: 10, gen_ai.usage.total_tokens: 510}
      expected: {gen_ai.usage.input_tokens: 500}
    - attributes: {<<: *chat, gen_ai.usage.input_tokens: 500, gen_ai.usage.output_tokens: 10, gen_ai.usage.reasoning.output_tokens: 300}
      expected: {gen_ai.usage.output_tokens: 310}

- case: Anthropic's key names exclude the cache unless the provider counts otherwise
  input:
    - {attributes: {<<: *chat, gen_ai.usage.input_tokens: 500, gen_ai.usage.cache_read_input_tokens: 100}, expected: {gen_ai.usage.input_tokens: 600}}
    - {attributes: {<<: *chat, gen_ai.provider.name: openai, gen_ai.usage.input_tokens: 500, gen_ai.usage.cache_read_input_tokens: 100}, expected: {gen_ai.usage.input_tokens: 500}}

- case: an agent's counts are corrected but it gains none
  input:
    - attributes: {gen_ai.operation.name: invoke_agent, gen_ai.usage.input_tokens: 12, gen_ai.usage.cache_read_input_tokens: 1000}
      expected: {gen_ai.usage.input_tokens: 1012, gen_ai.usage.cache_read.input_tokens: null}

- case: each provider's usage object
  input:
    - attributes: {<<: &llm {openinference.span.kind: LLM}, output.value: '{"usage":{"input_tokens":5,"output_tokens":7,"cache_read_input_tokens":100,"iterations":[{"type":"compaction","input_tokens":900,"output_tokens":50},{"type":"message","input_tokens":5}],"server_tool_use":{"web_search_requests":2}}}'}
      expected: {gen_ai.usage.input_tokens: 1005, gen_ai.usage.output_tokens: 57, otelcol_genai.usage.web_searches: 2}
    - attributes: {<<: *llm, output.value: '{"usage":{"prompt_tokens":90,"completion_tokens":40,"total_tokens":160,"completion_tokens_details":{"reasoning_tokens":30},"cost_in_usd_ticks":20000000}}'}
      expected: {gen_ai.usage.output_tokens: 70, gen_ai.usage.cost: 0.002}
    - attributes: {<<: *llm, output.value: '{"usage":{"prompt_tokens":90,"completion_tokens":1,"prompt_cache_hit_tokens":64,"cost":0.1,"is_byok":true}}'}
      expected: {gen_ai.usage.input_tokens: 90, gen_ai.usage.cache_read.input_tokens: 64, gen_ai.usage.cost: null}
    - attributes: {<<: *llm, output.value: '{"usageMetadata":{"promptTokenCount":90,"toolUsePromptTokenCount":10,"candidatesTokenCount":2,"thoughtsTokenCount":3,"promptTokensDetails":[{"modality":"AUDIO","tokenCount":60}]}}'}
      expected: {gen_ai.usage.input_tokens: 100, gen_ai.usage.output_tokens: 5, gen_ai.usage.audio.input_tokens: 60}
    - attributes: {<<: *llm, output.value: '{"usage":{"inputTokens":50,"outputTokens":3,"cacheWriteInputTokens":20,"cacheDetails":[{"ttl":"1h","inputTokens":20}]}}'}
      expected: {gen_ai.usage.input_tokens: 70, otelcol_genai.usage.cache_write_1h.input_tokens: 20}
    - attributes: {<<: *llm, output.value: '{"usage":{"billed_units":{"input_tokens":8,"output_tokens":4},"tokens":{"input_tokens":200}}}'}
      expected: {gen_ai.usage.input_tokens: 8}

- case: a stream's initial usage does not replace its output count
  input:
    - attributes: {<<: *llm, llm.token_count.completion: 503, output.value: '{"usage":{"input_tokens":5,"output_tokens":1,"cache_read_input_tokens":0}}'}
      expected: {gen_ai.usage.output_tokens: 503}

- case: cache writes go under the configured names only
  config: {normalize: {cache_write_attributes: [gen_ai.usage.cache_creation.input_tokens]}}
  input:
    - attributes: {<<: *llm, llm.model_name: claude-sonnet-4-5, llm.token_count.prompt: 1000, llm.token_count.prompt_details.cache_write: 1000}
      expected: {gen_ai.usage.cache_creation.input_tokens: 1000, gen_ai.usage.cache_write.input_tokens: null, gen_ai.usage.cost: 0.00375}

- case: a detail that is part of another, or is not a cache hit, is not a cache read
  input:
    - attributes: {<<: *llm, output.value: '{"usage_metadata":{"input_tokens":500000,"output_tokens":1,"input_token_details":{"cache_read":250000,"cache_read_over_200k":50000}}}'}
      expected: {gen_ai.usage.input_tokens: 500000, gen_ai.usage.cache_read.input_tokens: 250000}
    - attributes: {<<: &generation {langfuse.observation.type: generation}, langfuse.observation.usage_details: '{"input":0,"input_cache_hit":64,"input_cache_miss":36,"output":1}'}
      expected: {gen_ai.usage.input_tokens: 100, gen_ai.usage.cache_read.input_tokens: 64}

- case: Anthropic's usage keeps its cache counts when the application adds a total
  input:
    - attributes: {<<: *generation, langfuse.observation.usage_details: '{"input_tokens":500,"output_tokens":10,"cache_read_input_tokens":100,"total_tokens":510}'}
      expected: {gen_ai.usage.input_tokens: 600, gen_ai.usage.cache_read.input_tokens: 100}

- case: OpenLIT counts Anthropic's cache by language and version
  input:
    - scope: "@openlit/instrumentation-anthropic"
      attributes: &hashed {<<: &cached {<<: *chat, gen_ai.usage.input_tokens: 500, gen_ai.usage.cache_read.input_tokens: 100}, openlit.agent.version_hash: a1}
      expected: {gen_ai.usage.input_tokens: 600}
    - {scope: openlit.instrumentation.anthropic, trace: 2, attributes: *cached, expected: {gen_ai.usage.input_tokens: 600}}
    - {scope: openlit.instrumentation.anthropic, attributes: *hashed, expected: {gen_ai.usage.input_tokens: 500}}

- case: an accounting rule ends at the release that changed it
  input:
    - scope: agent_framework
      scope_version: 1.0.0b251001
      attributes: &cached
        gen_ai.operation.name: chat
        gen_ai.provider.name: anthropic
        gen_ai.usage.input_tokens: 3000
        gen_ai.usage.cache_read.input_tokens: 2000
      expected: {gen_ai.usage.input_tokens: 5000}
    - {scope: agent_framework, scope_version: 1.25.0, trace: 2, attributes: *cached, expected: {gen_ai.usage.input_tokens: 3000}}
