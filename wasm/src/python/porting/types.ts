import type { Call } from "../../call.js";
import type { Note } from "../../messages.js";

export type Verdict = "same" | "values" | "shape" | "dtype" | "error";
export type Fidelity = "exact" | "conditional" | "none";

export interface Judgement {
  /** "unknown" where opscope does not model one side; `cause` then says what it lacks. */
  verdict: Verdict | "unknown";
  /** One sentence that names both sides. Null when they are the same. */
  cause: Note | null;
}

/** Python names for a call's tensor arguments, in order of appearance, and for its result. */
export interface Names {
  inputs?: readonly (string | null)[];
  result?: string;
}

/** The same arguments under another framework's name. It owns the tensors in `call`: dispose it. */
export interface NaivePort extends Judgement, Disposable {
  call: Call;
  /** Where `call` only sums each window, the number by which `text` then divides. */
  divisor: number | null;
  /** The statement in Python, with any change of layout around the call. */
  text: string;
  dispose(): void;
}

export interface MatchingCode {
  /** Statements that compute the result from the named inputs. Empty when the fidelity is "none". */
  code: string;
  /** The import lines that `code` needs. */
  imports: string;
  fidelity: Fidelity;
  /** The conditions, or why there is no port. */
  notes: Note[];
}

export interface Counterexample extends Judgement {
  /** Two whole programs. */
  sources: [string, string];
  /** The shapes of the first program's inputs. */
  shapes: number[][];
}

export interface Search {
  found: Counterexample | null;
  /** The range that was searched. */
  searched: Note;
}

/** One call beside other frameworks. Where `other` is a framework id, it stands for the naive port. */
export interface SideBySide {
  /** Null where the target has nothing by that name. */
  naive(call: Call, target: string, names?: Names): NaivePort | null;
  judge(call: Call, other: Call): Judgement;
  match(call: Call, target: string, options?: Names & { withoutEinsum?: boolean }): MatchingCode;
  /** The smallest input on which two calls differ. It also shrinks a large case that differs already. */
  counterexample(call: Call, other: Call | string, names?: Names): Search;
  /** A whole program that makes the inputs and runs the call, or its naive port to `target`. */
  program(call: Call, target?: string, names?: Names): string;
}
