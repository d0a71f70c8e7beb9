name: strands
title: Strands Agents
recorded: true
match:
  scopes: [strands.telemetry.tracer]
  keys: [gen_ai.event.start_time]
operation:
  - from: $name
    values: {execute_*_loop_cycle: agent_step, Cycle *: agent_step, invoke_swarm*: chain, invoke_graph*: chain}
attributes:
  # The provider attribute holds the framework name or the service name.
  gen_ai.provider.name: []
  otelcol_genai.step: "agent_loop.cycle_id ~ cycle-{}"
tool:
  gen_ai.tool.call.arguments:
    - $event/gen_ai.tool.message/content
    - $event/gen_ai.client.inference.operation.details/gen_ai.input.messages#0.parts.0.arguments
  gen_ai.tool.call.result:
    - $event/gen_ai.choice/message
    - $event/gen_ai.client.inference.operation.details/gen_ai.output.messages#0.parts.0.response
  failed: [{from: gen_ai.tool.status, values: {error: true}}, {from: tool.status, values: {error: true}}]
agent:
  gen_ai.system_instructions: system_prompt
input_excludes_cache:
  # Python releases that use the conventions' cache attributes include the cache in the input count.
  - providers: [anthropic, aws.bedrock]
    scopes: [strands.telemetry.tracer]
    unless: gen_ai.usage.cache_read.input_tokens
  - {providers: [anthropic, aws.bedrock], except_scopes: [strands.telemetry.tracer]}
