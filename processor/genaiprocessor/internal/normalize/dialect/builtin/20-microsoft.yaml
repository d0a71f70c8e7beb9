name: microsoft
title: Microsoft Agent Framework, Microsoft.Extensions.AI and Semantic Kernel
match:
  scopes: [agent_framework*, Experimental.Microsoft.*, Microsoft.SemanticKernel*, semantic_kernel.*]
  names: [orchestrate_tools]
operation:
  - {from: $name, values: {orchestrate_tools: chain, workflow.run: invoke_workflow}}
model:
  gen_ai.usage.input_tokens: gen_ai.response.prompt_tokens
  gen_ai.usage.output_tokens: gen_ai.response.completion_tokens
agent:
  gen_ai.workflow.name: workflow.name
input_excludes_cache:
  - {providers: [anthropic], scopes: [agent_framework*], before_version: 1.25.0}
  - {providers: [aws.bedrock], scopes: [agent_framework*], before_version: 1.26.0}
output_excludes_reasoning: [{providers: [gcp.*], scopes: [agent_framework*]}]
content: [gen_ai.agent.invocation_*, $body]
