import { Bench } from "tinybench";

/** A page's clock ticks in steps of 0.1 ms, so a sample is a batch of calls that lasts much longer. */
const SAMPLE_MS = 4;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const wallClock = () => performance.now();

/** The median milliseconds of one call, which may return a promise. */
export async function timeOf(call, budgetMs, clock = wallClock) {
  const first = call();
  const isAsync = first instanceof Promise;
  await first;
  let calls = 1;
  const batch = isAsync
    ? async () => {
        for (let i = 0; i < calls; i++) await call();
      }
    : () => {
        for (let i = 0; i < calls; i++) call();
      };
  // Finding the batch's size is also the warm-up.
  for (; ; calls *= 2) {
    const start = clock();
    await batch();
    const elapsed = clock() - start;
    if (elapsed > 2 * budgetMs) return elapsed / calls;
    if (elapsed >= SAMPLE_MS) break;
  }
  const bench = new Bench({ time: budgetMs, iterations: 3, warmup: false, throws: true, now: clock });
  const [task] = await bench.add("batch", batch, { async: isAsync }).run();
  return task.result.latency.p50 / calls;
}

/** Of several { held, trip }, each mode's `pick` of the times. */
export function byMode(times, pick) {
  return Object.fromEntries(Object.keys(times[0]).map((mode) => [mode, pick(times.map((one) => one[mode]))]));
}

export const bestOf = (times) => byMode(times, (values) => Math.min(...values));

/** Further behind in every mode than noise could explain, and so not worth another round. */
export const isFarBehind = (times, best) => Object.keys(best).every((mode) => times[mode] > 2 * best[mode]);
