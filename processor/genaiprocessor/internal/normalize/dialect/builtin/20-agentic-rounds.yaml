name: agentic-rounds
title: Runtimes that name spans mcp.discovery, agentic.round[n] and tool.execute
match:
  names: [mcp.discovery, "agentic.round[*]", tool.execute]
operation:
  from: $name
  values: {tool.execute: execute_tool, mcp.discovery: none, "*": agent_step}
attributes:
  otelcol_genai.step: ["$name ~ agentic.round[{}]", agentic.round]
  mcp.method.name: {from: $name, values: {mcp.discovery: tools/list}}
tool:
  gen_ai.tool.name: tool.name
  gen_ai.tool.type: {from: tool.source, values: {mcp: mcp}}
  otelcol_genai.tool.source: tool.source
  otelcol_genai.tool.result_bytes: tool.output.length
  # The names of the two events are undocumented.
  gen_ai.tool.call.arguments: [$event/*/*input*, $event/*/*arg*, $event/*input*/*, $event/*Input*/*, $event/*arg*/*]
  gen_ai.tool.call.result:
    - $event/*/*output*
    - $event/*/*result*
    - $event/*output*/*
    - $event/*Output*/*
    - $event/*result*/*
  failed: {from: tool.success, values: {"false": true}}
