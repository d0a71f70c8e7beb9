# Claude Sonnet 4.5 costs, per million tokens, $3 for input, $0.30 for reads, $3.75 for writes, $6 for one-hour writes and $15 for output.
- case: the worked example of docs/cost.md
  input:
    - attributes:
        <<: &chat {gen_ai.operation.name: chat, gen_ai.provider.name: anthropic, gen_ai.request.model: claude-sonnet-4-5}
        gen_ai.usage.input_tokens: 4096
        gen_ai.usage.cache_read.input_tokens: 1800
        gen_ai.usage.cache_write.input_tokens: 248
        gen_ai.usage.output_tokens: 503
      expected:
        gen_ai.usage.cost: 0.015159
        otelcol_genai.cost.input: 0.006144
        otelcol_genai.cost.cache_read: 0.00054
        otelcol_genai.cost.cache_write: 0.00093
        otelcol_genai.cost.output: 0.007545
        otelcol_genai.cost.cache_saving: 0.004674
        otelcol_genai.cost.source: table
        otelcol_genai.cost.price: anthropic/claude-sonnet-4-5

- case: a call that cannot be priced has a reason and no cost
  total: 0
  input:
    - {attributes: *chat, expected: {otelcol_genai.cost.unpriced: no_usage}}
    - {attributes: {<<: *chat, gen_ai.usage.input_tokens: -1}, expected: {otelcol_genai.cost.unpriced: invalid_usage}}
    - {attributes: {<<: *chat, gen_ai.request.model: homemade-1, gen_ai.usage.input_tokens: 9}, expected: {otelcol_genai.cost.unpriced: unknown_model, gen_ai.usage.cost: null}}

- case: an estimate counts only when there is no price
  input:
    - {scope: pydantic-ai, attributes: {<<: &thousand {<<: *chat, gen_ai.usage.input_tokens: 1000}, operation.cost: 0.5}, expected: {gen_ai.usage.cost: 0.003}}
    - {scope: pydantic-ai, attributes: {<<: *thousand, gen_ai.request.model: homemade-1, operation.cost: 0.5}, expected: {gen_ai.usage.cost: 0.5, otelcol_genai.cost.source: reported}}
    - {scope: openlit, trace: 2, attributes: {<<: *thousand, gen_ai.request.model: homemade-1, gen_ai.usage.cost: 0}, expected: {gen_ai.usage.cost: null}}

- case: a cost that was set or billed takes precedence
  input:
    - {attributes: {<<: *thousand, gen_ai.usage.cost: "0.25"}, expected: {gen_ai.usage.cost: 0.25, otelcol_genai.cost.source: reported, otelcol_genai.cost.input: null}}
    - trace: 2
      attributes: {openinference.span.kind: LLM, output.value: '{"model":"openai/gpt-5","usage":{"prompt_tokens":10,"completion_tokens":1,"cost":0.07}}'}
      expected: {gen_ai.usage.cost: 0.07}

- case: an invalid cost is preserved as an original
  input:
    - {attributes: {<<: *thousand, gen_ai.usage.cost: -3.0}, expected: {gen_ai.usage.cost: 0.003, otelcol_genai.original.gen_ai.usage.cost: -3.0}}
    - {trace: 2, attributes: {<<: *thousand, gen_ai.usage.cost: free}, expected: {gen_ai.usage.cost: 0.003}}

- case: the most complete span carries the cost and the other gains no usage
  total: 0.006
  input:
    - scope: framework
      id: 1
      attributes: {openinference.span.kind: LLM, llm.model_name: claude-sonnet-4-5, llm.token_count.prompt: 1000, llm.token_count.prompt_details.cache_write: 1000}
      expected: {otelcol_genai.duplicate: true, gen_ai.usage.input_tokens: null, gen_ai.usage.cache_write.input_tokens: null}
    - scope: client
      attributes: &hour {<<: *thousand, gen_ai.usage.cache_write.input_tokens: 1000, otelcol_genai.usage.cache_write_1h.input_tokens: 1000}
      expected: {otelcol_genai.duplicate: null}

- case: a later, more complete span carries the difference
  total: 0.0003
  input:
    - {scope: framework, attributes: {<<: *thousand, gen_ai.response.id: m1}, expected: {gen_ai.usage.cost: 0.003}}
    - batch: 1
      scope: client
      attributes: {<<: *thousand, gen_ai.response.id: m1, gen_ai.usage.cache_read.input_tokens: 1000}
      expected: {otelcol_genai.duplicate: true, gen_ai.usage.cost: -0.0027, otelcol_genai.cost.input: -0.003, otelcol_genai.cost.cache_read: 0.0003}

- case: a later, less complete span carries nothing
  total: 0.006
  input:
    - {scope: client, attributes: *hour}
    - {batch: 1, scope: framework, attributes: *thousand, expected: {otelcol_genai.duplicate: true, gen_ai.usage.cost: null}}

- case: a later span prices a call that the first could not
  total: 0.003
  input:
    - {scope: framework, attributes: {<<: *thousand, gen_ai.request.model: my-deployment}}
    - {batch: 1, scope: client, attributes: *thousand, expected: {otelcol_genai.duplicate: true}}

- case: identical parallel calls stay apart, each with its two spans
  total: 0.009
  input:
    - {scope: framework, attributes: {<<: *thousand, gen_ai.response.id: m1}}
    - {batch: 1, scope: client, attributes: {<<: *thousand, gen_ai.response.id: m2}}
    - {batch: 2, scope: client, attributes: {<<: *thousand, gen_ai.response.id: m1}}
    - {batch: 3, scope: framework, attributes: {<<: *thousand, gen_ai.response.id: m2}}
    - {batch: 4, scope: framework, attributes: {<<: *thousand, gen_ai.response.id: m3}}
    - {batch: 5, scope: client, attributes: {<<: *thousand, gen_ai.response.id: m3}}

- case: equal counts at other times or in other traces are other calls
  total: 0.009
  input:
    - {scope: framework, attributes: {<<: *thousand, gen_ai.response.id: m1}}
    - {scope: client, millis: [300, 400], attributes: *thousand}
    - {scope: client, trace: 2, attributes: {<<: *thousand, gen_ai.response.id: m1}}

- case: a parent with no usage and a failed attempt do not hide the call
  total: 0.003
  input:
    - {scope: framework, id: 1, attributes: *chat, expected: {otelcol_genai.duplicate: true, otelcol_genai.cost.unpriced: null}}
    - {scope: client, parent: 1, error: overloaded, attributes: *chat}
    - {scope: client, parent: 1, attributes: *thousand, expected: {otelcol_genai.duplicate: null}}

- case: a model span around a loop does not repeat its calls
  total: 0.0063
  input:
    - {id: 1, millis: [0, 900], attributes: {<<: *chat, gen_ai.usage.input_tokens: 2000, gen_ai.usage.output_tokens: 20}, expected: {otelcol_genai.duplicate: true}}
    - {parent: 2, millis: [10, 200], attributes: {<<: *thousand, gen_ai.usage.output_tokens: 10}}
    - {parent: 2, millis: [300, 800], attributes: {<<: *thousand, gen_ai.usage.output_tokens: 10}}

- case: a wrapper's cost does not count when a call was priced while it ran
  total: 0.003
  input:
    - {parent: 1, attributes: *thousand}
    - batch: 1
      id: 1
      attributes: &agent {gen_ai.operation.name: invoke_agent, gen_ai.request.model: claude-sonnet-4-5, gen_ai.usage.input_tokens: 1000, gen_ai.usage.cost: 0.5}
      expected: {gen_ai.usage.cost: null, otelcol_genai.original.gen_ai.usage.cost: 0.5}

- case: nested wrappers count once and parallel ones each
  total: 1.5
  input:
    - {id: 1, attributes: *agent, expected: {gen_ai.usage.cost: null}}
    - {id: 2, parent: 1, millis: [10, 200], attributes: *agent, expected: {gen_ai.usage.cost: 0.5}}
    - {trace: 2, parent: 9, attributes: *agent}
    - {trace: 2, parent: 9, attributes: *agent}

- case: an outer wrapper that comes later carries the rest
  total: 0.5
  input:
    - {parent: 1, millis: [10, 200], attributes: {<<: *agent, gen_ai.usage.cost: 0.2}}
    - {batch: 1, id: 1, attributes: *agent, expected: {gen_ai.usage.cost: 0.3}}

- case: calls that come after their wrapper carry only what it has not
  total: 0.006
  input:
    - {id: 1, attributes: {<<: *agent, gen_ai.usage.cost: 0.004}}
    - {batch: 1, parent: 1, attributes: *thousand, expected: {gen_ai.usage.cost: 0.0, otelcol_genai.cost.standalone: 0.003, otelcol_genai.duplicate: null}}
    - {batch: 2, parent: 1, attributes: *thousand, expected: {gen_ai.usage.cost: 0.002}}

- case: a tool's own fee stays
  total: 0.013
  input:
    - {attributes: *thousand}
    - {attributes: {gen_ai.operation.name: execute_tool, gen_ai.tool.name: search, gen_ai.usage.cost: 0.01}}

- case: a backend's own attribute sums as the cost does
  config: {cost: {attributes: [operation.cost]}}
  input:
    - {scope: client, attributes: *hour, expected: {gen_ai.usage.cost: 0.006, operation.cost: 0.006}}
    - {scope: pydantic-ai, attributes: {<<: *thousand, operation.cost: 0.5}, expected: {operation.cost: null, otelcol_genai.original.operation.cost: 0.5}}

- case: a gateway applies its own prices to list prices only
  gateway: {cost: {prices: [{model: claude-*, input: 1, output: 1}]}}
  input:
    - {attributes: *thousand, expected: {gen_ai.usage.cost: 0.001, otelcol_genai.cost.source: configured, otelcol_genai.original.gen_ai.usage.cost: 0.003}}
    - {trace: 2, attributes: {<<: *thousand, gen_ai.usage.cost: 0.5}, expected: {gen_ai.usage.cost: 0.5}}

- case: a gateway keeps an agent's configured price and alias
  config: {cost: {prices: [{model: claude-*, input: 1, output: 1}], aliases: {prod-chat: gpt-5}}}
  gateway: {}
  input:
    - {attributes: *thousand, expected: {gen_ai.usage.cost: 0.001}}
    - {trace: 2, attributes: {<<: *thousand, gen_ai.provider.name: azure.ai.openai, gen_ai.request.model: prod-chat}, expected: {gen_ai.usage.cost: 0.00125}}

- case: a gateway finds duplicates that different agents saw
  gateway: {}
  total: 0.006
  input:
    - {scope: framework, attributes: *thousand}
    - {batch: 1, scope: client, attributes: *hour, expected: {otelcol_genai.duplicate: true, gen_ai.usage.cost: 0.003}}
    - {batch: 2, scope: proxy, attributes: *thousand, expected: {otelcol_genai.duplicate: true, gen_ai.usage.cost: null, otelcol_genai.cost.input: null}}

- case: built-in tools are charged for
  input:
    - attributes:
        openinference.span.kind: LLM
        llm.system: openai
        output.value: '{"model":"gpt-5","output":[{"type":"web_search_call"},{"type":"web_search_call"}],"usage":{"input_tokens":1000,"input_tokens_details":{},"output_tokens":0}}'
      expected: {otelcol_genai.usage.web_searches: 2, gen_ai.usage.cost: 0.02125}

- case: the stage can be turned off
  config: {cost: {enabled: false}}
  input: [{attributes: *thousand, expected: {gen_ai.usage.cost: null, otelcol_genai.cost.unpriced: null}}]

- case: a library's method that calls two more of its own is one call
  total: 0.0063
  input:
    - {id: 3, parent: 2, millis: [0, 200], attributes: &answered {<<: *thousand, gen_ai.usage.output_tokens: 10}}
    - {id: 1, millis: [0, 220], attributes: *answered}
    - {id: 2, parent: 1, millis: [0, 210], attributes: *answered}
    - {trace: 2, id: 3, parent: 2, millis: [2, 200], attributes: *answered}
    - {batch: 1, trace: 2, id: 2, parent: 1, millis: [1, 210], attributes: *answered}
    - {batch: 2, trace: 2, id: 1, millis: [0, 220], attributes: *answered, expected: {otelcol_genai.duplicate: true}}

- case: a span around a loop may have its last call's id, or come from another library
  total: 0.0126
  input:
    - id: 1
      millis: [0, 900]
      attributes: {<<: &loop {<<: *chat, gen_ai.usage.input_tokens: 2000, gen_ai.usage.output_tokens: 20}, gen_ai.response.id: m2}
      expected: {otelcol_genai.duplicate: true, gen_ai.usage.cost: null}
    - {parent: 2, millis: [10, 200], attributes: {<<: *answered, gen_ai.response.id: m1}}
    - {parent: 2, millis: [300, 800], attributes: {<<: *answered, gen_ai.response.id: m2}, expected: {otelcol_genai.duplicate: null}}
    - {trace: 2, scope: client, parent: 2, millis: [10, 200], attributes: *answered}
    - {trace: 2, scope: proxy, parent: 3, millis: [20, 190], attributes: *answered}
    - {trace: 2, scope: client, parent: 2, millis: [300, 800], attributes: *answered}
    - {trace: 2, scope: framework, batch: 1, id: 1, millis: [0, 900], attributes: *loop, expected: {gen_ai.usage.cost: null}}

- case: a span with only a stream's initial usage is less complete
  total: 0.021
  input:
    - {scope: framework, attributes: &opening {<<: *thousand, gen_ai.response.id: m1, gen_ai.usage.output_tokens: 1}}
    - {scope: client, attributes: &whole {<<: *opening, gen_ai.usage.output_tokens: 500}, expected: {gen_ai.usage.cost: 0.0105}}
    - {trace: 2, scope: framework, attributes: {<<: *chat, gen_ai.response.id: m1, gen_ai.usage.output_tokens: 500}}
    - {trace: 2, scope: client, batch: 1, attributes: *whole, expected: {gen_ai.usage.cost: 0.003}}

- case: a cost that was set may be in parts, or not be a bill in dollars
  input:
    - attributes: {<<: *thousand, langfuse.observation.type: generation, langfuse.observation.cost_details: '{"input":0.25,"output":0.5}'}
      expected: {gen_ai.usage.cost: 0.75, otelcol_genai.cost.source: reported}
    - {trace: 2, attributes: {<<: *thousand, gen_ai.usage.total_cost: 0.5}, expected: {gen_ai.usage.cost: 0.5}}
    - {trace: 3, attributes: {<<: &amount {<<: *thousand, gen_ai.usage.cost.amount: 0.5}, gen_ai.usage.cost.currency: USD}, expected: {gen_ai.usage.cost: 0.5}}
    - {trace: 4, attributes: {<<: *amount, gen_ai.usage.cost.currency: CNY}, expected: {gen_ai.usage.cost: 0.003, otelcol_genai.cost.estimate: null}}
    - {trace: 5, attributes: {<<: *amount, gen_ai.usage.cost.source: local}, expected: {gen_ai.usage.cost: 0.003, otelcol_genai.cost.estimate: 0.5}}
