import type { DType, TypedArray } from "opscope";

/** A row-major array outside the engine. Half-precision values are held as float32. */
export interface ArrayData {
  shape: number[];
  dtype: DType;
  data: TypedArray;
}

export const holdsBigInts = (data: TypedArray) =>
  data instanceof BigInt64Array || data instanceof BigUint64Array;

export const LIMITS = {
  fileBytes: 64 * 2 ** 20,
  tableCharacters: 16 * 2 ** 20,
  imagePixels: 4096 * 4096,
  rank: 16,
  linkCharacters: 8000,
  linkBytes: 2 ** 20,
};
