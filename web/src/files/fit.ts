// Makes data without a dtype or a rank of its own fit the input that it replaces.
import type { DType } from "opscope";
import { type ArrayData, holdsBigInts } from "./array.js";

/** Adds or drops leading axes of size one, so that a table or an image fits the call. */
export function fitted(shape: number[], rank: number) {
  const sizes = [...shape];
  while (sizes.length > rank && sizes[0] === 1) sizes.shift();
  if (rank === 1 && sizes.length === 2 && sizes[1] === 1) sizes.pop();
  while (sizes.length < rank) sizes.unshift(1);
  return sizes;
}

/** Gives int64 to an integer input and floats to any other, but never a dtype that rounds a whole number. */
export function adapted({ shape, dtype, data }: ArrayData, wanted: DType): ArrayData {
  if (holdsBigInts(data) && (wanted.includes("int") || data.some((value) => BigInt(Number(value)) !== value)))
    return { shape, dtype, data };
  const values = holdsBigInts(data) ? Float64Array.from(data, Number) : data;
  const whole = values.every(Number.isSafeInteger);
  if (whole && wanted.includes("int"))
    return { shape, dtype: "int64", data: BigInt64Array.from(values, BigInt) };
  // Past about 3e38 a float32 is infinite.
  const spoiled = (value: number) =>
    Math.fround(value) !== value && (whole || Math.abs(Math.fround(value)) === Infinity);
  return wanted === "float64" || values.some(spoiled)
    ? { shape, dtype: "float64", data: new Float64Array(values) }
    : { shape, dtype: "float32", data: new Float32Array(values) };
}
