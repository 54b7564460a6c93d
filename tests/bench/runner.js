// Times one library, in a process or a page of its own. A library gives `recipes` for a row, each with `run` (or
// `compile`), and perhaps `arrange` for its own layout and `toCommon` for the way back; and `upload`, `read`, `free`.
import { agree, digest, NAN_STANDS_FOR, operandsOf, permuted, range, sizeOf } from "./data.js";
import { rowsOf } from "./rows.js";
import { bestOf, isFarBehind, timeOf } from "./timing.js";

const rowOf = ({ seed, id }) => rowsOf(seed).find((row) => row.id === id);
const whenReady = (result, use) => (result instanceof Promise ? result.then(use) : use(result));

/**
 * Frees large results at once. Left to the collector they pile up and go back to the system in bursts, and a trip
 * then costs up to fifty times more in page faults, as chance has it.
 */
function discard(arrays) {
  for (const { buffer, byteLength } of arrays) {
    if (byteLength >= 1 << 14 && byteLength === buffer.byteLength) buffer.transfer(0);
  }
}

/** Whole numbers that every dtype holds, as float32 or as the variant. A large one stands in for NaN. */
function varied({ shape, data }, variant, isBase) {
  if (data instanceof Int32Array) return { shape, data };
  const whole = data.map((value) => Math.floor(100 * Math.abs(value)));
  for (let i = 0; variant === "NaN" && i < whole.length; i += 97) whole[i] = isBase ? NAN_STANDS_FOR : NaN;
  if (isBase || variant === "NaN") return { shape, data: whole };
  if (variant === "int64") return { shape, data: BigInt64Array.from(whole, BigInt) };
  const ArrayType = { float64: Float64Array, int32: Int32Array, uint8: Uint8Array }[variant];
  if (ArrayType) return { shape, data: new ArrayType(whole) };
  const last = shape.length - 1;
  return { ...permuted({ shape, data: whole }, [...range(last - 1), last, last - 1]), transposed: true };
}

/** One recipe on one set of operands. */
async function prepare(library, recipe, given) {
  const operands = recipe.arrange?.(given) ?? given;
  const { run, release } = (await recipe.compile?.(operands)) ?? recipe;
  const { upload, read, free } = library;
  const freeAll = (result) => (Array.isArray(result) ? result.forEach(free) : free(result));
  const readAll = (result) => (Array.isArray(result) ? result.map(read) : [read(result)]);
  const tensors = operands.map(upload);
  const trip = () => {
    const inputs = operands.map(upload);
    return whenReady(run(...inputs), (result) => {
      const arrays = readAll(result);
      freeAll(result);
      inputs.forEach(free);
      return arrays;
    });
  };
  // A library with a clock of its own cannot hold results either, and has copied them out.
  const drop = library.heldClock ? (result) => discard(readAll(result)) : freeAll;
  return {
    trip: () => whenReady(trip(), discard),
    call: () => run(...tensors),
    held: () => whenReady(run(...tensors), drop),
    // Of values and indices, the indices are compared.
    digest: async () => digest((recipe.toCommon ?? ((data) => data))((await trip()).at(-1))),
    async finish() {
      tensors.forEach(free);
      await release?.();
    },
  };
}

export function createRunner(host) {
  let library;
  let limits;
  let heldClock;
  let jobs = [];
  /** Spellings that were so slow on one seed that the others need not wait for them. */
  const hopeless = new Set();
  async function dismiss(isOut) {
    for (const job of jobs.filter(isOut)) await job.finish();
    jobs = jobs.filter((job) => !isOut(job));
  }
  return {
    async start({ name, threads }) {
      const start = performance.now();
      library = await (await import(`./libraries/${name}.js`)).start({ ...host, threads });
      return performance.now() - start;
    },

    /** Makes ready those of the library's recipes that give the `expected` result, in place of the last row's. */
    async enter({ expected, toBeat = Infinity, ...request }) {
      await dismiss(() => true);
      const row = rowOf(request);
      const operands = operandsOf(row);
      const entry = { problems: [] };
      // Copying is no part of a tiny call's time, but the JavaScript around it is.
      heldClock = row.family === "tiny" ? undefined : library.heldClock;
      for (const [number, recipe] of library.recipes(row).entries()) {
        const key = `${row.id} ${number}`;
        if (hopeless.has(key)) continue;
        let job;
        try {
          job = await prepare(library, recipe, operands);
          const found = await job.digest();
          if (!expected) entry.digest = found;
          else if (!agree(expected, found)) throw new Error("its result differs");
          entry.extraBytes = library.extraBytes?.(job.call);
          const start = performance.now();
          await job.held();
          jobs.push({ ...job, key, once: performance.now() - start });
        } catch (error) {
          entry.problems.push(String(error.message ?? error));
          await job?.finish();
        }
      }
      // One call is enough to tell a spelling that is far behind another, or behind another peer's whole trip.
      const best = Math.min(toBeat, ...jobs.map(({ once }) => once));
      for (const { key, once } of jobs) if (once > 10 + 10 * best) hopeless.add(key);
      await dismiss(({ once }) => once > 3 + 3 * best);
      return entry;
    },

    /** One round: the best times of those recipes, or null if there are none. Those far behind then drop out. */
    async round({ budgetMs, heldOnly }) {
      if (jobs.length === 0) return null;
      for (const job of jobs) {
        job.times = { held: await timeOf(job.held, budgetMs, heldClock) };
        if (!heldOnly) job.times.trip = await timeOf(job.trip, budgetMs);
      }
      const best = bestOf(jobs.map(({ times }) => times));
      await dismiss(({ times }) => isFarBehind(times, best));
      return best;
    },

    /** How many times slower than contiguous float32 the variant is. */
    async cliff({ variant, budgetMs, ...request }) {
      const row = rowOf(request);
      // One image of the batch: in 64 bits all of it would outgrow the cache, and that is all the ratio would show.
      if (row.operands[0].shape.length === 4) for (const { shape } of row.operands) shape[0] = 1;
      const operands = operandsOf(row);
      const measured = [];
      for (const isBase of [true, false]) {
        const given = operands.map((operand) => varied(operand, variant, isBase));
        const job = await prepare(library, library.recipes(row)[0], given);
        measured.push({ digest: await job.digest(), held: await timeOf(job.held, 2 * budgetMs) });
        await job.finish();
      }
      if (!agree(measured[0].digest, measured[1].digest)) throw new Error(`${row.id} differs in ${variant}`);
      return measured[1].held / measured[0].held;
    },

    /** The first trip, with whatever the library compiles for it. */
    async cold(request) {
      const row = rowOf(request);
      const recipe = library.recipes(row)[0];
      const operands = recipe?.arrange?.(operandsOf(row)) ?? operandsOf(row);
      if (!recipe) return null;
      const start = performance.now();
      const { run } = (await recipe.compile?.(operands)) ?? recipe;
      [await run(...operands.map(library.upload))].flat().forEach(library.read);
      return performance.now() - start;
    },

    /** The longer of the row's arithmetic at the peak rate, and of reading its operands and writing its result. */
    async limit({ budgetMs, ...request }) {
      const most = 1 << 25;
      if (!limits) {
        const { instance } = await WebAssembly.instantiate(await host.readLimits(), {
          env: { emscripten_notify_memory_growth() {} },
        });
        limits = {
          ...instance.exports,
          from: instance.exports.allocate(most),
          to: instance.exports.allocate(most),
        };
      }
      const row = rowOf(request);
      const read = 4 * row.operands.reduce((sum, { shape }) => sum + sizeOf(shape), 0);
      const written = (row.indices ? 12 : 4) * sizeOf(row.result);
      const traffic = (move) => timeOf(() => move(limits.to, written, limits.from, read), budgetMs);
      const memcpy = await traffic(limits.copy);
      const memory = row.isCopy ? memcpy : Math.min(memcpy, await traffic(limits.stream));
      const rounds = 100000;
      const arithmetic = row.flops
        ? ((await timeOf(() => limits.multiply_and_add(limits.to, rounds, 1), budgetMs)) * row.flops) /
          (96 * rounds)
        : 0;
      return { ms: Math.max(memory, arithmetic), by: arithmetic > memory ? "arithmetic" : "memory" };
    },
  };
}
