const runsPerPage = 100;
const filterChips = {
  Failed: "is:failed", Anomalies: "anomaly:any", Suspect: "is:suspect", Unfinished: "is:unfinished",
  Unpriced: "is:unpriced", "Has tools": "has:tools",
};

const listState = {
  /** The query and sort order of runs, or undefined while they load. @type {string | undefined} */
  key: undefined,
  limit: runsPerPage,
  /** @type {ListedRun[]} */
  runs: [],
  /** The request in progress. @type {AbortController | undefined} */
  request: undefined,
};

/**
 * @param {RunSummary} run
 * @returns {Child} A badge that says whether run is running, or how it ended.
 */
function createStatusBadge(run) {
  const label = run.ending === "at_tool_call" ? "stopped at tool call" : undefined;
  return run.running ? badge("running") : run.ending !== "unknown" && badge(run.ending, label);
}

/** @param {RunSummary} run */
function createAnomalyBadges(run) {
  return [run.anomalies?.map((anomaly) => badge(anomaly)), run.incomplete && badge("incomplete")];
}

/** @param {ListedRun} run */
function selectRun(run) {
  const route = readRoute();
  if (route.view === "diff") navigate({ other: run.id });
  else navigate({ view: "runs", run: run.id, record: run.matches[0]?.record_id ?? "", conversation: "" });
}

/** @param {ListedRun} run */
function createRunRow(run) {
  const timing = facts(clock(run.start, shortTime), run.duration_ms && duration(run.duration_ms), run.user_id);
  const matches = run.matches.slice(0, 2).map(({ field, before, text, after }) => el("div.match", null,
    el("span.field", null, field),
    el("span.clip", null, before.length > 14 ? `…${before.slice(-14)}` : before, el("mark", null, text), after)));
  return el("div.run", { role: "option", "data-key": run.id, onclick: () => selectRun(run) },
    el("div", null, el("strong.clip", null, nameOf(run)), createStatusBadge(run)),
    el("div.muted", null, el("span.clip", null, timing), el("span.figure", null, spend(run))),
    el("div.muted", null, el("span.clip", null, `${run.model_calls} model, ${count(run.tool_calls, "tool call")}`),
      run.failures > 0 && el("span.figure", null, toned("error", `${run.failures} failed`)),
      run.suspects > 0 && el("span.figure", null, toned("suspect", `${run.suspects} suspect`))),
    (run.anomalies || run.incomplete) && el("p.badges", null, createAnomalyBadges(run)),
    matches);
}

/**
 * Loads the list if the query or the sort order of route has changed, or if isRefresh is true.
 * @param {Route} route
 * @param {boolean} isRefresh
 */
async function updateRunList(route, isRefresh = false) {
  const key = `${route.sort} ${route.q}`, isNewQuery = key !== listState.key;
  if (!isNewQuery && !isRefresh) return;
  listState.request?.abort();
  const request = listState.request = new AbortController();
  const container = byId("run-list"), limit = isNewQuery ? runsPerPage : listState.limit;
  if (isNewQuery) {
    listState.key = undefined;
    fill(byId("matches"), "Searching…");
  }
  try {
    const list = await runSource.listRuns(route.q, route.sort, limit, request.signal);
    if (request.signal.aborted) return;
    Object.assign(listState, { key, limit, runs: list.runs });
    if (isNewQuery) container.scrollTop = 0;
    showRunList(container, list);
  } catch (error) {
    if (request.signal.aborted || !isNewQuery) return;
    Object.assign(listState, { key, runs: [] });
    fill(container, createErrorMessage(error, "Search failed"));
    fill(byId("matches"));
  }
}

/**
 * @param {HTMLElement} container
 * @param {RunList} list
 */
function showRunList(container, list) {
  const hadFocus = container.contains(document.activeElement);
  const loadMore = () => {
    listState.limit += runsPerPage;
    updateRunList(readRoute(), true);
  };
  preserveScrollPosition(container, () => fill(container, list.runs.map(createRunRow),
    list.has_more && el("button.more", { onclick: loadMore }, "Show more"),
    list.runs.length === 0 && el("p.empty", null, list.total_count ? "No run matches." : "No runs yet.")));
  const matchCount = list.match_count === null ? `${list.runs.length}+` : whole.format(list.match_count);
  fill(byId("matches"), list.match_count !== list.total_count && `${matchCount} of `, count(list.total_count, "run"));
  const selectedRow = markSelectedRun();
  if (hadFocus) selectedRow?.focus({ preventScroll: true });
}

/** @returns {HTMLElement | undefined} The row that has keyboard focus in the list: the selected one, or the first. */
function markSelectedRun() {
  const route = readRoute(), id = route.view === "diff" ? route.other : runState.run?.id;
  const rows = /** @type {HTMLElement[]} */ ([...byId("run-list").querySelectorAll(".run")]);
  const selectedRow = rows.find((row) => row.dataset.key === id && route.run !== "");
  for (const row of rows) {
    row.ariaSelected = String(row === selectedRow);
    row.tabIndex = row === (selectedRow ?? rows[0]) ? 0 : -1;
  }
  return selectedRow ?? rows[0];
}

/** @param {KeyboardEvent} event */
function handleListKey(event) {
  const row = /** @type {HTMLElement} */ (event.target);
  const index = listState.runs.findIndex((run) => run.id === row.dataset.key);
  if (index < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
  const nextIndex = {
    ArrowDown: index + 1, j: index + 1, ArrowUp: index - 1, k: index - 1, Home: 0, End: listState.runs.length - 1,
  }[event.key];
  if (event.key === "Enter" && row.ariaSelected === "true") {
    focusSelectedSpan();
  } else if (event.key === "Enter") {
    selectRun(listState.runs[index]);
  } else if (nextIndex === undefined) {
    return;
  } else if (listState.runs[nextIndex]) {
    /** @type {HTMLElement} */ (byId("run-list").children[nextIndex]).focus();
    selectRun(listState.runs[nextIndex]);
  }
  event.preventDefault();
}

/**
 * Shows the query and the sort order of route in the controls above the list.
 * @param {Route} route
 */
function updateListControls(route) {
  /** @type {HTMLInputElement} */ (byId("search")).value = route.q;
  /** @type {HTMLSelectElement} */ (byId("order")).value = route.sort;
  for (const chip of byId("chips").children) {
    chip.ariaPressed = String(route.q.split(" ").includes(chip.getAttribute("value") ?? ""));
  }
}

/**
 * Changes the list, and selects its first run unless the page is waiting for a run to compare with.
 * @param {Partial<Route>} changes
 * @param {"pushState" | "replaceState"} [method]
 */
function changeList(changes, method) {
  navigate(readRoute().view === "diff" ? changes : { ...changes, view: "runs", run: "", record: "" }, method);
}

function initializeRunList() {
  const toggleFilter = (/** @type {string} */ filter) => {
    const words = readRoute().q.split(" ").filter(Boolean);
    const toggled = words.includes(filter) ? words.filter((word) => word !== filter) : [...words, filter];
    changeList({ q: toggled.join(" ") });
  };
  fill(byId("chips"), Object.entries(filterChips).map(([label, filter]) =>
    el("button", { value: filter, onclick: () => toggleFilter(filter) }, label)));
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const order = /** @type {HTMLSelectElement} */ (byId("order"));
  // Each search is one history entry, not each keystroke.
  search.addEventListener("input", () => changeList({ q: search.value }, readRoute().q ? "replaceState" : "pushState"));
  order.addEventListener("input", () => changeList({ sort: order.value }));
  byId("run-list").addEventListener("keydown", handleListKey);
}
