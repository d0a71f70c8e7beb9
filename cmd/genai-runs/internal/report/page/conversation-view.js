const turnsPerPage = 25;
const maxConversationRuns = 10000;

const conversationState = {
  key: "",
  limit: turnsPerPage,
  /** Loaded runs, by ID. @type {Map<string, RunData>} */
  runs: new Map(),
  /** The keys of the expanded calls. @type {Set<string>} */
  expandedKeys: new Set(),
};

/**
 * @param {Route} route
 * @returns {Promise<{runs: RunData[], summaries: RunSummary[]}>} The first runs of the conversation, and all summaries.
 */
async function loadConversation(route) {
  if (!route.conversation) {
    const run = await runSource.getRun(route.run);
    return { runs: [run], summaries: [run] };
  }
  const list = await runSource.listRuns(formatFilter("conversation", route.conversation), "start", maxConversationRuns);
  if (list.runs.length === 0) throw new Error(`No run has the conversation ID "${route.conversation}".`);
  const summaries = list.runs.toReversed();
  const getRevision = (/** @type {RunSummary} */ run) =>
    [run.duration_ms, run.model_calls, run.tool_calls, run.failures, run.running].join();
  const runs = await Promise.all(summaries.slice(0, conversationState.limit).map((summary) => {
    const loaded = conversationState.runs.get(summary.id);
    return loaded && getRevision(loaded) === getRevision(summary) ? loaded : runSource.getRun(summary.id);
  }));
  return { runs, summaries };
}

/**
 * Shows the runs of a conversation as a chat, or one run if route has no conversation.
 * @param {Route} route
 */
async function showConversationRoute(route) {
  const pane = byId("conversation"), key = `${route.conversation} ${route.run}`;
  if (key !== conversationState.key) {
    Object.assign(conversationState, { key, limit: turnsPerPage, runs: new Map(), expandedKeys: new Set() });
    fill(pane);
  }
  try {
    const { runs, summaries } = await loadConversation(route);
    const isUnchanged = runs.every((run) => conversationState.runs.get(run.id) === run)
      && pane.dataset.runCount === String(summaries.length);
    if (key !== conversationState.key || isUnchanged) return;
    conversationState.runs = new Map(runs.map((run) => [run.id, run]));
    pane.dataset.runCount = String(summaries.length);
    preserveScrollPosition(pane, () => drawConversation(pane, route, runs, summaries));
  } catch (error) {
    if (key !== conversationState.key || pane.hasChildNodes()) return;
    fill(pane, createErrorMessage(error, "Conversation not found"));
  }
}

/**
 * @param {HTMLElement} pane
 * @param {Route} route
 * @param {RunData[]} runs
 * @param {RunSummary[]} summaries
 */
function drawConversation(pane, route, runs, summaries) {
  const total = { cost_usd: null, unpriced_calls: 0, cost_derived: false };
  const runningCost = { ...total };
  for (const summary of summaries) addCost(total, summary);
  const loadMore = () => {
    conversationState.limit += turnsPerPage;
    showConversationRoute(route);
  };
  const users = [...new Set(summaries.map((run) => run.user_id))].filter(Boolean);
  fill(pane,
    el("header.heading", null, el("h2", null, "Conversation"),
      el("p", null, el("code", null, route.conversation || runs[0].id), " · ",
        facts(count(summaries.length, "run"), users.length > 0 && `user ${users.join(", ")}`), " · ", spend(total))),
    createNoMessagesNotice(runs.flatMap((run) => run.records)),
    runs.map((run) => createTurn(run, runningCost)),
    runs.length < summaries.length && el("button.more", { onclick: loadMore }, "Show more"));
}

/**
 * @param {CostTotal} total
 * @param {CostTotal} other
 */
function addCost(total, other) {
  if (other.cost_usd !== null) total.cost_usd = (total.cost_usd ?? 0) + other.cost_usd;
  total.unpriced_calls += other.unpriced_calls;
  total.cost_derived ||= other.cost_derived;
}

/**
 * @param {string | undefined} payload
 * @returns {{role: string, text: string}[]} The messages that have text, other than system messages and tool results.
 */
function listTextMessages(payload) {
  const value = payload === undefined ? [] : parse(payload);
  if (!Array.isArray(value)) return [{ role: "", text: unescapeStrings(value) }];
  return value.flatMap((message) => {
    const parts = Array.isArray(message?.parts) ? message.parts : [];
    const text = parts.flatMap((/** @type {any} */ part) => {
      if (["blob", "file", "uri"].includes(part?.type)) return [`[${part.modality ?? part.type}]`];
      return part?.type === "text" ? [String(part.content)] : [];
    }).join("\n");
    return text && !["system", "developer", "tool"].includes(message.role) ? [{ role: message.role, text }] : [];
  });
}

/**
 * @param {RunData} run
 * @param {CostTotal} runningCost The conversation's cost before run. This adds the cost of run to it.
 */
function createTurn(run, runningCost) {
  const calls = Map.groupBy(run.records.filter((node) => node.counts), (node) => node.step_index);
  const shownPrompts = new Set();
  /** @type {(node: RunNode, field: "input" | "output") => Child} */
  const createMessages = (node, field) => listTextMessages(node[field]).map(({ role, text }) => {
    // A retry or a parallel call repeats the prompt.
    if (field === "input" && shownPrompts.size === shownPrompts.add(text).size) return null;
    const isUser = field === "input" && role !== "assistant";
    return el(isUser ? "div.bubble.user" : "div.bubble", { "data-key": `${node.id} ${field}` }, marked(text));
  });
  const steps = run.steps.map((step, index) => {
    addCost(runningCost, step);
    const nodes = (calls.get(index) ?? [])
      .toSorted((a, b) => Number(!a.model) - Number(!b.model) || startOf(a) - startOf(b));
    const cost = step.cost_usd !== null && el("span.running-cost", null, spend(step), " · total ", spend(runningCost));
    const lastModelCall = nodes.findLast((node) => node.model);
    return el(step.agent ? "div.turn-step.sub-agent" : "div.turn-step", null,
      step.agent && step.agent !== run.steps[index - 1]?.agent && el("div.role", null, `Sub-agent ${step.agent}`),
      nodes.map((node) => (node.model
        ? [
          createMessages(node, "input"), createMessages(node, "output"),
          createModelLine(run, node, node === lastModelCall && cost),
        ]
        : createToolCall(run, node))),
      !lastModelCall && cost);
  });
  // Some emitters record messages only on the agent's span.
  const agentNode = !run.records.some((node) => node.model && (node.input || node.output))
    && run.records.find((node) => node.input || node.output);
  return el("section.turn", { "data-key": run.id },
    el("header", null, createLink("a", { run: run.id }, facts(nameOf(run), clock(run.start, shortTime))),
      createStatusBadge(run), createAnomalyBadges(run)),
    createIncompleteNotice(run),
    agentNode && createMessages(agentNode, "input"), steps, agentNode && createMessages(agentNode, "output"));
}

/**
 * @param {RunData} run
 * @param {RunNode} node
 * @param {Child} cost
 */
function createModelLine(run, node, cost) {
  return el("p.model-line", null, createLink("a", { run: run.id, record: node.id }, titleOf(node)), durationOf(node),
    node.notes?.map((note) => noteBadge(note, node)), cost);
}

/**
 * @param {RunData} run
 * @param {RunNode} node
 */
function createToolCall(run, node) {
  const key = `${run.id} ${node.id}`, { expandedKeys } = conversationState;
  const details = /** @type {HTMLDetailsElement} */ (el("details.tool-call", { "data-key": key },
    el("summary", null, el("span.kind", { tone: "tool" }, icon("tool")), el("strong", null, titleOf(node)),
      node.notes?.map((note) => noteBadge(note, node)), el("code.clip.muted", null, node.args?.slice(0, 200)),
      el("span.figure.muted", null, durationOf(node)))));
  const updateContent = () => {
    expandedKeys[details.open ? "add" : "delete"](key);
    if (!details.open || details.childElementCount > 1) return;
    details.append(el("div", null,
      node.notes?.map((note) => el("p.note", { tone: note.kind }, marked(note.text))),
      createPayloadSection(run, node, "args", "Arguments", valueView),
      createPayloadSection(run, node, "response", "Result", valueView),
      createLink("a", { run: run.id, record: node.id }, "Show in the trace")));
  };
  details.addEventListener("toggle", updateContent);
  details.open = expandedKeys.has(key);
  updateContent();
  return details;
}
