import { describe, expect, test } from "vitest";
import { readNpy, writeNpy } from "../../../web/src/files/npy.js";
import { printedPart, printedRefusal } from "../../../web/src/files/printed.js";
import { readTable } from "../../../web/src/files/table.js";
import { bytesOf, reasonOf } from "./support.js";

// Each was written by NumPy: tests/js/page/npy/README.md says how.
const saved = (name) => bytesOf(new URL(`npy/${name}.npy`, import.meta.url));
const ZERO_TO_23 = [...Array(24).keys()];

describe(".npy", () => {
  test.each([
    ["version-1", "float32"],
    ["version-2", "int64"],
    ["version-3", "uint8"],
    ["big-endian", "float64"],
    ["fortran", "int32"],
    ["fortran-big-endian", "float16"],
  ])("reads %s", (name, dtype) => {
    const array = readNpy(saved(name));
    expect([array.shape, array.dtype, Array.from(array.data, Number)]).toEqual([
      [2, 3, 4],
      dtype,
      ZERO_TO_23,
    ]);
  });

  test("writes the bytes that NumPy writes", () => {
    expect(writeNpy(readNpy(saved("version-1")))).toEqual(saved("version-1"));
  });

  test.each([
    ["objects", "npyObjects"],
    ["complex", "npyDtype"],
  ])("refuses %s", (name, reason) => {
    expect(reasonOf(() => readNpy(saved(name)))).toBe(reason);
  });

  test("refuses a shape that the file does not hold, before allocating it", () => {
    const huge = writeNpy({ shape: [2 ** 31, 2 ** 31], dtype: "float32", data: new Float32Array(4) });
    expect(reasonOf(() => readNpy(huge))).toBe("npyLength");
  });
});

describe("tables", () => {
  test.each([
    ["commas", "1.5,-2,3\n4,5,60"],
    ["a byte order mark and CRLF", "\ufeff1.5,-2,3\r\n4,5,60\r\n"],
    ["semicolons and decimal commas", "1,5;-2;3\n4;5;60"],
    ["spreadsheet cells", "1,5\t−2\t3\n4\t5\t6e1\n"],
    ["quoted cells", '"1,5","-2","3"\n"4","5","60"'],
    ["a title, a header and blank rows", "Weights; layer 1\n\na,b,c\n1.5,-2,3\n,,\n4,5,60\n\n"],
    ["a Chinese header and full-width commas", "甲，乙，丙\n1.5，-2，3\n4，5，60"],
    ["an index column from pandas", ",0,1,2\n0,1.5,-2,3\n1,4,5,60"],
    ["row labels under an empty corner", ",a,b,c\nx,1.5,-2,3\ny,4,5,60"],
    ["empty margins", ",,,,\n,1.5,-2,3,\n,4,5,60,"],
    ["numpy.savetxt", "# made by us\n1.500e+00 -2.0e+00 3\n4   5  60"],
  ])("reads %s", (_, text) => {
    const { shape, data } = readTable(text);
    expect([shape, [...data]]).toEqual([
      [2, 3],
      [1.5, -2, 3, 4, 5, 60],
    ]);
  });

  test.each([
    ["1,2\n3", "tableRagged"],
    ["1,2\n,4\n5,6", "tableBlank"],
    ["1,2\nTotal,2", "tableCell"],
    ["#DIV/0!,2\n3,4", "tableCell"],
    ["1,234\t2\n3\t4", "tableAmbiguous"],
    ["1.234;2,5", "tableAmbiguous"],
    ['1,"2\n3,4', "tableQuote"],
    ["a,b", "tableEmpty"],
    ["1\0,\x002\0", "tableEncoding"],
  ])("refuses %j", (text, reason) => {
    expect(reasonOf(() => readTable(text))).toBe(reason);
  });
});

describe("printed tensors", () => {
  const PRINTED = "tensor([[1., 2.],\n        [3., 4.]])";

  test.each([
    ["a fence", `\`\`\`python\n${PRINTED}\n\`\`\``],
    ["a prompt", `>>> x[0]\n${PRINTED}`],
    ["a notebook's labels", `In [3]: x\nOut[3]: ${PRINTED}`],
    ["a label", `layer 1 output: ${PRINTED}`],
    ["a terminal's colours", `\x1b[32m${PRINTED}\x1b[0m`],
  ])("are found inside %s", (_, text) => {
    expect(printedPart(text).trim()).toBe(PRINTED);
  });

  test.each(["width [mm],height [mm]\n1,2", "1,2\n3,4\n[5]"])("are not sought in the table %j", (text) => {
    expect(printedPart(text)).toBeNull();
  });

  test.each([
    ["tensor([1., 2., ..., 9.])", "printedAbridged"],
    ["tensor([[1., 2.], [3.", "printedBroken"],
  ])("%s is refused as %s", (text, reason) => {
    expect(printedRefusal(text).reason).toBe(reason);
  });
});
