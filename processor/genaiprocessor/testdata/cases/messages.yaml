- case: Anthropic's blocks
  input:
    - attributes:
        <<: &llm {openinference.span.kind: LLM}
        input.value: >-
          {"system":"Be brief.","messages":[
          {"role":"user","content":[{"type":"image","source":{"type":"base64","media_type":"image/png","data":"AAAA"}},{"type":"document","source":{"type":"file","file_id":"f1"}}]},
          {"role":"user","content":[{"type":"tool_result","tool_use_id":"b","content":[{"type":"text","text":"2"}]},{"type":"tool_result","tool_use_id":"a","content":"1"}]}]}
        output.value: '{"role":"assistant","content":[{"type":"thinking","thinking":"Hm."},{"type":"text","text":"Done."},{"type":"citation","n":1}],"stop_reason":"pause_turn"}'
      expected:
        gen_ai.system_instructions: [{type: text, content: Be brief.}]
        gen_ai.input.messages:
          - {role: user, parts: [{type: blob, modality: image, mime_type: image/png, content: AAAA}, {type: file, modality: document, file_id: f1}]}
          - {role: tool, parts: [{type: tool_call_response, id: b, response: "2"}, {type: tool_call_response, id: a, response: "1"}]}
        gen_ai.output.messages:
          - {role: assistant, finish_reason: pause_turn, parts: [{type: reasoning, content: Hm.}, {type: text, content: Done.}, {type: citation, n: 1}]}

- case: OpenAI's chat and Responses formats
  input:
    - attributes:
        <<: *llm
        input.value: >-
          {"messages":[{"role":"developer","content":[{"type":"image_url","image_url":{"url":"https://a.example/x.png"}},
          {"type":"image_url","image_url":{"url":"data:image/gif;base64,R0lG"}},{"type":"input_audio","input_audio":{"data":"UklG","format":"wav"}}]}]}
        output.value: '{"choices":[{"message":{"role":"assistant","content":"A"},"finish_reason":"stop"},{"message":{"role":"assistant","refusal":"No."},"finish_reason":"length"}]}'
      expected:
        gen_ai.input.messages:
          - role: developer
            parts:
              - {type: uri, modality: image, uri: "https://a.example/x.png"}
              - {type: blob, modality: image, mime_type: image/gif, content: R0lG}
              - {type: blob, modality: audio, mime_type: audio/wav, content: UklG}
        gen_ai.output.messages:
          - {role: assistant, finish_reason: stop, parts: [{type: text, content: A}]}
          - {role: assistant, finish_reason: length, parts: [{type: text, content: No.}]}
    - attributes:
        <<: *llm
        input.value: '{"input":"Find x."}'
        output.value: '{"output":[{"type":"reasoning","summary":[{"type":"summary_text","text":"Search."}]},{"type":"function_call","id":"fc_1","call_id":"c1","name":"find","arguments":"{\"q\":\"x\"}"}]}'
      expected:
        gen_ai.input.messages: [{role: user, parts: [{type: text, content: Find x.}]}]
        gen_ai.output.messages: [{role: assistant, parts: [{type: reasoning, content: Search.}, {type: tool_call, id: c1, name: find, arguments: {q: x}}]}]

- case: Gemini's and Bedrock's blocks
  input:
    - attributes:
        <<: *llm
        input.value: '{"contents":[{"role":"user","parts":[{"inlineData":{"mimeType":"video/mp4","data":"AAAA"}},{"file_data":{"mime_type":"application/pdf","file_uri":"gs://b/a.pdf"}}]}]}'
        output.value: '{"candidates":[{"content":{"role":"model","parts":[{"text":"Hm.","thought":true}]},"finishReason":"MAX_TOKENS"}]}'
      expected:
        gen_ai.input.messages:
          - {role: user, parts: [{type: blob, modality: video, mime_type: video/mp4, content: AAAA}, {type: uri, modality: document, mime_type: application/pdf, uri: "gs://b/a.pdf"}]}
        gen_ai.output.messages: [{role: assistant, finish_reason: length, parts: [{type: reasoning, content: Hm.}]}]
        gen_ai.response.finish_reasons: [MAX_TOKENS]
    - attributes:
        <<: *llm
        input.value: '{"messages":[{"role":"user","content":[{"image":{"format":"png","source":{"bytes":"AAAA"}}},{"cachePoint":{}}]}]}'
        output.value: '{"output":{"message":{"role":"assistant","content":[{"reasoningContent":{"reasoningText":{"text":"Hm."}}}]}}}'
      expected:
        gen_ai.input.messages: [{role: user, parts: [{type: blob, modality: image, mime_type: image/png, content: AAAA}]}]
        gen_ai.output.messages: [{role: assistant, parts: [{type: reasoning, content: Hm.}]}]

- case: flattened messages follow their indexes and results keep only the ids that they have
  input:
    - attributes:
        <<: *llm
        llm.input_messages.10.message.role: tool
        llm.input_messages.10.message.content: late
        llm.input_messages.9.message.role: assistant
        llm.input_messages.9.message.tool_calls.0.tool_call.id: c1
        llm.input_messages.9.message.tool_calls.0.tool_call.function.name: find
        llm.input_messages.9.message.tool_calls.0.tool_call.function.arguments: '{"q":"cut sh'
        llm.input_messages.0.message.role: user
        llm.input_messages.0.message.contents.0.message_content.type: image
        llm.input_messages.0.message.contents.0.message_content.image.image.url: https://a.example/x.png
      expected:
        gen_ai.input.messages:
          - {role: user, parts: [{type: uri, modality: image, uri: "https://a.example/x.png"}]}
          - {role: assistant, parts: [{type: tool_call, id: c1, name: find, arguments: '{"q":"cut sh'}]}
          - {role: tool, parts: [{type: tool_call_response, response: late}]}

- case: JSON that an SDK truncated is kept as text
  input:
    - attributes: {<<: *llm, input.value: '{"model":"gpt-5","messages":[{"role":"user","content":"Hel'}
      expected:
        gen_ai.request.model: gpt-5
        gen_ai.input.messages: [{role: user, parts: [{type: text, content: '{"model":"gpt-5","messages":[{"role":"user","content":"Hel'}]}]
    - attributes: {gen_ai.operation.name: chat, gen_ai.input.messages: &cut '[{"role":"user","parts":[{"type":"te'}
      expected: {gen_ai.input.messages: *cut}

- case: a structured answer is text and not a message
  input:
    - attributes: {ai.operationId: ai.generateText.doGenerate, ai.response.reasoning: Hm., ai.response.text: '{"role":"admin","content":"x"}'}
      expected: {gen_ai.output.messages: [{role: assistant, parts: [{type: reasoning, content: Hm.}, {type: text, content: '{"role":"admin","content":"x"}'}]}]}

- case: another format under the conventions' key is converted and preserved as an original
  input:
    - attributes: {gen_ai.operation.name: chat, gen_ai.input.messages: &openai '[{"role":"user","content":"Hi"}]'}
      expected: {gen_ai.input.messages: [{role: user, parts: [{type: text, content: Hi}]}], otelcol_genai.original.gen_ai.input.messages: *openai}
    - attributes: {gen_ai.operation.name: chat, gen_ai.input.messages: &structured [{role: user, parts: [{type: text, content: Hi}]}]}
      expected: {gen_ai.input.messages: *structured, otelcol_genai.original.gen_ai.input.messages: null}

- case: a single stop string becomes a one-element list
  input:
    - attributes: {openinference.span.kind: LLM, llm.invocation_parameters: '{"stop":"\nObservation, done"}'}
      expected: {gen_ai.request.stop_sequences: ["\nObservation, done"]}
