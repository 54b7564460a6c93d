import type { Node } from "opscope/inspect";
import { elementCount } from "../box.js";
import { type CellAddress, MARK, OUTPUT, type Wire, type WiresFigure } from "../scene.js";
import type { Frame } from "./frame.js";
import type { Sheet } from "./sheet.js";

const MOST_WIRES = 12;
const MOST_MARKED = 400;

function addressIn(frame: Frame | undefined, cell: number | undefined): CellAddress | null {
  const index = frame && cell !== undefined ? frame.indexOfCell(cell) : -1;
  return frame && index >= 0 ? { key: frame.pane.key, index } : null;
}

export function wires(sheet: Sheet, node: Extract<Node, { op: "scatter" | "gather" }>): WiresFigure {
  const { explanation, nodes } = sheet;
  const [indexed, walk] = [node.inputs[0], node.op === "scatter" ? node.inputs[1] : node.id];
  const total = elementCount(nodes[walk].shape);
  const output = sheet.frameOf(OUTPUT);
  const backward = (from: number, cell: number) => {
    const found = explanation.origin(from, cell);
    return addressIn(sheet.inputOf(found.node), found.cell);
  };
  const forward = (cell: number) => addressIn(output, sheet.outputsOf(node.id, cell)[0]);
  const mark = (address: CellAddress | null, bits: number) => {
    const marks = address && sheet.frameOf(address.key)?.pane.marks;
    if (marks) marks[address.index] |= bits;
  };

  const arrows = total <= MOST_MARKED ? explanation.arrows(node.id) : [];
  const values = arrows.length > 0 ? explanation.values(walk) : null;
  const writes = node.op === "scatter";
  const lastWriter = new Map(arrows.map(({ target, cell }) => [target, cell]));
  const all = arrows.map(({ cell, index, target, fate }): Wire => {
    const far = target < 0 ? null : writes && output ? forward(target) : backward(indexed, target);
    const collides = writes && target >= 0 && lastWriter.get(target) !== cell;
    if (writes && output) mark(far, MARK.written | (collides ? MARK.collision : 0));
    const near = writes ? backward(walk, cell) : forward(cell);
    return {
      index,
      fate,
      near,
      far,
      value: values?.[cell] ?? null,
      overwritten: collides && node.combiner === "replace",
    };
  });

  const used = all.flatMap((wire) => (writes ? wire.near : wire.far) ?? []);
  const marks = used[0] && sheet.frameOf(used[0].key)?.pane.marks;
  if (marks && writes) {
    marks.forEach((_, index) => (marks[index] |= MARK.unread));
    for (const { index } of used) marks[index] &= ~MARK.unread;
  }
  // Where only some fit, the wires that did something unusual come first.
  const unusual = ({ fate }: Wire) => Number(fate !== "direct");
  const shown =
    all.length > MOST_WIRES ? all.toSorted((a, b) => unusual(b) - unusual(a)).slice(0, MOST_WIRES) : all;
  const fallback = writes && output ? OUTPUT : sheet.frames[0]?.pane.key;
  return {
    kind: node.op,
    wires: shown,
    total,
    indexed: all.length > 0 ? (all.find(({ far }) => far)?.far?.key ?? fallback) : null,
  };
}
