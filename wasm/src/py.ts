interface Contents {
  float: number;
  str: string;
  list: readonly unknown[];
  tuple: readonly unknown[];
  /** Key and value pairs, in order. */
  dict: readonly (readonly [unknown, unknown])[];
  /** Start, stop and step. */
  slice: readonly [unknown, unknown, unknown];
  ellipsis: null;
}

class Forced<Type extends keyof Contents> {
  constructor(
    readonly type: Type,
    readonly value: Contents[Type],
    /** A named tuple's type name. */
    readonly name?: string,
    readonly fields?: readonly string[],
  ) {}
}

/** A value whose Python type is spelled out, where JavaScript's own would be ambiguous. */
export type PyValue<Type extends keyof Contents = keyof Contents> = { [T in Type]: Forced<T> }[Type];

export function isPyValue(value: unknown): value is PyValue {
  return value instanceof Forced;
}

export const py = Object.freeze({
  /** `2.0`, which JavaScript cannot tell from the int 2. */
  float: (value: number): PyValue<"float"> => new Forced("float", value),
  /** `"float32"` as a str, where a plain string may stand for the framework's dtype object too. */
  str: (value: string): PyValue<"str"> => new Forced("str", value),
  list: (items: readonly unknown[]): PyValue<"list"> => new Forced("list", items),
  /** With `name` and `fields`, a named tuple. */
  tuple: (items: readonly unknown[], name?: string, fields?: readonly string[]): PyValue<"tuple"> =>
    new Forced("tuple", items, name, fields),
  /** A dict as an argument. A plain object in the last place would be read as keywords. */
  dict: (
    entries: Readonly<Record<string, unknown>> | Iterable<readonly [unknown, unknown]>,
  ): PyValue<"dict"> =>
    new Forced("dict", Symbol.iterator in entries ? [...entries] : Object.entries(entries)),
  /** As in Python, `slice(3)` is `:3`, and `slice(1, null, 2)` is `1::2`. */
  slice: (...bounds: [stop?: unknown] | [start: unknown, stop: unknown, step?: unknown]): PyValue<"slice"> =>
    new Forced(
      "slice",
      bounds.length < 2
        ? [null, bounds[0] ?? null, null]
        : [bounds[0] ?? null, bounds[1] ?? null, bounds[2] ?? null],
    ),
  ellipsis: new Forced("ellipsis", null) as PyValue<"ellipsis">,
});

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // The last test admits plain objects of another realm.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}
