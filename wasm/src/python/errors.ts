// A failure as the caller of `run` sees it: worded, and with its place in the paste.
import type { Job } from "./attempt.js";
import { Failure } from "./failure.js";
import { pastLimit } from "./limits.js";
import type { RunError, Span } from "./types.js";

/** How many of these ascending numbers are at most `value`. */
export function countUpTo(ascending: readonly number[], value: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Kept, since one snippet may fail and go on thousands of times. */
const lineStarts = new WeakMap<object, number[]>();

export function describeFailure(
  job: Pick<Job, "engine" | "source">,
  { kind, type, rule, details }: Failure,
  span: Span,
): RunError {
  const starts = lineStarts.get(job) ?? [
    0,
    ...Array.from(job.source.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
  ];
  lineStarts.set(job, starts);
  const line = countUpTo(starts, span.from);
  const message = job.engine.inspector.message({ rule, details });
  return {
    kind,
    type,
    rule,
    details,
    message,
    line,
    column: span.from - starts[line - 1] + 1,
    span,
  };
}

/** A fault of ours is reported as our gap, so that `run` still resolves and keeps what it had. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  // The limit on levels assumes an ordinary stack. A host with less overflows first.
  if (error instanceof RangeError && /stack/i.test(error.message)) return pastLimit("levels");
  return new Failure("unmodelled", "", "python/internal", { cause: String(error) });
}
