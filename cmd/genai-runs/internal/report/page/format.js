const whole = new Intl.NumberFormat("en-US");
const count = (n, noun) => `${whole.format(n)} ${noun}${n === 1 ? "" : "s"}`;
const facts = (...all) => all.filter(Boolean).join(" · ");
const derivedNote = "~ marks a derived value: a cost from token counts and prices, or a duration between two events.";

function duration(millis) {
  if (!(millis > 0)) return "–";
  if (millis < 9.95) return `${+millis.toFixed(millis < 1 ? 2 : 1)} ms`;
  if (millis < 999.5) return `${Math.round(millis)} ms`;
  if (millis < 100e3) return `${+(millis / 1e3).toFixed(2)} s`;
  return millis < 6e6 ? `${+(millis / 60e3).toFixed(1)} min` : `${+(millis / 36e5).toFixed(1)} h`;
}

function bytes(size) {
  if (size < 1e3) return `${size} B`;
  return size < 1e6 ? `${(size / 1e3).toFixed(1)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}

// dollars shows at least two significant digits, so that no real cost looks like $0.
function dollars(usd) {
  const size = Math.abs(usd);
  if (size < 1e-12) return "$0";
  return (usd < 0 ? "-$" : "$") + size.toFixed(size < 10 ? Math.max(4, 1 - Math.floor(Math.log10(size))) : 2);
}

function amount(sum) {
  if (sum.cost_usd === null) return sum.unpriced_calls ? toned("unpriced", "unpriced") : "–";
  return (sum.cost_derived ? "~" : "") + dollars(sum.cost_usd);
}

const unpriced = (sum) => sum.cost_usd !== null && sum.unpriced_calls > 0 && toned("unpriced", ` + ${sum.unpriced_calls} unpriced`);
const spend = (sum) => [amount(sum), unpriced(sum)];
const saving = (usd) => (usd ? `~${dollars(Math.abs(usd))}${usd < 0 ? " extra" : ""}` : "–");
const durationOf = (node) => (node.duration_derived ? "~" : "") + duration(node.duration_ms);
const clock = (seconds, options) => (seconds ? new Date(seconds * 1e3).toLocaleString(undefined, options) : "no time");
const shortTime = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const longTime = { dateStyle: "medium", timeStyle: "long", hourCycle: "h23" };
const kindOf = (node) => (node.tool !== undefined ? "tool" : ["model", "agent", "step"].includes(node.kind) ? node.kind : "span");
const nameOf = (run) => run.agent || run.service || run.id;
const noteLabels = { failure: "failed", cut: "truncated", no_result: "no result", ending: "unfinished" };
const noteBadge = (note, node) => badge(note.kind, note.kind === "failure" && node.timed_out ? "timed out" : noteLabels[note.kind]);
