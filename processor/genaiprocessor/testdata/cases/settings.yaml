- case: rename_spans false keeps every name
  config: {normalize: {rename_spans: false}}
  input:
    - {name: span.tool, attributes: {gen_ai.tool.name: mcp__a__b}, expected: {$name: span.tool, gen_ai.tool.name: a__b, otelcol_genai.original_name: null}}

- case: a span name with more detail than the attributes is kept
  input:
    - {name: invoke_agent planner, attributes: {gen_ai.operation.name: invoke_agent}, expected: {$name: invoke_agent planner}}
    - {name: lookup, attributes: {gen_ai.operation.name: retrieval, gen_ai.data_source.id: kb}, expected: {$name: retrieval kb, otelcol_genai.original_name: lookup}}
    - {name: fetch, attributes: {gen_ai.operation.name: fetch_response, gen_ai.request.model: gpt-5, gen_ai.usage.input_tokens: 9}, expected: {$name: fetch, gen_ai.usage.cost: null}}

- case: messages false writes none
  config: {normalize: {messages: false}}
  input:
    - attributes: &flat
        openinference.span.kind: LLM
        llm.model_name: gpt-5
        llm.token_count.prompt: 1000
        llm.invocation_parameters: '{"temperature":0.5,"user":"u1"}'
        llm.input_messages.0.message.role: user
        llm.input_messages.0.message.content: Hi
      expected: {gen_ai.input.messages: null, gen_ai.usage.input_tokens: 1000}

- case: remove_originals drops only what was converted whole
  config: {normalize: {remove_originals: true}}
  input:
    - attributes: *flat
      expected: {llm.model_name: null, llm.token_count.prompt: null, llm.input_messages.0.message.content: null, llm.invocation_parameters: '{"temperature":0.5,"user":"u1"}', gen_ai.usage.cost: 0.00125}

- case: provenance names each source
  config: {normalize: {provenance: true, messages: false}}
  input:
    - attributes: *flat
      expected:
        otelcol_genai.sources:
          gen_ai.operation.name: derived
          gen_ai.request.temperature: llm.invocation_parameters#temperature
          gen_ai.response.model: llm.model_name
          gen_ai.usage.input_tokens: llm.token_count.prompt

- case: with normalize off the conventions' own spans are still priced
  config: {normalize: {enabled: false}}
  input:
    - {attributes: *flat, expected: {gen_ai.operation.name: null, otelcol_genai.dialect: null}}
    - {attributes: {gen_ai.operation.name: chat, gen_ai.request.model: gpt-5, gen_ai.usage.input_tokens: 1000}, expected: {gen_ai.usage.cost: 0.00125}}

- case: the dialect file of docs/dialect-files.md
  config: {normalize: {dialect_files: [../../config/dialects/acme.yaml]}}
  input:
    - attributes: {acme.kind: llm, acme.model: claude-sonnet-4-5, acme.stats: '{"in":2048,"cached":1800,"out":503}', acme.history: '[{"role":"user","content":"Hi"}]'}
      expected: {$name: chat claude-sonnet-4-5, otelcol_genai.dialect: acme, gen_ai.usage.input_tokens: 3848, gen_ai.input.messages: [{role: user, parts: [{type: text, content: Hi}]}]}
    - name: acme/find
      attributes: {acme.kind: action, acme.state: crashed, acme.args: '{"q":"x"}'}
      events: [{name: finished, attributes: {value: no index}}]
      expected: {$name: execute_tool find, $failed: true, gen_ai.tool.call.result: no index}
