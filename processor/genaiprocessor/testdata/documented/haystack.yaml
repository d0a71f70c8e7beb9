- {name: haystack.pipeline.run, id: 1, expected: {gen_ai.operation.name: invoke_workflow}}
- name: haystack.agent.step.llm
  parent: 1
  attributes:
    haystack.agent.step.llm.input: >-
      {"messages": [{"role": "tool", "meta": {}, "name": null, "content":
      [{"tool_call_result": {"result": "vacant", "origin": {"tool_name": "find", "id": "c1"}, "error": false}}]}]}
    haystack.agent.step.llm.output: >-
      {"replies": [{"role": "assistant", "name": null,
      "meta": {"model": "gpt-5", "finish_reason": "tool_calls", "usage": {"prompt_tokens": 1000, "completion_tokens": 100}},
      "content": [{"tool_call": {"tool_name": "find", "arguments": {"unit": 7}, "id": "c2"}}]}]}
  expected:
    $name: chat gpt-5
    gen_ai.usage.cost: 0.00225
    gen_ai.input.messages: [{role: tool, parts: [{type: tool_call_response, id: c1, response: vacant}]}]
    gen_ai.output.messages:
      - {role: assistant, finish_reason: tool_call, parts: [{type: tool_call, id: c2, name: find, arguments: {unit: 7}}]}
- name: haystack.agent.step.tool
  parent: 1
  attributes: {haystack.tool.name: find, haystack.agent.step.tool.input: '{"unit": 7}', haystack.tool.error: true}
  expected: {$name: execute_tool find, gen_ai.tool.call.arguments: {unit: 7}, otelcol_genai.tool.outcome: error}
