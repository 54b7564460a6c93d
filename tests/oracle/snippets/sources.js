// The snippets of each suite: those written out, and those drawn from a seed.
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readRecording } from "../recording.js";
import { Draw } from "./draw.js";
import { drawLanguage } from "./language.js";
import { TENSOR_FRAMEWORKS, drawTensors } from "./tensors.js";

const examples = new URL("../../../examples/python/", import.meta.url);

const written = new URL("written/", import.meta.url);

/** "python" is plain Python. Any other suite is a framework's id. */
export const SUITES = ["python", ...TENSOR_FRAMEWORKS];

const readAll = (folder, wanted) =>
  readdirSync(folder)
    .filter(wanted)
    .sort()
    .map((name) => readFileSync(new URL(name, folder), "utf8"));

/** The examples, and the files of written/. There "# ---" opens a snippet, and what comes before the first opens each. */
export function writtenSnippets(suite) {
  const own = readAll(written, (name) => name.startsWith(`${suite}.`)).flatMap((text) => {
    const [prelude, ...snippets] = text.split(/^# ---.*\n/m);
    return snippets.map((snippet) => prelude + snippet);
  });
  return [...readAll(examples, (name) => name.endsWith(`_${suite}.py`)), ...own];
}

export function drawnSnippets(suite, count, seed) {
  const draw = new Draw(seed);
  return Array.from({ length: count }, () =>
    suite === "python" ? drawLanguage(draw) : drawTensors(draw, suite),
  );
}

export const recordingPath = (suite) => fileURLToPath(new URL(`recorded/${suite}.jsonl`, import.meta.url));

/** What the real thing did with each snippet of the committed sample. */
export const recordedSnippets = (suite) => readRecording(recordingPath(suite)).lines;

/** What opscope does with a recorded snippet, in the recording's own form. A gap of ours matches nothing. */
export async function replay(run, { source }) {
  const { stdout, error } = await run(source, { timeLimit: 60_000 });
  const gap = error && (error.kind === "unmodelled" || error.kind === "limit");
  return { source, stdout, error: gap ? error.message : (error?.type ?? null) };
}
