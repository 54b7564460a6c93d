import { deflateSync } from "node:zlib";
import * as fc from "fast-check";
import { expect } from "vitest";
import { readNpy } from "../../../web/src/files/npy.js";
import { decodeLink, encodeLink } from "../../../web/src/share/link.js";
import { damagedFiles, soundFiles } from "./npy-files.js";
import { damaged, damagedText, fuzz, refusal, sizeOf } from "./support.js";

const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom("__proto__", "constructor", "\ud800", "x"),
);
const casesWith = (files) =>
  fc.record({
    source: text,
    step: fc.option(fc.nat()),
    columns: fc.array(fc.record({ framework: text, code: text }, { requiredKeys: ["framework"] }), {
      maxLength: 4,
    }),
    guesses: fc.dictionary(text, text, { maxKeys: 3 }),
    files: fc.array(fc.tuple(text, files), { maxLength: 2 }),
  });

// Half precision travels as float32.
const arrays = soundFiles.filter(({ array }) => array.dtype !== "float16").map(({ bytes }) => readNpy(bytes));
const sound = casesWith(arrays).map((given) => ({ ...given, files: Object.fromEntries(given.files) }));

// Deflate has a checksum, so damage reaches the reader only if it is done before packing.
const pack = (json) => `v1.${deflateSync(json).toString("base64url")}`;
const files = fc.oneof(
  soundFiles.map(({ bytes }) => bytes),
  damagedFiles,
);
const stored = casesWith(files.map((bytes) => Buffer.from(bytes).toString("base64url")));
const fields = fc.constantFrom("source", "step", "columns", "guesses", "files");
const fragments = fc.oneof(
  stored.map((given) => pack(JSON.stringify(given))),
  fc
    .tuple(stored, fields, fc.jsonValue({ maxDepth: 3 }))
    .map(([given, field, value]) => pack(JSON.stringify({ ...given, [field]: value }))),
  damagedText(
    stored.map((given) => JSON.stringify(given)),
    [...'[]{}",:1-', "null", "1e999"],
  ).map(pack),
  damaged(
    stored.map((given) => pack(JSON.stringify(given))),
    fc.constantFrom(..."Av19-_.%=\n中"),
  ).map((characters) => characters.join("")),
);

function expectWellFormed({ source, step, columns, guesses, files }) {
  const texts = [source, ...Object.values(guesses), ...columns.flatMap(Object.values)];
  expect(texts.filter((value) => typeof value !== "string")).toEqual([]);
  expect(step === null || (Number.isInteger(step) && step >= 0)).toBe(true);
  for (const { shape, data } of Object.values(files)) expect(data.length).toBe(sizeOf(shape));
}

const comparable = ({ files, guesses, ...rest }) => [rest, Object.entries(files), Object.entries(guesses)];

fuzz(
  "a link holds its whole case, and a damaged one gives a well-formed case or a reason",
  { inputs: fc.oneof(sound, fragments), runs: 500, reaches: ["exact", "whole", "linkBroken", "npyLength"] },
  async (input) => {
    if (typeof input === "string")
      return decodeLink(input).then((opened) => (expectWellFormed(opened), "whole"), refusal);
    const { fragment } = await encodeLink(input);
    expect(comparable(await decodeLink(fragment))).toEqual(comparable(input));
    return "exact";
  },
);
