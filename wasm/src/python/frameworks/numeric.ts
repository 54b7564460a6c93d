// What NumPy has besides operations, much of which the frameworks copied from it.
import { unmodelled } from "../failure.js";
import { getAttribute } from "../language/attributes.js";
import { BuiltinType } from "../language/builtin-types.js";
import { product } from "../language/itertools.js";
import type { Dict } from "../language/mappings.js";
import { Module, contextManager, idleContext } from "../language/module.js";
import { Builtin, native, natives, procedure } from "../language/native.js";
import { Stream, Tuple } from "../language/sequences.js";
import { type Value, asFloat, asIndex, asString, call, collect, expected, str } from "../language/values.js";
import { within } from "../limits.js";
import { DTypeValue, PYTHON_TYPES } from "./dtypes.js";
import { type PrintOptions, guarded } from "./engine.js";
import { indices } from "./loaders.js";
import { entry, isDType } from "./profiles.js";
import type { Runtime } from "./runtime.js";
import { TensorValue } from "./tensor.js";

export const CONSTANTS = { inf: Infinity, nan: NaN, pi: Math.PI, e: Math.E, newaxis: null };

const PRINT_OPTIONS: Record<string, string> = {
  precision: "precision",
  threshold: "threshold",
  edgeitems: "edgeItems",
  linewidth: "lineWidth",
  sci_mode: "scientific",
  suppress: "suppressSmall",
};

const PRINT_PROFILES: Record<string, PrintOptions> = {
  short: { precision: 2, edgeItems: 2 },
  full: { threshold: 2 ** 30 },
};

function printOptions(runtime: Runtime, framework: string): Value {
  return native(
    "set_printoptions(precision?, **options)",
    procedure((precision: Value = null, given: Dict) => {
      const profile = given.get("profile") ?? null;
      const options = {
        ...(profile === null ? runtime.printOptions.get(framework) : entry(PRINT_PROFILES, str(profile))),
      };
      for (const [key, value] of [["precision", precision] as const, ...given.entries()]) {
        if (key === "profile") continue;
        const name =
          entry(PRINT_OPTIONS, asString(key)) ?? unmodelled(`set_printoptions(${asString(key)}=…)`);
        if (value !== null)
          options[name] = typeof value === "boolean" ? value : Math.trunc(Math.min(asFloat(value), 2 ** 30));
      }
      runtime.printOptions.set(framework, options);
    }),
  );
}

function dtypeOf(value: Value, framework: string): DTypeValue {
  const named =
    value instanceof BuiltinType && framework === "numpy" ? entry(PYTHON_TYPES, value.name) : undefined;
  const word = value instanceof DTypeValue ? value.word : (named ?? str(value));
  return isDType(word) ? new DTypeValue(framework, word) : unmodelled(`dtype(${word})`);
}

function rangeOf(runtime: Runtime, framework: string, name: "finfo" | "iinfo"): Value {
  return native(`${name}(dtype)`, (dtype: Value) => {
    const range = runtime.engine.range(framework, dtypeOf(dtype, framework).word, name === "finfo");
    const values = Array.from<number | bigint, Value>(range.data(), name === "finfo" ? Number : BigInt);
    range.dispose();
    return new Module(
      name,
      values.map((value, at) => [["min", "max", "eps", "tiny"][at], value]),
    );
  });
}

export function numeric(runtime: Runtime, framework: string): Record<string, Value> {
  return {
    ...CONSTANTS,
    set_printoptions: printOptions(runtime, framework === "jax" ? "numpy" : framework),
    finfo: rangeOf(runtime, framework, "finfo"),
    iinfo: rangeOf(runtime, framework, "iinfo"),
  };
}

export function arrayFacts(framework: string): Record<string, Value> {
  const fact = (name: string) =>
    native(`${name}(a)`, (array: Value) =>
      array instanceof TensorValue ? getAttribute(array, name) : unmodelled(`${name}(list)`),
    );
  return {
    shape: fact("shape"),
    ndim: fact("ndim"),
    size: fact("size"),
    dtype: native("dtype(name)", (name: Value) => dtypeOf(name, framework)),
  };
}

const asTensor = (value: Value) => (value instanceof TensorValue ? value : expected("Tensor", value));

export function numpyExtras(runtime: Runtime): Record<string, Value> {
  const scalars = (name: string, dtypes: RegExp) =>
    new BuiltinType(
      `numpy.${name}`,
      undefined,
      (value) => value instanceof TensorValue && value.isArrayScalar() && dtypes.test(value.tensor.dtype),
    );
  return {
    integer: scalars("integer", /int/),
    floating: scalars("floating", /float/),
    errstate: idleContext("errstate"),
    printoptions: new Builtin("printoptions", (args, keywords) =>
      contextManager("printoptions", () => {
        const before = runtime.printOptions.get("numpy") ?? {};
        call(printOptions(runtime, "numpy"), args, keywords);
        return () => runtime.printOptions.set("numpy", before);
      }),
    ),
    ...Object.fromEntries(
      natives({
        "shares_memory(a, b, ...)": (a: Value, b: Value) =>
          guarded(() => runtime.engine.overlap(asTensor(a).tensor, asTensor(b).tensor)),
        "ndindex(*shape)": (sizes: Tuple) => {
          const [first] = sizes.items;
          const shape = first instanceof Tuple ? first : sizes;
          within("nesting", shape.length());
          return new Stream(
            "ndindex",
            product(shape.items.map((size) => collect(indices(asIndex(size))))),
            [],
          );
        },
      }),
    ),
  };
}
