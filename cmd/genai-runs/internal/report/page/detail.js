const ownName = (node) => ({ agent: node.agent, step: node.step !== undefined && `Step ${node.step}`, model: node.model?.name })[node.kind];
const titleOf = (node) => node.tool || ownName(node) || node.name || node.operation || node.kind;
const startOf = (node) => node.ts - (node.duration_ms ?? 0) / 1e3;

function costOf(node) {
  if (node.cost) return (["table", "configured"].includes(node.cost.source) ? "~" : "") + dollars(node.cost.usd);
  return node.model && node.counts ? toned("unpriced", "unpriced") : "";
}

function factList(entries) {
  const known = entries.filter(([, value]) => value);
  return el("dl.facts", null, known.map(([label, value]) => [el("dt", null, label), el("dd", null, value)]));
}

function tokenFacts(tokens) {
  const including = (total, ...parts) => {
    const known = parts.filter(([n]) => n).map(([n, what]) => `${whole.format(n)} ${what}`);
    return [whole.format(total), known.length > 0 && el("span.muted", null, ` (${known.join(", ")})`)];
  };
  return tokens ? [
    ["Input tokens", including(tokens.input, [tokens.cache_read, "cached"], [tokens.cache_write, "written to cache"])],
    ["Output tokens", including(tokens.output, [tokens.reasoning, "reasoning"])],
  ] : [];
}

function showDetail(pane, node, run) {
  const { model = {}, mcp = {}, cost = {} } = node;
  fill(pane,
    el("header", null, el("span.kind", { tone: kindOf(node) }, icon(kindOf(node))), el("h3", null, titleOf(node)), badge(node.outcome)),
    node.notes?.map((note) => el("p.note", { tone: note.kind }, marked(note.text))),
    createPromptChange(node),
    factList([
      ["Duration", node.duration_ms && [durationOf(node), node.ts > 0 && el("span.muted", null, `, starting at ${duration((startOf(node) - run.start) * 1e3).replace("–", "0 ms")}`)]],
      ["Step", node.step_index !== undefined && String(run.steps[node.step_index].number)],
      ["Call id", node.call_id], ["Server", node.server], ["Host", node.host], ["Source", node.source],
      ["Provider", model.provider], ["Finish reason", model.finish_reasons?.join(", ")],
      ...tokenFacts(model.tokens),
      ["Subtotal", node.subtotal && [spend(node.subtotal), ` · ${node.subtotal.model_calls} model, ${count(node.subtotal.tool_calls, "tool call")}`]],
      ["Cost", node.cost && [costOf(node), el("span.muted", null, " " + facts(cost.source, cost.price)), createCostBreakdown(node)]],
      [cost.cache_saving < 0 ? "Cache added" : "Cache saved", cost.cache_saving && "~" + dollars(Math.abs(cost.cache_saving))],
    ]),
    /\n|.{300}/.test(node.error ?? "") && payloadView("Error", JSON.stringify(node.error), valueView),
    createPayloadSection(run, node, "args", "Arguments", valueView),
    createPayloadSection(run, node, "response", "Result", valueView),
    createPayloadSection(run, findSystemRecord(node, run), "system", "System instructions", messagesView, { open: false }),
    createPayloadSection(run, node, "input", node.model ? "New in the prompt" : "Input", messagesView),
    createPayloadSection(run, node, "output", "Output", messagesView),
    createNoMessagesNotice([node]),
    factList([
      ["Result size", node.response === undefined && node.response_bytes && bytes(node.response_bytes)],
      ["Error type", node.error_type], ["Redacted", node.redacted?.join(", ")],
      ["MCP", facts(mcp.method, mcp.protocol_version, mcp.servers && count(mcp.servers, "server"), mcp.tools && count(mcp.tools, "tool"))],
      ["MCP session", mcp.session_id], ["Resource", mcp.resource_uri],
      ["Span name", node.name !== titleOf(node) && node.name], ["Service", node.service], ["Agent", node.agent], ["Operation", node.operation], ["Conversation", node.conversation_id], ["User", node.user_id],
      ["Response id", model.response_id], [node.merged ? "Ids" : "Id", [node.id, ...(node.merged ?? [])].join(", ")],
    ]));
  pane.scrollTop = 0;
}
