import type { Call } from "../call.js";
import type { DType } from "../dtype.js";
import type { Note } from "../inspect/program.js";
import type { Tensor } from "../tensor.js";

/** UTF-16 offsets into the text as it was pasted, before any clean-up. */
export interface Span {
  from: number;
  to: number;
}

/** A tensor as plain data, in row-major order. Without `data` it has only a shape. */
export interface TensorData {
  shape: readonly number[];
  dtype: DType;
  data?: ArrayLike<number> | ArrayLike<bigint>;
}

export interface RunOptions {
  /** What `nn` or `F` means where no import says; "mindspore@1.10" also picks that version. */
  framework?: string;
  /** Seeds every random constructor. The default is 0. */
  seed?: number;
  /** Tensors that are bound before the first line runs. They also replace guessed inputs. */
  inputs?: Readonly<Record<string, TensorData>>;
  /** Other values for guesses, by `Guess.id`. */
  guesses?: Readonly<Record<string, string>>;
  /** Tensors that take the place of steps' results, by `Step.index`. */
  replace?: Readonly<Record<number, TensorData>>;
  /** Gives large new tensors a shape but no values, so that any size runs at once. */
  shapesOnly?: boolean;
  /** Milliseconds after which a snippet that does much work is refused. The default is 1500. */
  timeLimit?: number;
}

export interface RunError extends Note {
  kind: "rejected" | "absent" | "unmodelled" | "syntax" | "limit";
  type: string;
  message: string;
  /** Both count from 1. */
  line: number;
  column: number;
  span: Span;
}

/** Something that the text left open or that opscope did its own way. `rule` words it. */
export interface Guess extends Note {
  /** "framework", "version", "import:nn", "input:x", "device", "random"... */
  id: string;
  kind: "framework" | "version" | "import" | "input" | "notice";
  /** A framework id, a dotted module path, or a shape such as "1, 3, 8, 8". A notice has none. */
  value: string;
  /** Values to offer. An import takes any dotted path, and an input any shape. */
  alternatives: string[];
  /** The Python line that a runnable program needs in its place, if one does. */
  code: string | null;
  message: string;
  span: Span | null;
}

/** Output that came with the paste, beside what the code really prints. */
export interface Claim {
  span: Span;
  expected: string;
  actual: string;
  /** "random": the shapes agree, and the values cannot be compared. */
  verdict: "same" | "differs" | "random";
}

export interface TensorRef {
  /** Names one Python object for the whole session. An in-place call keeps it. */
  id: number;
  framework: string;
  /** The variable that held it, if any did. */
  name: string | null;
  /** Owned by the session. Do not write to it. */
  tensor: Tensor;
  /** True if random numbers went into it. */
  random: boolean;
}

/** Where the arguments of a call stand in the text. */
export interface CallSite {
  span: Span;
  /** One for each of `Call.args`; null where it has no text of its own, as with `*args`. */
  args: (Span | null)[];
  /** The value of each keyword argument, and the whole `name=value`. */
  kwargs: Record<string, { value: Span; whole: Span }>;
  /** Insert `prefix + "name=value"` at `at` to add a keyword. Null for an operator or an index. */
  insert: { at: number; prefix: string } | null;
}

export interface Step {
  index: number;
  /** Its tensors are copies from that moment, with their strides; past the memory for copies they are shape-only. */
  call: Call;
  site: CallSite;
  /** Where a layer was constructed. */
  initSite: CallSite | null;
  /** The innermost statement that made the call. */
  statementSpan: Span;
  /** Index into `Session.statements`. */
  statement: number;
  /** The tensors in `call`, in order of appearance. A step with none creates an input. */
  inputs: TensorRef[];
  /** The tensors in `result`, in order of appearance. */
  outputs: TensorRef[];
  /** As `Inspector.observe` gives it; undefined after an error. */
  result: unknown;
  error: RunError | null;
  quirks: Note[];
}

/** A tensor, or its shape, its dtype or the list of its values. */
export interface Mention {
  kind: "tensor" | "shape" | "dtype" | "list";
  id: number;
}

/** Python for a list, tuple or dict, in pieces. */
export type Display = (string | Mention)[];

/** One argument of `print`, or one piece of an f-string in it. `text` is what it printed. */
export type PrintPart = { text: string } & (
  { kind: "literal" | "computed" } | Mention | { kind: "container"; display: Display }
);

export interface Print {
  span: Span;
  /** One list of parts for each argument. */
  args: PrintPart[][];
  /** Its `sep` and `end`, where given. */
  keywords: Record<string, string>;
  text: string;
  /** How many steps had run by then. */
  afterSteps: number;
}

/** A top-level statement that ran. */
export interface Statement {
  span: Span;
  kind: "import" | "definition" | "assignment" | "expression" | "compound" | "other";
  /** Its text after clean-up. */
  code: string;
  /** The comment lines above it, and the comment at its end, each with its "#". */
  comments: string[];
  trailingComment: string | null;
  /** The top-level names that it bound, with the ids of the tensors that each then held. */
  assigned: { name: string; form: "tensor" | "list" | "tuple" | "other"; ids: number[] }[];
  prints: Print[];
}

/** A snippet that has run. Its tensors stay in the engine until it is disposed. */
export interface Session extends Disposable {
  /** The paste after clean-up, with guessed imports first. */
  code: string;
  /** The framework that the snippet is mainly written in. */
  framework: string;
  stdout: string;
  guesses: Guess[];
  claims: Claim[];
  error: RunError | null;
  /** Top-level names as plain JavaScript, with a `Tensor` for each tensor. */
  variables: Map<string, unknown>;
  /** The top-level names that hold a tensor. */
  tensors: Map<string, TensorRef>;
  /** The top-level names that hold tensors in a list, a tuple or a dict. */
  containers(): Map<string, Display>;
  /** The name in `tensors` that was assigned last. */
  lastAssigned: string | null;
  /** Tensors that no step made: given and guessed inputs, as they were at first. */
  inputs: TensorRef[];
  steps: Step[];
  /** True when only the first steps were recorded. */
  truncated: boolean;
  /** True when values left a tensor for Python (`.item()`, `if x > 0`), which steps do not show. */
  readsValues: boolean;
  statements: Statement[];
  dispose(): void;
}
