// Elements are built only here. Strings become text nodes, so no payload is ever parsed as markup.

const byId = (id) => document.getElementById(id);

// el("div.card", {title, tone, style, onclick, "aria-label"}, ...children). Absent children are skipped.
function el(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value == null) continue;
    if (name === "style") for (const [key, setting] of Object.entries(value)) element.style.setProperty(key, setting);
    else if (name === "tone") element.dataset.tone = value;
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

function icon(name) {
  const picture = document.querySelector(".logo svg").cloneNode(true);
  picture.firstElementChild.setAttribute("href", "#icon-" + name);
  return picture;
}

const badge = (tone, text = tone.replaceAll("_", " ")) => el("span.badge", { tone }, text);
const toned = (tone, text) => el("span.toned", { tone }, text);
const card = (title, aside, ...body) => el("section.card", null, el("header", null, el("h3", null, title), aside), body);
const percent = (share) => `${Math.min(Math.max(share, 0), 1) * 100}%`;

const tiles = (...all) =>
  el("dl.tiles", null, all.map(([label, value, remark]) =>
    el("div", null, el("dt", null, label), el("dd", null, value, el("small.clip", null, remark || "\u00a0")))));

// chooser makes a list with one selected row, which the arrow keys move. Long lists are drawn a page at a time.
function chooser(list, { draw, onselect, onkey }) {
  const page = 400;
  let items = [], rows = [], current = -1;
  const more = el("button.more", { onclick: () => select(items[rows.length], true) }, "Show more");

  function drawUpTo(index) {
    const end = Math.min(items.length, (Math.floor(index / page) + 1) * page);
    for (const item of items.slice(rows.length, end)) {
      const row = draw(item);
      row.tabIndex = -1;
      row.ariaSelected = "false";
      row.addEventListener("click", () => select(item, true));
      rows.push(row);
      list.append(row);
    }
    if (rows.length < items.length) list.append(more);
    else more.remove();
  }

  function select(item, focus) {
    if (rows[current]) Object.assign(rows[current], { tabIndex: -1, ariaSelected: "false" });
    current = Math.max(items.indexOf(item), 0);
    drawUpTo(current);
    if (rows[current]) Object.assign(rows[current], { tabIndex: 0, ariaSelected: "true" });
    onselect(items[current]);
    if (focus) rows[current]?.focus();
  }

  list.addEventListener("keydown", (event) => {
    if (event.target === more || event.ctrlKey || event.metaKey || event.altKey) return;
    const next = { ArrowDown: current + 1, j: current + 1, ArrowUp: current - 1, k: current - 1, Home: 0, End: items.length - 1 }[event.key];
    if (items[next]) select(items[next], true);
    if (next !== undefined || onkey(event.key, items[current])) event.preventDefault();
  });

  return {
    focus: () => rows[current]?.focus(),
    show(all, selected, focus, minRows = 0) {
      [items, rows, current] = [all, [], -1];
      fill(list);
      drawUpTo(Math.max(minRows - 2, 0));
      select(selected, focus);
    },
  };
}
