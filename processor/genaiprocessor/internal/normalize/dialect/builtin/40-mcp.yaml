name: mcp
title: MCP's Python and C# SDKs, and FastMCP
recorded: true
match:
  keys: [mcp.method.name, fastmcp.component.key]
  names: [MCP send *, tools/call *]
operation:
  - {from: $name, values: {delegate *: none, "*tools/call*": execute_tool}}
  - {from: mcp.method.name, values: {tools/call: execute_tool}}
  - {from: fastmcp.component.type, values: {tool: execute_tool}}
attributes:
  mcp.method.name: ["$name ~ MCP send {} *", "$name ~ MCP send {}", {from: $name, values: {tools/call *: tools/call}}]
tool:
  gen_ai.tool.name: ["$name ~ *tools/call {}", "$name ~ tool {}"]
  otelcol_genai.tool.server: [fastmcp.server.name, mcp.server.name]
