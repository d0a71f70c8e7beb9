// tickOf returns a round interval that cuts a duration into at most five.
function tickOf(millis) {
  const power = 10 ** Math.floor(Math.log10(millis / 5));
  return [1, 2, 5, 10].map((factor) => factor * power).find((tick) => millis / tick <= 5);
}

// waterfall draws a run's tree beside its timeline, and returns the card and a way to go to a record.
function waterfall(run, onselect, state) {
  const nodes = run.records;
  const total = run.duration_ms || 1, tick = tickOf(total);
  const { folded } = state, parents = new Map(), path = [];
  for (const node of nodes) {
    path[node.depth] = node;
    parents.set(node, path[node.depth - 1]);
  }
  const branches = new Set(parents.values());
  // Frameworks send many brief spans that tell a reviewer nothing.
  const isMinor = (node) => node.depth > 0 && !branches.has(node) && node.ok && !node.cost && !node.mcp &&
    (node.duplicate || (node.kind === "span" && !(node.duration_ms > total / 20)));
  const minorCount = nodes.filter(isMinor).length;
  let selected, target;
  const isHidden = (node) => {
    if (!state.showsMinor && isMinor(node) && node !== target) return true;
    for (let above = parents.get(node); above; above = parents.get(above)) if (folded.has(above.id)) return true;
    return false;
  };

  function goTo(node, focus = true, minRows = 0) {
    target = node;
    for (let above = parents.get(node); above; above = parents.get(above)) folded.delete(above.id);
    rows.show(nodes.filter((other) => !isHidden(other)), node, focus, minRows);
  }

  function toggle(node) {
    if (branches.has(node) && !folded.delete(node.id)) folded.add(node.id);
    goTo(node);
  }

  function draw(node) {
    const kind = kindOf(node), isBranch = branches.has(node);
    const ontwist = (event) => { event.stopPropagation(); toggle(node); };
    return el(node.counts ? "div.row.counts" : "div.row", { role: "treeitem", "data-key": node.id, "aria-level": node.depth + 1, "aria-expanded": isBranch ? !folded.has(node.id) : null },
      el("div.name", null,
        el("span.indent", { style: { width: `calc(${Math.min(node.depth, 8)} * var(--indent, 14px))` } }),
        el("span.twist", { onclick: ontwist }, isBranch && icon("chevron")),
        el("span.kind", { tone: kind, role: "img", "aria-label": kind }, icon(kind)),
        el("span.clip", { title: titleOf(node) }, titleOf(node)),
        node.notes?.filter((note) => note.kind !== "unpriced").map((note) => noteBadge(note, node))),
      el("div.track", null, node.ts > 0 && el("div.bar", {
        tone: node.outcome === "ok" ? kind : node.outcome,
        style: { left: percent(((startOf(node) - run.start) * 1e3) / total), width: percent((node.duration_ms ?? 0) / total) },
      })),
      el("span.figure.muted", null, durationOf(node)),
      node.subtotal ? el("span.figure.muted", { title: "Subtotal" }, "Σ ", amount(node.subtotal)) : el("span.figure", null, costOf(node)));
  }

  function onkey(key, node) {
    const isOpen = branches.has(node) && !folded.has(node.id);
    if (key === "ArrowLeft" && !isOpen) goTo(parents.get(node) ?? node);
    else if (key === "ArrowLeft" || key === " " || (key === "ArrowRight" && !isOpen)) toggle(node);
    else if (key === "ArrowRight") goTo(nodes.find((other) => parents.get(other) === node && !isHidden(other)) ?? node);
    else if (key === "Enter") (document.querySelector("#detail summary") ?? byId("detail")).focus();
    else return false;
    return true;
  }

  const tree = el("div", { id: "tree", role: "tree", "aria-label": "Spans", style: { "--tick": percent(tick / total) } });
  const rows = chooser(tree, { draw, onkey, onselect: (node) => onselect((selected = node)) });
  const minorLabel = () => `${state.showsMinor ? "Hide" : "Show"} ${count(minorCount, "minor span")}`;
  const minorSwitch = minorCount > 0 && el("button", {
    onclick() {
      state.showsMinor = !state.showsMinor;
      fill(minorSwitch, minorLabel());
      goTo(selected, false);
    },
  }, minorLabel());
  const ticks = [0, 1, 2, 3, 4].filter((n) => run.duration_ms && n * tick < total * 0.95).map((n) =>
    el("span", { style: { left: percent((n * tick) / total) } }, n ? duration(n * tick) : "0"));
  const axis = el("div.axis", null, el("header", null, el("h3", null, "Trace"), minorSwitch),
    el("div.ticks", { "aria-hidden": true }, ticks), el("span.figure", null, "Time"), el("span.figure", null, "Cost"));
  return { card: el("section.card.trace", null, axis, tree), goTo };
}
