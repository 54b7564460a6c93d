import type { Attempt, Job } from "./attempt.js";
import { displayOf } from "./display.js";
import { asFailure, describeFailure } from "./errors.js";
import { Failure } from "./failure.js";
import { Engine } from "./frameworks/engine.js";
import { MOST_RECORDS } from "./frameworks/recorder.js";
import { TensorValue } from "./frameworks/tensor.js";
import { listGuesses } from "./guesses.js";
import { type Outcome, Search } from "./infer.js";
import { LIMITS, meter, pastLimit } from "./limits.js";
import { plainVariables } from "./plain.js";
import { listClaims, listStatements } from "./statements.js";
import type { Guess, RunOptions, Session } from "./types.js";

export type * from "./types.js";

const COPY_BYTES = 128 * 2 ** 20;

function describe({ attempt, paste, inputs }: Outcome, guesses: Guess[]): Session {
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
    // Output that came from other inputs says nothing about ours.
    claims: inputs.length > 0 ? [] : listClaims(attempt, paste.outputs),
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

function settle(job: Job): Session {
  const search = new Search(job);
  let kept: Attempt | undefined;
  try {
    meter.startClock(job.options.timeLimit ?? LIMITS.milliseconds);
    const outcome = search.best();
    const session = describe(outcome, listGuesses(outcome, search.named));
    kept = outcome.attempt;
    return session;
  } finally {
    search.disposeAllBut(kept);
  }
}

export function executeOn(job: Job): Session {
  const { engine, source, options } = job;
  const refused = (failure: Failure): Session => ({
    ...settle({ ...job, source: "", options: {} }),
    error: describeFailure({ ...job, source: "" }, failure, { from: 0, to: 0 }),
  });
  if (typeof source !== "string") return refused(new Failure("syntax", "SyntaxError", "python/not-text"));
  if (source.length > LIMITS.source) return refused(pastLimit("source"));
  const known = engine.inspector.frameworks().map(({ id }) => id);
  const framework = [options.framework, options.guesses?.framework, options.guesses?.version].find(
    (id) => id && !known.includes(id),
  );
  if (framework)
    return refused(
      new Failure("absent", "ModuleNotFoundError", "python/framework", {
        framework,
        known: known.join(", "),
      }),
    );
  try {
    return settle(job);
  } catch (error) {
    return refused(asFailure(error));
  }
}

/** Runs pasted Python, and keeps its tensors in the engine until the session is disposed. */
export async function execute(source: string, options: RunOptions = {}): Promise<Session> {
  return executeOn({
    engine: await Engine.load(),
    source,
    options,
    copyBytes: COPY_BYTES,
    present: (tensor) => tensor,
  });
}
