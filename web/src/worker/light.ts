// Follows one cell through the engine's trace: what to light, and the arithmetic in words.
import type { Node, Role, Source, Trace } from "opscope/inspect";
import { indexAt, unravel } from "../box.js";
import { formatNumber } from "../format.js";
import { type Focus, type Lighting, OUTPUT } from "../scene.js";
import type { Frame } from "./frame.js";
import { isResult, type Sheet } from "./sheet.js";
import { unlessRefused } from "./tools.js";

const MOST_TERMS = 12;
const MOST_TRACES = 128;
const INFIX: Record<string, string | undefined> = {
  add: "+",
  sum: "+",
  mean: "+",
  subtract: "−",
  multiply: "×",
  product: "×",
  divide: "/",
};

const grouped = (term: string) => (term.startsWith("−") || / [+−] /.test(term) ? `(${term})` : term);

function applied(name: string, terms: string[], { divisor, truncated }: Trace) {
  const shown = terms.length > MOST_TERMS || truncated ? [...terms.slice(0, MOST_TERMS), "…"] : terms;
  const sign = INFIX[name];
  const text = sign
    ? shown.map((term, i) => (i > 0 || / /.test(term) ? grouped(term) : term)).join(` ${sign} `) || "0"
    : `${name}(${shown.join(", ")})`;
  return divisor === null ? text : `${grouped(text)} / ${divisor}`;
}

const nameOf = ({ pane, node }: Frame, cell: number) =>
  `${pane.label}[${unravel(cell, node.shape).join(",") || "()"}]`;

class Walk {
  readonly cells: Lighting["cells"] = {};
  private traces = 0;

  constructor(private readonly sheet: Sheet) {}

  light(frame: Frame | undefined, position: number[], role: Role) {
    const index = frame?.indexOf(position) ?? -1;
    if (frame && index >= 0) (this.cells[frame.pane.key] ??= {})[index] ??= role;
  }

  /** Lights what feeds a cell, and returns how it is computed; null for a value that is only there. */
  explain(node: Node, cell: number, role: Role = "used"): string | null {
    if (node.inputs.length === 0 || ++this.traces > MOST_TRACES) return null;
    const trace = this.sheet.trace(node.id, cell);
    const terms = trace.sources.map((source) =>
      this.term(source, source.role === "used" ? role : source.role),
    );
    const having = (test: (source: Source) => boolean) => terms.filter((_, i) => test(trace.sources[i]));
    switch (node.op) {
      case "window": {
        // Where only real cells count towards a mean, only they are written out.
        const inside = having((source) => source.cell >= 0);
        return applied(node.reducer, inside.length === trace.divisor ? inside : terms, trace);
      }
      case "reduce":
        return applied(node.reducer, terms, trace);
      case "elementwise":
        return applied(node.function, terms, trace);
      case "contract": {
        const count = Math.min(MOST_TERMS + 1, Math.ceil(terms.length / node.inputs.length));
        const factors = (term: number) =>
          terms.slice(term * node.inputs.length, (term + 1) * node.inputs.length);
        const products = Array.from({ length: count }, (_, term) => factors(term).map(grouped).join("×"));
        return applied("sum", products, trace);
      }
      case "scatter": {
        const kept = trace.sources.filter((source) => source.role === "used");
        const writes = having(
          (source) => source.node === node.inputs[1] && source.term > 0 && source.role !== "index",
        );
        if (kept.length > 1)
          return applied(
            node.combiner,
            having((source) => kept.includes(source)),
            trace,
          );
        return writes.length > 1
          ? applied("last", writes, trace)
          : this.moved(kept[0], terms[trace.sources.indexOf(kept[0])]);
      }
      default:
        return this.moved(trace.sources[0], terms[0]);
    }
  }

  /** A value that was copied is named after the drawn cell that it came from. */
  private moved(source: Source | undefined, term: string) {
    if (!source || source.cell < 0 || source.role === "dropped") return source ? term : null;
    const { node, cell } = this.sheet.explanation.origin(source.node, source.cell);
    const frame = this.sheet.inputOf(node);
    return frame ? `=${nameOf(frame, cell)}` : term;
  }

  private term({ node, cell, position, role: own, value }: Source, role: Role) {
    this.light(this.sheet.inputOf(node), position, role);
    if (cell < 0) return own === "overhang" ? "∅" : "pad";
    if (own === "dropped") return "∅";
    const inner = this.explain(this.sheet.nodes[node], cell, role);
    return inner === null || inner.startsWith("=") || inner === "pad" ? formatNumber(value) : inner;
  }
}

export function light(sheet: Sheet | null, { key, at }: Focus): Lighting {
  const frame = sheet?.frameOf(key);
  const index = frame && frame.pane.marks.length > 0 ? indexAt(frame.pane, at) : -1;
  if (!sheet || !frame || index < 0) return { cells: {}, arithmetic: "" };
  const walk = new Walk(sheet);
  walk.cells[key] = { [index]: "focus" };
  const cell = frame.cellAt(index);
  if (cell < 0) return { cells: walk.cells, arithmetic: "" };

  const value = frame.pane.values ? [formatNumber(frame.pane.values[index])] : [];
  const output = sheet.frameOf(OUTPUT);
  if (isResult(key)) {
    const how = unlessRefused(() => walk.explain(...sheet.maker(frame, cell)))?.replace(/^=/, "");
    const ending = how === value[0] ? [] : value;
    const parts = how && (frame.pane.values || !how.includes("?")) ? [how, ...ending] : value;
    return { cells: walk.cells, arithmetic: [nameOf(frame, cell), ...parts].join(" = ") };
  }
  const reached = sheet.outputsOf(frame.node.id, cell);
  for (const target of reached) if (output) walk.light(output, unravel(target, output.node.shape), "used");
  const targets = output ? reached.slice(0, 4).map((target) => nameOf(output, target)) : [];
  const feeds = output
    ? ` → ${targets.join(", ") || "∅"}${reached.length > targets.length ? ", …" : ""}`
    : "";
  return { cells: walk.cells, arithmetic: [nameOf(frame, cell), ...value].join(" = ") + feeds };
}
