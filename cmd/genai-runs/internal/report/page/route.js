// The URL's fragment holds the entire state of the page, so that links, reloads and the history all restore it.

/** @type {Route} */
const defaultRoute = { view: "runs", run: "", record: "", other: "", conversation: "", q: "", sort: "start" };

/** @returns {Route} The current route. A fragment without parameters is a run ID. */
function readRoute() {
  const fragment = location.hash.slice(1);
  const parameters = new URLSearchParams(fragment.includes("=") ? fragment : `run=${fragment}`);
  return { ...defaultRoute, ...Object.fromEntries(parameters) };
}

/**
 * @param {Partial<Route>} changes
 * @returns {string} The fragment of the current route with changes applied.
 */
function formatRoute(changes) {
  const defaults = new Map(Object.entries(defaultRoute));
  const entries = Object.entries({ ...readRoute(), ...changes }).filter(([key, value]) => value !== defaults.get(key));
  return `#${new URLSearchParams(entries)}`;
}

/**
 * Applies changes to the route and renders it.
 * @param {Partial<Route>} changes
 * @param {"pushState" | "replaceState"} method
 */
function navigate(changes, method = "pushState") {
  const fragment = formatRoute(changes);
  if (fragment !== formatRoute({})) history[method](null, "", fragment);
  renderRoute();
}

/**
 * @param {string} selector
 * @param {Partial<Route>} changes
 * @param {...Child} children
 * @returns {HTMLElement} A link to a route that keeps nothing of the current one but its sort order.
 */
function createLink(selector, changes, ...children) {
  return el(selector, { href: formatRoute({ ...defaultRoute, sort: readRoute().sort, ...changes }) }, children);
}

/**
 * Calls update, and keeps the first visible element with a data-key at the same position in container.
 * @param {HTMLElement} container
 * @param {() => void} update
 */
function preserveScrollPosition(container, update) {
  const { scrollTop } = container;
  const listKeyed = () => [...container.querySelectorAll("[data-key]")];
  const getTop = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
  const anchor = scrollTop > 0 ? listKeyed().find((element) => getTop(element) >= getTop(container)) : undefined;
  const anchorTop = anchor ? getTop(anchor) : 0;
  update();
  container.scrollTop = scrollTop;
  const key = anchor?.getAttribute("data-key");
  const replacement = listKeyed().find((element) => element.getAttribute("data-key") === key);
  if (replacement) container.scrollTop += getTop(replacement) - anchorTop;
}

/**
 * @param {unknown} error
 * @param {string} title
 * @returns {HTMLElement}
 */
function createErrorMessage(error, title) {
  const message = error instanceof Error ? error.message : String(error);
  return el("div.empty", { role: "alert" }, el("h2", null, title), el("p", null, message));
}
