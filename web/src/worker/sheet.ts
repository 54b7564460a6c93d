// One column's panes, each tied to the node of the lowered program that it shows.
import type { DType, TypedArray } from "opscope";
import type { Explanation, Node, Trace } from "opscope/inspect";
import { MARK, OUTPUT, type Pane } from "../scene.js";
import { Frame, type Framing } from "./frame.js";
import { unlessRefused } from "./tools.js";

export const isResult = (key: string) => key.startsWith("output");

/** A division that follows the call, where a framework spells an average as a sum. */
export interface Division {
  divisor: number;
  apply(data: TypedArray, dtype: DType): { data: TypedArray; dtype: DType };
}

export class Sheet {
  readonly frames: Frame[] = [];
  readonly nodes: Node[];
  /** What the call returns or, if nothing, what it writes into. */
  readonly results: number[];
  /** The write that changes the first result after it is made, as in `x[0] = 1`. */
  private readonly write: Node | undefined;
  private readonly traces: Record<string, Trace> = {};

  constructor(
    readonly explanation: Explanation,
    private readonly chosen: Record<string, number>,
    private readonly division?: Division,
  ) {
    const { nodes, outputs } = explanation.program;
    const write = nodes.findLast(({ op }) => op === "assign");
    this.nodes = nodes;
    this.results = explanation.error ? [] : outputs.length === 0 && write ? [write.owner] : outputs;
    const first = nodes[this.results[0]];
    this.write = first && write?.owner === first.owner && write.id > first.id ? write : undefined;
  }

  /** Several parts of a picture ask about the same cells. */
  trace(node: number, cell: number) {
    const trace = (this.traces[`${node} ${cell}`] ??= this.explanation.trace(node, cell));
    return this.division && this.nodes[node].op === "window"
      ? { ...trace, divisor: this.division.divisor }
      : trace;
  }

  /** The values that the column's code leaves in a result. */
  resultData(node: number, at?: (number | null)[]) {
    const data = this.explanation.data(node, { final: true, at });
    const { dtype } = this.nodes[node];
    return data && (this.division?.apply(data, dtype) ?? { data, dtype });
  }

  add(node: number, names: Pick<Pane, "key" | "label">, framing?: Framing) {
    const frame = new Frame(this.nodes[node], names, this.chosen, framing);
    frame.fill((at) => {
      if (!isResult(names.key)) return this.explanation.data(node, { at });
      const result = this.resultData(node, at);
      if (result) frame.pane.dtype = result.dtype;
      return result?.data ?? null;
    });
    this.frames.push(frame);
    this.markFill(frame);
    return frame;
  }

  frameOf(key: string) {
    return this.frames.find(({ pane }) => pane.key === key);
  }

  /** The input pane that shows a node, if one does. */
  inputOf(node: number) {
    return this.frames.find((frame) => frame.node.id === node && !isResult(frame.pane.key));
  }

  /** The node and cell that compute a cell of a result. */
  maker({ node, pane }: Frame, cell: number): [Node, number] {
    const write = pane.key === OUTPUT && this.write;
    const [written] = write ? this.reach(node.id, cell, write.inputs[0]) : [];
    return write && written !== undefined ? [write, written] : [this.nodes[node.id], cell];
  }

  /** The cells of the first result that a cell feeds. */
  outputsOf(node: number, cell: number) {
    const output = this.frameOf(OUTPUT)?.node.id;
    if (output === undefined) return [];
    if (!this.write) return this.reach(node, cell, output);
    const target = this.write.inputs[0];
    const untouched = this.reach(node, cell, target).length === 0 ? this.reach(node, cell, output) : [];
    const written = this.reach(node, cell, this.write.id).map(
      (at) => this.explanation.origin(target, at).cell,
    );
    return [...untouched, ...written];
  }

  private reach(from: number, cell: number, to: number) {
    if (from >= to) return from === to ? [cell] : [];
    return unlessRefused(() => this.explanation.reach(from, cell, to)) ?? [];
  }

  /** Marks the cells that a pad or a collation filled in. */
  private markFill(frame: Frame) {
    const fills = ({ op }: Node) => op === "pad" || op === "collate";
    if (frame.pane.look !== "cells" || !this.nodes.slice(0, frame.node.id + 1).some(fills)) return;
    frame.pane.marks.forEach((_, index, marks) => {
      const cell = frame.cellAt(index);
      if (cell >= 0 && fills(this.nodes[this.explanation.origin(frame.node.id, cell).node]))
        marks[index] |= MARK.padding;
    });
  }
}
