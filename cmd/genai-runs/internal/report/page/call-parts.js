// Parts of a call's details that the run view and the conversation view share.

/**
 * @param {string} text
 * @param {string} label
 * @returns {HTMLElement}
 */
function createCopyButton(text, label = "Copy") {
  const copyText = () => (navigator.clipboard?.writeText(text) ?? Promise.reject(new Error("no clipboard")))
    .then(() => fill(button, "Copied"), () => fill(button, "Not allowed"));
  const button = el("button.copy", { onclick: copyText }, label);
  return button;
}

/**
 * @param {RunData} run
 * @param {RunNode} node
 * @param {PayloadField} field
 * @param {string} label
 * @param {(value: unknown) => Child} view
 * @param {object} [options] As for payloadView.
 * @returns {Child} A collapsible payload. If it was shortened, it says so and can load the rest from the server.
 */
function createPayloadSection(run, node, field, label, view, options) {
  const size = field === "response" ? node.response_bytes : undefined;
  const section = payloadView(label, node[field], view, { size, ...options });
  if (!section || !Object.hasOwn(run.shortened, node.id) || !run.shortened[node.id].includes(field)) return section;
  const loadAll = async () => {
    try {
      const text = await requestJSON("payload", { run: run.id, record: node.id, field });
      fill(container, payloadView(label, text, view, { size }));
    } catch (error) {
      container.append(createErrorMessage(error, "Cannot load the payload"));
    }
  };
  const notice = embeddedReport
    ? "Shortened for this report. genai-runs serve or show --view raw has all of it."
    : ["Shortened. ", el("button.link", { onclick: loadAll }, "Load all")];
  const container = el("div", null, section, el("p.footnote", null, notice));
  return container;
}

/**
 * @param {RunNode} node
 * @param {RunData} run
 * @returns {RunNode} The record that stores the system prompt of node.
 */
function findSystemRecord(node, run) {
  if (node.system || !node.system_hash) return node;
  return run.records.find((other) => other.system && other.system_hash === node.system_hash) ?? node;
}

/**
 * @param {RunNode} node
 * @returns {Child} The cost of each token bucket.
 */
function createCostBreakdown(node) {
  const segments = costSegments([node]).filter(({ tone, value }) => value !== 0 && tone !== "reported");
  return segments.length > 0 && el("div.buckets", null, segments.map(({ tone, name, value }) =>
    el("div", null, el("i.dot", { tone }), name, el("span.figure", null, dollars(value)))));
}

/**
 * @param {RunNode} node
 * @returns {Child} The part of the prompt that caused the cache miss of node, if it is known.
 */
function createPromptChange(node) {
  const change = node.cache_miss?.change;
  if (!change) return null;
  const element = { system: "Line", tools: "Tool definition", messages: "Message" }[change.section];
  return el("div.change", null,
    el("div.field", null, `${element} ${change.number} ${change.text ? "changed" : "was removed"}`),
    node.previous_line && el("pre.only-a", null, node.previous_line),
    change.text && el("pre.only-b", null, change.text));
}

/**
 * @param {any} part
 * @returns {Child} The image of a blob part, if it has a complete raster image.
 */
function createImage(part) {
  const isImage = part?.type === "blob" && /^image\/(png|jpeg|gif|webp)$/.test(part.mime_type);
  return isImage && typeof part.content === "string" && part.content !== "" && !/[^\w+/=]/.test(part.content)
    && el("img", { src: `data:${part.mime_type};base64,${part.content}`, alt: "An image in the message" });
}

/**
 * @param {RunNode[]} nodes
 * @returns {Child} A notice if nodes has model calls and none of them has messages.
 */
function createNoMessagesNotice(nodes) {
  return nodes.some((node) => node.model) && !nodes.some((node) => node.input || node.output)
    && el("p.footnote", null, "No messages were recorded. Enable content capture in the instrumentation to see them.");
}
