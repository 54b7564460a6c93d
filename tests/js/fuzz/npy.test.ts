import * as fc from "fast-check";
import { expect } from "vitest";
import { readNpy, writeNpy } from "../../../web/src/files/npy.js";
import { damagedFiles, soundFiles } from "./npy-files.js";
import { fuzz, refusal, sizeOf } from "./support.js";

fuzz(
  "a .npy file is read exactly, and a damaged one whole or not at all",
  {
    inputs: fc.oneof(
      soundFiles,
      damagedFiles.map((bytes) => ({ bytes })),
    ),
    runs: 2000,
    reaches: ["exact", "whole", "npyMagic", "npyHeader", "npyDtype", "npyLength"],
  },
  ({ bytes, array }) => {
    let read;
    try {
      read = readNpy(bytes);
    } catch (error) {
      if (array) throw error;
      return refusal(error);
    }
    const { shape, dtype, data } = read;
    expect(data.length).toBe(sizeOf(shape));
    expect([...readNpy(writeNpy(read)).data]).toEqual([...data]);
    if (!array) return "whole";
    expect({ shape, dtype, values: [...data] }).toEqual(array);
    return "exact";
  },
);
