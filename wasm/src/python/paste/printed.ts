// Reads a tensor back from the text that a framework printed for it.
import type { DType } from "../../dtype.js";
import { isDType } from "../frameworks/profiles.js";
import type { TensorData } from "../types.js";

export interface Printed {
  /** Null for bare brackets. */
  framework: string | null;
  /** Null where the text does not say. */
  dtype: DType | null;
  kind: "bool" | "int" | "float";
  shape: number[];
  cells: string[];
  /** Items stand side by side with no comma between, so the text is not Python. */
  commaFree: boolean;
  end: number;
}

/** Paddle prints infinity as `inf.`. */
export const NUMBER = String.raw`[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf\.?)|True|False`;
const TOKEN = new RegExp(String.raw`\s*(?:[[\],]|(?:${NUMBER})(?![\w.]))`, "y");
const MOST_AXES = 16;

/** `name=value` notes around the values, such as `dtype=float32` and `grad_fn=<AddBackward0>`. */
export const NOTE = String.raw`\b(?:shape|size|dtype|place|device|stop_gradient|requires_grad|grad_fn|weak_type)=(?:<[^<>]*>|[\w.':]*(?:[([][\w ,:]*[)\]])?)`;
const NOTES = new RegExp(String.raw`(?:[\s,]*${NOTE})*[\s,]*(?:value=)?`, "y");

/** What opens a printed tensor, what closes it, and whose it is. */
const WRAPPERS: readonly [RegExp, RegExp, string | null][] = [
  [/tensor\(/y, /\)/y, "torch"],
  [/array\(/y, /\)/y, "numpy"],
  [/(?:Device)?Array\(/y, /\)/y, "jax"],
  [/tf\.Tensor\(/y, /\)/y, "tensorflow"],
  [/<tf\.Tensor: [^<>]{0,200}?numpy=\s*(?:array\()?/y, /\)?>/y, "tensorflow"],
  [/Tensor\((?=shape=\[[\d, ]*\], dtype=[A-Z])/y, /\)/y, "mindspore"],
  [/Tensor\((?=shape=)/y, /\)/y, "paddle"],
];

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** One number, or nested brackets of numbers with rows of equal length. */
function readCells(
  text: string,
  from: number,
): Pick<Printed, "shape" | "cells" | "commaFree" | "end"> | null {
  const shape: number[] = [];
  const cells: string[] = [];
  const counts: number[] = [];
  let [end, commaFree, previous, rank] = [from, false, "[", -1];
  do {
    const spaced = matchAt(TOKEN, text, end);
    if (spaced === undefined || counts.length > MOST_AXES) return null;
    const token = spaced.trim().replace("inf.", "inf");
    end += spaced.length;
    if (token === "]") {
      const count = counts.pop();
      if (count === undefined || (shape[counts.length] ??= count) !== count) return null;
    } else if (token === ",") {
      if ("[,".includes(previous)) return null;
    } else {
      // `[1 -2]` alone is Python for [-1].
      commaFree ||= !"[,".includes(previous) && !/^[-+]/.test(token);
      if (counts.length > 0) counts.push((counts.pop() ?? 0) + 1);
      if (token === "[") counts.push(0);
      else if (cells.push(token) === 1) rank = counts.length;
      else if (rank !== counts.length) return null;
    }
    previous = token;
  } while (counts.length > 0);
  return rank < 0 || rank === shape.length ? { shape, cells, commaFree, end } : null;
}

function kindOf(cells: readonly string[]): Printed["kind"] {
  if (cells.length > 0 && cells.every((cell) => /^[TF]/.test(cell))) return "bool";
  return cells.length > 0 && cells.every((cell) => /^[-+]?\d+$|^[TF]/.test(cell)) ? "int" : "float";
}

export function readPrinted(text: string, from: number): Printed | null {
  if (text[from] === "[") {
    const values = readCells(text, from);
    return values && { ...values, framework: null, dtype: null, kind: kindOf(values.cells) };
  }
  for (const [opener, closer, framework] of WRAPPERS) {
    const opening = matchAt(opener, text, from);
    if (opening === undefined) continue;
    const before = opening + (matchAt(NOTES, text, from + opening.length) ?? "");
    const values = readCells(text, from + before.length);
    if (!values) return null;
    const after = matchAt(NOTES, text, values.end) ?? "";
    const closing = matchAt(closer, text, values.end + after.length);
    const dtype = /dtype=(?:\w+\.)?(\w+)/.exec(before + after)?.[1]?.toLowerCase() ?? null;
    if (closing === undefined || !(dtype === null || isDType(dtype))) return null;
    const stated = /(?:shape|size)=[([]([\d, ]*)/
      .exec(before + after)?.[1]
      ?.match(/\d+/g)
      ?.map(Number);
    const shape = values.cells.length === 0 && stated?.includes(0) ? stated : values.shape;
    const end = values.end + after.length + closing.length;
    return { ...values, shape, end, framework, dtype, kind: kindOf(values.cells) };
  }
  return null;
}

/** The dtype that a framework means by printing none. */
export function dtypeOf({ dtype, kind, framework }: Printed, user = "torch"): DType {
  if (dtype) return dtype;
  if (kind !== "float") return kind === "int" ? "int64" : "bool";
  return (framework ?? user) === "numpy" ? "float64" : "float32";
}

/** Nested Python lists of the given texts. */
export function listLiteral(shape: readonly number[], cells: readonly string[]): string {
  const [count, ...inner] = shape;
  if (count === undefined || cells.length === 0) return cells[0] ?? "[]";
  const each = cells.length / count;
  const rows = Array.from({ length: count }, (_, row) =>
    listLiteral(inner, cells.slice(row * each, (row + 1) * each)),
  );
  return `[${rows.join(", ")}]`;
}

/**
 * Reads one tensor as a framework prints it: `tensor([...])`, `array([...])`, `[[ 3. 5.]]`,
 * `tf.Tensor(...)` or `Tensor(shape=...)`. Null if the text is not one whole tensor.
 */
export function readTensor(text: string): Required<TensorData> | null {
  const plain = text.normalize("NFKC").replaceAll("\u2212", "-").trim();
  const printed = readPrinted(plain, 0);
  if (printed?.end !== plain.length) return null;
  const dtype = dtypeOf(printed);
  const cells = printed.cells.map((cell) => (cell === "True" ? "1" : cell === "False" ? "0" : cell));
  const wide = dtype.endsWith("int64") && printed.kind === "int";
  const number = (cell: string) => Number(cell.replace("inf", "Infinity"));
  return { shape: printed.shape, dtype, data: wide ? cells.map(BigInt) : cells.map(number) };
}
