- {scope: pipecat.turn, name: turn, id: 2, attributes: {turn.number: 3, conversation.id: c-1}, expected: {$name: agent_step, otelcol_genai.step: 3}}
- scope: pipecat
  name: llm
  parent: 2
  attributes:
    gen_ai.operation.name: chat
    gen_ai.provider.name: anthropic
    gen_ai.request.model: claude-sonnet-4-5
    gen_ai.usage.input_tokens: 3000
    gen_ai.usage.output_tokens: 100
    gen_ai.usage.cache_read.input_tokens: 2000
    input: '[{"role":"user","content":"Is unit 7 free?"}]'
    output: It is.
  expected:
    gen_ai.usage.input_tokens: 5000
    gen_ai.usage.cost: 0.0111
    gen_ai.output.messages: [{role: assistant, parts: [{type: text, content: It is.}]}]
- scope: pipecat
  name: stt
  attributes: {gen_ai.operation.name: stt, gen_ai.provider.name: deepgram, gen_ai.request.model: nova-3}
  expected: {gen_ai.operation.name: stt, otelcol_genai.cost.unpriced: null}
