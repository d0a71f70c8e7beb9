- scope: lmnr.tracer
  name: find_unit
  attributes:
    lmnr.span.type: TOOL
    lmnr.span.input: '{"unit":7}'
    lmnr.span.output: '"vacant"'
    lmnr.association.properties.session_id: s-1
    lmnr.association.properties.user_id: u-1
  expected: {$name: execute_tool find_unit, gen_ai.tool.call.result: vacant, gen_ai.conversation.id: s-1, user.id: u-1}
- scope: lmnr.tracer
  name: anthropic.chat
  attributes:
    lmnr.span.type: LLM
    gen_ai.system: anthropic
    gen_ai.request.model: claude-sonnet-4-5
    gen_ai.usage.input_tokens: 3000
    gen_ai.usage.output_tokens: 100
    gen_ai.usage.cache_read_input_tokens: 2000
  expected: {gen_ai.usage.input_tokens: 3000, gen_ai.usage.cost: 0.0051}
