name: genkit
title: Genkit
recorded: true
match:
  keys: ["genkit:type"]
operation:
  - from: genkit:metadata:subtype
    values:
      model: chat
      tool: execute_tool
      tool.v2: execute_tool
      embedder: embeddings
      retriever: retrieval
      flow: chain
      agent: invoke_agent
  - {from: genkit:type, values: {"*": chain}}
request: genkit:input
response: [genkit:output, genkit:output#custom, genkit:output#raw]
attributes:
  root: genkit:isRoot
  failed: {from: genkit:state, values: {error: true}}
  gen_ai.conversation.id: genkit:sessionId
model:
  gen_ai.provider.name: "genkit:name ~ {}/*"
  gen_ai.request.model: ["genkit:name ~ */{}", genkit:name]
  gen_ai.usage.input_tokens: genkit:output#usage.inputTokens
  gen_ai.usage.output_tokens: genkit:output#usage.outputTokens
  gen_ai.usage.cache_read.input_tokens:
    - genkit:output#usage.cachedContentTokens
    - genkit:output#usage.custom.cache_read_input_tokens
  gen_ai.usage.cache_write.input_tokens: genkit:output#usage.custom.cache_creation_input_tokens
  gen_ai.usage.reasoning.output_tokens: genkit:output#usage.thoughtsTokens
  total_tokens: genkit:output#usage.totalTokens
tool:
  gen_ai.tool.name: genkit:name
  gen_ai.tool.call.arguments: genkit:input
  gen_ai.tool.call.result: genkit:output
  outcome: {from: genkit:metadata:interrupt, values: {"*": deferred}}
agent:
  gen_ai.input.messages: genkit:input
  gen_ai.output.messages: genkit:output
input_excludes_cache: [{providers: [anthropic, aws.bedrock]}]
wrappers: [output]
output_excludes_reasoning: [{providers: [gcp.*]}]
