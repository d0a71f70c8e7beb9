// A LongNumber keeps the digits of a number that JavaScript would round, such as a 64-bit id.
class LongNumber {
  constructor(digits) { this.digits = digits; }
  toString() { return this.digits; }
}

const parse = (text) =>
  JSON.parse(text, (_, value, context) => (typeof value === "number" && context && context.source !== String(value) ? new LongNumber(context.source) : value));

// marked points out where the collector, and not the application, changed the text.
const marked = (text) =>
  text.split(/(\[REDACTED:[^\]\s]{1,80}\]|<truncated, \d+ bytes total>|<omitted: \d+ bytes>)/).map((piece, i) => (i % 2 ? el("mark", null, piece) : piece));

// addLines gives each member of a JSON value a line of its own, which wraps under its indent.
function addLines(lines, value, depth, before, after) {
  const add = (...pieces) => lines.push(el("div.json-line", { style: { "--depth": Math.min(depth, 12) } }, pieces));
  if (typeof value === "string" && value.includes("\n")) {
    return add(before, el("div.json-text.json-string", null, marked(value), createCopyButton(value, "Copy text")));
  }
  if (typeof value === "string") return add(before, el("span.json-string", null, marked(JSON.stringify(value))), after);
  if (value === null || typeof value !== "object" || value instanceof LongNumber) return add(before, el("span.json-scalar", null, String(value)), after);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const entries = Object.entries(value);
  if (entries.length === 0) return add(before, open, close, after);
  add(before, open);
  entries.forEach(([key, member], i) => {
    const name = open === "{" && [el("span.json-key", null, JSON.stringify(key)), ": "];
    addLines(lines, member, depth + 1, name, i < entries.length - 1 && ",");
  });
  return add(close, after);
}

function valueView(value) {
  if (typeof value === "string") return el("pre", null, value === "" ? el("span.muted", null, "(empty)") : marked(value));
  const lines = [];
  addLines(lines, value, 0);
  return el("pre", null, lines);
}

function partView(part) {
  const label = (...words) => el("div.part", null, words.filter((word) => typeof word === "string").join(" "));
  const image = createImage(part);
  if (image) return image;
  if (typeof part?.content === "string") return [part.type !== "text" && label(part.type), el("div.prose", null, marked(part.content))];
  if (part?.type === "tool_call") return [label("Calls", part.name), valueView(part.arguments ?? {})];
  if (part?.type === "tool_call_response" && "response" in part) return [label("Result of", part.id), valueView(part.response)];
  return valueView(part);
}

// messagesView lays out messages, or bare parts, of the conventions' schema, and anything else as it is.
function messagesView(value) {
  if (!Array.isArray(value) || value.length === 0) return valueView(value);
  return value.map((message) => el("div.message", null, Array.isArray(message?.parts)
    ? [typeof message.role === "string" && el("div.role", null, message.role), message.parts.map(partView)]
    : partView(message)));
}

// payloadView is a section that draws its content when it is first opened.
function payloadView(label, text, view, { open = true, size } = {}) {
  if (text === undefined) return null;
  const section = el("details.payload", null, el("summary", null, icon("chevron"), label, el("span.muted", null, bytes(size ?? new Blob([text]).size))));
  const draw = () => {
    if (!section.open || section.children.length > 1) return;
    const value = parse(text);
    const copy = createCopyButton(typeof value === "string" ? value : text);
    section.append(el("div", null, el("div.content", null, view(value)), copy));
  };
  section.addEventListener("toggle", draw);
  section.open = open;
  draw();
  return section;
}
