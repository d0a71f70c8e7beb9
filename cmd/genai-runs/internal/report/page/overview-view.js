/**
 * @template T
 * @typedef {object} Column
 * @property {string} heading
 * @property {(row: T) => number | string | null} getValue The value to sort by.
 * @property {(row: T) => Child} [format] Without it, the value is shown as an integer.
 */

/** The sort order of each table, by title. @type {Map<string, {heading: string, direction: number}>} */
const tableOrders = new Map();
const collapsedRowCount = 10;
/** The titles of the tables that show all their rows. @type {Set<string>} */
const expandedTables = new Set();

/**
 * @template T
 * @param {string} title
 * @param {T[]} rows
 * @param {Column<T>[]} columns The first is text, and the others are numbers.
 * @returns {Child} A card with a table that sorts by the heading that is clicked.
 */
function createSortableTable(title, rows, columns) {
  const container = el("div.scroll");
  const sortBy = (/** @type {string} */ heading, /** @type {number} */ index) => {
    const order = tableOrders.get(title);
    const firstDirection = index === 0 ? 1 : -1;
    tableOrders.set(title, { heading, direction: order?.heading === heading ? -order.direction : firstDirection });
    drawTable();
    container.querySelectorAll("button")[index].focus();
  };
  const showAll = () => {
    expandedTables.add(title);
    drawTable();
  };
  function drawTable() {
    const { heading, direction = 0 } = tableOrders.get(title) ?? {};
    const getValue = columns.find((column) => column.heading === heading)?.getValue ?? (() => 0);
    const sorted = rows.toSorted((a, b) => {
      const valueA = getValue(a) ?? -1, valueB = getValue(b) ?? -1;
      return direction * (typeof valueA === "string" ? valueA.localeCompare(String(valueB)) : valueA - Number(valueB));
    }).slice(0, expandedTables.has(title) ? undefined : collapsedRowCount);
    const directionName = direction > 0 ? "ascending" : "descending";
    const headings = columns.map((column, index) => el(index ? "th.figure" : "th",
      { scope: "col", "aria-sort": column.heading === heading ? directionName : null },
      el("button", { onclick: () => sortBy(column.heading, index) }, column.heading)));
    const body = sorted.map((row) => el("tr", null, columns.map((column, index) => el(index ? "td.figure" : "td", null,
      column.format ? column.format(row) : whole.format(Number(column.getValue(row)))))));
    fill(container, el("table", null, el("thead", null, el("tr", null, headings)), el("tbody", null, body)),
      sorted.length < rows.length && el("button.more", { onclick: showAll }, `Show ${rows.length} rows`));
  }
  drawTable();
  return rows.length > 0 && card(title, null, container);
}

/**
 * @param {string} heading
 * @param {string} filterKey
 * @returns {Column<{name: string}>} A column whose names link to the runs that have them.
 */
function createNameColumn(heading, filterKey) {
  const format = (/** @type {{name: string}} */ { name }) => (/^\((none|unknown|no model)\)$/.test(name)
    ? el("span.muted", null, name)
    : createLink("a", { q: formatFilter(filterKey, name) }, filterKey === "anomaly" ? name.replace("_", " ") : name));
  return { heading, getValue: ({ name }) => name, format };
}

/** @type {Record<string, Column<CostGroup>>} */
const costColumns = {
  runs: { heading: "Runs", getValue: (group) => group.runs },
  calls: { heading: "Calls", getValue: (group) => group.calls },
  cost: { heading: "Cost", getValue: (group) => group.cost_usd, format: (group) => spend(group) },
  input: { heading: "Input", getValue: (group) => group.models[0].tokens.input },
  output: { heading: "Output", getValue: (group) => group.models[0].tokens.output },
  hits: {
    heading: "Cache hits", getValue: (group) => group.models[0].cache_hit_rate,
    format: (group) => `${Math.round(group.models[0].cache_hit_rate * 100)}%`,
  },
  saved: {
    heading: "Cache saved", getValue: (group) => group.cache_saving_usd,
    format: (group) => saving(group.cache_saving_usd),
  },
  lost: {
    heading: "Lost to misses", getValue: (group) => group.cache_miss_usd,
    format: (group) => (group.cache_misses ? toned("cache_miss", `~${dollars(group.cache_miss_usd)}`) : "–"),
  },
};

/** @returns {Column<ToolGroup>[]} */
function listToolColumns() {
  /** @type {(heading: string, key: "failures" | "timeouts" | "suspects", tone: string) => Column<ToolGroup>} */
  const createCountColumn = (heading, key, tone) => ({
    heading, getValue: (group) => group[key],
    format: (group) => (group[key] ? toned(tone, whole.format(group[key])) : el("span.muted", null, "0")),
  });
  /** @type {(heading: string, key: "p50_ms" | "p95_ms" | "max_ms") => Column<ToolGroup>} */
  const createLatencyColumn = (heading, key) =>
    ({ heading, getValue: (group) => group[key], format: (group) => duration(group[key]) });
  return [
    createNameColumn("Tool", "tool"), { heading: "Calls", getValue: (group) => group.calls },
    createLatencyColumn("p50", "p50_ms"), createLatencyColumn("p95", "p95_ms"), createLatencyColumn("Max", "max_ms"),
    createCountColumn("Failed", "failures", "error"), createCountColumn("Timed out", "timeouts", "timeout"),
    createCountColumn("Suspect", "suspects", "suspect"),
  ];
}

/** @param {Overview["intervals"]} intervals */
function createCostChart(intervals) {
  if (intervals.length === 0) return null;
  const maxUSD = largest(intervals.map(({ usd }) => usd));
  const formatBound = (/** @type {number} */ seconds) => new Date(seconds * 1e3).toISOString().replace(".000", "");
  const bars = intervals.map(({ start, end, usd }) => {
    const bar = createLink("a", { q: `since:${formatBound(start)} until:${formatBound(end)}`, sort: "cost" },
      usd > 0 && el("span", { style: { height: percent(usd / maxUSD) } }));
    bar.title = bar.ariaLabel = `${clock(start, shortTime)}: ${dollars(usd)}`;
    return bar;
  });
  const hours = (intervals[0].end - intervals[0].start) / 3600;
  const length = hours < 1 ? "15 minutes" : hours < 24 ? count(hours, "hour") : count(hours / 24, "day");
  return card("Cost over time", el("span.legend", null, `${length} per bar, at most ${dollars(maxUSD)}`),
    el("div.chart", null, bars),
    el("div.chart-axis", null, [intervals[0].start, intervals[intervals.length - 1].end].map((seconds) =>
      el("span", null, clock(seconds, shortTime)))));
}

/** @param {Overview} overview */
function createEndingsCard({ endings, runs }) {
  const segments = Object.entries(endings).sort(([, a], [, b]) => b - a)
    .map(([tone, value]) => ({ tone, value, label: `${whole.format(value)} ${tone.replaceAll("_", " ")}` }));
  return runs > 0 && card("How runs ended", legend(segments.map(({ tone, label }) => [tone, label])),
    el("div.content", null, meter(segments, runs)));
}

async function showOverviewRoute() {
  const pane = byId("overview");
  try {
    const overview = await runSource.getOverview();
    const { runs, calls, cost, input, output, hits, saved, lost } = costColumns;
    preserveScrollPosition(pane, () => fill(pane,
      el("header.heading", null, el("h2", null, "Overview"),
        el("p", null, `All runs in this ${embeddedReport ? "report" : "directory"}.`)),
      tiles(
        ["Runs", whole.format(overview.runs)],
        ["Cost", amount(overview), unpriced(overview) || formatCacheEffect([overview])],
        ["Model calls", whole.format(overview.model_calls), count(overview.models.length, "model")],
        ["Tool calls", whole.format(overview.tool_calls), count(overview.tools.length, "tool")],
        createFailureTile(overview)),
      createCostChart(overview.intervals),
      createSortableTable("Anomalies", Object.values(overview.anomalies),
        [createNameColumn("Anomaly", "anomaly"), runs, { ...cost, heading: "Cost of these runs" }]),
      el("div.cards", null,
        createSortableTable("Cost by user", overview.users, [createNameColumn("User", "user"), runs, calls, cost]),
        createSortableTable("Cost by agent", overview.agents, [createNameColumn("Agent", "agent"), runs, calls, cost])),
      createSortableTable("Cost by model", overview.models,
        [createNameColumn("Model", "model"), calls, input, output, hits, saved, lost, cost]),
      createSortableTable("Tools", overview.tools, listToolColumns()),
      createEndingsCard(overview),
      el("p.footnote", null, derivedNote, " A table has at most the 100 groups with the highest cost or most calls.")));
  } catch (error) {
    if (!pane.hasChildNodes()) fill(pane, createErrorMessage(error, "Cannot load the overview"));
  }
}
