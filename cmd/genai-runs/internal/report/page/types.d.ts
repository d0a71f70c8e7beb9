// The data that package report encodes, and the functions of the scripts that are not type-checked.

interface CostTotal { cost_usd: number | null; unpriced_calls: number; cost_derived: boolean }
interface CacheTotal { cache_saving_usd: number; cache_misses: number; cache_miss_usd: number }
interface Usage extends CostTotal, CacheTotal {
  model: string; calls: number; cache_hit_rate: number; tokens: { input: number; output: number };
}
interface CostGroup extends CostTotal, CacheTotal { name: string; runs: number; calls: number; models: Usage[] }
interface ToolGroup {
  name: string; calls: number; failures: number; timeouts: number; suspects: number;
  p50_ms: number | null; p95_ms: number | null; max_ms: number | null;
}

interface RunSummary extends CostTotal {
  id: string; start: number; duration_ms: number; agent: string; service: string; ending: string;
  model_calls: number; tool_calls: number; failures: number; suspects: number; models: string[]; tools: string[];
  user_id?: string; conversation_id?: string; environment?: string; attributes?: Record<string, string>;
  labels?: { key: string; value: string }[]; anomalies?: string[]; incomplete?: boolean; running?: boolean;
}
interface Match { record_id: string; title: string; field: string; before: string; text: string; after: string }
interface ListedRun extends RunSummary { matches: Match[] }
interface RunList { runs: ListedRun[]; has_more: boolean; match_count: number | null; total_count: number }

type PayloadField = "args" | "response" | "system" | "input" | "output";
interface Note { kind: string; text: string }
interface RunNode extends Partial<Record<PayloadField, string>> {
  id: string; kind: string; ts: number; ok: boolean; outcome: string; counts: boolean; duration_ms?: number;
  tool?: string; name?: string; agent?: string; service?: string; call_id?: string; host?: string; user_id?: string;
  conversation_id?: string; attributes?: Record<string, string>; error?: string; error_type?: string; suspect?: string;
  model?: { name?: string }; cost?: { usd: number }; step_index?: number; notes?: Note[]; merged?: string[];
  response_bytes?: number; previous_line?: string; system_hash?: string; subtotal?: CostTotal;
  cache_miss?: { change?: { section: string; number: number; text?: string } };
}
interface RunData extends RunSummary {
  usage: Usage[]; steps: (CostTotal & { number: number; agent?: string })[]; records: RunNode[];
  latency: ToolGroup[]; shortened: Record<string, string[]>;
}

interface Overview extends CostTotal, CacheTotal {
  runs: number; model_calls: number; tool_calls: number; failures: number; suspects: number;
  endings: Record<string, number>; anomalies: Record<string, CostGroup>; tools: ToolGroup[];
  models: CostGroup[]; users: CostGroup[]; agents: CostGroup[];
  intervals: { start: number; end: number; usd: number }[];
}

interface ComparedCall extends CostTotal {
  record_id: string; step: number; agent?: string; kind: string; name: string; outcome: string; preview: string;
}
interface FieldChange { field: string; lines: { run: "a" | "b"; text: string }[]; omitted_lines?: number }
interface ComparisonRow { a: ComparedCall | null; b: ComparedCall | null; changes: FieldChange[] }
interface Comparison { a: RunSummary; b: RunSummary; rows: ComparisonRow[]; first_divergence: number | null }

interface ReportData {
  created: number; filter: string; match_count: number; runs: RunData[]; overview: Overview; comparisons: Comparison[];
}
interface ServerStatus { directory: string; version: number; run_version: number; running: boolean; error?: string }

interface RunSource {
  listRuns(query: string, sort: string, limit: number, signal?: AbortSignal): Promise<RunList>;
  getRun(idPrefix: string): Promise<RunData>;
  getOverview(): Promise<Overview>;
  compareRuns(idPrefixA: string, idPrefixB: string): Promise<Comparison>;
}

interface Route { view: string; run: string; record: string; other: string; conversation: string; q: string; sort: string }
interface TreeState { folded: Set<string>; showsMinor: boolean }
interface Waterfall { card: HTMLElement; goTo(node: RunNode, focus?: boolean, minRows?: number): void }

type Child = Node | string | number | false | null | undefined | Child[];
declare function byId(id: string): HTMLElement;
declare function el(selector: string, properties?: object | null, ...children: Child[]): HTMLElement;
declare function fill(element: HTMLElement, ...children: Child[]): HTMLElement;
declare function icon(name: string): Node;
declare function badge(tone: string, text?: string): HTMLElement;
declare function toned(tone: string, text: string): HTMLElement;
declare function card(title: string, aside: Child, ...body: Child[]): HTMLElement;
declare function tiles(...all: Child[][]): HTMLElement;
declare function percent(share: number): string;

declare const whole: Intl.NumberFormat;
declare const derivedNote: string;
declare const shortTime: Intl.DateTimeFormatOptions;
declare const longTime: Intl.DateTimeFormatOptions;
declare function count(n: number, noun: string): string;
declare function facts(...all: unknown[]): string;
declare function duration(millis: number | null): string;
declare function durationOf(node: RunNode): string;
declare function dollars(usd: number): string;
declare function amount(sum: CostTotal): Child;
declare function unpriced(sum: CostTotal): Child;
declare function spend(sum: CostTotal): Child;
declare function saving(usd: number): string;
declare function clock(seconds: number, options: Intl.DateTimeFormatOptions): string;
declare function nameOf(run: RunSummary): string;
declare function titleOf(node: RunNode): string;
declare function startOf(node: RunNode): number;
declare function noteBadge(note: Note, node: RunNode): HTMLElement;

declare function meter(segments: { tone: string; value: number; label: string }[], scale: number): HTMLElement;
declare function legend(entries: string[][]): HTMLElement;
declare function largest(values: (number | null)[]): number;
declare function costSegments(nodes: RunNode[]): { tone: string; name: string; value: number; label: string }[];
declare function costByStep(run: RunData): HTMLElement;
declare function costByModel(usages: Usage[]): HTMLElement;
declare function latencyByTool(groups: ToolGroup[]): HTMLElement;

declare function parse(text: string): unknown;
declare function marked(text: string): Child;
declare function valueView(value: unknown): Child;
declare function payloadView(
  label: string, text: string | undefined, view: (value: unknown) => Child, options?: object,
): HTMLElement | null;
declare function showDetail(pane: HTMLElement, node: RunNode, run: RunData): void;
declare function waterfall(run: RunData, onselect: (node: RunNode) => void, state: TreeState): Waterfall;
