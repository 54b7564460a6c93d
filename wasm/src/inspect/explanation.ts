import type { Call } from "../call.js";
import type { TypedArray } from "../dtype.js";
import { encodeCall, type Engine } from "../engine.js";
import { misuse, OpscopeError, type Outcome } from "../errors.js";
import type { Tensor } from "../tensor.js";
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
    trace: (node, cell) => ask("trace", node, cell),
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
