name: spring-ai
title: Spring AI
match:
  scopes: [org.springframework*, io.micrometer*]
  keys: [spring.ai.kind, spring.ai.tool.definition.name, spring.ai.model.request.tool.names]
  # Model spans may have no spring.ai key, but only Spring AI sends this count as a string.
  text_keys: [gen_ai.usage.total_tokens]
operation:
  - {from: spring.ai.tool.definition.name, values: {"*": execute_tool}}
  - {from: spring.ai.kind, values: {chat_client: invoke_agent, vector_store: retrieval, "*": none}}
  - {from: gen_ai.operation.name, values: {framework: none}}
attributes:
  gen_ai.conversation.id: spring.ai.chat.client.conversation.id
tool:
  gen_ai.tool.name: spring.ai.tool.definition.name
  gen_ai.tool.description: spring.ai.tool.definition.description
  gen_ai.tool.call.id: spring.ai.tool.call.id
  gen_ai.tool.call.arguments: spring.ai.tool.call.arguments
  gen_ai.tool.call.result: spring.ai.tool.call.result
# Input includes the cache from Spring AI 2.0.3, which is built on Spring Boot 4.1.3. The scope has Boot's version.
input_excludes_cache:
  - {providers: [anthropic, aws.bedrock], scopes: [org.springframework.boot], before_version: 4.1.3}
  - {providers: [anthropic, aws.bedrock], except_scopes: [org.springframework.boot]}
content: [spring.ai.chat.client.user.*, spring.ai.chat.client.system.*, db.vector.query.response.documents]
