const statusIntervalMillis = 250;
/** How often the list is reloaded without a change, because a run stops being "running" after a timeout. */
const idleRefreshMillis = 30e3;
/** The overview totals every run, so it is reloaded less often. */
const overviewIntervalMillis = 3000;
const narrowLayout = matchMedia("(max-width: 760px)");

/** Shows the current route. */
async function renderRoute() {
  const route = readRoute();
  const view = ["overview", "conversation", "diff"].includes(route.view) ? route.view : "runs";
  byId("runs-view").hidden = view === "overview";
  for (const name of ["overview", "conversation", "diff"]) byId(name).hidden = name !== view;
  byId("run").hidden = view !== "runs";
  byId("to-runs").ariaPressed = String(view !== "overview");
  byId("to-overview").ariaPressed = String(view === "overview");
  // The narrow layout shows one pane at a time.
  const showsList = view === "diff" ? !route.other : view === "runs" && !route.run;
  document.body.dataset.pane = showsList ? "list" : view === "runs" && route.record ? "detail" : "main";
  updateListControls(route);
  markSelectedRun();
  if (view === "overview") return showOverviewRoute();
  const showView = { conversation: showConversationRoute, diff: showDiffRoute }[view] ?? showRunRoute;
  await Promise.all([updateRunList(route), (view !== "runs" || route.run) && showView(route)]);
  return selectFirstRun();
}

/** Selects the first run of the list if the route has none, unless the narrow layout is showing the list. */
async function selectFirstRun() {
  const route = readRoute(), [first] = listState.runs;
  if (route.view !== "runs" || route.run || listState.key !== `${route.sort} ${route.q}`) return;
  if (!first || narrowLayout.matches) await showRunRoute(route);
  else navigate({ run: first.id, record: first.matches[0]?.record_id ?? "" }, "replaceState");
}

/**
 * Reloads what the current view shows.
 * @param {boolean} hasRunChanged
 */
async function refreshView(hasRunChanged) {
  const route = readRoute();
  if (route.view === "overview") return showOverviewRoute();
  await Promise.all([
    updateRunList(route, true),
    route.view === "conversation" && showConversationRoute(route),
    route.view === "runs" && route.run && (hasRunChanged || !runState.run) && showRunRoute(route, true),
  ]);
  return selectFirstRun();
}

/** Polls the server, and reloads the view when the runs or the view have changed. */
async function followServer() {
  const liveBadge = badge("running", "live");
  let previous = { view: "", version: 0, runRevision: "", refreshedAt: 0 };
  for (;;) {
    try {
      /** @type {ServerStatus} */
      const current = await requestJSON("status", { run: runState.run?.id ?? "" });
      fill(byId("scope"), current.error ? toned("error", current.error) : [liveBadge, " ", current.directory]);
      const { view } = readRoute(), runRevision = `${current.run_version} ${current.running}`;
      const isDue = view !== "overview" || Date.now() > previous.refreshedAt + overviewIntervalMillis;
      const isStale = (isDue && current.version !== previous.version) || view !== previous.view
        || Date.now() > previous.refreshedAt + idleRefreshMillis;
      if (isStale && !hasTextSelection()) {
        await refreshView(runRevision !== previous.runRevision || view !== previous.view);
        previous = { view, version: current.version, runRevision, refreshedAt: Date.now() };
      }
    } catch {
      fill(byId("scope"), badge("error", "disconnected"));
    }
    await new Promise((resolve) => setTimeout(resolve, statusIntervalMillis));
  }
}

/** @returns {boolean} True if the user has selected text in the conversation, which a redraw would deselect. */
function hasTextSelection() {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && byId("conversation").contains(selection.anchorNode);
}

/** @param {KeyboardEvent} event */
function handleShortcut(event) {
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const isInSearch = event.target === search, isUnfocused = event.target === document.body;
  const movesToList = isInSearch
    ? ["ArrowDown", "Enter"].includes(event.key)
    : event.key === "Escape" || (isUnfocused && event.key === "ArrowDown" && !byId("run").hidden);
  if (event.key === "/" && !isInSearch) {
    if (readRoute().view === "overview") navigate({ view: "runs" });
    search.focus();
    search.select();
  } else if (!movesToList) {
    return;
  } else if (byId("detail").contains(/** @type {Node} */ (event.target))) {
    focusSelectedSpan();
  } else {
    markSelectedRun()?.focus();
  }
  event.preventDefault();
}

/** @param {ReportData} data */
function describeReport({ filter, match_count: matchCount, runs, created }) {
  return facts(
    filter && `Filtered by ${filter}`,
    matchCount > runs.length && `The newest ${whole.format(runs.length)} of ${count(matchCount, "run")}`,
    `Written ${clock(created, shortTime)}`);
}

restoreTheme();
initializeRunList();
byId("to-runs").addEventListener("click", () => {
  navigate({ view: "runs", other: "", conversation: "", ...(narrowLayout.matches && { run: "", record: "" }) });
});
byId("to-overview").addEventListener("click", () => navigate({ view: "overview" }));
byId("close-detail").addEventListener("click", () => navigate({ record: "" }));
byId("theme").addEventListener("click", toggleTheme);
addEventListener("keydown", handleShortcut);
addEventListener("hashchange", renderRoute);
if (embeddedReport) fill(byId("scope"), describeReport(embeddedReport));
renderRoute().then(() => {
  byId("run-list").querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  if (!embeddedReport) followServer();
});
