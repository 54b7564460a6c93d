// .npy files in every layout, written element by element and without the page's own writer.
import * as fc from "fast-check";
import { damaged, damagedText, sizeOf } from "./support.js";

const TYPES = [
  ["b1", "bool", "setUint8", fc.nat(1)],
  ["u1", "uint8", "setUint8", fc.nat(255)],
  ["u2", "uint16", "setUint16", fc.nat(65535)],
  ["u4", "uint32", "setUint32", fc.nat(2 ** 32 - 1)],
  ["u8", "uint64", "setBigUint64", fc.bigInt(0n, 2n ** 64n - 1n)],
  ["i1", "int8", "setInt8", fc.integer({ min: -128, max: 127 })],
  ["i2", "int16", "setInt16", fc.integer({ min: -32768, max: 32767 })],
  ["i4", "int32", "setInt32", fc.integer()],
  ["i8", "int64", "setBigInt64", fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
  [
    "f2",
    "float16",
    "setFloat16",
    fc.nat(65535).map((bits) => new Float16Array(Uint16Array.of(bits).buffer)[0]),
  ],
  ["f4", "float32", "setFloat32", fc.float()],
  ["f8", "float64", "setFloat64", fc.double()],
];

/** Where the element with this row-major number lies in a column-major file. */
function columnMajor(shape, number) {
  return shape.reduceRight((place, length, axis) => {
    const index = Math.floor(number / sizeOf(shape.slice(axis + 1))) % length;
    return place * length + index;
  }, 0);
}

function assemble(version, header, body) {
  const text = Buffer.from(`${header}\n`);
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  length.writeUInt16LE(text.length);
  return Uint8Array.from([0x93, ...Buffer.from("NUMPY"), version, 0, ...length, ...text, ...body]);
}

const layouts = fc.record({
  type: fc.constantFrom(...TYPES),
  shape: fc.array(fc.nat(3), { maxLength: 4 }),
  order: fc.constantFrom("<", ">"),
  fortran: fc.boolean(),
  version: fc.constantFrom(1, 2, 3),
});

/** A file's bytes and parts, and the array that it holds. */
export const soundFiles = layouts.chain(
  ({ type: [code, dtype, set, cell], shape, order, fortran, version }) =>
    fc.array(cell, { minLength: sizeOf(shape), maxLength: sizeOf(shape) }).map((values) => {
      const width = Number(code.slice(1));
      const body = new Uint8Array(values.length * width);
      const view = new DataView(body.buffer);
      values.forEach((value, at) =>
        view[set]((fortran ? columnMajor(shape, at) : at) * width, value, order === "<"),
      );
      const sizes = shape.join(", ") + (shape.length === 1 ? "," : "");
      const header = `{'descr': '${order}${code}', 'fortran_order': ${fortran ? "True" : "False"}, 'shape': (${sizes}), }`;
      return {
        bytes: assemble(version, header, body),
        version,
        header,
        body,
        array: { shape, dtype, values },
      };
    }),
);

const HEADER_WORDS = [
  ..."'\"(),:[]{}<>|=-. L中",
  ..."0 1 2 4294967296 99999999999999999999 True None O c8 f16 U3 f4 u1 shape descr constructor".split(" "),
  "1, ".repeat(20),
];

/** Damage to the header's words keeps its stated length right, so that the reader gets past the first check. */
export const damagedFiles = soundFiles.chain(({ bytes, version, header, body }) =>
  fc.oneof(
    damaged(fc.constant(bytes), fc.nat(255)).map((items) => Uint8Array.from(items)),
    damagedText(fc.constant(header), HEADER_WORDS).map((text) => assemble(version, text, body)),
  ),
);
