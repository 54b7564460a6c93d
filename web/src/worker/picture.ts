// Chooses a column's picture from the ops in its lowered program.
import { range, unravel } from "../box.js";
import { type AxesFigure, type Family, type Figure, OUTPUT, type Pane, type Picture } from "../scene.js";
import type { Sheet } from "./sheet.js";
import { windows } from "./windows.js";
import { wires } from "./wires.js";

const MOST_INPUTS = 12;
const MOST_OUTPUTS = 4;
const LONGEST_STRIP = 64;

export interface Subject {
  family: Family | null;
  /** One for each tensor argument. */
  inputs: Pick<Pane, "key" | "label">[];
  result: string;
  /** The axes that the call names. */
  axes: number[];
  /** Padding that an earlier step put around the first input. */
  padded?: { before: number[]; after: number[] };
}

function axes(sheet: Sheet, named: number[]): AxesFigure {
  const [input] = sheet.frames;
  const before = sheet.nodes[input.node.id];
  const after = sheet.nodes[sheet.frameOf(OUTPUT)?.node.id ?? -1];
  const place = (index: number) =>
    unravel(input.cellAt(index), before.shape).reduce((sum, at, axis) => sum + at * before.strides[axis], 0);
  const whole = input.slices.length === 0 && input.pane.marks.length <= LONGEST_STRIP;
  const stored = new Map(range(whole ? input.pane.marks.length : 0).map((index) => [place(index), index]));
  const storage = [...stored].sort(([a], [b]) => a - b).map(([, index]) => index);
  return {
    kind: "axes",
    before,
    after: after ?? null,
    named,
    shared: after?.owner === before.owner,
    storage,
  };
}

function figureOf(sheet: Sheet, subject: Subject): Figure {
  const { nodes, frames } = sheet;
  const indexing = nodes.findLast((node) => node.op === "scatter" || node.op === "gather");
  if (indexing && subject.family === "scatter") return wires(sheet, indexing);
  const contraction = nodes.findLast((node) => node.op === "contract");
  if (contraction) return { ...contraction, kind: "einsum" };
  if (subject.family === "squeeze" && subject.inputs.length > 0) return axes(sheet, subject.axes);
  return {
    kind:
      subject.family === "collate" && subject.inputs.length > 1 && frames.length > 1 ? "collate" : "plain",
  };
}

export function pictureOf(sheet: Sheet, subject: Subject): Picture {
  const { program, error } = sheet.explanation;
  const window = program.nodes.findLast((node) => node.op === "window");
  if (window && !error && subject.inputs.length > 0) return windows(sheet, window, subject);

  const inputs = subject.inputs.slice(0, MOST_INPUTS).map((names, node) => sheet.add(node, names).pane);
  const named = Object.values(error?.details ?? {}).map((detail) =>
    JSON.stringify(Array.isArray(detail) && detail.map(Number)),
  );
  for (const pane of inputs) pane.blamed = named.includes(JSON.stringify(pane.shape));
  const several = sheet.results.length > 1;
  const outputs = sheet.results
    .slice(0, MOST_OUTPUTS)
    .map(
      (node, nth) =>
        sheet.add(node, { key: `output${nth}`, label: subject.result + (several ? `[${nth}]` : "") }).pane,
    );
  return { figure: figureOf(sheet, subject), inputs, outputs };
}
