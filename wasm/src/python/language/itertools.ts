import { raise } from "../failure.js";
import { meter, within } from "../limits.js";
import { mapped, streamOf } from "./builtins.js";
import { Module } from "./module.js";
import { native, natives } from "./native.js";
import { binary } from "./operators.js";
import { List, Stream, Tuple } from "./sequences.js";
import { walkTemporary } from "./temporaries.js";
import { type Value, asIndex, iterate, toArray } from "./values.js";

export function* product(pools: readonly Value[][], row: Value[] = []): Iterable<Value> {
  const pool = pools[row.length];
  meter.spend(1);
  if (!pool) yield new Tuple(row);
  else for (const item of pool) yield* product(pools, [...row, item]);
}

function* chained(sources: Value): Iterable<Value> {
  for (const source of streamOf(sources).iterate()) yield* walkTemporary(source);
}

function* firstItems(source: Stream, start: number, stop: number): Iterable<Value> {
  for (let at = 0; at < stop; at++) {
    const next = source.next();
    if (next.done) return;
    if (at >= start) yield next.value;
  }
}

/** Each choice of `count` items, in the order of their places. Unless `ordered`, each set comes once. */
function* choices(
  pool: readonly Value[],
  count: number,
  ordered: boolean,
  row: Value[] = [],
): Iterable<Value> {
  meter.spend(1 + pool.length / 8);
  if (row.length === count) yield new Tuple(row);
  else
    for (const [at, item] of pool.entries()) {
      const rest = pool.filter((_, other) => (ordered ? other !== at : other > at));
      yield* choices(rest, count, ordered, [...row, item]);
    }
}

const chooser =
  (name: string, ordered: boolean) =>
  (items: Value, size: Value = null) => {
    const pool = new Tuple(toArray(items));
    const count = size === null ? pool.length() : asIndex(size);
    if (count < 0) raise("ValueError", "python/domain", { name, value: count });
    within("nesting", count);
    return new Stream(name, choices(count > pool.length() ? [] : pool.items, count, ordered), [pool]);
  };

function* longest(streams: readonly Stream[], fill: Value): Iterable<Value> {
  for (;;) {
    const row = streams.map((stream) => stream.next());
    if (row.every(({ done }) => done)) return;
    yield new Tuple(row.map((next) => (next.done ? fill : next.value)));
  }
}

const chain = (sources: Value) => new Stream("chain", chained(sources), [sources]);

const CHAIN = Object.assign(native("chain(*items)", chain), {
  attribute: (name: string) => (name === "from_iterable" ? native("from_iterable(items)", chain) : undefined),
});

const FUNCTIONS = natives({
  "combinations(iterable, r)": chooser("combinations", false),
  "permutations(iterable, r?)": chooser("permutations", true),
  "zip_longest(*items, fillvalue?)": (sources: Tuple, fill: Value = null) => {
    const streams = sources.items.map(streamOf);
    return new Stream("zip_longest", longest(streams, fill), [fill, ...streams]);
  },
  "product(*items, repeat?)": (sources: Tuple, repeat: Value = 1n) => {
    const pools = new Tuple(toArray(binary("*", sources, repeat)).map((pool) => new Tuple(toArray(pool))));
    within("nesting", pools.length());
    return new Stream("product", product(pools.items.map(toArray)), [pools]);
  },
  "islice(items, first, stop?, ...)": (items: Value, first: Value, stop?: Value) => {
    const [from, to] = stop === undefined ? [0n, first] : [first, stop];
    const end = to === null ? Infinity : asIndex(to);
    return new Stream("islice", firstItems(streamOf(items), asIndex(from), end), [items]);
  },
  "accumulate(items, ...)": (items: Value) => {
    const last = new List([]);
    const add = (item: Value) =>
      (last.items[0] = last.length() > 0 ? binary("+", last.item(0n), item) : item);
    return new Stream("accumulate", mapped(iterate(items), add), [items, last]);
  },
});

export const ITERTOOLS = new Module("itertools", [["chain", CHAIN], ...FUNCTIONS]);
