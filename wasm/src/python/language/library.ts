// The corners of the standard library that tensor snippets lean on.
import { raise } from "../failure.js";
import { setAttribute } from "./attributes.js";
import { BuiltinType } from "./builtin-types.js";
import { fold, streamOf } from "./builtins.js";
import { nativeClass } from "./classes.js";
import { MIRRORED, isNumeric } from "./compare.js";
import { DATACLASSES } from "./dataclasses.js";
import { ITERTOOLS } from "./itertools.js";
import { Dict } from "./mappings.js";
import { MATH } from "./math.js";
import { Module, idleContext } from "./module.js";
import { Builtin, bindArguments, native, natives, procedure } from "./native.js";
import { BINARY_NAMES, binary, getItem, relation } from "./operators.js";
import { NamedTuple, Sequence } from "./sequences.js";
import { Token, type Value, asString, call, repr, toArray } from "./values.js";

const FUNCTOOLS: [string, Value][] = [
  ...natives({
    "reduce(function, items, initial?)": (combine: Value, items: Value, initial?: Value) => {
      const stream = streamOf(items);
      const first = initial === undefined ? stream.next() : { done: false, value: initial };
      if (first.done) raise("TypeError", "python/empty", { name: "reduce" });
      return fold(stream, first.value, (total, item) => call(combine, [total, item]));
    },
  }),
  [
    "partial",
    new Builtin("partial", ([target = null, ...given], preset) => {
      const holds = [target, ...given, ...preset.values()];
      return new Builtin(
        "partial",
        (args, keywords) => call(target, [...given, ...args], new Map([...preset, ...keywords])),
        holds,
      );
    }),
  ],
];

const OPERATOR = natives({
  ...Object.fromEntries(
    [...BINARY_NAMES].map(([operator, name]) => [
      `${name}(a, b)`,
      (a: Value, b: Value) => (MIRRORED.has(operator) ? relation : binary)(operator, a, b, undefined),
    ]),
  ),
  "itemgetter(key, ...)": (key: Value) =>
    new Builtin("itemgetter", ([object = null]) => getItem(object, key), [key]),
});

const COLLECTIONS = natives({
  "namedtuple(typename, field_names, ...)": (type: Value, names: Value) => {
    const name = asString(type);
    const fields =
      typeof names === "string" ? names.split(/[\s,]+/).filter(Boolean) : toArray(names).map(asString);
    const parameters = fields.map((field) => ({ name: field, passing: "either" as const, optional: false }));
    const construct = new Builtin(name, (args, keywords) => {
      const items = bindArguments(name, parameters, args, keywords).map((item) => item ?? null);
      return new NamedTuple(items, name, fields);
    });
    return new BuiltinType(name, construct);
  },
});

class OrderedDict extends Dict {
  override readonly typeName = "OrderedDict";

  override repr(): string {
    return `OrderedDict(${this.length() > 0 ? super.repr() : ""})`;
  }
}

class DefaultDict extends Dict {
  override readonly typeName = "defaultdict";

  constructor(private readonly make: Value) {
    super();
  }

  override item(key: Value): Value {
    if (this.make !== null && !this.contains(key)) this.setItem(key, call(this.make, []));
    return super.item(key);
  }

  override references(): Iterable<Value> {
    return [this.make, ...super.references()];
  }

  override repr(): string {
    return `defaultdict(${repr(this.make)}, ${super.repr()})`;
  }
}

const DEFAULT_DICT = new BuiltinType(
  "defaultdict",
  native("defaultdict(factory?, ...)", (make: Value = null) => new DefaultDict(make)),
);

const ORDERED_DICT = new BuiltinType(
  "OrderedDict",
  native("OrderedDict(items?, **entries)", (items: Value | undefined, entries: Dict) =>
    new OrderedDict().merge(items ?? "").merge(entries),
  ),
);

export const SIMPLE_NAMESPACE = nativeClass(
  "types.SimpleNamespace",
  [],
  natives({
    "__init__(self, **fields)": procedure((self: Value, fields: Dict) => {
      for (const [name, value] of fields.entries()) setAttribute(self, asString(name), value);
    }),
  }),
);

const abstract = (name: string, test: (value: Value) => boolean) =>
  [name, new BuiltinType(name, undefined, test)] as const;

const ABSTRACT = [
  abstract("Sequence", (value) => value instanceof Sequence || typeof value === "string"),
  abstract("Mapping", (value) => value instanceof Dict),
];
const ABC = new Module("collections.abc", ABSTRACT);
const annotation = (name: string) => new Token("annotation", name);

export const MODULES: ReadonlyMap<string, Module> = new Map(
  [
    new Module("math", MATH),
    ITERTOOLS,
    DATACLASSES,
    new Module("functools", FUNCTOOLS),
    new Module("operator", OPERATOR),
    new Module("collections", [
      ...COLLECTIONS,
      ["abc", ABC],
      ["OrderedDict", ORDERED_DICT],
      ["defaultdict", DEFAULT_DICT],
    ]),
    new Module("numbers", [abstract("Number", isNumeric)]),
    new Module("types", [["SimpleNamespace", SIMPLE_NAMESPACE]]),
    new Module("typing", ABSTRACT, annotation),
    new Module("__future__", [], annotation),
    new Module(
      "warnings",
      [["catch_warnings", idleContext("catch_warnings")]],
      (name) => new Builtin(name, () => null),
    ),
  ].map((module) => [module.name, module]),
);
