# Each span has 1,000 input and 100 output tokens: $0.00225 on gpt-5, and $0.0045 on Claude Sonnet 4.5.
- case: OpenRouter with the user's own key costs its fee plus the provider's charge
  input:
    - trace: 1
      attributes:
        <<: &llm {openinference.span.kind: LLM, llm.token_count.prompt: 1000, llm.token_count.completion: 100}
        output.value: '{"usage":{"cost":0.0002,"is_byok":true,"cost_details":{"upstream_inference_cost":0.004}}}'
      expected: {gen_ai.usage.cost: 0.0042}
    - trace: 2
      attributes:
        <<: *llm
        output.value: '{"usage":{"cost":0.004,"is_byok":false,"cost_details":{"upstream_inference_cost":0.004}}}'
      expected: {gen_ai.usage.cost: 0.004}
    - trace: 3
      attributes: {<<: *llm, llm.provider: openrouter, llm.model_name: openai/gpt-5, gen_ai.usage.cost: 0}
      expected: {gen_ai.usage.cost: 0.00225, otelcol_genai.cost.source: table}

- case: a hit in a response cache costs nothing
  input:
    - trace: 1
      attributes:
        <<: *llm
        llm.model_name: gpt-5
        output.value: '{"generations":[[{"message":{"kwargs":{"usage_metadata":{"total_cost":0}}}}]]}'
      expected: &free {gen_ai.usage.cost: 0.0}
    - trace: 2
      scope: litellm
      attributes:
        <<: &gpt {gen_ai.request.model: gpt-5, gen_ai.usage.input_tokens: 1000, gen_ai.usage.output_tokens: 100}
        hidden_params: '{"cache_key":"a1","response_cost":0.0}'
      expected: *free
    - trace: 3
      scope: litellm
      attributes: {<<: *gpt, hidden_params: '{"cache_key":null,"response_cost":0.0}'}
      expected: {gen_ai.usage.cost: 0.00225}

- case: an unknown operation with a model and token counts is a model call
  input:
    - {trace: 1, attributes: {<<: *gpt, gen_ai.operation.name: call_llm}, expected: {gen_ai.usage.cost: 0.00225}}
    - {trace: 2, attributes: {<<: *gpt, gen_ai.operation.name: run_agent}, expected: {gen_ai.usage.cost: null}}

- case: the usage object sets the service tier
  input:
    - attributes:
        langfuse.observation.type: generation
        langfuse.observation.model.name: gpt-5
        langfuse.observation.usage_details: '{"input":0,"output":0,"input_priority":1000,"output_priority":100}'
      expected: {otelcol_genai.service_tier: priority, gen_ai.usage.cost: 0.0045}

- case: search fees
  input:
    - trace: 1
      attributes:
        <<: *llm
        llm.model_name: gpt-5
        output.value: >-
          {"output":[{"type":"web_search_call","action":{"type":"search"}},
          {"type":"web_search_call","action":{"type":"open_page"}}]}
      expected: {otelcol_genai.usage.web_searches: 1}
    - trace: 2
      attributes:
        <<: *llm
        llm.model_name: gemini-2.5-pro
        output.value: &grounded '{"candidates":[{"groundingMetadata":{"webSearchQueries":["a","b"]}}]}'
      expected: {gen_ai.usage.cost: 0.03725}
    - trace: 3
      attributes: {<<: *llm, llm.model_name: gemini-3-pro-preview, output.value: *grounded}
      expected: {otelcol_genai.usage.web_searches: 2}

- case: Claude Code's cost is not used for another vendor's model
  input:
    - log: true
      name: claude_code.api_request
      attributes: {model: house-1, input_tokens: 1000, output_tokens: 100, cost_usd: 0.0045}
      expected: {gen_ai.usage.cost: null, otelcol_genai.cost.unpriced: unknown_model}

- case: discounts and configured prices apply to Claude Code's cost, but not to a billed one
  config: {cost: {discounts: {anthropic: 0.1}, prices: [{model: claude-haiku-4-5, input: 2, output: 10}]}}
  input:
    - log: true
      name: claude_code.api_request
      attributes: &claude {model: claude-sonnet-4-5, input_tokens: 1000, output_tokens: 100, cost_usd: 0.0145}
      expected: {gen_ai.usage.cost: 0.01305, otelcol_genai.cost.source: configured}
    - {log: true, name: claude_code.api_request, attributes: {<<: *claude, model: claude-haiku-4-5}, expected: {gen_ai.usage.cost: 0.003}}
    - {log: true, attributes: {<<: *gpt, gen_ai.request.model: claude-sonnet-4-5}, expected: {gen_ai.usage.cost: 0.00405}}
    - log: true
      attributes: {<<: *gpt, gen_ai.request.model: claude-sonnet-4-5, gen_ai.usage.cost: 0.5}
      expected: {gen_ai.usage.cost: 0.5}
