// NumPy's .npy format, versions 1.0 to 3.0 (numpy.lib.format).
import type { DType, TypedArray } from "opscope";
import { elementCount } from "../box.js";
import { type ArrayData, LIMITS } from "./array.js";
import { Refusal } from "./refusal.js";

const MAGIC = [0x93, ...new TextEncoder().encode("NUMPY")];
const HEADER_LIMIT = 10_000;
const ALIGNMENT = 64;

const TYPES = new Map<string, [DType, new (buffer: ArrayBuffer) => TypedArray]>([
  ["b1", ["bool", Uint8Array]],
  ["u1", ["uint8", Uint8Array]],
  ["u2", ["uint16", Uint16Array]],
  ["u4", ["uint32", Uint32Array]],
  ["u8", ["uint64", BigUint64Array]],
  ["i1", ["int8", Int8Array]],
  ["i2", ["int16", Int16Array]],
  ["i4", ["int32", Int32Array]],
  ["i8", ["int64", BigInt64Array]],
  ["f2", ["float16", Uint16Array]],
  ["f4", ["float32", Float32Array]],
  ["f8", ["float64", Float64Array]],
]);

function readHeader(bytes: Uint8Array) {
  if (bytes.length < 12 || MAGIC.some((byte, i) => bytes[i] !== byte)) throw new Refusal("npyMagic");
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const version = view.getUint8(6);
  if (version < 1 || version > 3) throw new Refusal("npyVersion", { version });
  const from = version === 1 ? 10 : 12;
  const length = version === 1 ? view.getUint16(8, true) : view.getUint32(8, true);
  if (length > HEADER_LIMIT || from + length > bytes.length) throw new Refusal("npyHeader");

  const text = new TextDecoder().decode(bytes.subarray(from, from + length));
  const descr = /['"]descr['"]\s*:\s*(?:['"]([^'"]*)['"]|(\[.*\]))/.exec(text);
  const order = /['"]fortran_order['"]\s*:\s*(True|False)/.exec(text);
  const sizes = /['"]shape['"]\s*:\s*\(([\dL,\s]*)\)/.exec(text)?.[1];
  if (!descr || !order || sizes === undefined) throw new Refusal("npyHeader");
  return {
    descr: descr[1] ?? descr[2] ?? "",
    fortran: order[1] === "True",
    shape: (sizes.match(/\d+/g) ?? []).map(Number),
    body: bytes.subarray(from + length),
  };
}

/** Copies elements of `width` bytes into row-major, little-endian order. */
function reorder(body: Uint8Array, shape: number[], width: number, fortran: boolean, swap: boolean) {
  const out = new Uint8Array(body);
  if (!fortran && !swap) return out;
  const axes = shape.map((size, axis) => ({
    size,
    stride: elementCount(fortran ? shape.slice(0, axis) : shape.slice(axis + 1)) * width,
    at: 0,
  }));
  axes.reverse();
  for (let from = 0, to = 0; to < out.length; to += width) {
    for (let i = 0; i < width; i++) out[to + i] = body[from + (swap ? width - 1 - i : i)] ?? 0;
    for (const axis of axes) {
      from += axis.stride;
      if (++axis.at < axis.size) break;
      from -= axis.stride * axis.size;
      axis.at = 0;
    }
  }
  return out;
}

function halfToNumber(bits: number) {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

/** For a value that a float16 holds exactly. */
function numberToHalf(value: number) {
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  if (!Number.isFinite(value)) return sign | (Number.isNaN(value) ? 0x7e00 : 0x7c00);
  const exponent = Math.max(-14, Math.floor(Math.log2(Math.abs(value))));
  return sign | (((exponent + 14) << 10) + Math.abs(value) * 2 ** (10 - exponent));
}

export function readNpy(bytes: Uint8Array): ArrayData {
  const { descr, fortran, shape, body } = readHeader(bytes);
  const code = descr.replace(/^[<>|=]/, "");
  if (code.startsWith("O")) throw new Refusal("npyObjects");
  const type = TYPES.get(code);
  if (!type) throw new Refusal("npyDtype", { dtype: descr.slice(0, 60) });
  if (shape.length > LIMITS.rank) throw new Refusal("npyRank", { limit: LIMITS.rank });
  if (!shape.every(Number.isSafeInteger)) throw new Refusal("npyHeader");

  const width = Number(code.slice(1));
  const expected = elementCount(shape) * width;
  if (expected !== body.length) throw new Refusal("npyLength", { expected, found: body.length });
  const [dtype, Typed] = type;
  const { buffer } = reorder(body, shape, width, fortran, descr.startsWith(">"));
  const data =
    dtype === "float16" ? Float32Array.from(new Uint16Array(buffer), halfToNumber) : new Typed(buffer);
  return { shape, dtype, data };
}

/** NumPy has no bfloat16, so that is written as float32, which holds it exactly. */
export function writeNpy({ shape, dtype, data: given }: ArrayData): Uint8Array<ArrayBuffer> {
  const stored = dtype === "bfloat16" ? "float32" : dtype;
  const data = dtype === "float16" ? Uint16Array.from(given as Float32Array, numberToHalf) : given;
  const code = [...TYPES].find(([, [name]]) => name === stored)?.[0] ?? "";
  const descr = (data.BYTES_PER_ELEMENT === 1 ? "|" : "<") + code;
  const sizes = shape.join(", ") + (shape.length === 1 ? "," : "");
  const fields = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${sizes}), }`;
  const start = Math.ceil((fields.length + 11) / ALIGNMENT) * ALIGNMENT;
  const header = new TextEncoder().encode(`${fields.padEnd(start - 11)}\n`);

  const out = new Uint8Array(start + data.byteLength);
  out.set([...MAGIC, 1, 0, header.length & 0xff, header.length >> 8, ...header]);
  out.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), start);
  return out;
}
