import type { Call } from "../call.js";
import type { TypedArray } from "../dtype.js";
import { encodeCall, type Engine } from "../engine.js";
import { misuse, OpscopeError, type Outcome } from "../errors.js";
import type { Tensor } from "../tensor.js";
import { ROLES, type Source, type Trace } from "./program.js";
import type { Explanation } from "./types.js";

type Summary = Pick<Explanation, "program" | "hasValues" | "unspecified"> & { error: Outcome | null };

function takeData(tensor: Tensor | null): TypedArray | null {
  try {
    return tensor && tensor.data();
  } finally {
    tensor?.dispose();
  }
}

function asDoubles(data: TypedArray | null): Float64Array | null {
  if (data instanceof BigInt64Array || data instanceof BigUint64Array) return Float64Array.from(data, Number);
  return data && new Float64Array(data);
}

const SOURCE_FIELDS = 6;

/** Reads the flat list of `describe_trace`. */
function traceOf(list: unknown[]): Trace {
  const sources: Source[] = [];
  for (let at = 2; at < list.length; at += SOURCE_FIELDS) {
    sources.push({
      node: list[at] as number,
      cell: list[at + 1] as number,
      position: list[at + 2] as number[],
      role: ROLES[list[at + 3] as number],
      term: list[at + 4] as number,
      value: list[at + 5] as number | null,
    });
  }
  return { sources, divisor: list[0] as number | null, truncated: list[1] as boolean };
}

export function explain(engine: Engine, call: Call): Explanation {
  const [id, summary] = engine.service<[number, Summary]>("explain", encodeCall(call));
  let open = true;
  const ask = <Reply>(question: string, ...args: unknown[]): Reply => {
    if (!open) throw misuse("api/disposed");
    return engine.service(`explanation.${question}`, id, ...args);
  };
  const dispose = (): void => {
    if (open) ask("dispose");
    open = false;
  };
  const data: Explanation["data"] = (node, { final = false, at = [] } = {}) =>
    takeData(ask("data", node, final, at));
  return {
    ...summary,
    error: summary.error && new OpscopeError(summary.error),
    values: (node) => asDoubles(data(node)) ?? new Float64Array(0),
    finalValues: (node) => asDoubles(data(node, { final: true })) ?? new Float64Array(0),
    data,
    trace: (node, cell) => traceOf(ask("trace", node, cell)),
    origin: (node, cell) => ask("origin", node, cell),
    reach: (from, cell, node) => ask("reach", from, cell, node),
    arrows: (node) => ask("arrows", node),
    plans: (node) => ask("plans", node),
    gradients: (node) =>
      ask<{ equation: string; shape: number[]; values: Tensor | null }[]>("gradients", node).map(
        (gradient) => ({ ...gradient, values: asDoubles(takeData(gradient.values)) }),
      ),
    dispose,
    [Symbol.dispose]: dispose,
  };
}
