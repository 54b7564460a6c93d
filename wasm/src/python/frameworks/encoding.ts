// Between Python values and the engine's encoding of arguments and results.
import { dtypes } from "../../dtype.js";
import { isPyValue, py } from "../../py.js";
import { Tensor } from "../../tensor.js";
import { unmodelledArgument } from "../failure.js";
import { Instance } from "../language/classes.js";
import { Dict, PySet } from "../language/mappings.js";
import { List, NamedTuple, Range, Sequence, Slice, Stream, Tuple } from "../language/sequences.js";
import { ELLIPSIS, PyObject, type Value, expected, isObject, toArray } from "../language/values.js";
import { meter } from "../limits.js";

/** An object that the engine knows by a word, such as a dtype. */
export abstract class Named extends PyObject {
  abstract readonly word: string;
}

export const plainInt = (value: bigint): number | bigint =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value;

/** `other` encodes the objects that are not Python's own. */
export function encode(value: Value, other: (object: PyObject) => unknown): unknown {
  if (typeof value === "bigint") return plainInt(value);
  if (typeof value === "number") return py.float(value);
  if (typeof value === "string" && dtypes.some((name) => name === value)) return py.str(value);
  if (!isObject(value)) return value;
  const all = (items: readonly Value[]) => {
    meter.items(items.length);
    return meter.nested(() => items.map((item) => encode(item, other)));
  };
  if (value instanceof NamedTuple) return py.tuple(all(value.items), value.typeName, value.fields);
  if (value instanceof Sequence) return (value instanceof List ? py.list : py.tuple)(all(value.items));
  if (value instanceof Range) return py.list(all(toArray(value)));
  if (value instanceof Slice) return py.slice(...(all(value.parts) as [unknown, unknown, unknown]));
  if (value instanceof Dict) return py.dict([...value.entries()].map(all) as [unknown, unknown][]);
  if (value === ELLIPSIS) return py.ellipsis;
  if (value instanceof Named) return value.word;
  const opaque = value instanceof Instance && value.owner.find("__getitem__", null) === undefined;
  if (opaque || value instanceof Stream || value instanceof PySet) expected("Tensor", value);
  return other(value) ?? unmodelledArgument(value.repr());
}

export function decode(result: unknown, wrap: (tensor: Tensor) => Value): Value {
  if (result instanceof Tensor) return wrap(result);
  if (typeof result === "number") return Number.isInteger(result) ? BigInt(result) : result;
  const all = (items: unknown) => (items as unknown[]).map((item) => decode(item, wrap));
  if (Array.isArray(result)) return new Tuple(all(result));
  if (!isPyValue(result)) return (result ?? null) as Value;
  const { type, value, name, fields } = result;
  if (type === "float") return value as number;
  if (type === "ellipsis") return ELLIPSIS;
  if (type === "slice") return new Slice(all(value) as [Value, Value, Value]);
  if (type === "dict") return new Dict((value as unknown[]).map((pair) => all(pair) as [Value, Value]));
  if (type === "list") return new List(all(value));
  return name && fields ? new NamedTuple(all(value), name, fields) : new Tuple(all(value));
}

/** The same encoded value, with another tensor in place of each. */
export function replaceTensors<T>(encoded: T, replace: (tensor: Tensor) => Tensor): T {
  if (encoded instanceof Tensor) return replace(encoded) as T;
  if (typeof encoded !== "object" || encoded === null) return encoded;
  if (Array.isArray(encoded)) return encoded.map((item: unknown) => replaceTensors(item, replace)) as T;
  if (isPyValue(encoded) && !Array.isArray(encoded.value)) return encoded;
  const entries = Object.entries(encoded).map(([key, item]) => [key, replaceTensors(item, replace)]);
  return Object.setPrototypeOf(Object.fromEntries(entries), Object.getPrototypeOf(encoded) as object) as T;
}
