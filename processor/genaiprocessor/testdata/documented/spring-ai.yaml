- scope: shop
  name: spring_ai chat_client
  id: 1
  attributes: {gen_ai.operation.name: framework, gen_ai.system: spring_ai, spring.ai.kind: chat_client, spring.ai.chat.client.conversation.id: c-1}
  expected: {$name: invoke_agent, gen_ai.conversation.id: c-1, gen_ai.provider.name: null}
- {scope: shop, name: call, parent: 1, attributes: {gen_ai.operation.name: framework, spring.ai.kind: advisor}, expected: {gen_ai.operation.name: null}}
- scope: shop
  name: chat claude-sonnet-4-5
  parent: 1
  attributes: {gen_ai.operation.name: chat, gen_ai.system: anthropic, gen_ai.request.model: claude-sonnet-4-5, gen_ai.request.temperature: "0.7",
    gen_ai.response.finish_reasons: '["end_turn"]', gen_ai.usage.input_tokens: "2048", gen_ai.usage.output_tokens: "503", gen_ai.usage.total_tokens: "2551",
    gen_ai.usage.cache_read.input_tokens: "1800", gen_ai.usage.cache_creation.input_tokens: "248"}
  expected: {gen_ai.usage.input_tokens: 4096, gen_ai.usage.total_tokens: 4599, gen_ai.request.temperature: 0.7, gen_ai.usage.cost: 0.015159}
- scope: shop
  name: tool_call stock
  parent: 1
  attributes: {gen_ai.operation.name: framework, spring.ai.kind: tool_call, spring.ai.tool.definition.name: stock,
    spring.ai.tool.call.arguments: '{"sku":"A1"}', spring.ai.tool.call.result: "3"}
  expected: {$name: execute_tool stock, gen_ai.tool.call.result: "3"}
- {scope: org.springframework.boot, name: http get /stock, attributes: {uri: /stock}, expected: {otelcol_genai.dialect: null}}
