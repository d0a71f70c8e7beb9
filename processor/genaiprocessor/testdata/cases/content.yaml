- case: headers_only omits each emitter's copies of content
  config: &headers {redact: {capture: headers_only}}
  input:
    - attributes: {gen_ai.operation.name: chat, gen_ai.prompt.variable.city: Oslo, gen_ai.input.messages_ref: "s3:a", gen_ai.tool.call.arguments.city: Oslo}
      expected: {gen_ai.prompt.variable.city: &gone "<omitted: 4 bytes>", gen_ai.input.messages_ref: *gone, gen_ai.tool.call.arguments.city: *gone}
    - {attributes: {gen_ai.retrieval.query.text: Oslo}, expected: {gen_ai.retrieval.query.text: *gone}}
    - {attributes: {gen_ai.response.tool_calls: Oslo}, expected: {gen_ai.response.tool_calls: *gone}}
    - {name: claude_code.llm_request, attributes: {system_reminders: Oslo, tools: Oslo}, expected: {system_reminders: *gone, tools: *gone}}
    - {scope: gemini-cli, name: generateContent, attributes: {input-json: Oslo, output-json: Oslo}, expected: {input-json: *gone, output-json: *gone}}
    - {attributes: {spring.ai.kind: vector_store, db.vector.query.response.documents: Oslo}, expected: {db.vector.query.response.documents: *gone}}
    - {name: raw_gen_ai_request, attributes: {llm.bedrock.toolConfig: Oslo, llm.openai.data: Oslo}, expected: {llm.bedrock.toolConfig: *gone, llm.openai.data: *gone}}
    - {attributes: {braintrust.metrics: "{}", braintrust.expected_json: Oslo}, expected: {braintrust.expected_json: *gone}}

- case: headers_only omits the content of a span that has lost its kind
  config: *headers
  input:
    - {scope: openinference.instrumentation.openai, attributes: {output.value: Oslo}, expected: {output.value: *gone}}
    - {scope: langfuse-sdk, attributes: {langfuse.trace.input: Oslo}, expected: {langfuse.trace.input: *gone}}
    - {scope: langsmith, attributes: {langsmith.metadata.input: Oslo}, expected: {langsmith.metadata.input: *gone}}

- case: headers_only keeps numeric attributes with content-like keys
  config: *headers
  input:
    - {scope: litellm, attributes: {gen_ai.operation.name: chat, litellm.cost.input: 0.25, gen_ai.usage.details.text: 3}, expected: {litellm.cost.input: 0.25, gen_ai.usage.details.text: 3}}
    - {attributes: {openinference.span.kind: RERANKER, llm.cost.prompt: 0.25, reranker.model_name: rerank-3}, expected: {llm.cost.prompt: 0.25, reranker.model_name: rerank-3}}
    - {scope: livekit-agents, attributes: {lk.response.ttft: 0.25, lk.response.function_calls: Oslo}, expected: {lk.response.ttft: 0.25, lk.response.function_calls: *gone}}
