// No way into or out of the page may change a value.
import { expect, test } from "vitest";
import { adapted } from "../../../web/src/files/fit.js";
import { readNpy, writeNpy } from "../../../web/src/files/npy.js";
import { readTable } from "../../../web/src/files/table.js";
import { OPENING } from "../../../web/src/gallery/starters.js";
import { MARK } from "../../../web/src/scene.js";
import { decodeLink, encodeLink } from "../../../web/src/share/link.js";
import { parseCell } from "../../../web/src/state/parse-cell.js";
import { literal } from "../../../web/src/state/python.js";
import { service } from "../../../web/src/worker/service.js";

const analyse = (changes) => service.analyse({ ...OPENING, slices: {}, language: "en", ...changes });

test.each([
  ["int64", BigInt64Array.of(2n ** 53n + 1n, -(2n ** 63n))],
  ["uint64", BigUint64Array.of(2n ** 64n - 1n, 0n)],
  ["float64", Float64Array.of(-0, 0.1, 5e-324, NaN, -Infinity)],
  ["float32", Float32Array.of(-0, 0.1, 16777216, 1e-45)],
  ["float16", Float32Array.of(-0, 65504, 2 ** -24)],
  ["bool", Uint8Array.of(1, 0)],
])("%s goes through the text and a download unchanged", async (dtype, data) => {
  const array = { shape: [data.length], dtype, data };
  const source = `import numpy as np\nx = ${literal("np", array, dtype)}\ny = np.squeeze(x)`;
  await analyse({ source, columns: [{ framework: "numpy" }] });
  expect(readNpy(writeNpy(service.result(0)))).toEqual(array);
});

test("every float16 is written as JavaScript's own Float16Array holds it", () => {
  const halves = new Float16Array(Uint16Array.from(Array(2 ** 16).keys()).buffer).filter(
    (value) => !Number.isNaN(value),
  );
  const bytes = writeNpy({ shape: [halves.length], dtype: "float16", data: Float32Array.from(halves) });
  expect(Buffer.from(bytes.slice(-halves.byteLength)).equals(Buffer.from(halves.buffer))).toBe(true);
});

test.each(["float16", "bfloat16", "float32", "int8", "int64"])(
  "a printed %s tensor keeps its dtype in a link",
  async (dtype) => {
    const files = { x: await service.readPrinted(`tensor([1, -2], dtype=torch.${dtype})`) };
    expect([files.x.dtype, Array.from(files.x.data, Number)]).toEqual([dtype, [1, -2]]);
    expect((await decodeLink((await encodeLink({ ...OPENING, files })).fragment)).files).toEqual(files);
  },
);

test.each([
  ["1,2", "float32", "float32", [1, 2]],
  ["1,2", "int32", "int64", [1n, 2n]],
  ["1.5,2", "int64", "float32", [1.5, 2]],
  ["16777217,2", "float32", "float64", [16777217, 2]],
  ["1e300,2", "float32", "float64", [1e300, 2]],
  ["9007199254740993,2", "float32", "int64", [9007199254740993n, 2n]],
  ["18446744073709551615,2", "int64", "uint64", [2n ** 64n - 1n, 2n]],
])("the table %s, given to a %s input, is %s", (text, wanted, dtype, values) => {
  const array = adapted(readTable(text), wanted);
  expect([array.dtype, [...array.data]]).toEqual([dtype, values]);
});

test.each([
  ["9007199254740993", "int64", 9007199254740993n],
  ["－３", "int8", -3n],
  ["128", "int8", null],
  ["-1", "uint8", null],
  ["1.5", "int32", null],
  ["True", "bool", 1],
  ["2", "bool", null],
  ["-inf", "float32", -Infinity],
  ["", "float32", null],
])("%j typed into a cell of %s is %s", (text, dtype, value) => {
  expect(parseCell(text, dtype)).toBe(value);
});

test("large integers that differ by one are marked", async () => {
  const { scene } = await analyse({
    source: "import torch\nx = torch.tensor([[1000000, 5]])\ny = x.squeeze(0)",
    columns: [{ framework: "torch", code: "y = torch.tensor([[1000001, 5]]).squeeze(0)" }],
  });
  expect([...scene.comparison.columns[1].picture.outputs[0].marks]).toEqual([MARK.differs, 0]);
});
