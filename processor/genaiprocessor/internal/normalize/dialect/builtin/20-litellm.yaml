name: litellm
title: LiteLLM
recorded: true
match:
  scopes: [litellm]
  keys: [metadata.user_api_key_hash, litellm.cost.total, litellm.mcp.server.name]
  names: [litellm_request, raw_gen_ai_request]
operation:
  - {from: $name, values: {raw_gen_ai_request: none}}
  - from: llm.request.type
    values:
      "*embedding": embeddings
      "*text_completion": text_completion
      "*completion": chat
      "*responses": chat
      "*messages": chat
      call_mcp_tool: execute_tool
attributes:
  user.id: [metadata.user_api_key_end_user_id, metadata.user_api_key_user_id, llm.user]
model:
  response_cache_hit:
    - hidden_params#cache_hit
    - {from: gen_ai.response.id, values: {"*_cache_hit*": true}}
    - {from: hidden_params#response_cost, values: {"0": true, "0.0": true}, when: hidden_params#cache_key}
  gen_ai.provider.name: [gen_ai.system, "hidden_params#litellm_model_name ~ {}/*"]
  server.address: hidden_params#api_base
  usage: [metadata.usage_object, hidden_params#usage_object]
  otelcol_genai.cost.estimate: [gen_ai.cost.total_cost, litellm.cost.total, hidden_params#response_cost]
  output_tool_calls: gen_ai.completion.N
  gen_ai.tool.definitions: gen_ai.tool.N
tool:
  gen_ai.tool.name: metadata.mcp_tool_call_metadata#name
  otelcol_genai.tool.server: [litellm.mcp.server.name, metadata.mcp_tool_call_metadata#mcp_server_name]
  gen_ai.tool.call.arguments: metadata.mcp_tool_call_metadata#arguments
  gen_ai.tool.call.result: metadata.mcp_tool_call_metadata#result
input_excludes_cache: []
repair_messages: true
# raw_gen_ai_request copies each member of the provider's request and response to llm.PROVIDER.MEMBER.
content: [llm.*.system*, llm.*.tool*, llm.*.candidates, llm.*.choices, llm.*.data]
