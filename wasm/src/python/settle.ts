// Runs a paste with everything that one may need. It is imported on demand, so `executeBare` never fetches it.
import type { Attempt, Job } from "./attempt.js";
import { asFailure, describeFailure } from "./errors.js";
import { Failure } from "./failure.js";
import { COPY } from "./frameworks/containers.js";
import { glueOf } from "./frameworks/glue.js";
import { randomModule } from "./frameworks/random.js";
import { listGuesses } from "./guesses.js";
import type { Libraries } from "./imports.js";
import { Search } from "./infer.js";
import { MODULES } from "./language/library.js";
import { LIMITS, meter, pastLimit } from "./limits.js";
import { listClaims } from "./pasted-output.js";
import { sessionOf } from "./session.js";
import type { Session } from "./types.js";

const libraries: Libraries = {
  glueOf,
  standard: (runtime, name) =>
    name === "random" ? randomModule(runtime) : name === "copy" ? COPY : MODULES.get(name),
};

function settle(job: Job): Session {
  const search = new Search({ ...job, libraries });
  let kept: Attempt | undefined;
  try {
    meter.startClock(job.options.timeLimit ?? LIMITS.milliseconds);
    const outcome = search.best();
    const { attempt, paste, inputs } = outcome;
    const guesses = listGuesses(outcome, search.named);
    // Output that came from other inputs says nothing about ours.
    const session = sessionOf(attempt, guesses, inputs.length > 0 ? [] : listClaims(attempt, paste.outputs));
    kept = attempt;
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
