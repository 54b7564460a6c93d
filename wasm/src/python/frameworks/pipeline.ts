// What MindSpore's datasets and tf.data share: a chain of stages over rows. Batching itself is the engine's.
import { unmodelled } from "../failure.js";
import { mapped } from "../language/builtins.js";
import { getItem } from "../language/operators.js";
import { methods } from "../language/native.js";
import { List, Stream } from "../language/sequences.js";
import { walkTemporary } from "../language/temporaries.js";
import { PyObject, type Value, asIndex, collect, repr } from "../language/values.js";
import { meter } from "../limits.js";
import { mapLeaves } from "./containers.js";
import { batchCount, batches, indices } from "./loaders.js";
import { shuffled } from "./random.js";
import type { Runtime } from "./runtime.js";

export interface Stage {
  rows(): Iterable<Value>;
  count(): number;
  holds: Value[];
}

/** What one framework's datasets do besides. */
export interface Behaviour {
  member(self: Pipeline, name: string): Value | undefined;
  iterate(self: Pipeline): Iterable<Value>;
}

export class Pipeline extends PyObject {
  readonly typeName = "Dataset";

  constructor(
    private readonly behaviour: Behaviour,
    private readonly stage: Stage,
  ) {
    super();
  }

  /** Goes through a stream, so that a chain of stages of any length is counted as nesting. */
  rows(): Iterable<Value> {
    const rows = meter.nested(() => this.stage.rows());
    return new Stream("iterator", rows, []).iterate();
  }

  chain(
    rows: (input: Iterable<Value>) => Iterable<Value>,
    count: (input: number) => number,
    holds: Value[] = [],
  ): Pipeline {
    return new Pipeline(this.behaviour, {
      rows: () => rows(this.rows()),
      count: () => count(this.length()),
      holds: [this, ...holds],
    });
  }

  map(change: (row: Value) => Value, holds: Value[]): Pipeline {
    return this.chain((rows) => mapped(rows, change), Number, holds);
  }

  batch(size: number, dropLast: boolean, join: (samples: List) => Value, holds: Value[]): Pipeline {
    return this.chain(
      (rows) => mapped(batches(rows, size, dropLast), join),
      (count) => batchCount(count, size, dropLast),
      holds,
    );
  }

  /** It shuffles all the rows, as a buffer that is large enough does. */
  shuffle(runtime: Runtime): Pipeline {
    return this.chain((rows) => walkTemporary(new List(shuffled(runtime, collect(rows)))), Number);
  }

  stream(change: (row: Value) => Value): Stream {
    return new Stream("iterator", mapped(this.rows(), change), [this]);
  }

  override attribute(name: string): Value {
    return sharedMethod(this, name) ?? this.behaviour.member(this, name) ?? unmodelled(`Dataset.${name}`);
  }

  override iterate(): Iterable<Value> {
    return this.behaviour.iterate(this);
  }

  override length(): number {
    return meter.nested(() => this.stage.count());
  }

  override references(): Iterable<Value> {
    return this.stage.holds;
  }
}

function* first(rows: Iterable<Value>, count: number): Iterable<Value> {
  let taken = 0;
  if (count === 0) return;
  for (const row of rows) {
    yield row;
    if (++taken === count) return;
  }
}

function* repeated(source: Pipeline, times: number): Iterable<Value> {
  for (let round = 0; round < times; round++) yield* source.rows();
}

const sharedMethod = methods<Pipeline>({
  "take(count, ...)": (self, count: Value) => {
    const most = asIndex(count) < 0 ? Infinity : asIndex(count);
    return self.chain(
      (rows) => first(rows, most),
      (all) => Math.min(all, most),
    );
  },
  "repeat(count?, ...)": (self, count: Value = -1n) => {
    const times = asIndex(count) > 0 ? asIndex(count) : unmodelled(`Dataset.repeat(${repr(count)})`);
    return self.chain(
      () => repeated(self, times),
      (all) => all * times,
    );
  },
});

/** Each row of a nest of columns. */
export function slices(columns: Value, count: number): Iterable<Value> {
  return mapped(indices(count), (at) => mapLeaves(columns, (column) => getItem(column, at)));
}
