# The Python packages of libraries whose JavaScript packages are recorded.
- scope: opentelemetry.instrumentation.anthropic
  name: anthropic.chat
  trace: 1
  attributes: {llm.request.type: chat, gen_ai.system: Anthropic, gen_ai.request.model: claude-sonnet-4-5, gen_ai.usage.prompt_tokens: 4096,
    gen_ai.usage.completion_tokens: 503, gen_ai.usage.cache_read_input_tokens: 1800, gen_ai.usage.cache_creation_input_tokens: 248}
  expected: {gen_ai.provider.name: anthropic, gen_ai.usage.input_tokens: 4096, gen_ai.usage.cost: 0.015159}
- scope: opentelemetry.instrumentation.bedrock
  name: bedrock.converse
  trace: 2
  attributes: {gen_ai.operation.name: chat, gen_ai.system: AWS, gen_ai.request.model: global.anthropic.claude-sonnet-4-5-20250929-v1:0, gen_ai.usage.input_tokens: 2048,
    gen_ai.usage.output_tokens: 503, gen_ai.usage.cache_read.input_tokens: 1800, gen_ai.usage.cache_creation.input_tokens: 248}
  expected: {gen_ai.provider.name: aws.bedrock, gen_ai.usage.input_tokens: 4096, gen_ai.usage.cost: 0.015159}
- scope: opentelemetry.instrumentation.google_generativeai
  name: gemini.generate_content
  trace: 3
  attributes: {llm.request.type: completion, gen_ai.system: Google, gen_ai.request.model: gemini-2.5-pro,
    gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 375, llm.usage.total_tokens: 4599}
  expected: {gen_ai.usage.output_tokens: 503, gen_ai.usage.reasoning.output_tokens: 128}
- scope: opentelemetry.instrumentation.mcp.instrumentation
  name: find.tool
  trace: 4
  attributes: {traceloop.span.kind: tool, traceloop.entity.name: find, traceloop.workflow.name: docs.mcp,
    traceloop.entity.input: '{"tool_name":"find","arguments":{"q":"x"}}'}
  expected: {$name: execute_tool docs__find, gen_ai.tool.call.arguments: {q: x}}
- scope: openinference.instrumentation.claude_agent_sdk
  name: ClaudeAgentSDK.query
  trace: 5
  attributes: {openinference.span.kind: AGENT, llm.model_name: claude-sonnet-4-5, llm.token_count.prompt: 12, llm.token_count.completion: 850, llm.cost.total: 0.04}
  expected: {gen_ai.usage.cost: 0.04, gen_ai.usage.input_tokens: null}
- scope: openinference.instrumentation.langchain
  name: agent
  trace: 6
  parent: 9
  attributes: {openinference.span.kind: AGENT, metadata: '{"langgraph_node":"agent"}'}
  expected: {$name: agent, gen_ai.operation.name: null}
- scope: openinference.instrumentation.langchain
  name: find
  trace: 6
  attributes: {openinference.span.kind: TOOL, tool.name: find, input.value: "{'q': 'x', 'exact': True}",
    output.value: '{"type":"tool","data":{"content":"{\"n\":3}","tool_call_id":"c1","status":"success"}}'}
  expected: {gen_ai.tool.call.id: c1, gen_ai.tool.call.arguments: {q: x, exact: true}, gen_ai.tool.call.result: {n: 3}}
- scope: langfuse-sdk
  name: ChatAnthropic
  trace: 7
  attributes: {langfuse.observation.type: generation, langfuse.observation.model.name: claude-sonnet-4-5,
    langfuse.observation.usage_details: '{"input":2048,"output":503,"total":4599,"input_cache_read":1800,"input_cache_creation":248}'}
  expected: {gen_ai.provider.name: anthropic, gen_ai.usage.input_tokens: 4096, gen_ai.usage.cost: 0.015159}
- scope: langsmith
  name: ChatOpenAI
  trace: 8
  attributes: {langsmith.span.kind: llm, gen_ai.system: langchain, langsmith.metadata.ls_provider: openai, gen_ai.request.model: gpt-5,
    gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503, gen_ai.usage.input_token_details: "{'audio': 0, 'cache_read': 1800}"}
  expected: {gen_ai.provider.name: openai, gen_ai.usage.cost: 0.008125}
- scope: langsmith
  name: ChatPromptTemplate
  trace: 8
  parent: 9
  attributes: {langsmith.span.kind: prompt, gen_ai.operation.name: chat}
  expected: {gen_ai.operation.name: null, otelcol_genai.original.gen_ai.operation.name: chat}
- scope: strands.telemetry.tracer
  name: chat
  trace: 9
  attributes: {gen_ai.operation.name: chat, gen_ai.system: strands-agents, gen_ai.request.model: us.anthropic.claude-sonnet-4-5-20250929-v1:0,
    gen_ai.usage.input_tokens: 2048, gen_ai.usage.output_tokens: 503, gen_ai.usage.cache_read_input_tokens: 1800, gen_ai.usage.cache_write_input_tokens: 248}
  expected: {gen_ai.provider.name: null, gen_ai.usage.input_tokens: 4096, gen_ai.usage.cost: 0.0166749}
- scope: strands.telemetry.tracer
  name: chat
  trace: 10
  attributes: {gen_ai.operation.name: chat, gen_ai.provider.name: strands-agents, gen_ai.request.model: claude-sonnet-4-5,
    gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503, gen_ai.usage.cache_read.input_tokens: 1800, gen_ai.usage.cache_creation.input_tokens: 248}
  expected: {gen_ai.provider.name: null, gen_ai.usage.input_tokens: 4096}
- scope: gcp.vertex.agent
  name: call_llm
  trace: 11
  id: 1
  attributes: {gen_ai.system: gcp.vertex.agent, gen_ai.request.model: gemini-2.5-pro, gen_ai.usage.input_tokens: 4096, gen_ai.usage.output_tokens: 503,
    gcp.vertex.agent.llm_response: '{"usage_metadata":{"prompt_token_count":4096,"cached_content_token_count":1800,"candidates_token_count":375,"thoughts_token_count":128,"total_token_count":4599}}'}
  expected: {otelcol_genai.duplicate: true, gen_ai.usage.cost: null}
- scope: gcp.vertex.agent
  name: generate_content gemini-2.5-pro
  trace: 11
  parent: 1
  attributes: {gen_ai.operation.name: generate_content, gen_ai.system: gemini, gen_ai.request.model: gemini-2.5-pro, gen_ai.usage.input_tokens: 4096,
    gen_ai.usage.output_tokens: 503, gen_ai.usage.reasoning.output_tokens: 128, gen_ai.usage.cache_read.input_tokens: 1800}
  expected: {gen_ai.usage.cost: 0.008125}
- scope: gcp.vertex.agent
  name: execute_tool find
  trace: 11
  attributes: {gen_ai.operation.name: execute_tool, gen_ai.tool.name: find, gen_ai.tool.call.id: <not specified>, gcp.vertex.agent.tool_response: '{"result":"3"}'}
  expected: {gen_ai.tool.call.id: null, gen_ai.tool.call.result: "3"}
- {scope: mcp-python-sdk, name: MCP send tools/call find, trace: 12, expected: {$name: tools/call find, gen_ai.tool.type: mcp}}
- scope: mcp-python-sdk
  name: resources/read
  trace: 12
  attributes: {mcp.method.name: resources/read, mcp.resource.uri: "file:///a.md"}
  expected: {$name: resources/read, gen_ai.operation.name: null}
- scope: autogen-core
  name: create_agent helper
  trace: 13
  attributes: {gen_ai.operation.name: create_agent, gen_ai.system: autogen, gen_ai.agent.name: helper}
  expected: {$name: create_agent helper, gen_ai.provider.name: null}
