import type { DType } from "opscope";

/** The value that was typed for a cell, or null if `dtype` cannot hold it. */
export function parseCell(text: string, dtype: DType) {
  const word = text.normalize("NFKC").trim().toLowerCase().replace("−", "-");
  if (dtype === "bool") return /^(true|t|1)$/.test(word) ? 1 : /^(false|f|0)$/.test(word) ? 0 : null;
  if (dtype.includes("float")) {
    const value = Number(word.replace(/inf(inity)?/, "Infinity") || "none");
    return word === "nan" || !Number.isNaN(value) ? value : null;
  }
  const digits = /^([+-]?\d+)(\.0*)?$/.exec(word)?.[1];
  if (!digits) return null;
  const [value, bits] = [BigInt(digits), Number(/\d+/.exec(dtype))];
  return (dtype.startsWith("u") ? BigInt.asUintN(bits, value) : BigInt.asIntN(bits, value)) === value
    ? value
    : null;
}
