# Models and token counts are only in the output, which requires content tracing.
name: haystack
title: Haystack
match:
  names: [haystack.*]
operation:
  - from: $name
    values:
      haystack.*pipeline.run: chain
      haystack.agent.run: invoke_agent
      haystack.agent.step: agent_step
      haystack.agent.step.llm: chat
      haystack.agent.step.tool: execute_tool
  - from: haystack.component.type
    values: {"*ChatGenerator": chat, "*Generator": chat, "*Embedder": embeddings, "*Retriever": retrieval}
  - {from: $name, values: {"*": none}}
response:
  - haystack.agent.step.llm.output#replies.0.meta
  - haystack.component.output#replies.0.meta
  - haystack.component.output#meta.0
  - haystack.component.output#meta
attributes:
  otelcol_genai.step: haystack.agent.step
model:
  gen_ai.provider.name:
    from: haystack.component.type
    values:
      AzureOpenAI*: azure.ai.openai
      OpenAI*: openai
      AnthropicVertex*: gcp.vertex_ai
      Anthropic*: anthropic
      AmazonBedrock*: aws.bedrock
      Ollama*: ollama
  gen_ai.input.messages: [haystack.agent.step.llm.input, haystack.component.input]
  gen_ai.output.messages: [haystack.agent.step.llm.output#replies, haystack.component.output#replies]
tool:
  gen_ai.tool.name: haystack.tool.name
  gen_ai.tool.description: haystack.tool.description
  gen_ai.tool.call.id: haystack.tool.call.id
  gen_ai.tool.call.arguments: haystack.agent.step.tool.input
  gen_ai.tool.call.result: haystack.agent.step.tool.output
  failed: haystack.tool.error
agent:
  gen_ai.input.messages: haystack.agent.input
  gen_ai.output.messages: haystack.agent.output
content: [haystack.pipeline.input_data, haystack.pipeline.output_data]
