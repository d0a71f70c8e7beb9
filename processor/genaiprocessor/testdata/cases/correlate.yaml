# 1,000 input tokens and 100 output tokens of Claude Sonnet 4.5 cost $0.0045.
- case: a duplicate names its primary, and its counts move in every spelling
  total: 0.0045
  input:
    - id: 1
      scope: sdk
      attributes: &call
        <<: &chat {gen_ai.operation.name: chat, gen_ai.provider.name: anthropic, gen_ai.request.model: claude-sonnet-4-5}
        gen_ai.usage.input_tokens: 1000
        gen_ai.usage.output_tokens: 100
    - batch: 1
      scope: framework
      attributes:
        openinference.span.kind: LLM
        llm.model_name: us.anthropic.claude-sonnet-4-5-20250929-v1:0
        llm.token_count.prompt: 1000
        llm.token_count.completion: 100
      expected:
        otelcol_genai.duplicate_of: "0000000000000001"
        gen_ai.usage.input_tokens: null
        llm.token_count.prompt: null
        otelcol_genai.original.llm.token_count.prompt: 1000

- case: a later duplicate keeps the counts that its primary lacks
  total: 0.009
  input:
    - {scope: framework, attributes: {<<: &named {<<: *call, gen_ai.response.id: m1}, gen_ai.usage.output_tokens: 1}}
    - batch: 1
      scope: sdk
      attributes: *named
      expected: {gen_ai.usage.input_tokens: null, gen_ai.usage.output_tokens: 99, otelcol_genai.cost.standalone: 0.0045}
    - {trace: 2, id: 1, scope: framework, attributes: *chat}
    - trace: 2
      batch: 1
      parent: 1
      scope: sdk
      attributes: *call
      expected: {otelcol_genai.duplicate: true, gen_ai.usage.input_tokens: 1000, otelcol_genai.run.cost: 0.0045}

- case: an agent keeps its counts only if they are the only ones
  input:
    - {parent: 1, attributes: *call}
    - id: 1
      attributes: &agent {gen_ai.operation.name: invoke_agent, gen_ai.usage.input_tokens: 1000, gen_ai.usage.output_tokens: 100}
      expected: {gen_ai.usage.input_tokens: null, otelcol_genai.original.gen_ai.usage.input_tokens: 1000}
    - {trace: 2, attributes: *agent, expected: {gen_ai.usage.input_tokens: 1000}}

- case: calls to different models are separate
  input:
    - {scope: framework, attributes: *named}
    - scope: sdk
      attributes: {<<: *named, gen_ai.request.model: claude-haiku-4-5}
      expected: &separate {otelcol_genai.duplicate: null}
    - {trace: 2, scope: framework, attributes: {<<: *call, gen_ai.request.model: local-a}, expected: *separate}
    - {trace: 2, scope: sdk, attributes: {<<: *call, gen_ai.request.model: local-b}, expected: *separate}

- case: streamed calls with no counts match by their output
  input:
    - scope: sdk
      attributes: &streamed {<<: *chat, gen_ai.output.messages: '[{"role":"assistant","parts":[{"type":"text","content":"Yes."}]}]'}
    - {batch: 1, scope: framework, millis: [0, 900], attributes: *streamed, expected: {otelcol_genai.duplicate: true}}
    - batch: 1
      scope: proxy
      attributes: {<<: *chat, gen_ai.output.messages: '[{"role":"assistant","parts":[{"type":"text","content":"No."}]}]'}
      expected: *separate

- case: an agent's cost counts beside a call that is not its descendant
  total: 1.009
  input:
    - {parent: 9, attributes: *call}
    - {parent: 9, millis: [0, 900], attributes: &billed {gen_ai.operation.name: invoke_agent, gen_ai.usage.cost: 0.5}}
    - {trace: 2, parent: 9, millis: [0, 900], attributes: *billed}
    - {trace: 2, batch: 1, parent: 9, attributes: *call}

- case: calls outside an agent's subtree cover its cost if they add up to it, in either order
  total: 0.018
  input:
    - {parent: 8, millis: [10, 200], attributes: *call}
    - {parent: 8, millis: [300, 500], attributes: *call}
    - parent: 9
      millis: [0, 900]
      attributes: &sdk {openinference.span.kind: AGENT, llm.cost.total: 0.01, llm.token_count.completion: 200}
      expected: {gen_ai.usage.cost: null, llm.token_count.completion: null}
    - {trace: 2, parent: 9, millis: [0, 900], attributes: {<<: *agent, gen_ai.usage.cost: 0.01, gen_ai.usage.output_tokens: 200}}
    - {trace: 2, batch: 1, parent: 8, millis: [10, 200], attributes: *call}
    - {trace: 2, batch: 2, parent: 8, millis: [300, 500], attributes: *call, expected: {gen_ai.usage.cost: -0.0055}}

- case: a tool span keeps its cost when its MCP span is the primary
  total: 0.25
  input:
    - id: 1
      attributes: {gen_ai.operation.name: execute_tool, gen_ai.tool.name: search, gen_ai.usage.cost: 0.25}
      expected: {otelcol_genai.duplicate: true}
    - {parent: 1, kind: 3, attributes: {mcp.method.name: tools/call, gen_ai.tool.name: search, gen_ai.tool.call.result: "3"}}

- case: a cost that is out of range is preserved and not counted
  total: 0.0045
  input:
    - {attributes: {<<: *call, gen_ai.usage.cost: 1.0e+12}, expected: {otelcol_genai.original.gen_ai.usage.cost: 1.0e+12}}

- case: parent links that form a cycle are ignored
  total: 0.009
  input:
    - {id: 1, parent: 2, attributes: {gen_ai.operation.name: invoke_agent}}
    - {id: 2, parent: 1, name: node}
    - {id: 3, parent: 3, attributes: *call}
    - {id: 4, parent: 2, attributes: *call}
