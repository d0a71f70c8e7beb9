const buckets = [["input", "Input"], ["cache_read", "Cache read"], ["cache_write", "Cache write"], ["output", "Output"], ["reported", "Reported"]];

// table takes headings, of which one that begins with > is over figures and * over a meter.
function table(headings, rows) {
  const kinds = headings.map((heading) => ({ ">": ".figure", "*": ".wide" })[heading[0]] ?? "");
  return el("div.scroll", null, el("table", null,
    el("thead", null, el("tr", null, headings.map((heading, i) => el("th" + kinds[i], { scope: "col" }, heading.replace(/^[>*]/, ""))))),
    el("tbody", null, rows.map((cells) =>
      el("tr", null, cells.map((cell, i) => el("td" + kinds[i], { title: i === 0 ? cell : null }, cell)))))));
}

function meter(segments, scale) {
  const shown = segments.filter(({ value }) => value > 0);
  return el("div.meter", { role: "img", "aria-label": shown.map(({ label }) => label).join(", ") },
    shown.map(({ tone, value, label, pale }) => el(pale ? "span.pale" : "span", { tone, title: label, style: { width: percent(value / scale) } })));
}

const legend = (entries) =>
  el("div.legend", null, entries.map(([tone, label, pale]) => el("span", null, el(pale ? "i.dot.pale" : "i.dot", { tone }), label)));

const largest = (values) => values.reduce((most, value) => Math.max(most, value ?? 0), 0);

// costSegments adds up the records' buckets. What is left was reported without a breakdown.
function costSegments(nodes) {
  const sum = (key) => nodes.reduce((total, node) => total + (node.cost?.[key] ?? 0), 0);
  const rest = buckets.reduce((left, [key]) => left - sum(key), sum("usd"));
  return buckets.map(([tone, name]) => {
    const value = tone === "reported" ? (rest > 1e-9 ? rest : 0) : sum(tone);
    return { tone, name, value, label: `${name} ${dollars(value)}` };
  });
}

const bucketLegend = (nodes) => legend(costSegments(nodes).filter(({ value }) => value > 0).map(({ tone, label }) => [tone, label]));

function costByStep(run) {
  const byStep = Map.groupBy(run.records, (node) => node.step_index);
  const scale = largest(run.steps.map((step) => step.cost_usd));
  const rows = run.steps.map((step, i) => [facts(step.agent, `Step ${step.number}`), meter(costSegments(byStep.get(i) ?? []), scale), duration(step.duration_ms), spend(step)]);
  return card("Cost by step", bucketLegend(run.records), table(["Step", "*", ">Time", ">Cost"], rows));
}

function latencyByTool(groups) {
  const scale = largest(groups.map((group) => group.p95_ms));
  const rows = groups.map((group) => [
    group.name,
    meter([
      { tone: "tool", value: group.p50_ms, label: `p50 ${duration(group.p50_ms)}` },
      { tone: "tool", value: group.p95_ms - group.p50_ms, label: `p95 ${duration(group.p95_ms)}`, pale: true },
    ], scale),
    whole.format(group.calls), duration(group.p50_ms), duration(group.p95_ms),
  ]);
  const headings = ["Tool", "*", ">Calls", ">p50", ">p95"];
  return card("Latency by tool", legend([["tool", "p50"], ["tool", "p95", true]]), table(headings, rows));
}

function costByModel(usages) {
  const rows = usages.map((usage) => {
    const ifCounted = (text) => (usage.tokens.input || usage.tokens.output ? text : "–");
    return [
      usage.model, whole.format(usage.calls),
      ifCounted(whole.format(usage.tokens.input)), ifCounted(whole.format(usage.tokens.output)), ifCounted(`${Math.round(usage.cache_hit_rate * 100)}%`),
      saving(usage.cache_saving_usd), spend(usage),
    ];
  });
  return card("Cost by model", null, table(["Model", ">Calls", ">Input", ">Output", ">Cache hits", ">Cache saved", ">Cost"], rows));
}
