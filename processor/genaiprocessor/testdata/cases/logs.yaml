- case: a call record keeps its id greppable and gets its time
  input:
    - log: true
      body: "\ufeff{\"ts\": 1797000000.5, \"trace_id\": \"4539578763621486\", \"tool\": \"find\", \"args\": {}, \"ok\": true, \"duration_ms\": 250}\r"
      expected: {otelcol_genai.run_id: "4539578763621486", $trace: "00000000000000004539578763621486", $time: "2026-12-11T14:40:00.75Z"}
    - log: true
      body: {tool: find, args: {_trace: run-7, q: x}, ok: false, error: no index, ts: "2026-12-11T14:40:00Z"}
      expected: {otelcol_genai.run_id: run-7, otelcol_genai.tool.outcome: error, error.message: no index, $time: "2026-12-11T14:40:00Z"}

- case: a stream's call has no outcome until its result
  input:
    - {log: true, body: 'data: {"type":"tool_call","id":"c1","name":"find","input":{"q":"x"}}', expected: {otelcol_genai.tool.phase: call, otelcol_genai.tool.outcome: null}}
    - {log: true, body: 'data:{"type":"tool_result","id":"c1","name":"find","output":"x","is_error":true}', expected: {otelcol_genai.tool.phase: result, otelcol_genai.tool.outcome: error}}

- case: other lines are unchanged
  input:
    - {log: true, body: '{"level":"info","tool":"make"}', expected: &alone {otelcol_genai.dialect: null}}
    - {log: true, body: "data: [DONE]", expected: *alone}
    - {log: true, body: {type: tool_call}, expected: *alone}

- case: events about a call are not calls
  input:
    - {log: true, name: gen_ai.client.operation.exception, attributes: {gen_ai.operation.name: chat}, expected: {otelcol_genai.duplicate: true, otelcol_genai.cost.unpriced: null}}
    - {log: true, name: gen_ai.tool.message, body: {id: c1, content: "3"}, expected: {gen_ai.input.messages: [{role: tool, parts: [{type: tool_call_response, id: c1, response: "3"}]}]}}

- case: a details event is a duplicate even if it names no operation
  input:
    - {log: true, name: gen_ai.client.inference.operation.details, attributes: {gen_ai.usage.cost: 0.5}, expected: {otelcol_genai.duplicate: true, gen_ai.usage.cost: null}}

- case: a call record's error sets the outcome when ok is absent
  input:
    - {log: true, body: {tool: find, args: {}, error: no index}, expected: {otelcol_genai.tool.outcome: error}}
    - {log: true, body: {tool: find, args: {}, ok: true, error: retried once}, expected: {otelcol_genai.tool.outcome: ok}}

- case: an MCP call whose name is withheld still has its type
  input:
    - {log: true, name: claude_code.tool_result, attributes: {tool_name: mcp_tool}, expected: {gen_ai.tool.type: mcp}}

- case: a call record is found behind a logger's prefix
  input:
    - {log: true, body: 'app-1  | [INFO] {"tool":"find","args":{"q":"x"},"ok":false}', expected: {gen_ai.tool.name: find, otelcol_genai.tool.outcome: error}}
    - {log: true, body: 'INFO {"tool":"find","args":{"q":"x"}} in 3 ms', expected: {otelcol_genai.tool.outcome: ok}}
    - {log: true, body: 'INFO loaded {"level":"info"}', expected: {otelcol_genai.dialect: null}}

- case: a line that is truncated before its outcome is suspect
  input:
    - {log: true, body: '{"tool":"find","args":{"q":"x"}', expected: {otelcol_genai.tool.outcome: suspect, otelcol_genai.tool.suspect: record_cut_short}}
    - {log: true, body: 'data: {"type":"tool_result","id":"c1","output":"par', expected: {otelcol_genai.tool.suspect: record_cut_short}}
    - {log: true, body: '{"tool":"find","ok":true,"response":"par', expected: {otelcol_genai.tool.outcome: ok}}
