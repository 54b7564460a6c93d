// The lowered program as the engine describes it. engine/ops documents each field.
import type { DType } from "../dtype.js";
import type { Note } from "../messages.js";

export type { Note };

export interface WindowAxis {
  axis: number;
  size: number;
  stride: number;
  dilation: number;
  padBefore: number;
  padAfter: number;
  count: number;
  /** Positions in [countedFrom, countedTo) count towards a mean's divisor. */
  countedFrom: number;
  countedTo: number;
  adaptive: boolean;
}

export interface Addressing {
  form: "elements" | "slices";
  axis: number;
  batchAxes: number;
  negative: "wrap" | "outOfRange";
  outOfRange: "error" | "drop" | "clamp" | "wrap" | "stop";
}

export type Reducer = "max" | "min" | "sum" | "mean" | "product" | "argmax" | "argmin";

export type Op =
  | { op: "input" | "constant" | "sequence" | "random" | "reshape" | "cast" | "assign" }
  /** Input axis `a` is read at `start[a] + step[a] * position[follows[a]]`; `follows[a]` is -1 for a fixed one. */
  | { op: "view"; follows: number[]; start: number[]; step: number[]; slides: number }
  | { op: "window"; axes: WindowAxis[]; reducer: Reducer; divisor: number | null }
  | { op: "windowIndices" }
  /** Inputs: the source, then one index tensor for each indexed axis. */
  | { op: "gather"; addressing: Addressing }
  /** Inputs: the target, the updates, then one index tensor for each indexed axis. */
  | { op: "scatter"; addressing: Addressing; combiner: string; includeOld: boolean }
  /** Labels are numbered; `names` and `sizes` are indexed by label. Ellipsis axes are named "…0", "…1". */
  | { op: "contract"; operands: number[][]; output: number[]; names: string[]; sizes: number[] }
  | { op: "pad"; before: number[]; after: number[]; mode: string; fill: number }
  | { op: "collate"; axis: number; sampleShape: number[]; padFirst: boolean; fill: number }
  | { op: "concat"; axis: number }
  | { op: "elementwise"; function: string }
  | { op: "reduce"; axes: number[]; reducer: Reducer };

export type Node = Op & {
  id: number;
  inputs: number[];
  dtype: DType;
  shape: number[];
  strides: number[];
  offset: number;
  /** The node whose storage this one shares; its own id if it owns one. */
  owner: number;
};

export interface Program {
  /** The first nodes are the call's tensor arguments, in order of appearance. */
  nodes: Node[];
  outputs: number[];
  quirks: Note[];
}

/** In the order of the engine's `Role`. */
export const ROLES = ["used", "winner", "padding", "overhang", "index", "overwritten", "dropped"] as const;
export type Role = (typeof ROLES)[number];

/** One cell that feeds another. `cell` is row-major, and -1 where `position` lies outside the node. */
export interface Source {
  node: number;
  cell: number;
  position: number[];
  role: Role;
  /** Sources with the same term are multiplied (contraction), or belong to one write (scatter). */
  term: number;
  value: number | null;
}

export interface Trace {
  sources: Source[];
  divisor: number | null;
  /** True when only the first sources are listed. */
  truncated: boolean;
}

/** Where one cell of a gather's output or a scatter's updates points. */
export interface Arrow {
  cell: number;
  index: number[];
  /** Row-major cell of the indexed tensor, or -1. */
  target: number;
  fate: "direct" | "wrapped" | "clamped" | "dropped" | "refused";
}

export interface Plan {
  /** Operands are numbered from 0; each step's result takes the next number. */
  steps: { operands: number[]; equation: string; flops: number; elements: number }[];
  flops: number;
  largestIntermediate: number;
}
