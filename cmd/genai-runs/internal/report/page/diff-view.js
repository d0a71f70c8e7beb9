const diffState = { key: "" };

/**
 * Shows the comparison of the two runs of route, or asks for the second.
 * @param {Route} route
 */
async function showDiffRoute(route) {
  const pane = byId("diff"), key = `${route.run} ${route.other}`;
  if (key === diffState.key) return;
  diffState.key = key;
  if (!route.other) {
    fill(pane, el("div.empty", null, el("h2", null, "Compare runs"),
      el("p", null, "Select a run in the list to compare with ", el("code", null, route.run), "."),
      createLink("a.button", { run: route.run, q: route.q }, "Cancel")));
    return;
  }
  try {
    const comparison = await runSource.compareRuns(route.run, route.other);
    if (key !== diffState.key) return;
    drawComparison(pane, comparison);
    pane.scrollTop = 0;
    pane.querySelector(".divergence + .pair")?.scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (key === diffState.key) fill(pane, createErrorMessage(error, "Cannot compare these runs"));
  }
}

/**
 * @param {CostTotal} a
 * @param {CostTotal} b
 * @returns {Child} The signed cost of b less a, unless it is zero or unknown.
 */
function formatCostDifference(a, b) {
  const usd = a.cost_usd === null || b.cost_usd === null ? 0 : b.cost_usd - a.cost_usd;
  return Math.abs(usd) > 1e-12 && toned(usd > 0 ? "error" : "ok", ` (${usd > 0 ? "+" : ""}${dollars(usd)})`);
}

/**
 * @param {HTMLElement} pane
 * @param {Comparison} comparison
 */
function drawComparison(pane, { a, b, rows, first_divergence: firstDivergence }) {
  /** @type {(label: string, run: RunSummary, difference?: Child) => Child} */
  const createSummary = (label, run, difference) => el("div", null,
    el("p", null, createLink("a", { run: run.id }, el("strong", null, `${label}: ${nameOf(run)}`)), " ",
      createStatusBadge(run), " ", createAnomalyBadges(run)),
    el("p.muted", null, el("code", null, run.id.slice(0, 12)), " · ", facts(clock(run.start, shortTime),
      duration(run.duration_ms), count(run.model_calls, "model call"), count(run.tool_calls, "tool call"))),
    el("p", null, spend(run), difference));
  const differenceCount = rows.filter((row) => !row.a || !row.b || row.changes.length > 0).length;
  fill(pane,
    el("header.heading", null, el("h2", null, "Comparison"),
      el("span.actions", null,
        createLink("a.button", { view: "diff", run: b.id, other: a.id, q: readRoute().q }, "Swap")),
      el("p", null, firstDivergence === null
        ? "The runs made the same calls, with the same recorded content."
        : `${differenceCount} of ${count(rows.length, "call")} differ.`)),
    el("section.card", null,
      el("div.pair.totals", null, createSummary("A", a), createSummary("B", b, formatCostDifference(a, b))),
      rows.map((row, index) => [
        index === firstDivergence && el("div.divergence", null, "First divergence"),
        el(row.a && row.b && row.changes.length === 0 ? "div.pair.equal" : "div.pair", null,
          createComparedCall(row, "a", a.id), createComparedCall(row, "b", b.id)),
      ])));
}

/**
 * @param {ComparisonRow} row
 * @param {"a" | "b"} side
 * @param {string} runId
 */
function createComparedCall(row, side, runId) {
  const call = row[side], isPaired = row.a !== null && row.b !== null;
  if (!call) return el("div.absent");
  const ownChanges = row.changes.filter(({ lines }) => lines.some((line) => line.run === side));
  const changes = ownChanges.map(({ field, lines, omitted_lines: omittedLines }) => el("div.change", null,
    el("div.field", null, field),
    lines.filter((line) => line.run === side).map((line) => el(`pre.only-${side}`, null, marked(line.text))),
    omittedLines && el("p.footnote", null, `and ${count(omittedLines, "more line")}`)));
  return el(isPaired ? "div" : `div.only-${side}`, null,
    el("p.call-title", null, el("span.kind", { tone: call.kind }, icon(call.kind)),
      createLink("a.clip", { run: runId, record: call.record_id }, call.name),
      el("span.muted.clip", null, facts(call.agent, `step ${call.step}`)),
      call.outcome !== "ok" && badge(call.outcome), !isPaired && badge("duplicate", `only in ${side.toUpperCase()}`),
      call.cost_usd !== null && el("span.figure", null, amount(call),
        side === "b" && row.a && formatCostDifference(row.a, call))),
    changes.length > 0 ? changes : call.preview && el("code.clip.muted", null, call.preview));
}
