// node order-functions.js FILE.wasm WASM_OPT [OPTION...]
//
// Puts functions that resemble each other side by side, because gzip finds a repeat only within 32 KB, and
// spends less on a near one. This only names each function after its place; wasm-opt moves them.
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";

const codeSection = 10;
/** Functions resemble each other if they share runs of this many bytes. */
const runLength = 4;
/** A run counts half as much for each so many bytes placed since it was last seen. */
const halfLife = 16_000;

/** @param {Buffer} module */
function bodiesOf(module) {
  let at = 8;
  /** @returns {number} */
  const number = () => (module[at] < 128 ? module[at++] : module[at++] - 128 + 128 * number());
  const sized = (size = number()) => module.subarray(at, (at += size));
  while (module[at++] !== codeSection) sized();
  number();
  return Array.from({ length: number() }, () => sized());
}

/**
 * The place of each body. Next always comes the one that has most in common with those just placed.
 * @param {Buffer[]} bodies
 */
function placesOf(bodies) {
  /** @type {Map<number, { weight: number, holders: { score: number }[] }>} */
  const everyRun = new Map();
  const functions = bodies.map((body) => {
    const keys = new Set();
    for (let at = 0; at + runLength <= body.length; at++) keys.add(body.readIntLE(at, runLength));
    const holder = { size: body.length, keys, score: 0, place: 0 };
    for (const key of keys) {
      if (!everyRun.has(key)) everyRun.set(key, { weight: 0, holders: [] });
      everyRun.get(key)?.holders.push(holder);
    }
    return holder;
  });

  // A share of the function, with a measured lean towards large ones.
  const likeness = (/** @type {(typeof functions)[0]} */ { score, keys }) => score / (keys.size + 1) ** 0.8;
  const left = new Set(functions);
  // Each function weighs more than the last, which is as if the earlier ones faded.
  for (let weight = 1; left.size > 0;) {
    const next = [...left].reduce((best, other) => (likeness(other) > likeness(best) ? other : best));
    next.place = functions.length - left.size;
    left.delete(next);
    weight *= 2 ** (next.size / halfLife);
    for (const key of next.keys) {
      const run = everyRun.get(key) ?? { weight, holders: [] };
      // A run that few functions hold says more.
      const gain = (weight - run.weight) / Math.sqrt(run.holders.length);
      for (const holder of run.holders) holder.score += gain;
      run.weight = weight;
    }
  }
  return functions.map(({ place }) => place);
}

/**
 * The custom section that names functions, from number `first` on.
 * @param {number} first
 * @param {string[]} names
 */
function nameSection(first, names) {
  /** @type {(value: number) => number[]} */
  const number = (value) => (value < 128 ? [value] : [128 + (value % 128), ...number(value >> 7)]);
  const sized = (/** @type {number[]} */ bytes) => [...number(bytes.length), ...bytes];
  const text = (/** @type {string} */ word) => sized([...Buffer.from(word)]);
  const entries = names.flatMap((name, i) => [...number(first + i), ...text(name)]);
  return Buffer.from([0, ...sized([...text("name"), 1, ...sized([...number(names.length), ...entries])])]);
}

const [file, wasmOpt, ...options] = process.argv.slice(2);
const module = readFileSync(file);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(module));
const names = placesOf(bodiesOf(module)).map((place) => String(place).padStart(6, "0"));
appendFileSync(file, nameSection(imported.filter(({ kind }) => kind === "function").length, names));
execFileSync(wasmOpt, [file, "-o", file, ...options, "--reorder-functions-by-name"], { stdio: "inherit" });
