# What a team can do with contrib's processors in an afternoon: three dialects, two price lists
# and a dozen secret shapes. It does much less than gen_ai: see the README's comparison.
processors:
  transform:
    error_mode: silent
    trace_statements:
      - conditions: ['span.attributes["ai.operationId"] == "ai.toolCall"']
        statements:
          - set(span.attributes["gen_ai.operation.name"], "execute_tool")
          - set(span.attributes["gen_ai.tool.name"], span.attributes["ai.toolCall.name"])
          - set(span.attributes["gen_ai.tool.call.arguments"], span.attributes["ai.toolCall.args"])
          - set(span.attributes["gen_ai.tool.call.result"], span.attributes["ai.toolCall.result"])
      - conditions: ['span.attributes["ai.response.finishReason"] != nil and span.attributes["gen_ai.request.model"] != nil']
        statements:
          - set(span.attributes["gen_ai.operation.name"], "chat")
          - set(span.attributes["gen_ai.usage.cache_read.input_tokens"], span.attributes["ai.usage.cachedInputTokens"])
      - conditions: ['span.attributes["openinference.span.kind"] == "TOOL"']
        statements:
          - set(span.attributes["gen_ai.operation.name"], "execute_tool")
          - set(span.attributes["gen_ai.tool.name"], span.name)
          - set(span.attributes["gen_ai.tool.call.arguments"], span.attributes["input.value"])
          - set(span.attributes["gen_ai.tool.call.result"], span.attributes["output.value"])
      - conditions: ['span.attributes["openinference.span.kind"] == "LLM"']
        statements:
          - set(span.attributes["gen_ai.operation.name"], "chat")
          - set(span.attributes["gen_ai.request.model"], span.attributes["llm.model_name"])
          - set(span.attributes["gen_ai.usage.input_tokens"], span.attributes["llm.token_count.prompt"])
          - set(span.attributes["gen_ai.usage.output_tokens"], span.attributes["llm.token_count.completion"])
          - set(span.attributes["gen_ai.usage.cache_read.input_tokens"], span.attributes["llm.token_count.prompt_details.cache_read"])
      - conditions: ['span.attributes["traceloop.span.kind"] == "tool"']
        statements:
          - set(span.attributes["gen_ai.operation.name"], "execute_tool")
          - set(span.attributes["gen_ai.tool.name"], span.attributes["traceloop.entity.name"])
          - set(span.attributes["gen_ai.tool.call.arguments"], span.attributes["traceloop.entity.input"])
          - set(span.attributes["gen_ai.tool.call.result"], span.attributes["traceloop.entity.output"])
      - conditions: ['span.attributes["gen_ai.operation.name"] == "execute_tool"']
        statements:
          - set(span.name, Format("execute_tool %v", [span.attributes["gen_ai.tool.name"]]))
          - truncate_all(span.attributes, 2048)
      - conditions: ['span.attributes["gen_ai.operation.name"] == "chat" and span.attributes["gen_ai.usage.input_tokens"] != nil']
        statements:
          - set(span.name, Format("chat %v", [span.attributes["gen_ai.request.model"]]))
          - set(span.cache["cached"], 0)
          - set(span.cache["cached"], span.attributes["gen_ai.usage.cache_read.input_tokens"]) where IsInt(span.attributes["gen_ai.usage.cache_read.input_tokens"])
          - set(span.cache["in"], Double(span.attributes["gen_ai.usage.input_tokens"]) - 0.9 * Double(span.cache["cached"]))
          - set(span.cache["out"], Double(span.attributes["gen_ai.usage.output_tokens"]))
          - set(span.attributes["gen_ai.usage.cost"], 0.00000125 * span.cache["in"] + 0.00001 * span.cache["out"])
          - set(span.attributes["gen_ai.usage.cost"], 0.000003 * span.cache["in"] + 0.000015 * span.cache["out"]) where HasPrefix(span.attributes["gen_ai.request.model"], "claude")
  redaction:
    allow_all_keys: true
    summary: silent
    blocked_key_patterns: ['(?i)(authorization|cookie|password|secret|api[._-]?key)']
    blocked_values:
      - '(?i)(api[_-]?key|access_token|password|secret|cookie)[\\"]*[:=][ \\"]*[^ &,"\\]+'
      - 'Bearer +[A-Za-z0-9._~+/-]+=*'
      - '://[^/:@ "]+:[^@ "]+@'
      - 'eyJ[A-Za-z0-9_-]+(\.[A-Za-z0-9_-]+){2}'
      - 'sk-[A-Za-z0-9_-]{20,}'
      - 'gh[a-z]_[A-Za-z0-9]{36}'
      - 'A[KS]IA[A-Z2-7]{16}'
      - 'xox[a-z]-[A-Za-z0-9-]{10,}'
      - '-----BEGIN[A-Z ]+PRIVATE KEY-----[^-]*'
      - '[A-Za-z0-9._+-]+@[A-Za-z0-9-]+(\.[A-Za-z]{2,})+'
      - '\b[3-6][0-9]{3}([ -]?[0-9]{4}){3}\b'
      - '\+[0-9]{1,3}([ -][0-9]{3}){2}[ -][0-9]{4}'
