import * as fc from "fast-check";
import { expect, test } from "vitest";

// `npm run fuzz` sets these. Without them a run is short, and always the same.
const seconds = Number(process.env.OPSCOPE_FUZZ_SECONDS ?? 0);
const firstSeed = Number(process.env.OPSCOPE_FUZZ_SEED ?? 1);

const MOST_FAULTS = 10;

const processorSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

/**
 * Tests `check` on batches of inputs. It returns the name of each outcome, and the test fails unless all of
 * `reaches` occur: inputs that are refused at the door would prove nothing.
 */
export function fuzz(title, { inputs, runs, reaches }, check) {
  test(title, { timeout: 0 }, async () => {
    const outcomes = {};
    const property = fc.property(inputs, async (input) => {
      const outcome = await check(input);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    });
    let seed = firstSeed;
    const faults = [];
    // A long run goes on after a fault, so that one does not hide the next.
    do await fc.assert(property, { seed: seed++, numRuns: runs }).catch((fault) => faults.push(fault));
    while (processorSeconds() < seconds && faults.length < MOST_FAULTS);
    if (seconds > 0) console.log(`${(seed - firstSeed) * runs} runs from seed ${firstSeed}:`, outcomes);
    if (faults.length > 0) throw new AggregateError(faults);
    expect(Object.keys(outcomes)).toEqual(expect.arrayContaining(reaches));
  });
}

/** A few stretches to replace, remove or insert. */
export const editsWith = (filler) =>
  fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(2), fc.array(filler, { maxLength: 2 })), {
    minLength: 1,
    maxLength: 3,
  });

export const edited = (items, edits) =>
  edits.reduce(
    (all, [at, count, added]) => all.toSpliced(at % (all.length + 1), count, ...added),
    [...items],
  );

export const damaged = (whole, filler) =>
  fc.tuple(whole, editsWith(filler)).map(([items, edits]) => edited(items, edits));

export const tokensOf = (text) => text.match(/\w+|\s+|[^]/g) ?? [];

/** As `damaged`, for text, by whole words and signs. */
export const damagedText = (whole, fillers) =>
  damaged(whole.map(tokensOf), fc.constantFrom(...fillers)).map((tokens) => tokens.join(""));

export const sizeOf = (shape) => shape.reduce((size, length) => size * length, 1);

/** The outcome of a refusal by one of the page's readers. Any other error is a fault. */
export function refusal(error) {
  if (!error.reason) throw error;
  return error.reason;
}
