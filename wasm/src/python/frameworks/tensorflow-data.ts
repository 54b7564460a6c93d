// tf.data. A row is any nest of tensors in tuples and dicts; to it a list is data.
import { raise } from "../failure.js";
import { getAttribute } from "../language/attributes.js";
import { mapped } from "../language/builtins.js";
import { Instance } from "../language/classes.js";
import { Dict } from "../language/mappings.js";
import { Builtin, methods, natives } from "../language/native.js";
import { getItem } from "../language/operators.js";
import { Tuple } from "../language/sequences.js";
import { walkTemporary } from "../language/temporaries.js";
import { type Value, call, length, truth } from "../language/values.js";
import { meter } from "../limits.js";
import { mapLeaves } from "./containers.js";
import { batchSize } from "./loaders.js";
import { type Behaviour, Pipeline, slices } from "./pipeline.js";
import type { Runtime } from "./runtime.js";

/** Changes each part of `value` that a leaf of `structure` stands for. */
function mapNest(structure: Value, value: Value, change: (part: Value, leaf: Value) => Value): Value {
  const inner = (key: Value, part: Value) => meter.nested(() => mapNest(part, getItem(value, key), change));
  if (structure instanceof Tuple)
    return new Tuple(structure.items.map((part, at) => inner(BigInt(at), part)));
  if (structure instanceof Dict)
    return new Dict([...structure.entries()].map(([key, part]) => [key, inner(key, part)]));
  return change(value, structure);
}

function behaviourOf(runtime: Runtime): Behaviour {
  const method = methods<Pipeline>({
    "map(map_func, num_parallel_calls?, ...)": (self, change: Value) =>
      self.map((row) => call(change, row instanceof Tuple ? row.items : [row]), [change]),
    "shuffle(buffer_size, seed?, ...)": (self) => self.shuffle(runtime),
    "prefetch(buffer_size, ...)": (self) => self,
    "as_numpy_iterator()": (self) =>
      self.stream((row) => mapLeaves(row, (leaf) => call(getAttribute(leaf, "numpy"), []))),
  });

  const batch = (self: Pipeline, name: string) =>
    new Builtin(
      name,
      (args, keywords, site) => {
        const size = batchSize(keywords.get("batch_size") ?? args[0] ?? null, "InvalidArgumentError");
        const dropLast = truth(keywords.get("drop_remainder") ?? args[name === "batch" ? 1 : 3] ?? false);
        const join = (samples: Value) =>
          runtime.invoke("tensorflow", `data.Dataset.${name}`, {
            args: [samples, ...args],
            keywords,
            site,
            form: "method",
          });
        return self.batch(size, dropLast, join, [...args, ...keywords.values()]);
      },
      [self],
    );
  return {
    member: (self, name) =>
      name === "batch" || name === "padded_batch" ? batch(self, name) : method(self, name),
    iterate: (self) => self.rows(),
  };
}

export function tensorflowDatasets(runtime: Runtime): [string, Value][] {
  const behaviour = behaviourOf(runtime);
  const invoke = (name: string, ...args: Value[]) => runtime.invoke("tensorflow", name, { args });

  function sliced(data: Value): Pipeline {
    const counts = new Set<number>();
    const columns = mapNest(data, data, (part) => {
      const column = invoke("convert_to_tensor", part);
      if (counts.add(length(column)).size > 1) raise("ValueError", "python/dataset-lengths");
      return column;
    });
    const [count = 0] = counts;
    return new Pipeline(behaviour, {
      rows: () => slices(columns, count),
      count: () => count,
      holds: [columns],
    });
  }

  function generated(
    generator: Value,
    types: Value = null,
    _shapes: Value = null,
    signature: Value = null,
  ): Pipeline {
    const typed = (part: Value, spec: Value) =>
      invoke("constant", part, spec instanceof Instance ? getAttribute(spec, "dtype") : spec);
    const rows = () =>
      mapped(walkTemporary(call(generator, [])), (sample) => mapNest(signature ?? types, sample, typed));
    const count = () => raise("TypeError", "python/unsupported", { type: "Dataset", operation: "len()" });
    return new Pipeline(behaviour, { rows, count, holds: [generator, signature, types] });
  }

  return natives({
    "from_tensor_slices(tensors, name?)": sliced,
    "range(*args)": (args: Tuple) =>
      sliced(
        runtime.invoke("tensorflow", "range", { args: args.items, keywords: new Map([["dtype", "int64"]]) }),
      ),
    "from_generator(generator, output_types?, output_shapes?, *, output_signature?, ...)": generated,
  });
}
