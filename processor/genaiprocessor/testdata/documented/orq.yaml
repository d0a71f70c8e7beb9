- id: 1
  millis: [0, 900]
  attributes: {orq.span_type: span.agent, gen_ai.operation.name: AgentInvoke, gen_ai.agent.name: triage, orq.billing.total_cost: 0.03}
  expected: {$name: invoke_agent triage, gen_ai.usage.cost: null}
- parent: 1
  millis: [10, 200]
  attributes: {orq.span_type: span.chat_completion, gen_ai.operation.name: chat-completion, gen_ai.request.model: gpt-5, gen_ai.response.id: same,
    gen_ai.usage.prompt_tokens: 1000, gen_ai.usage.completion_tokens: 10, orq.billing.total_cost: 0.01,
    gen_ai.input.messages.0.role: user, gen_ai.input.messages.0.content: Hi}
  expected: {$name: chat gpt-5, gen_ai.usage.cost: 0.01, gen_ai.input.messages: [{role: user, parts: [{type: text, content: Hi}]}]}
- parent: 1
  millis: [300, 800]
  attributes: {orq.span_type: span.chat_completion, gen_ai.request.model: gpt-5, gen_ai.response.id: same,
    gen_ai.usage.prompt_tokens: 2000, gen_ai.usage.completion_tokens: 20, orq.billing.total_cost: 0.02}
  expected: {gen_ai.usage.cost: 0.02, otelcol_genai.duplicate: null}
