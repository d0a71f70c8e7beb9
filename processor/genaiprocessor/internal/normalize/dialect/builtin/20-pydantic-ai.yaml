name: pydantic-ai
title: Pydantic AI
match:
  scopes: [pydantic-ai]
operation:
  from: $name
  values: {agent run: invoke_agent, running tool: execute_tool, running tools: none, running output function: none}
model:
  gen_ai.usage.cache_read.input_tokens:
    - gen_ai.usage.details.cache_read_tokens
    - gen_ai.usage.details.cache_read_input_tokens
    - gen_ai.usage.details.cached_tokens
  gen_ai.usage.cache_write.input_tokens:
    - gen_ai.usage.details.cache_write_tokens
    - gen_ai.usage.details.cache_creation_input_tokens
  gen_ai.usage.reasoning.output_tokens:
    - gen_ai.usage.details.reasoning_tokens
    - gen_ai.usage.details.thoughts_tokens
    - gen_ai.usage.details.thinking_tokens
  gen_ai.usage.audio.input_tokens: gen_ai.usage.details.input_audio_tokens
  gen_ai.usage.audio.output_tokens: gen_ai.usage.details.output_audio_tokens
  gen_ai.usage.audio.cache_read.input_tokens: gen_ai.usage.details.cache_audio_read_tokens
  otelcol_genai.cost.estimate: operation.cost
  gen_ai.input.messages: events
tool:
  gen_ai.tool.call.arguments: tool_arguments
  gen_ai.tool.call.result: tool_response
  outcome:
    - {from: pydantic_ai.tool.deferral.name, values: {"*": deferred}}
    - {from: pydantic_ai.control_flow, values: {CallDeferred: deferred, ApprovalRequired: deferred}}
agent:
  gen_ai.agent.name: agent_name
  gen_ai.output.messages: final_result
input_excludes_cache: []
repair_messages: true
content: [pydantic_ai.all_messages, all_messages_events, model_request_parameters, pydantic_ai.*.metadata]
