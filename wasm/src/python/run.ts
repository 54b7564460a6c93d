import type { DType } from "../dtype.js";
import type { Note } from "../inspect/program.js";
import type { Tensor } from "../tensor.js";
import { describeFailure } from "./errors.js";
import { Failure } from "./failure.js";
import { Engine, bytesOf } from "./frameworks/engine.js";
import type { Claim, Guess, RunError, RunOptions, Span, TensorRef } from "./types.js";

export interface TensorSummary {
  name: string | null;
  shape: number[];
  dtype: DType;
}

export interface TensorVariable {
  shape: number[];
  dtype: DType;
  /** A flat row-major copy. Null for a tensor that has only a shape. */
  data: ReturnType<Tensor["data"]> | null;
  /** The framework does not guarantee these values. */
  unspecified: boolean;
}

export interface RunStep {
  framework: string;
  name: string;
  span: Span;
  inputs: TensorSummary[];
  outputs: TensorSummary[];
  quirks: Note[];
  error: RunError | null;
}

export interface RunResult {
  stdout: string;
  /** Top-level names: a tensor as a `TensorVariable`, scalars and containers as plain JavaScript. */
  variables: Record<string, unknown>;
  steps: RunStep[];
  guesses: Guess[];
  /** Output that came with the paste, beside the real output. */
  claims: Claim[];
  error: RunError | null;
}

/** Views of one tensor are copied one by one, so the copies have a limit of their own. */
const MOST_RESULT_BYTES = 2 ** 30;

const summaryOf = ({ name, tensor }: TensorRef): TensorSummary => ({
  name,
  shape: [...tensor.shape],
  dtype: tensor.dtype,
});

/** Runs pasted Python. It always resolves, keeps what it had before an error, and leaves no tensor in the engine. */
export async function run(source: string, options: RunOptions = {}): Promise<RunResult> {
  const [engine, { executeOn }] = await Promise.all([Engine.load(), import("./settle.js")]);
  const { inspector } = engine;
  let spareBytes = MOST_RESULT_BYTES;
  const present = (tensor: Tensor): TensorVariable => {
    const copied = inspector.hasValues(tensor) && (spareBytes -= bytesOf(tensor)) >= 0;
    const { shape, dtype } = tensor;
    return {
      shape: [...shape],
      dtype,
      data: copied ? tensor.data() : null,
      unspecified: inspector.isUnspecified(tensor),
    };
  };
  const session = executeOn({ engine, source, options, copyBytes: 0, present });
  try {
    const { stdout, variables, guesses, claims } = session;
    const steps = session.steps.map(({ call, site, inputs, outputs, quirks, error }) => ({
      framework: call.framework,
      name: call.name,
      span: site.span,
      inputs: inputs.map(summaryOf),
      outputs: outputs.map(summaryOf),
      quirks,
      error,
    }));
    const tooLarge =
      spareBytes < 0 ? new Failure("limit", "", "python/limit-result", { limit: MOST_RESULT_BYTES }) : null;
    const error =
      session.error ?? (tooLarge && describeFailure({ engine, source }, tooLarge, { from: 0, to: 0 }));
    return { stdout, variables: Object.fromEntries(variables), steps, guesses, claims, error };
  } finally {
    session.dispose();
  }
}
