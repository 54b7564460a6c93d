import { raise, unmodelled } from "../failure.js";
import { meter } from "../limits.js";
import { getAttribute, optionalAttribute, setAttribute, unless } from "./attributes.js";
import { TYPES, isInstance } from "./builtin-types.js";
import { Class, Instance, Super, Wrapped } from "./classes.js";
import { compare, sorted } from "./compare.js";
import { keyFunction } from "./container-methods.js";
import { EXCEPTIONS, exceptionClass, raised } from "./exceptions.js";
import { format } from "./format.js";
import { identity } from "./hash.js";
import { natives, procedure } from "./native.js";
import { round, toInt } from "./numbers.js";
import { binary, unary } from "./operators.js";
import { List, Stream, Tuple } from "./sequences.js";
import {
  ELLIPSIS,
  NOT_IMPLEMENTED,
  type Value,
  asIndex,
  asInt,
  asString,
  call,
  expected,
  isObject,
  iterate,
  length,
  repr,
  toArray,
  truth,
  typeName,
} from "./values.js";

export function* mapped<T>(items: Iterable<T>, change: (item: T) => Value): Iterable<Value> {
  for (const item of items) yield change(item);
}

function* filtered(items: Iterable<Value>, test: (item: Value) => Value): Iterable<Value> {
  for (const item of items) {
    meter.spend(1);
    if (truth(test(item))) yield item;
  }
}

export const streamOf = (source: Value): Stream =>
  source instanceof Stream ? source : new Stream("iterator", iterate(source), [source]);

function* zipped(streams: Stream[], strict: boolean): Iterable<Value[]> {
  while (streams.length > 0) {
    const row = [];
    for (const stream of streams) {
      const next = stream.next();
      if (next.done) {
        const uneven = strict && (row.length > 0 || streams.some((other) => !other.next().done));
        if (uneven) raise("ValueError", "python/zip");
        return;
      }
      row.push(next.value);
    }
    yield row;
  }
}

const extreme =
  (name: string, operator: string) =>
  (args: Tuple, key: Value = null, fallback?: Value): Value => {
    const keyOf = keyFunction(key);
    let best: { item: Value; key: Value } | undefined;
    for (const item of toArray(args.length() === 1 ? args.item(0n) : args)) {
      const candidate = { item, key: keyOf(item) };
      if (!best || truth(compare(operator, candidate.key, best.key))) best = candidate;
    }
    if (best) return best.item;
    return fallback === undefined ? raise("ValueError", "python/empty", { name }) : fallback;
  };

function some(items: Value, wanted: boolean): boolean {
  for (const item of streamOf(items).iterate()) if (truth(item) === wanted) return true;
  return false;
}

export function fold(items: Value, start: Value, combine: (total: Value, item: Value) => Value): Value {
  let total = start;
  for (const item of streamOf(items).iterate()) total = combine(total, item);
  return total;
}

/** Like Python since 3.12, it carries along what adding floats rounds away. */
function sum(items: Value, start: Value = 0n): Value {
  let lost = 0;
  const total = fold(items, start, (before, item) => {
    const after = binary("+", before, item);
    if (typeof before === "number" && typeof item === "number" && typeof after === "number") {
      lost += Math.abs(before) >= Math.abs(item) ? before - after + item : item - after + before;
    }
    return after;
  });
  return typeof total === "number" && lost !== 0 && Number.isFinite(lost) ? total + lost : total;
}

function next(iterator: Value, fallback?: Value): Value {
  let value: Value | undefined;
  if (iterator instanceof Instance) {
    value = unless("StopIteration", () => call(getAttribute(iterator, "__next__"), []));
  } else {
    const result = (iterator instanceof Stream ? iterator : expected("iterator", iterator)).next();
    value = result.done ? undefined : result.value;
  }
  if (value !== undefined) return value;
  if (fallback === undefined) throw raised(exceptionClass("StopIteration"));
  return fallback;
}

function exit(): never {
  throw raised(exceptionClass("SystemExit"));
}

const FUNCTIONS = natives({
  "abs(x)": (value: Value) => unary("abs", value),
  "all(items)": (items: Value) => !some(items, false),
  "any(items)": (items: Value) => some(items, true),
  "bin(x)": (value: Value) => format(asInt(value), "#b"),
  "callable(object)": (value: Value) =>
    value instanceof Instance
      ? value.owner.find("__call__", null) !== undefined
      : isObject(value) && Boolean(value.call),
  "chr(code)": (value: Value) => {
    const code = asIndex(value);
    if (code < 0 || code > 0x10ffff) raise("ValueError", "python/domain", { name: "chr", value: code });
    return String.fromCodePoint(code);
  },
  "classmethod(function)": (body: Value) => new Wrapped("classmethod", body),
  "divmod(a, b)": (a: Value, b: Value) => new Tuple([binary("//", a, b), binary("%", a, b)]),
  "enumerate(iterable, start?)": (items: Value, start: Value = 0n) => {
    let index = asInt(start);
    return new Stream(
      "enumerate",
      mapped(iterate(items), (item) => new Tuple([index++, item])),
      [items],
    );
  },
  "exit(code?)": exit,
  "filter(function, items)": (test: Value, items: Value) =>
    new Stream("filter", filtered(iterate(items), keyFunction(test)), [test, items]),
  "format(value, spec?)": (value: Value, spec: Value = "") => format(value, asString(spec)),
  "getattr(object, name, default?)": (object: Value, name: Value, fallback?: Value) => {
    if (fallback === undefined) return getAttribute(object, asString(name));
    const found = optionalAttribute(object, asString(name));
    return found === undefined ? fallback : found;
  },
  "hasattr(object, name)": (object: Value, name: Value) =>
    optionalAttribute(object, asString(name)) !== undefined,
  "hex(x)": (value: Value) => format(asInt(value), "#x"),
  "id(object)": (value: Value) => (isObject(value) ? identity(value) : unmodelled(`id(${typeName(value)})`)),
  "isinstance(object, type)": isInstance,
  "issubclass(type, base)": (type: Value, base: Value) =>
    type instanceof Class ? type === base || isInstance(new Instance(type), base) : expected("type", type),
  "iter(items, ...)": streamOf,
  "len(object)": (value: Value) => toInt(length(value)),
  "map(function, *items)": (change: Value, sources: Tuple) => {
    const streams = sources.items.map(streamOf);
    return new Stream(
      "map",
      mapped(zipped(streams, false), (row) => call(change, row)),
      [change, ...streams],
    );
  },
  "max(*items, key?, default?)": extreme("max", ">"),
  "min(*items, key?, default?)": extreme("min", "<"),
  "next(iterator, default?)": next,
  "ord(character)": (text: Value) =>
    length(text) === 1 ? BigInt(asString(text).codePointAt(0) ?? 0) : expected("character", text),
  "pow(base, exp, mod?)": (base: Value, power: Value, modulus: Value = null) =>
    modulus === null ? binary("**", base, power) : binary("%", binary("**", base, power), modulus),
  "property(getter, ...)": (body: Value) => new Wrapped("property", body),
  "quit(code?)": exit,
  "repr(object)": repr,
  "reversed(items)": (items: Value) => {
    // Only what has a length can be reversed.
    const reversed = new List(length(items) > 0 ? toArray(items).reverse() : []);
    return new Stream("reversed", reversed.items, [reversed]);
  },
  "round(number, ndigits?)": (value: Value, places: Value = null) => {
    if (places === null) return round(value, null);
    // A tensor rounds by its own framework's rule, and stays a tensor.
    return isObject(value) && value.scalar
      ? call(getAttribute(value, "__round__"), [places])
      : round(value, asIndex(places));
  },
  "setattr(object, name, value)": procedure((object: Value, name: Value, value: Value) => {
    setAttribute(object, asString(name), value);
  }),
  "sorted(items, *, key?, reverse?)": (items: Value, key: Value = null, reverse: Value = false) =>
    new List(sorted(toArray(items), keyFunction(key), truth(reverse))),
  "staticmethod(function)": (body: Value) => new Wrapped("staticmethod", body),
  "sum(items, start?)": sum,
  "super(type, self)": (type: Value, self: Value) =>
    type instanceof Class && self instanceof Instance ? new Super(type, self) : expected("type", type),
  "zip(*items, strict?)": (sources: Tuple, strict: Value = false) => {
    const streams = sources.items.map(streamOf);
    return new Stream(
      "zip",
      mapped(zipped(streams, truth(strict)), (row) => new Tuple(row)),
      streams,
    );
  },
});

export const BUILTINS: ReadonlyMap<string, Value> = new Map<string, Value>([
  ...FUNCTIONS,
  ...TYPES,
  ...EXCEPTIONS,
  ["Ellipsis", ELLIPSIS],
  ["NotImplemented", NOT_IMPLEMENTED],
  ["__name__", "__main__"],
]);

/** Python has these; a snippet does not, as most would reach the host. */
export const LACKING_BUILTINS: ReadonlySet<string> = new Set(
  (
    "__builtins__ __import__ aiter anext ascii breakpoint bytearray bytes compile complex delattr dir " +
    "eval exec frozenset globals hash help input locals memoryview oct open vars"
  ).split(" "),
);
