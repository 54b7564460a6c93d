// Tensors as people paste them: printed by a framework, or as the cells of a table.
import * as fc from "fast-check";
import { readTensor, run } from "opscope/python";
import { expect } from "vitest";
import { readTable } from "../../../web/src/files/table.js";
import { damagedText, edited, editsWith, fuzz, refusal, sizeOf, tokensOf } from "./support.js";

// Quarters are printed in full by every framework.
const quarter = fc.integer({ min: -400, max: 400 }).map((count) => count / 4);
const float = fc.oneof({ arbitrary: quarter, weight: 12 }, fc.constantFrom(NaN, Infinity, -Infinity));
const CELLS = {
  bool: fc.nat(1),
  uint8: fc.nat(255),
  int32: fc.integer(),
  int64: fc.integer(),
  float32: float,
  float64: float,
};
const cellsOf = (cell, shape) => fc.array(cell, { minLength: sizeOf(shape), maxLength: sizeOf(shape) });

const PRINTED_WORDS = [
  ..."[](),.-+ \n，−<>=",
  ..."1 1e400 1.5 99999999999999999999999 nan inf True ... tensor( dtype=int64 dtype=bool size=(0,2) shape=(0,)".split(
    " ",
  ),
];

const printed = fc
  .record({
    framework: fc.constantFrom("torch", "numpy", "jax", "tensorflow", "paddle", "mindspore"),
    show: fc.constantFrom("str", "repr"),
    dtype: fc.constantFrom(...Object.keys(CELLS)),
    shape: fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 4 }),
    damage: fc.option(editsWith(fc.constantFrom(...PRINTED_WORDS)), { freq: 3 }),
  })
  .chain((given) => cellsOf(CELLS[given.dtype], given.shape).map((data) => ({ ...given, data })));

async function checkPrinted({ framework, show, damage, ...tensor }) {
  const { stdout } = await run(`print(${show}(x))`, { framework, inputs: { x: tensor } });
  const text = damage === null ? stdout : edited(tokensOf(stdout), damage).join("");
  const read = readTensor(text);
  const { variables, error } = await run(`x = ${text}`, { framework });
  expect(error?.rule, text).not.toBe("python/internal");
  if (damage !== null) {
    if (read) expect(read.data.length, text).toBe(sizeOf(read.shape));
    return read ? "printed, whole" : "printed, refused";
  }
  expect(read?.shape, text).toEqual(tensor.shape);
  expect(read.data.map(Number), text).toEqual(tensor.data);
  // Brackets alone may be a Python list, and `[1 -2]` a subtraction.
  if (!text.startsWith("[")) expect(Array.from(variables.x.data, Number), text).toEqual(tensor.data);
  return "printed, exact";
}

const tables = fc
  .record({
    shape: fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 2, max: 4 })),
    marks: fc.constantFrom(",.", ";,", ";.", "\t.", "\t,", " .", "|.", "，."),
    newline: fc.constantFrom("\n", "\r\n", "\r", "\n\n"),
    top: fc.constantFrom("", "\ufeff", "Weights, layer one\n", "# made by us\n", "权重\n"),
  })
  .chain(({ shape, marks: [between, point], newline, top }) =>
    cellsOf(quarter, shape).map((data) => {
      const cells = data.map((value) => String(value).replace(".", point));
      const rows = Array.from({ length: shape[0] }, () => cells.splice(0, shape[1]).join(between));
      return { table: top + rows.join(newline), shape, data };
    }),
  );
const damagedTables = damagedText(
  tables.map(({ table }) => table),
  [...',;\t"\n\r .-e019#|n，', "nan", "```"],
).map((table) => ({ table }));

function checkTable({ table, shape, data }) {
  let read;
  try {
    read = readTable(table);
  } catch (error) {
    if (data) throw error;
    return refusal(error);
  }
  expect(read.data.length).toBe(sizeOf(read.shape));
  expect(read.data.length).toBeGreaterThan(0);
  if (!data) return "table, whole";
  expect([read.shape, [...read.data]]).toEqual([shape, data]);
  return "table, exact";
}

fuzz(
  "a pasted tensor is read exactly, and a damaged one whole or not at all",
  {
    inputs: fc.oneof(printed, tables, damagedTables),
    runs: 1000,
    reaches: [
      "printed, exact",
      "printed, whole",
      "printed, refused",
      "table, exact",
      "table, whole",
      "tableCell",
    ],
  },
  (input) => ("table" in input ? checkTable(input) : checkPrinted(input)),
);
