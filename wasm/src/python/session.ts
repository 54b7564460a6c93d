import { Attempt, type Job } from "./attempt.js";
import { displayOf } from "./display.js";
import { Engine } from "./frameworks/engine.js";
import { MOST_RECORDS } from "./frameworks/recorder.js";
import { TensorValue } from "./frameworks/tensor.js";
import { LIMITS, meter } from "./limits.js";
import { Mapped } from "./paste/mapped.js";
import { plainVariables } from "./plain.js";
import { listStatements } from "./statements.js";
import type { Claim, Guess, RunOptions, Session } from "./types.js";

export type * from "./types.js";

const COPY_BYTES = 128 * 2 ** 20;

export function sessionOf(attempt: Attempt, guesses: Guess[], claims: Claim[]): Session {
  const { runtime, variables, printer } = attempt;
  const { steps, count } = runtime.recorder;
  const used = steps.map((step) => step.call.framework);
  const { main } = attempt.dialects;
  const tensors = [...variables].flatMap(([name, value]) =>
    value instanceof TensorValue ? [[name, { ...value.refer(), name }] as const] : [],
  );
  const imports = guesses.flatMap(({ kind, code }) => (kind === "import" && code ? [`${code}\n`] : []));
  const dispose = () => {
    attempt.dispose();
  };
  return {
    code: imports.join("") + attempt.code.text,
    framework: used.includes(main) ? main : (used.findLast((id) => id !== "numpy") ?? used[0] ?? main),
    stdout: printer.stdout,
    guesses,
    claims,
    error: attempt.error,
    variables: plainVariables(variables, ({ tensor }) => attempt.job.present(tensor)),
    tensors: new Map(tensors),
    containers: () =>
      new Map(
        [...variables].flatMap(([name, value]) => {
          const display = displayOf(value);
          return display?.some((piece) => typeof piece !== "string" && piece.kind === "tensor")
            ? [[name, display] as const]
            : [];
        }),
      ),
    lastAssigned: attempt.lastAssigned,
    inputs: attempt.inputs,
    steps,
    truncated: count > MOST_RECORDS || printer.prints.length >= MOST_RECORDS,
    readsValues: runtime.readsValues,
    statements: listStatements(attempt),
    dispose,
    [Symbol.dispose]: dispose,
  };
}

const keeping = (engine: Engine, source: string, options: RunOptions): Job => ({
  engine,
  source,
  options,
  copyBytes: COPY_BYTES,
  present: (tensor) => tensor,
});

/** Runs pasted Python, and keeps its tensors in the engine until the session is disposed. */
export async function execute(source: string, options: RunOptions = {}): Promise<Session> {
  const [engine, { executeOn }] = await Promise.all([Engine.load(), import("./settle.js")]);
  return executeOn(keeping(engine, source, options));
}

/**
 * As `execute`, for a page's own first example: a whole program that only calls a framework's operations.
 * Nothing is cleaned up or guessed, and there is no standard library or data loader, so none of that is fetched.
 */
export async function executeBare(source: string, framework: string): Promise<Session> {
  const job = keeping(await Engine.load(), source, {});
  const code = Mapped.of(source);
  const dialects = { main: framework, mindspore: "mindspore", aboutTensors: true };
  meter.startClock(LIMITS.milliseconds);
  return sessionOf(
    new Attempt(job, code, dialects, { code, outputs: [], shapes: [], echo: "none", notices: [] }),
    [],
    [],
  );
}
