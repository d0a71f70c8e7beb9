- {scope: livekit-agents, name: agent_session, id: 1, attributes: {lk.agent_name: receptionist}, expected: {$name: invoke_agent receptionist}}
- scope: livekit-agents
  name: llm_node
  id: 2
  parent: 1
  attributes: {gen_ai.operation.name: chat, gen_ai.request.model: gpt-5}
  expected: {$name: llm_node, gen_ai.operation.name: null}
- scope: livekit-agents
  name: llm_request
  parent: 2
  attributes: {gen_ai.provider.name: api.openai.com, gen_ai.request.model: gpt-5, gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503,
    lk.llm_metrics: '{"request_id":"chatcmpl-1","prompt_cached_tokens":1800}'}
  events:
    - {name: gen_ai.user.message, attributes: {content: Book a table}}
    - {name: gen_ai.choice, attributes: {role: assistant, tool_calls: ['{"function":{"name":"book","arguments":"{\"n\":2}"},"id":"c1","type":"function"}']}}
  expected:
    gen_ai.provider.name: openai
    gen_ai.usage.cost: 0.008125
    gen_ai.output.messages: [{role: assistant, parts: [{type: tool_call, id: c1, name: book, arguments: {n: 2}}]}]
- scope: livekit-agents
  name: function_tool
  parent: 1
  attributes: {lk.function_tool.id: c1, lk.function_tool.name: book, lk.function_tool.is_error: true,
    lk.pii.function_tool.arguments: '{"n":2}', lk.pii.function_tool.output: fully booked}
  expected: {$name: execute_tool book, $failed: true}
