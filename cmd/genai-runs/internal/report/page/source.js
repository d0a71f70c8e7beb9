// The page reads runs from the data that a report embeds or, without any, from the server.

/** @type {ReportData | null} */
const embeddedReport = JSON.parse(byId("data").textContent);

/** Resolves when no click is in progress. A redraw between its press and its release would cancel the click. */
let pointerReleased = Promise.resolve();
addEventListener("pointerdown", () => {
  // A context menu or a drop-down list suppresses the release event.
  const signal = AbortSignal.timeout(2000);
  pointerReleased = new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve());
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve), { signal });
  });
});

/**
 * @param {string} endpoint
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function requestJSON(endpoint, parameters, signal) {
  const response = await fetch(`api/${endpoint}?${new URLSearchParams(parameters)}`, { signal });
  if (response.headers.get("Content-Type") !== "application/json") throw new Error(await response.text());
  const result = await response.json();
  await pointerReleased;
  if (result?.failure) throw new Error(result.failure);
  return result;
}

/** @returns {RunSource} */
function createServerSource() {
  return {
    listRuns: (q, sort, limit, signal) => requestJSON("runs", { q, sort, limit: String(limit) }, signal),
    getRun: (run) => requestJSON("run", { run }),
    getOverview: () => requestJSON("overview", {}),
    compareRuns: (run, other) => requestJSON("diff", { run, other }),
  };
}

/**
 * @param {ReportData} data
 * @returns {RunSource}
 */
function createReportSource(data) {
  /** @param {string} prefix */
  function findRun(prefix) {
    const exact = data.runs.find((run) => run.id === prefix);
    const candidates = exact ? [exact] : data.runs.filter((run) => run.id.startsWith(prefix));
    if (candidates.length === 1) return candidates[0];
    throw new Error(candidates.length === 0
      ? `No run in this report has an ID that starts with "${prefix}".`
      : `The ID prefix "${prefix}" is ambiguous: it matches ${candidates[0].id} and ${candidates[1].id}.`);
  }
  return {
    async listRuns(query, sort, limit) {
      const getKey = (/** @type {RunSummary} */ run) =>
        ({ cost: run.cost_usd ?? -Number.MAX_VALUE, duration: run.duration_ms })[sort] ?? 0;
      const runs = searchRuns(data.runs, query).sort((a, b) => getKey(b) - getKey(a) || b.start - a.start);
      const counts = { match_count: runs.length, total_count: data.runs.length };
      return { runs: runs.slice(0, limit), has_more: runs.length > limit, ...counts };
    },
    getRun: async (prefix) => findRun(prefix),
    getOverview: async () => data.overview,
    async compareRuns(prefixA, prefixB) {
      const idA = findRun(prefixA).id, idB = findRun(prefixB).id;
      const comparison = data.comparisons.find(({ a, b }) => a.id === idA && b.id === idB);
      if (comparison) return comparison;
      throw new Error(idA === idB
        ? "Select two different runs."
        : `This report has too many runs to compare. Use genai-runs serve, or genai-runs report ${idA} ${idB}`);
    },
  };
}

const runSource = embeddedReport ? createReportSource(embeddedReport) : createServerSource();
