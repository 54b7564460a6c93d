// What the worker hands the page to draw. Everything here is plain data.
import type { DType } from "opscope";
import type { Arrow, Plan, Role, WindowAxis } from "opscope/inspect";
import type { Guess, Span } from "opscope/python";

export const FAMILIES = ["pooling", "scatter", "squeeze", "einsum", "collate"] as const;
export type Family = (typeof FAMILIES)[number];

/** Bits of `Pane.marks`. */
export const MARK = {
  padding: 1,
  overhang: 2,
  unread: 4,
  winner: 8,
  written: 16,
  collision: 32,
  differs: 64,
};
export type Mark = keyof typeof MARK;

export const OUTPUT = "output0";

/** A box of one tensor's cells. Panes with the same key are linked across columns. */
export interface Pane {
  key: string;
  label: string;
  /** The slice that is drawn, as "[0,2,:,:]"; empty for the whole. */
  cut: string;
  shape: number[];
  dtype: DType;
  /** "outline" has a shape and no cells; "image" holds three colour planes. */
  look: "cells" | "heat" | "image" | "outline";
  /** The box along the drawn axes. It starts below zero where it takes in padding. */
  start: number[];
  size: number[];
  values: Float64Array | null;
  marks: Uint8Array;
  /** The call was refused, and the broken rule names this operand's shape. */
  blamed?: boolean;
}

/** A cell by its coordinates along the drawn axes of the panes that share `key`. */
export interface Focus {
  key: string;
  at: number[];
}

/** One column's answer to a focus: the role of each lit cell, by pane and index in its box. */
export interface Lighting {
  cells: Record<string, Record<number, Role | "focus">>;
  arithmetic: string;
}

export interface PoolAxis extends WindowAxis {
  length: number;
  /** The positions that each window reads. Empty when there are too many to draw. */
  taps: number[][];
}

export interface PoolingFigure {
  kind: "pooling";
  axes: PoolAxis[];
  /** For each drawn output cell: where in the input's box its winner lies, and its divisor. */
  windows: { winner: number; divisor: number | null }[];
}

export interface CellAddress {
  key: string;
  index: number;
}

export interface Wire extends Pick<Arrow, "index" | "fate"> {
  value: number | null;
  /** The update that is written, or the output cell that is read into. */
  near: CellAddress | null;
  /** The cell that the index points at. */
  far: CellAddress | null;
  overwritten: boolean;
}

export interface WiresFigure {
  kind: "scatter" | "gather";
  wires: Wire[];
  total: number;
  /** The pane that the indices point into. */
  indexed: string | null;
}

export interface Layout {
  shape: number[];
  strides: number[];
}

export interface AxesFigure {
  kind: "axes";
  before: Layout;
  after: Layout | null;
  /** The axes that the call names. */
  named: number[];
  shared: boolean;
  /** The input's cells in the order of its storage, by their index in its pane. */
  storage: number[];
}

export interface Contraction {
  operands: number[][];
  output: number[];
  names: string[];
  sizes: number[];
}

export type Figure =
  | PoolingFigure
  | WiresFigure
  | AxesFigure
  | ({ kind: "einsum" } & Contraction)
  | { kind: "collate" | "plain" };

export interface Picture {
  figure: Figure;
  inputs: Pane[];
  outputs: Pane[];
}

export interface Problem {
  kind: "rejected" | "absent" | "unmodelled" | "syntax" | "limit";
  type: string;
  message: string;
  span?: Span;
  line?: number;
}

/**
 * "raises": only this column does. "runs": only the source raises. "both": both raise. "absent": the
 * name is missing in this framework. "unnamed": nothing there goes by a like name. "unknown": a gap of ours.
 */
export type Verdict =
  | "source"
  | "same"
  | "shape"
  | "values"
  | "dtype"
  | "raises"
  | "runs"
  | "both"
  | "absent"
  | "unnamed"
  | "unknown";

export const differs = (verdict: Verdict) =>
  !["source", "same", "both", "unnamed", "unknown"].includes(verdict);

export interface Column {
  framework: string;
  /** Its place in `Case.columns`, or -1 for a source that is not among them. */
  choice: number;
  code: string;
  verdict: Verdict;
  cause: string | null;
  problem: Problem | null;
  quirks: string[];
  unspecified: boolean;
  documentedOnly: boolean;
  picture: Picture | null;
}

/** The column whose cause the verdict gives. */
export const headlineOf = (columns: Column[]) => columns.find(({ verdict }) => differs(verdict));

export interface Match {
  code: string;
  imports: string;
  fidelity: "exact" | "conditional" | "none";
  notes: string[];
}

/** Two whole programs that differ. */
export interface Example {
  sources: [string, string];
  shapes: number[][];
  cause: string;
}

/** What takes longer to find out about a column. */
export interface Advice {
  match: Match | null;
  withoutEinsum: Match | null;
  search: { example: Example | null; searched: string } | null;
}

export interface Control {
  name: string;
  widget: "sliders" | "switch" | "choice" | "text";
  /** The argument as Python. */
  text: string;
  numbers: number[];
  range: [number, number];
  choices: string[];
  /** The span of its value, if the call gives one; else where a keyword goes. */
  place: Span | { at: number; prefix: string };
}

export interface Input {
  name: string;
  key: string;
  framework: string;
  shape: number[];
  dtype: DType;
  /** The statement that makes it; an empty span where one would go. */
  span: Span;
}

/** An axis that is too long to draw, and the index shown. */
export interface Slice {
  id: string;
  label: string;
  axis: number;
  size: number;
  at: number;
}

export interface EinsumLesson extends Contraction {
  kind: "einsum";
  labels: string[];
  plans: { default: Plan; best: Plan };
  gradients: { equation: string; pane: Pane }[];
}

export interface CollateLesson {
  kind: "collate";
  samples: Pane[];
  padded: Pane[];
  masks: Pane[];
  batchShape: number[];
  wasted: number;
}

/** The chosen operation, in every column. */
export interface Comparison {
  family: Family | null;
  /** The source's column comes first. */
  columns: Column[];
  controls: Control[];
  inputs: Input[];
  slices: Slice[];
  lesson: EinsumLesson | CollateLesson | null;
  /** What is lit while nothing is pointed at. */
  resting: { focus: Focus; lighting: Lighting[] } | null;
}

export interface Scene {
  problem: Problem | null;
  stdout: string;
  guesses: Pick<Guess, "id" | "kind" | "value" | "alternatives" | "code" | "message">[];
  /** Pasted output that the code does not print. */
  wrongClaims: { expected: string; actual: string }[];
  steps: { name: string; differs: boolean }[];
  step: number;
  comparison: Comparison | null;
}
