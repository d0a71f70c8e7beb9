name: message-events
title: The conventions' log events
recorded: true
match:
  names:
    - gen_ai.*.message
    - gen_ai.choice
    - gen_ai.client.inference.operation.details
    - gen_ai.*.exception
    - gen_ai.evaluation.result
operation:
  - {from: gen_ai.operation.name, values: {"*": keep}}
  - {from: $name, values: {"*": none}}
attributes:
  # An event that has an operation duplicates that operation's span.
  duplicate: [{from: gen_ai.operation.name, values: {"*": true}}, {from: $name, values: {"*.details": true}}]
  gen_ai.input.messages: $events
  gen_ai.output.messages: $events
content: [$body]
