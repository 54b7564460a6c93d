// Walks the lists, tuples and dicts that hold tensors.
import { unmodelled } from "../failure.js";
import { Instance } from "../language/classes.js";
import { sorted } from "../language/compare.js";
import { Dict, PySet } from "../language/mappings.js";
import { Module } from "../language/module.js";
import { natives } from "../language/native.js";
import { getItem } from "../language/operators.js";
import { List, NamedTuple, Sequence } from "../language/sequences.js";
import { type Value, call, length, toArray, typeName } from "../language/values.js";
import { meter } from "../limits.js";
import { TensorValue } from "./tensor.js";

const rebuilt = (like: Sequence, items: Value[]) =>
  like instanceof NamedTuple ? new NamedTuple(items, like.typeName, like.fields) : like.with(items);

/** The same containers around other leaves. With `asLists`, plain tuples become lists. */
export function mapLeaves(value: Value, change: (leaf: Value) => Value, asLists = false): Value {
  const inner = (item: Value) => meter.nested(() => mapLeaves(item, change, asLists));
  if (value instanceof Dict) return new Dict([...value.entries()].map(([key, item]) => [key, inner(item)]));
  if (!(value instanceof Sequence)) return change(value);
  const items = value.items.map(inner);
  return asLists && !(value instanceof NamedTuple) ? new List(items) : rebuilt(value, items);
}

/** JAX's `tree_map`, over trees of one structure. Its dicts come out sorted, and None is no leaf. */
export function mapTree(change: Value, trees: readonly Value[]): Value {
  const [first = null] = trees;
  if (first === null) return null;
  if (!(first instanceof Dict || first instanceof Sequence)) return call(change, [...trees]);
  if (trees.some((tree) => typeName(tree) !== first.typeName || length(tree) !== first.length()))
    unmodelled("tree_map(trees that differ)");
  const inner = (key: Value) =>
    meter.nested(() =>
      mapTree(
        change,
        trees.map((tree) => getItem(tree, key)),
      ),
    );
  return first instanceof Dict
    ? new Dict(sorted(toArray(first), (key) => key, false).map((key) => [key, inner(key)]))
    : rebuilt(
        first,
        first.items.map((_, at) => inner(BigInt(at))),
      );
}

function copyOf(leaf: Value): Value {
  if (leaf instanceof Instance || leaf instanceof PySet) unmodelled(`deepcopy(${leaf.typeName})`);
  if (!(leaf instanceof TensorValue)) return leaf;
  const method = ["clone", "copy"].find((name) => leaf.has(name));
  // A tensor that cannot be cloned cannot be changed either.
  return method ? leaf.invoke(method, { args: [] }) : leaf;
}

export const COPY = new Module(
  "copy",
  natives({ "deepcopy(x, ...)": (value: Value) => mapLeaves(value, copyOf) }),
);
