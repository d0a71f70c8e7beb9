const maxFindings = 200;
/** Matches the start of a note that its badge repeats. */
const notePrefixPattern = /^(failed|timed out|unpriced|tool loop|cache miss|over budget)[:,] /;

const runState = {
  /** The ID prefix that was requested last. */
  requestedId: "",
  /** @type {RunData | undefined} */
  run: undefined,
  /** @type {Waterfall | undefined} */
  waterfall: undefined,
  /** @type {TreeState} */
  tree: { folded: new Set(), showsMinor: false },
  /** @type {RunNode | undefined} */
  selectedNode: undefined,
  /** True while the page, not the user, selects a row. */
  isRestoring: false,
};

/**
 * Shows the run and the record of route. isRefresh reloads the run, and keeps the selection and scroll positions.
 * @param {Route} route
 * @param {boolean} isRefresh
 */
async function showRunRoute(route, isRefresh = false) {
  const isNewRun = route.run !== runState.requestedId;
  if (isNewRun || isRefresh) {
    runState.requestedId = route.run;
    try {
      const run = route.run ? await runSource.getRun(route.run) : undefined;
      if (route.run !== runState.requestedId) return;
      if (!run) clearRun();
      else if (run.id === runState.run?.id) refreshRun(run);
      else openRun(run);
    } catch (error) {
      // A TypeError is a network failure, after which the run that is shown is still the best available.
      const keepsRun = error instanceof TypeError && !isNewRun;
      const title = /^Error: no run /i.test(String(error)) ? "Run not found" : "Cannot open the run";
      if (route.run === runState.requestedId && !keepsRun) clearRun(createErrorMessage(error, title));
    }
    markSelectedRun();
  }
  if (runState.run && (isNewRun || !isRefresh)) showRecord(runState.run, readRoute().record);
}

/** @param {Child} [message] */
function clearRun(message) {
  Object.assign(runState, { run: undefined, waterfall: undefined, selectedNode: undefined });
  fill(byId("sheet"), message);
  fill(byId("detail"));
}

/** @param {RunData} run */
function openRun(run) {
  Object.assign(runState, { selectedNode: undefined, tree: { folded: new Set(), showsMinor: false } });
  drawRun(run);
  byId("sheet").scrollTop = 0;
  selectNode(findRecord(run, readRoute().record) ?? findDefaultRecord(run));
  byId("tree").querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
}

/** @param {RunData} run */
function refreshRun(run) {
  const hadFocus = byId("tree").contains(document.activeElement), rowCount = byId("tree").childElementCount;
  preserveScrollPosition(byId("sheet"), () => {
    drawRun(run);
    selectNode(findRecord(run, runState.selectedNode?.id ?? "") ?? findDefaultRecord(run), rowCount);
  });
  if (hadFocus) focusSelectedSpan({ preventScroll: true });
}

/**
 * @param {RunData} run
 * @param {string} recordId
 */
function showRecord(run, recordId) {
  const node = findRecord(run, recordId) ?? findDefaultRecord(run);
  if (node.id !== runState.selectedNode?.id) {
    const hadFocus = byId("tree").contains(document.activeElement);
    selectNode(node);
    if (hadFocus) focusSelectedSpan();
  } else if (!narrowLayout.matches) {
    return;
  }
  // In the narrow layout, opening the details shrinks the trace.
  byId("tree").querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {RunNode} node
 * @param {number} [minRowCount]
 */
function selectNode(node, minRowCount) {
  runState.isRestoring = true;
  runState.waterfall?.goTo(node, false, minRowCount);
  runState.isRestoring = false;
}

/** @param {FocusOptions} [options] */
function focusSelectedSpan(options) {
  /** @type {HTMLElement | null} */ (document.querySelector("#tree [aria-selected=true]"))?.focus(options);
}

/**
 * @param {RunData} run
 * @param {string} id
 */
function findRecord(run, id) {
  return run.records.find((node) => node.id === id || node.merged?.includes(id));
}

/**
 * @param {RunData} run
 * @returns {RunNode} The failure that ended the run, or else its first failure, warning or call.
 */
function findDefaultRecord(run) {
  const nodes = run.records.toSorted((a, b) => a.ts - b.ts), calls = nodes.filter((node) => node.counts);
  const hasWarning = (/** @type {RunNode} */ node) => node.notes?.some(({ kind }) => kind !== "unpriced");
  const failedCall = run.ending === "failed" ? calls.findLast((node) => !node.ok) : calls.find((node) => !node.ok);
  return failedCall ?? nodes.find((node) => !node.ok) ?? calls.find(hasWarning) ?? calls[0] ?? run.records[0];
}

/** @param {RunData} run */
function drawRun(run) {
  const trace = waterfall(run, (node) => {
    // Redrawing an unchanged record would reset its scroll position and its open sections.
    if (JSON.stringify(node) !== JSON.stringify(runState.selectedNode)) showDetail(byId("detail"), node, run);
    runState.selectedNode = node;
    if (!runState.isRestoring) navigate({ record: node.id });
  }, runState.tree);
  Object.assign(runState, { run, waterfall: trace });
  const hasCost = run.cost_usd !== null || run.unpriced_calls > 0;
  fill(byId("sheet"),
    createRunHeading(run),
    createIncompleteNotice(run),
    tiles(
      ["Duration", duration(run.duration_ms), count(run.steps.length, "step")],
      ["Cost", amount(run), unpriced(run) || formatCacheEffect(run.usage)],
      ["Model calls", whole.format(run.model_calls), run.models.join(", ")],
      ["Tool calls", whole.format(run.tool_calls), run.latency.length > 0 && count(run.latency.length, "tool")],
      createFailureTile(run)),
    createFindings(run, trace),
    trace.card,
    el("div.cards", null, hasCost && costByStep(run), run.latency.length > 0 && latencyByTool(run.latency)),
    run.usage.length > 0 && costByModel(run.usage),
    el("p.footnote", null, derivedNote));
}

/** @param {RunData} run */
function createRunHeading(run) {
  const { q } = readRoute();
  const chatRoute = run.conversation_id ? { conversation: run.conversation_id } : {};
  const createFilterLink = (/** @type {string} */ key, /** @type {string | undefined} */ value) =>
    value && [` · ${key} `, createLink("a", { q: formatFilter(key, value) }, value)];
  const attributes = Object.entries(run.attributes ?? {}).map(([key, value]) => ` · ${key}\u00a0${value}`);
  return el("header.heading", null,
    el("h2.clip", null, nameOf(run)), createStatusBadge(run), createAnomalyBadges(run),
    el("span.actions", null,
      createLink("a.button", { view: "conversation", run: run.id, q, ...chatRoute }, "Conversation"),
      createLink("a.button", { view: "diff", run: run.id, q }, "Compare")),
    el("p", null, el("code", null, run.id), " · ",
      facts(run.service !== nameOf(run) && run.service, clock(run.start, longTime)),
      createFilterLink("user", run.user_id), createFilterLink("environment", run.environment), attributes));
}

/** @param {RunSummary} run */
function createIncompleteNotice(run) {
  return run.incomplete && el("p.note", { tone: "incomplete" },
    "This run is incomplete: retention has deleted its start, and the totals cover only the rest.");
}

/**
 * @param {RunData} run
 * @param {Waterfall} trace
 */
function createFindings(run, trace) {
  const findings = run.records.flatMap((node) =>
    (node.notes ?? []).filter((note) => note.kind !== "duplicate").map((note) => ({ node, note })));
  const buttons = findings.slice(0, maxFindings).map(({ node, note }) =>
    el("button", { onclick: () => trace.goTo(node) }, noteBadge(note, node), el("strong.clip", null, titleOf(node)),
      el("span.clip.muted", null, note.text.replace(notePrefixPattern, ""))));
  return buttons.length > 0 && el("section.card.findings", { "aria-label": "Findings" }, buttons);
}

/**
 * @param {CacheTotal[]} totals
 * @returns {Child} What cache misses cost or, without any, what caching saved.
 */
function formatCacheEffect(totals) {
  const sum = (/** @type {keyof CacheTotal} */ key) => totals.reduce((usd, total) => usd + total[key], 0);
  if (sum("cache_misses") > 0) return toned("cache_miss", `~${dollars(sum("cache_miss_usd"))} lost to cache misses`);
  const savedUSD = sum("cache_saving_usd");
  return savedUSD !== 0 && `cache ${savedUSD > 0 ? "saved" : "added"} ~${dollars(Math.abs(savedUSD))}`;
}

/**
 * @param {{failures: number, suspects: number}} counts
 * @returns {Child[]}
 */
function createFailureTile({ failures, suspects }) {
  return [
    "Failed calls", failures ? toned("error", whole.format(failures)) : "0",
    suspects > 0 && toned("suspect", `${whole.format(suspects)} suspect`),
  ];
}
