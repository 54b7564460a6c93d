// Module, Cell and Layer, which a snippet derives from, and the containers of them.
import { unmodelled } from "../failure.js";
import { getAttribute, noAttribute } from "../language/attributes.js";
import { streamOf } from "../language/builtins.js";
import { Class, Instance, nativeClass } from "../language/classes.js";
import { Dict } from "../language/mappings.js";
import { Builtin } from "../language/native.js";
import { List, Slice, Tuple } from "../language/sequences.js";
import {
  type Keywords,
  type PyObject,
  type Value,
  call,
  isObject,
  joined,
  repr,
  str,
} from "../language/values.js";
import { entry, familyOf } from "./profiles.js";
import { TensorValue } from "./tensor.js";

/** These change a mode or a device, neither of which any modelled layer heeds. */
export const INERT = ["eval", "train", "set_train", "to", "cpu", "cuda"];
/** Members of the real base classes that need weights or hooks. */
const LACKING =
  /^(\w*(parameters|params|modules|children|cells|sublayers|state_dict|buffers?|weights|grad)\w*|register_\w+|add_\w+|apply|build|compile|summary|fit|predict|layers|training|float|double|half)$/;
/** No attribute has this name. */
const CHILDREN = " ";

const indented = (text: string) => text.replaceAll("\n", "\n  ");

function childrenOf(self: Instance): List {
  const children = self.fields.get(CHILDREN);
  return children instanceof List ? children : noAttribute(self, "layers");
}

const namedChildren = (self: Instance, base: Class) =>
  [...self.fields].filter(([, child]) => base.includes(child));

function describe(self: Instance, base: Class): string {
  const lines = joined(
    namedChildren(self, base),
    ([name, child]) => `\n  (${name}): ${indented(repr(child))}`,
    "",
  );
  return `${self.typeName}(${lines}${lines && "\n"})`;
}

/** A method that gets its keywords and is only ever called on an instance. */
const method = (
  name: string,
  body: (self: Instance, args: Value[], keywords: Keywords) => Value,
): [string, Value] => [
  name,
  new Builtin(name, ([self, ...args], keywords) =>
    self instanceof Instance ? body(self, args, keywords) : unmodelled(name),
  ),
];

/** What PyTorch and Paddle have alike. */
function treeMethods(base: () => Class): [string, Value][] {
  const walk = (self: Instance, item: (name: string, child: Value) => Value) => {
    const seen = new Set<Value>();
    // A layer that is held twice comes once.
    const once = namedChildren(self, base()).filter(([, child]) => !seen.has(child) && seen.add(child));
    return streamOf(new List(once.map((pair) => item(...pair))));
  };
  return [
    method("children", (self) => walk(self, (_, child) => child)),
    method("named_children", (self) => walk(self, (...pair) => new Tuple(pair))),
    method(
      "register_buffer",
      (self, [name = "", tensor = null]) => (self.fields.set(str(name), tensor), null),
    ),
  ];
}

export const calledModules = new WeakSet<PyObject>();

function moduleClass(path: string, forward: string): Class {
  const base: Class = nativeClass(
    path,
    [],
    [
      ...INERT.map((name) => method(name, (self) => self)),
      method("__init__", () => null),
      ...(["torch", "paddle"].some((root) => path.startsWith(root)) ? treeMethods(() => base) : []),
      method("__repr__", (self) => describe(self, base)),
      method("__getattr__", (self, [name = ""]) =>
        LACKING.test(str(name)) ? unmodelled(`${path}.${str(name)}`) : noAttribute(self, str(name)),
      ),
      method("__call__", (self, args, keywords) => {
        calledModules.add(self);
        return call(getAttribute(self, forward), args, keywords);
      }),
    ],
  );
  return base;
}

/** Each as the arguments of `append`: a layer, or a name and a layer. */
function layersIn(args: readonly Value[]): (readonly Value[])[] {
  const [first] = args;
  if (first instanceof Dict) return [...first.entries()];
  return (first instanceof List ? first.items : args).map((item) =>
    item instanceof Tuple ? item.items : [item],
  );
}

function listClass(path: string, base: Class): Class {
  const append = (self: Instance, args: readonly Value[]) => {
    const layer = args.at(-1) ?? null;
    self.fields.set(args.length > 1 ? str(args[0] ?? null) : String(childrenOf(self).length()), layer);
    childrenOf(self).append(layer);
    return self;
  };
  return nativeClass(
    path,
    [base],
    [
      method("__init__", (self, args) => {
        self.fields.set(CHILDREN, new List([]));
        for (const layer of layersIn(args)) append(self, layer);
        return null;
      }),
      method("__len__", (self) => BigInt(childrenOf(self).length())),
      method("__iter__", childrenOf),
      method("__getitem__", (self, [key = null]) => {
        const found = childrenOf(self).item(key);
        return key instanceof Slice ? call(self.owner, [found]) : found;
      }),
      ...["append", "add", "add_module", "add_sublayer"].map((name) => method(name, append)),
    ],
  );
}

function family(module: string, forward: string, sequential: string, list?: string): Record<string, Class> {
  const base = moduleClass(module, forward);
  const run = method(forward, (self, [input = null]) =>
    childrenOf(self).items.reduce((value, layer) => call(layer, [value]), input),
  );
  const classes = [
    base,
    nativeClass(sequential, [listClass(sequential, base)], [run]),
    ...(list ? [listClass(list, base)] : []),
  ];
  return Object.fromEntries(
    classes.map((made) => [`${made.module}.${made.name}`.replace(/^\w+\./, ""), made]),
  );
}

const KERAS = family("tensorflow.keras.layers.Layer", "call", "tensorflow.keras.Sequential");

/** Each framework's container classes by their path. The base class comes first. */
export const CONTAINERS: Record<string, Record<string, Class | undefined>> = {
  torch: family("torch.nn.Module", "forward", "torch.nn.Sequential", "torch.nn.ModuleList"),
  paddle: family("paddle.nn.Layer", "forward", "paddle.nn.Sequential", "paddle.nn.LayerList"),
  mindspore: family("mindspore.nn.Cell", "construct", "mindspore.nn.SequentialCell", "mindspore.nn.CellList"),
  tensorflow: {
    ...KERAS,
    "keras.Model": KERAS["keras.layers.Layer"],
    "keras.models.Sequential": KERAS["keras.Sequential"],
  },
};

export const basesOf = (framework: string) =>
  Object.values(entry(CONTAINERS, familyOf(framework)) ?? {})
    .slice(0, 1)
    .filter((base) => base !== undefined);

const BASES = Object.keys(CONTAINERS).flatMap(basesOf);

export const isModuleClass = (value: Value): boolean =>
  value instanceof Class && BASES.some((base) => value.lineage.includes(base));

/** Undefined for anything that is not a layer or a module. */
export function wasCalled(value: Value): boolean | undefined {
  // A tensor may have been freed by now, and then cannot tell its type.
  if (value instanceof TensorValue) return undefined;
  return isObject(value) && BASES.some((base) => base.includes(value)) ? calledModules.has(value) : undefined;
}
