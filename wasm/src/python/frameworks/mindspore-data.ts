// mindspore.dataset. A row is a dict of arrays by column name.
import { raise } from "../failure.js";
import { mapped } from "../language/builtins.js";
import { Instance } from "../language/classes.js";
import { Dict } from "../language/mappings.js";
import { Builtin, methods, natives } from "../language/native.js";
import { getItem } from "../language/operators.js";
import { List, Sequence, type Stream, Tuple } from "../language/sequences.js";
import { walkTemporary } from "../language/temporaries.js";
import {
  type Keywords,
  type Site,
  type Value,
  call,
  collect,
  isObject,
  length,
  toArray,
  truth,
} from "../language/values.js";
import { mapLeaves } from "./containers.js";
import { batchSize, indices } from "./loaders.js";
import { Gap } from "./gap.js";
import { type Behaviour, Pipeline, slices } from "./pipeline.js";
import type { Runtime } from "./runtime.js";
import { TensorValue } from "./tensor.js";

const listOf = (value: Value) => (value instanceof List ? value.items : [value]);
const columnsOf = (sample: Value) => (sample instanceof Tuple ? sample.items : [sample]);

function checkCount(names: readonly Value[], columns: readonly Value[]): void {
  if (columns.length !== names.length)
    raise("RuntimeError", "python/unpack", { wanted: names.length, count: columns.length });
}

class Datasets implements Behaviour {
  constructor(
    private readonly runtime: Runtime,
    private readonly framework: string,
  ) {}

  private readonly array = (leaf: Value): Value =>
    leaf instanceof TensorValue && leaf.framework === "numpy" && !leaf.isArrayScalar()
      ? leaf
      : this.runtime.invoke("numpy", "array", { args: [leaf] });

  /** The row with these columns set. */
  private withColumns(row: Value, names: readonly Value[], columns: readonly Value[]): Dict {
    checkCount(names, columns);
    return new Dict([
      ...new Dict().merge(row).entries(),
      ...names.map((name, at) => [name, this.array(columns[at] ?? null)] as const),
    ]);
  }

  iterator(self: Pipeline, form: "list" | "dict", arrays: boolean): Stream {
    const { runtime, framework } = this;
    const leaf = (value: Value) => {
      const own = value instanceof TensorValue && value.framework === framework;
      const column = arrays
        ? this.array(value)
        : own
          ? value
          : runtime.invoke(framework, "Tensor", { args: [value] });
      return Object.assign(column as TensorValue, { crossed: true });
    };
    return self.stream((row) => {
      const columns = mapLeaves(row, leaf) as Dict;
      return form === "dict" ? columns : new List([...columns.entries()].map(([, column]) => column));
    });
  }

  /** `per_batch_map` gets a list of arrays for each column, and gives such lists back. */
  private mapBatch(samples: List, change: Value, given: Value): List {
    const names = given === null ? toArray(samples.item(0n)) : listOf(given);
    const lists = names.map((name) => new List(samples.items.map((row) => this.array(getItem(row, name)))));
    const columns = columnsOf(call(change, [...lists, new Gap("BatchInfo")])).map(toArray);
    return new List(
      samples.items.map((row, at) =>
        this.withColumns(
          row,
          names,
          columns.map((column) => column[at] ?? null),
        ),
      ),
    );
  }

  private batch(self: Pipeline, name: string, args: Value[], given: Keywords, site: Site): Pipeline {
    const change = given.get("per_batch_map") ?? null;
    const keywords = new Map(
      [...given].filter(([key]) => key !== "per_batch_map" && key !== "input_columns"),
    );
    const join = (rows: List) => {
      const samples =
        change === null ? rows : this.mapBatch(rows, change, given.get("input_columns") ?? null);
      return this.runtime.invoke(this.framework, `dataset.Dataset.${name}`, {
        args: [samples, ...args],
        keywords,
        site,
        form: "method",
      });
    };
    const size = batchSize(given.get("batch_size") ?? args[0] ?? null, "ValueError");
    return self.batch(size, truth(given.get("drop_remainder") ?? args[1] ?? false), join, [
      ...args,
      ...given.values(),
    ]);
  }

  private readonly method = methods<Pipeline>({
    "create_tuple_iterator(*, num_epochs?, output_numpy?, ...)": (
      self,
      _epochs: Value,
      arrays: Value = false,
    ) => this.iterator(self, "list", truth(arrays)),
    "create_dict_iterator(num_epochs?, output_numpy?, ...)": (self, _epochs: Value, arrays: Value = false) =>
      this.iterator(self, "dict", truth(arrays)),
    "shuffle(buffer_size)": (self) => self.shuffle(this.runtime),
    "get_dataset_size()": (self) => BigInt(self.length()),
    "map(operations, input_columns?, ...)": (self, operations: Value, given: Value = null) => {
      const apply = (row: Value) => {
        const names = given === null ? toArray(row).slice(0, 1) : listOf(given);
        const start = names.map((name) => this.array(getItem(row, name)));
        return this.withColumns(
          row,
          names,
          listOf(operations).reduce<Value[]>((columns, change) => columnsOf(call(change, columns)), start),
        );
      };
      return self.map(apply, [operations]);
    },
  });

  member(self: Pipeline, name: string): Value | undefined {
    if (name !== "batch" && name !== "padded_batch") return this.method(self, name);
    return new Builtin(name, (args, keywords, site) => this.batch(self, name, args, keywords, site), [self]);
  }

  iterate(self: Pipeline): Iterable<Value> {
    return this.iterator(self, "list", false).iterate();
  }

  private make(rows: () => Iterable<Value>, count: () => number, shuffle: boolean, source: Value): Pipeline {
    const pipeline = new Pipeline(this, { rows, count, holds: [source] });
    return shuffle ? pipeline.shuffle(this.runtime) : pipeline;
  }

  generated(source: Value, given: Value, shuffle: Value): Pipeline {
    const indexed =
      source instanceof Sequence ||
      (source instanceof Instance && source.owner.find("__getitem__", null) !== undefined);
    const callable = isObject(source) && !(source instanceof Instance) && source.call !== undefined;
    const samples = () =>
      indexed
        ? mapped(indices(length(source)), (at) => getItem(source, at))
        : walkTemporary(callable ? call(source, []) : source);
    const rows = () =>
      mapped(samples(), (sample) => this.withColumns(new Dict(), listOf(given), columnsOf(sample)));
    return this.make(
      rows,
      () => (indexed ? length(source) : collect(samples()).length),
      indexed && truth(shuffle ?? true),
      source,
    );
  }

  sliced(data: Value, given: Value, shuffle: Value): Pipeline {
    const arrays = data instanceof Dict ? [...data.entries()].map(([, column]) => column) : columnsOf(data);
    const own = data instanceof Dict ? toArray(data) : arrays.map((_, at) => `column_${String(at)}`);
    const columns = this.withColumns(new Dict(), given === null ? own : listOf(given), arrays);
    const count = length(arrays[0] ?? null);
    return this.make(
      () => mapped(slices(columns, count), (row) => mapLeaves(row, this.array)),
      () => count,
      truth(shuffle ?? true),
      columns,
    );
  }
}

export function mindsporeDatasets(runtime: Runtime, framework: string): [string, Value][] {
  const datasets = new Datasets(runtime, framework);
  return natives({
    "GeneratorDataset(source, column_names, *, shuffle?, num_parallel_workers?, python_multiprocessing?, ...)":
      (source: Value, names: Value, shuffle: Value = null) => datasets.generated(source, names, shuffle),
    "NumpySlicesDataset(data, column_names?, *, shuffle?, num_parallel_workers?, ...)": (
      data: Value,
      names: Value = null,
      shuffle: Value = null,
    ) => datasets.sliced(data, names, shuffle),
  });
}
