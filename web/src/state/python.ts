// Writes the Python that makes an input.
import { elementCount } from "../box.js";
import type { Input } from "../scene.js";
import { type Pattern, splice, tupleOf } from "./snippet.js";

/** The module and function that make each framework's array from NumPy's, and its usual alias. */
const CONSTRUCTORS: Record<string, [module: string, alias: string, name: string] | undefined> = {
  torch: ["torch", "torch", "tensor"],
  mindspore: ["mindspore", "ms", "Tensor"],
  paddle: ["paddle", "paddle", "to_tensor"],
  tensorflow: ["tensorflow", "tf", "constant"],
  jax: ["jax.numpy", "jnp", "asarray"],
};

export const withAssignment = (source: string, { name, span }: Input, value: string) =>
  splice(source, span, `${name} = ${value}${span.from === span.to ? "\n" : ""}`);

/** Makes `input` from a NumPy expression, with whatever imports that needs. */
export function withInput(source: string, input: Input, expression: (np: string) => string) {
  const before = source.slice(0, input.span.from);
  let imports = "";
  const imported = (module: string, alias: string) => {
    const line = new RegExp(
      `^import (?:[\\w.]+(?: as \\w+)?, *)*${module}(?: as (\\w+))?(?![\\w.])`,
      "m",
    ).exec(before);
    if (!line) imports += `import ${module}${alias === module ? "" : ` as ${alias}`}\n`;
    return line ? (line[1] ?? module) : alias;
  };
  const array = expression(imported("numpy", "np"));
  const maker = CONSTRUCTORS[input.framework.split("@")[0]];
  const value = maker ? `${imported(maker[0], maker[1])}.${maker[2]}(${array})` : array;
  return imports + withAssignment(source, input, value);
}

const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));

/** Distinct values of both signs in no plain order, since a positive ramp hides padding bugs. */
function signed(np: string, count: number) {
  let step = Math.max(1, Math.round(count * 0.618));
  while (divisor(step, count) > 1) step++;
  return `(${np}.arange(${count}) * ${step} % ${count} - ${Math.floor(count / 2)})`;
}

export function patterned(np: string, pattern: Pattern, shape: number[], dtype: string) {
  const count = elementCount(shape);
  const sizes = shape.length > 0 ? shape.join(", ") : "()";
  const values = {
    ramp: `${np}.arange(1, ${count + 1}).reshape(${sizes})`,
    signed: `${signed(np, count || 1)}.reshape(${sizes})`,
    random: dtype.includes("float")
      ? `${np}.random.standard_normal(${tupleOf(shape)})`
      : `${np}.random.randint(0, 3, ${tupleOf(shape)})`,
  };
  return `${values[count === 0 ? "ramp" : pattern]}.astype("${dtype}")`;
}

export function numberText(value: number | bigint, dtype: string) {
  if (dtype === "bool") return value ? "True" : "False";
  if (typeof value === "bigint") return `${value}`;
  if (!Number.isFinite(value)) return `float("${`${value}`.toLowerCase().replace("inity", "")}")`;
  if (Object.is(value, -0)) return "-0.0";
  const short = Number(value.toPrecision(7));
  return `${dtype === "float32" && Math.fround(short) === value ? short : value}`;
}

export function literal(
  np: string,
  { shape, data }: { shape: number[]; data: ArrayLike<number | bigint> },
  dtype: string,
) {
  let next = 0;
  const nested = (axis: number): string =>
    axis === shape.length
      ? numberText(data[next++], dtype)
      : `[${Array.from({ length: shape[axis] }, () => nested(axis + 1)).join(", ")}]`;
  return `${np}.array(${nested(0)}, dtype="${dtype}")`;
}
