import type { Call } from "../call.js";
import type { DType, TypedArray } from "../dtype.js";
import type { Language, OpscopeError } from "../errors.js";
import type { Tensor } from "../tensor.js";
import type { Arrow, Note, Plan, Program, Trace } from "./program.js";

export interface FrameworkInfo {
  id: string;
  title: string;
  version: string;
}

export interface Parameter {
  name: string;
  /** Alternatives such as "Tensor", "int", "Ints", "'same'" or "None". */
  types: string[];
  /** Python text, or null where the argument is required. */
  default: string | null;
  aliases: string[];
  passing: "positional" | "either" | "keyword" | "variadic" | "keywords";
}

export interface Signature {
  name: string;
  family: "pooling" | "scatter" | "gather" | "shape" | "einsum" | "collate" | "support";
  form: "function" | "layer" | "property";
  /** A layer's constructor parameters. */
  init: Parameter[];
  parameters: Parameter[];
  /** "Tensors", "Tensors if flag" or "Any"; empty for one tensor. */
  returns: string;
  /** True where no CPU kernel exists, so that the model follows the framework's source. */
  documentedOnly: boolean;
}

export type NameKind = Signature["form"] | "namespace" | "unmodelled" | "absent";

/** One call, lowered and run with every intermediate kept. Dispose it when done. */
export interface Explanation extends Disposable {
  /** After a refusal it still holds the arguments, and whatever was lowered before it. */
  program: Program;
  error: OpscopeError | null;
  /** False when an argument is shape-only: then there are shapes and traces, but no values. */
  hasValues: boolean;
  unspecified: boolean;
  /** A row-major copy of a node's values; empty where it has none. */
  values(node: number): Float64Array;
  /** As `values`, but after the call's writes into that node's storage. */
  finalValues(node: number): Float64Array;
  /**
   * As `values` or `finalValues`, but as `Tensor.data()` gives them, so that int64 stays exact; null where there are none.
   * `at` holds an index for each axis to cut, and null for each to keep.
   */
  data(node: number, options?: { final?: boolean; at?: readonly (number | null)[] }): TypedArray | null;
  trace(node: number, cell: number): Trace;
  /** Follows a cell back through views, casts, padding and joins, to an argument or a computed node. */
  origin(node: number, cell: number): { node: number; cell: number };
  /** The cells of `node` that a cell of an earlier node feeds. */
  reach(from: number, cell: number, node: number): number[];
  arrows(node: number): Arrow[];
  /** For a contraction: the framework's own order beside the best. */
  plans(node: number): { default: Plan; best: Plan };
  /** For a contraction: the gradient of the sum of its output, for each operand. */
  gradients(node: number): { equation: string; shape: number[]; values: Float64Array | null }[];
  dispose(): void;
}

export interface Inspector {
  frameworks(): FrameworkInfo[];
  /** Every overload of the framework, or those of one name. */
  signatures(framework: string, name?: string): Signature[];
  lookup(framework: string, name: string): NameKind;
  /** Runs a call given as data. Shape-only arguments give shape-only results. */
  invoke(call: Call): unknown;
  /**
   * As `invoke`; also reports quirks, and marks results that the framework does not guarantee.
   * If the call would make a tensor of more than `mostElements`, its results are shape-only.
   */
  observe(call: Call, mostElements?: number): { result: unknown; quirks: Note[] };
  /** Binds a layer's constructor arguments, and throws what the constructor would. */
  checkLayer(call: Call): void;
  /** Names each argument of a call, defaults included. */
  bind(call: Call): { signature: Signature; values: Record<string, unknown>; given: string[] };
  /** Needs the engine of `loadFull()`. */
  explain(call: Call): Explanation;
  shapeOnly(shape: readonly number[], dtype?: DType): Tensor;
  hasValues(tensor: Tensor): boolean;
  isUnspecified(tensor: Tensor): boolean;
  sharesStorage(a: Tensor, b: Tensor): boolean;
  /** Restarts the generator behind every random constructor. */
  seed(seed: number): void;
  liveBytes(): number;
  /** The most bytes that were live at once since this was last called. */
  takePeakBytes(): number;
  liveTensors(): number;
  limits(): Record<string, number>;
  /** Loads a language's catalogue, after which `message` can use it. */
  loadLanguage(language: Language): Promise<void>;
  message(note: Note, language?: Language): string;
}
