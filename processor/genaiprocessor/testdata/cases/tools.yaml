- case: a name with a prefix keeps it
  input:
    - attributes: {<<: &tool {gen_ai.operation.name: execute_tool, gen_ai.tool.name: find}, gen_ai.tool.name: linear_mcp__create_issue, server.address: mcp.other.example}
      expected: {$name: execute_tool linear_mcp__create_issue, otelcol_genai.tool.server: linear_mcp, otelcol_genai.tool.name: create_issue}
    - {attributes: {<<: *tool, gen_ai.tool.name: mcp__my_db__run__query}, expected: {gen_ai.tool.name: my_db__run__query, gen_ai.tool.type: mcp}}
    - {attributes: {<<: *tool, gen_ai.tool.name: mcp_docs__find}, expected: {gen_ai.tool.name: docs__find}}
    - {attributes: {<<: *tool, gen_ai.tool.name: __init__}, expected: {gen_ai.tool.name: __init__, otelcol_genai.tool.server: null}}

- case: the host names only an MCP call's server
  input:
    - {attributes: {<<: &mcp {<<: *tool, gen_ai.tool.type: mcp}, server.address: api.mcp.Linear.app}, expected: {gen_ai.tool.name: linear__find}}
    - {attributes: {<<: *mcp, server.address: "https://mcp.notion.com:443/sse"}, expected: {gen_ai.tool.name: notion__find}}
    - {attributes: {<<: *mcp, server.address: "localhost:8080"}, expected: {gen_ai.tool.name: find}}
    - {attributes: {<<: *mcp, server.address: "::1"}, expected: {gen_ai.tool.name: find}}
    - {attributes: {<<: *tool, server.address: api.stripe.com}, expected: {gen_ai.tool.name: find}}

- case: configured servers match by host, declared name, tool and prefix
  config: {tools: {servers: {mcp.linear.app: linear_mcp, My CRM: crm, lookup: geo}}}
  input:
    - {attributes: {<<: *tool, server.address: MCP.linear.app}, expected: {gen_ai.tool.name: linear_mcp__find, gen_ai.tool.type: mcp}}
    - {attributes: {<<: *tool, mcp.server.name: My CRM}, expected: {gen_ai.tool.name: crm__find}}
    - {attributes: {<<: *tool, mcp.server.name: Other (v2) server}, expected: {gen_ai.tool.name: Other_v2_server__find}}
    - {attributes: {<<: *tool, gen_ai.tool.name: lookup}, expected: {gen_ai.tool.name: geo__lookup}}
    - {attributes: {<<: *tool, gen_ai.tool.name: crm-search}, expected: {gen_ai.tool.name: crm__search}}

- case: nested spans are one call, whatever lies between them
  input:
    - {scope: framework, id: 1, attributes: {<<: *tool, gen_ai.tool.name: crm_find, gen_ai.tool.call.result: "3"}, expected: {otelcol_genai.duplicate: null, $name: execute_tool crm__find}}
    - {scope: mcp, kind: 3, id: 2, parent: 1, name: tools/call find, expected: {otelcol_genai.duplicate: true, $name: tools/call crm__find}}
    - {scope: mcp, kind: 2, parent: 7, name: tools/call find, attributes: {mcp.server.name: crm}, expected: {otelcol_genai.duplicate: true}}

- case: the span that reports the failure is the primary
  input:
    - {scope: framework, id: 1, attributes: {<<: *tool, gen_ai.tool.call.result: "3"}, expected: {otelcol_genai.duplicate: true}}
    - {scope: mcp, parent: 1, name: tools/call find, error: no index, expected: {otelcol_genai.duplicate: null}}

- case: across batches the first span is the primary
  input:
    - {scope: mcp, kind: 2, parent: 1, name: tools/call find, attributes: {mcp.server.name: crm}, expected: {otelcol_genai.duplicate: null}}
    - {batch: 1, scope: mcp, kind: 3, id: 1, name: tools/call find, expected: {otelcol_genai.duplicate: true, gen_ai.tool.name: crm__find}}

- case: parallel, recursive and merely similar calls are separate
  input:
    - {id: 1, attributes: {<<: *tool, gen_ai.tool.call.id: a}, expected: &single {otelcol_genai.duplicate: null}}
    - {attributes: *tool, expected: *single}
    - {parent: 1, attributes: {<<: *tool, gen_ai.tool.call.id: b}, expected: *single}
    - {scope: other, parent: 1, attributes: {<<: *tool, gen_ai.tool.name: web_find}, expected: *single}

- case: failures
  input:
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"ok":false}'}, expected: &failed {otelcol_genai.tool.outcome: error, error.type: tool_error, $failed: true}}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: {isError: true, content: []}}, expected: *failed}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"error":"no such row"}'}, expected: *failed}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "Error executing tool find: no index"}, expected: *failed}
    - {attributes: {<<: *tool, gen_ai.tool.name: mcp__a__b, gen_ai.tool.call.result: '{"type":"tool_result","content":"x","is_error":true}'}, expected: *failed}
    - {error: timeout must be a number, attributes: *tool, expected: *failed}
    - {attributes: *tool, events: [{name: exception, attributes: {exception.type: KeyError}}], expected: {error.type: KeyError, $failed: true}}

- case: timeouts
  input:
    - {attributes: {<<: *tool, error.type: httpx.ReadTimeout}, expected: &timeout {otelcol_genai.tool.outcome: timeout, $failed: true}}
    - {error: context deadline exceeded, attributes: *tool, expected: *timeout}
    - {attributes: *tool, events: [{name: exception, attributes: {exception.message: Request timed out.}}], expected: *timeout}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"content":[{"type":"text","text":"MCP error: Request timed out"}],"isError":true}'}, expected: *timeout}

- case: suspect successes
  input:
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"statusCode":301}'}, expected: {otelcol_genai.tool.suspect: http_redirect, otelcol_genai.tool.outcome: suspect, $failed: false}}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "HTTP/1.1 503 Service Unavailable"}, expected: {otelcol_genai.tool.suspect: http_error}}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"status":200,"body":""}'}, expected: {otelcol_genai.tool.suspect: empty_body}}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "<html><title>Attention Required! | Cloudflare</title>"}, expected: {otelcol_genai.tool.suspect: block_page}}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"status":200,"title":"Before you continue to Maps"}'}, expected: {otelcol_genai.tool.suspect: consent_page}}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"body":"<title>Sign in to Acme</title>"}'}, expected: {otelcol_genai.tool.suspect: login_page}}
    - {attributes: {<<: *tool, gen_ai.tool.call.arguments: '{"url":"shop.example.com/cart"}'}, expected: {otelcol_genai.tool.suspect: url_without_scheme}}

- case: successes that resemble failures
  input:
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"status":200,"items":[]}'}, expected: &ok {otelcol_genai.tool.outcome: ok}}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"id":7,"title":"Login","error":"seen twice"}'}, expected: *ok}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "<title>Login flows explained</title>"}, expected: *ok}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"status":304,"error":null}'}, expected: *ok}
    - {attributes: {<<: *tool, gen_ai.tool.call.arguments: '{"url":"/v1/a.json"}'}, expected: *ok}
    - {attributes: {<<: *tool, gen_ai.tool.call.arguments: '{"url":"about:blank"}'}, expected: *ok}

- case: only a vendor's attribute is unwrapped
  input:
    - attributes: {traceloop.span.kind: tool, traceloop.entity.name: find, traceloop.entity.input: '{"args":[{"q":"x"}],"kwargs":{}}', traceloop.entity.output: '{"result":3,"unit":"m"}'}
      expected: {gen_ai.tool.call.arguments: {q: x}, gen_ai.tool.call.result: {result: 3, unit: m}, otelcol_genai.tool.result_bytes: 23}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: &wrapped '{"content": [{"type": "text", "text": "3"}]}'}, expected: {gen_ai.tool.call.result: *wrapped}}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "abc... <truncated, 9000 bytes total>"}, expected: {otelcol_genai.tool.result_bytes: 9000}}

- case: failures in other forms
  input:
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '"{\"isError\":true}"'}, expected: *failed}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '"Error calling tool find"'}, expected: *failed}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"jsonrpc":"2.0","id":1,"result":{"content":[],"isError":true}}'}, expected: *failed}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"jsonrpc":"2.0","id":1,"error":{"code":-32602,"message":"no such tool"}}'}, expected: *failed}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "meta=None content=[TextContent(type='text', text='no index')] isError=True"}, expected: *failed}
    - {attributes: {<<: *tool, is_error: true}, expected: *failed}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: '{"jsonrpc":"2.0","id":1,"result":{"n":3},"error":null}'}, expected: *ok}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "CallToolResult(content=[], is_error=False)"}, expected: *ok}

- case: an MCP result with no content blocks is its structured content
  input:
    - attributes: {openinference.span.kind: TOOL, output.value: '{"content":[],"structuredContent":{"n":3},"isError":false}'}
      expected: {gen_ai.tool.call.result: {n: 3}}

- case: a child span that reports the failure also reports a timeout
  input:
    - {name: claude_code.tool.execution, parent: 1, attributes: {success: false, error: Command timed out after 2m}}
    - {name: claude_code.tool, batch: 1, id: 1, attributes: {tool_name: Bash}, expected: *timeout}

- case: an empty wrapper yields no result
  input:
    - {error: no index, attributes: {langsmith.span.kind: tool, gen_ai.completion: '{"output":null}'}, expected: {gen_ai.tool.call.result: null}}

- case: a server that is named by its URL takes its key from the host
  input:
    - attributes: {<<: *tool, mcp.server.name: "sse: https://mcp.zapier.com/s/a1b2c3/sse?k=v"}
      expected: {$name: execute_tool zapier__find, otelcol_genai.tool.server: zapier}
    - attributes: {<<: *tool, mcp.server.name: "streamable_http: http://localhost:8000/mcp"}
      expected: {gen_ai.tool.name: find, gen_ai.tool.type: mcp, otelcol_genai.tool.server: null}

- case: an interrupt or an approval request is deferred and keeps its status
  input:
    - attributes: *tool
      events: [{name: exception, attributes: {exception.type: langgraph.errors.GraphInterrupt}}]
      expected: &deferred {otelcol_genai.tool.outcome: deferred, $failed: false, error.type: null}
    - {scope: pydantic-ai, attributes: {<<: *tool, pydantic_ai.tool.deferral.name: ApprovalRequired}, expected: *deferred}
    - error: "GraphInterrupt((Interrupt(value='approve?'),))"
      attributes: *tool
      expected: {otelcol_genai.tool.outcome: deferred, $failed: true, error.type: null}

- case: a refusal is rejected only if the call did not succeed
  input:
    - {error: The user denied this tool call., attributes: *tool, expected: {otelcol_genai.tool.outcome: rejected}}
    - {error: "EACCES: permission denied", attributes: *tool, expected: {otelcol_genai.tool.outcome: error}}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "Ticket 7: the user rejected the offer"}, expected: *ok}

- case: a nonzero exit code is suspect
  input:
    - attributes: {<<: *tool, gen_ai.tool.call.result: '{"stdout":"","exit_code":2}'}
      expected: &exited {otelcol_genai.tool.suspect: nonzero_exit_code, $failed: false}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "Exit code 1\nno such file"}, expected: *exited}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "no such file\n[exit status 127]"}, expected: *exited}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "Exit code: 0\nok"}, expected: *ok}
    - {attributes: {<<: *tool, gen_ai.tool.call.result: "Exit code 2 means a usage error."}, expected: *ok}
