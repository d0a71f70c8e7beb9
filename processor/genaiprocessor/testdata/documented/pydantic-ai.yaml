- scope: pydantic-ai
  name: agent run
  id: 1
  attributes: {agent_name: helper, gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503, final_result: Sunny.}
  expected: {$name: invoke_agent helper, gen_ai.usage.cost: null}
- scope: pydantic-ai
  name: chat claude-sonnet-4-5
  parent: 1
  attributes: {gen_ai.operation.name: chat, gen_ai.system: anthropic, gen_ai.request.model: claude-sonnet-4-5, operation.cost: 0.02,
    gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503, gen_ai.usage.details.cache_read_tokens: 1800, gen_ai.usage.details.cache_write_tokens: 248,
    gen_ai.input.messages: '[{"role":"user","parts":[{"type":"tool_call_response","id":"c1","name":"weather","result":"sun"}]}]'}
  expected:
    gen_ai.usage.cost: 0.015159
    gen_ai.input.messages: [{role: tool, parts: [{type: tool_call_response, id: c1, name: weather, response: sun}]}]
- scope: pydantic-ai
  name: running tool
  parent: 1
  attributes: {gen_ai.tool.name: weather, gen_ai.tool.call.id: c1, tool_arguments: '{"city":"Oslo"}', tool_response: sun}
  expected: {$name: execute_tool weather, gen_ai.tool.call.result: sun}
