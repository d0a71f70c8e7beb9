// Search over the runs that a report embeds. With a server, package search evaluates the same syntax.

const filterKeys = "tool|model|service|agent|user|conversation|environment|anomaly|since|until|is|has";
const tokenPattern = new RegExp(String.raw`(?:(${filterKeys}):)?(?:"((?:[^"]|"")*)"(?:\s|$)|(\S+))`, "g");
const maxMatchesPerRun = 5;

/** @type {Map<string, (run: RunSummary) => unknown>} */
const stateFilters = new Map(Object.entries({
  "is:failed": (/** @type {RunSummary} */ run) => run.failures > 0 || run.ending === "failed",
  "is:suspect": (/** @type {RunSummary} */ run) => run.suspects > 0,
  "is:running": (/** @type {RunSummary} */ run) => run.running,
  "is:unfinished": (/** @type {RunSummary} */ run) => !["finished", "unknown"].includes(run.ending),
  "is:unpriced": (/** @type {RunSummary} */ run) => run.unpriced_calls > 0,
  "has:tools": (/** @type {RunSummary} */ run) => run.tool_calls > 0,
  "anomaly:any": (/** @type {RunSummary} */ run) => run.anomalies,
}));

/**
 * @param {string} key
 * @param {string} value
 * @returns {string} The query that filters key by value.
 */
function formatFilter(key, value) {
  return /[\s"]/.test(value) ? `${key}:"${value.replaceAll('"', '""')}"` : `${key}:${value}`;
}

/**
 * @param {string} text An age such as 90m, or a date with an optional time.
 * @returns {number} Unix seconds.
 */
function parseTimeBound(text) {
  const age = /^(\d+)([smhd])$/.exec(text);
  const milliseconds = age
    ? Date.now() - Number(age[1]) * [1e3, 60e3, 36e5, 864e5]["smhd".indexOf(age[2])]
    : Date.parse(text.length === "2026-12-01".length ? `${text}T00:00` : text);
  if (Number.isNaN(milliseconds)) throw new Error(`${text}: expected an age such as 90m, or a date such as 2026-12-01`);
  return milliseconds / 1e3;
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {(run: RunSummary) => unknown}
 */
function compileFilter(key, value) {
  const stateFilter = stateFilters.get(`${key}:${value}`);
  if (stateFilter) return stateFilter;
  if (key === "is" || key === "has") throw new Error(`expected one of ${[...stateFilters.keys()].join(", ")}`);
  if (key === "since" || key === "until") {
    const bound = parseTimeBound(value);
    return (run) => (key === "since" ? run.start + run.duration_ms / 1e3 >= bound : run.start < bound);
  }
  const expected = foldCase(value);
  const matchesSubstring = ["tool", "model", "service", "agent"].includes(key);
  return (run) => {
    const labels = run.labels?.filter((label) => label.key === key).map((label) => label.value);
    const names = { tool: run.tools, model: run.models, anomaly: run.anomalies }[key] ?? labels ?? [];
    return names.map(foldCase).some((name) => (matchesSubstring ? name.includes(expected) : name === expected));
  };
}

/**
 * @param {unknown} value
 * @returns {string} A string's content, or any other value as JSON text in which strings are not escaped.
 */
function unescapeStrings(value) {
  /** @param {unknown} member */
  const format = (member) => (typeof member === "string" ? `"${member}"` : unescapeStrings(member));
  if (Array.isArray(value)) return `[${value.map(format).join(",")}]`;
  if (value === null || Object.getPrototypeOf(value) !== Object.prototype) return String(value);
  return `{${Object.entries(Object(value)).map(([key, member]) => `"${key}":${format(member)}`).join(",")}}`;
}

/**
 * @param {any} value Messages or parts.
 * @returns {string} Their content, without roles, types and inline media.
 */
function formatMessages(value) {
  if (Array.isArray(value)) return value.map(formatMessages).join("\n");
  if (value?.parts) return formatMessages(value.parts);
  return value?.type === "blob" ? "" : unescapeStrings(value?.content ?? value?.arguments ?? value?.response ?? value);
}

/** @type {WeakMap<RunData, {node: RunNode, field: string, text: string, folded: string}[]>} */
const searchableFields = new WeakMap();

/** @param {RunData} run */
function listSearchableFields(run) {
  const fields = searchableFields.get(run) ?? run.records.flatMap((node) => {
    /** @type {(field: PayloadField, format: (value: unknown) => string) => string | undefined} */
    const readPayload = (field, format) => node[field] && format(parse(node[field]));
    const names = [
      node.tool, node.name, node.agent, node.service, node.call_id, node.host, node.user_id, node.conversation_id,
      node.model?.name, ...Object.values(node.attributes ?? {}),
    ];
    return [
      ["error", node.error], ["error", node.error_type], ["error", node.suspect],
      ["args", readPayload("args", unescapeStrings)], ["result", readPayload("response", unescapeStrings)],
      ["system", readPayload("system", formatMessages)], ["prompt", readPayload("input", formatMessages)],
      ["answer", readPayload("output", formatMessages)], ...names.map((name) => ["name", name]),
    ].flatMap(([field = "", text]) => (text ? [{ node, field, text, folded: foldCase(text) }] : []));
  });
  searchableFields.set(run, fields);
  return fields;
}

/**
 * @param {string} text
 * @returns {string} text in lower case, at the same offsets. Only U+0130 would change its length.
 */
function foldCase(text) {
  return text.replaceAll("\u0130", "i").toLowerCase();
}

/**
 * @param {RunData} run
 * @param {string[]} terms
 * @returns {Match[] | undefined} The first matches, or undefined unless the run contains all terms.
 */
function findMatches(run, terms) {
  const fields = terms.length > 0 ? listSearchableFields(run) : [];
  const containsTerm = (/** @type {string} */ term) =>
    foldCase(run.id).startsWith(term) || fields.some(({ folded }) => folded.includes(term));
  if (!terms.every(containsTerm)) return undefined;
  return fields.values().flatMap(({ node, field, text, folded }) => {
    const term = terms.find((candidate) => folded.includes(candidate));
    if (!term) return [];
    const start = folded.indexOf(term), end = start + term.length;
    const before = text.slice(Math.max(start - 40, 0), start), after = text.slice(end, end + 100);
    return [{ record_id: node.id, title: titleOf(node), field, before, text: text.slice(start, end), after }];
  }).take(maxMatchesPerRun).toArray();
}

/**
 * @param {RunData[]} runs
 * @param {string} query Words, "quoted phrases" and key:value filters.
 * @returns {ListedRun[]}
 */
function searchRuns(runs, query) {
  const tokens = [...query.matchAll(tokenPattern)]
    .map(([, key, phrase, word]) => ({ key, value: phrase?.replaceAll('""', '"') ?? word }))
    .filter(({ value }) => value);
  const filters = tokens.filter(({ key }) => key).map(({ key, value }) => compileFilter(key, value));
  const terms = tokens.filter(({ key }) => !key).map(({ value }) => foldCase(value));
  return runs.flatMap((run) => {
    const matches = filters.every((filter) => filter(run)) && findMatches(run, terms);
    return matches ? [{ ...run, matches }] : [];
  });
}
