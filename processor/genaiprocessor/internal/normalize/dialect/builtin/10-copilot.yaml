name: copilot
title: GitHub Copilot CLI
recorded: true
match:
  scopes: [github.copilot*]
attributes:
  user.id: enduser.pseudo.id
tool:
  otelcol_genai.tool.server: github.copilot.tool.parameters.mcp_server_name
  gen_ai.tool.type: [{from: github.copilot.mcp.server.transport, values: {"*": mcp}}, gen_ai.tool.type]
  exit_code: process.exit.code
  outcome: {from: error.type, values: {denied: rejected, rejected: rejected}}
agent:
  gen_ai.agent.name: {from: $name, values: {"*": copilot}}
input_excludes_cache: []
content: [github.copilot.tool.parameters.command, github.copilot.tool.parameters.file_path]
